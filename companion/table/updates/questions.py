"""What the table is asking, and the one-tap corrections, with each answer ready to post."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, cast

from companion.engine import Event, Game
from companion.engine.actions import Call, Flip, Guess, Swap
from companion.engine.events import Cue, EventKind
from companion.engine.messages import Labelled, Message, MessageJson
from companion.engine.state import Legal, Limits
from companion.table.game.assumptions import as_if_wagered
from companion.table.game.dealing import HEARD_BOTH, asked_about
from companion.table.game.live_game import LiveGame
from companion.table.game.moves import move_of
from companion.table.game.pending import HeldCard, Why

LIKELIEST_OFFERED = 3
CONFIRMATIONS = {
    Why.TWIN: Message("ask_twin", "Is this {card} a new card?"),
    Why.START: Message("ask_start", "Start with the {card} that is lying there?"),
    Why.FOUND: Message("ask_found", "The {card} is lying on the table. Is it a new card?"),
    Why.UNDONE: Message("ask_undone", "Play the {card}?"),
    Why.LIFTED: Message("ask_lifted", "The {card} was taken off the pile. Play it anyway?"),
}
DISCARDS = {
    None: Message("discard", "Discard it"),
    Why.TWIN: Message("discard_twin", "Already counted"),
    Why.START: Message("discard_start", "Deal another"),
}
BUTTONS = {
    "higher": Message("higher", "Higher"),
    "lower": Message("lower", "Lower"),
    "equal": Message("equal", "Equal"),
    "pass": Message("pass_button", "Pass"),
    "bank": Message("bank_button", "Bank"),
    "swap": Message("swap_button", "Swap"),
}
HEARD_MOVES = {
    "pass": Message("heard_pass", "{player} passes, unless someone objects."),
    "bank": Message("heard_bank", "{player} banks, unless someone objects."),
}
RESHUFFLED = Message("we_reshuffled", "We reshuffled")


class About(StrEnum):
    CARD = auto()
    CALL = auto()
    WAGER = auto()
    TARGET = auto()
    GIVE = auto()
    RESHUFFLE = auto()
    UNDO = auto()
    SHOWING = auto()
    FOREIGN = auto()
    HEARD = auto()


class Choice(Labelled):
    action: dict[str, Any]


class Question(MessageJson):
    about: About
    why: Why | None
    held: str | None
    card: str | None
    picture: str | None
    choices: list[Choice]
    step: int | None


def question(live: LiveGame) -> Question | None:
    pending = live.pending
    if pending.paused or live.game.over:
        return None
    if pending.heard_move:
        text = HEARD_MOVES[pending.heard_move].with_params(player=live.game.turn)
        return _ask(About.HEARD, text, [_choice(Message("object", "No, play on"), "dismiss")])
    if not pending.held:
        return _notice(live) if pending.notice else None
    held = pending.held[0]
    asked = _which_card(live, held) if asked_about(live) else _what_is_missing(live.game, held)
    if len(pending.heard) > 1 and asked["about"] in (About.CALL, About.WAGER):
        asked |= cast(Question, HEARD_BOTH.with_params(player=live.game.turn).to_json())
    discard = DISCARDS.get(held.confirm, Message("dont_count", "Don't count it"))
    asked["choices"].append(_choice(discard, "discard", held=held.id))
    if len(pending.held) > 1:
        asked["choices"].append(
            _choice(Message("discard_all", "Discard all {count}", count=len(pending.held)), "discard")
        )
    return {**asked, "held": held.id, "card": held.card, "picture": held.id if held.pictured else None}


def ask_events(before: Question | None, now: Question | None) -> tuple[Event, ...]:
    """An event for a question that is new."""
    if now is None or (
        before and (before["about"], before["why"], before["held"]) == (now["about"], now["why"], now["held"])
    ):
        return ()
    return (Event(EventKind.ASK, Message("ask", "{question}", question=now["text"]), card=now["card"], cue=Cue.ASK),)


def fixes(verdict: Game, seq: int) -> list[Choice]:
    """The commonest corrections: the player had said something else before this card."""
    turns = (step for step in verdict.before.backwards() if isinstance(step.action, Call | Swap | Flip | Guess))
    called = next(turns, None)
    if called is None or not isinstance(call := called.action, Call):
        return []
    legal = called.before.legal()

    def fix(had: Message, remove: int, action: dict[str, Any]) -> Choice:
        label = Message("fix", "{player} had {had}", player=called.before.turn, had=had)
        return _choice(label, "correct", step=called.length, remove=remove, insert=[action], seq=seq)

    others = [replace(call, call=other) for other in legal["call"]["calls"] if other != call.call]
    instead = {"pass": Message("had_passed", "passed"), "bank": Message("had_banked", "banked")}
    return [
        *(fix(Message("had_said", "said {call}", call=other.call), 1, other.to_json()) for other in others),
        *(fix(had, 0, {"do": do}) for do, had in instead.items() if do in legal),
    ]


def _choice(label: Message, do: str, **fields: object) -> Choice:
    return {**label.as_label(), "action": {"do": do, **fields}}


def _name(name: object) -> Message:
    return Message("name", "{name}", name=name)


def _ask(about: About, text: Message, choices: list[Choice], why: Why | None = None) -> Question:
    return {
        "about": about,
        "why": why,
        **text.to_json(),
        "held": None,
        "card": None,
        "picture": None,
        "step": None,
        "choices": choices,
    }


def _which_card(live: LiveGame, held: HeldCard) -> Question:
    game = live.game

    def naming(cards: list[str]) -> list[Choice]:
        return [_choice(_name(game.card_name(card)), "flip", card=card, held=held.id) for card in cards]

    likeliest = naming([card for card in held.likeliest if game.copies_left(card)][:LIKELIEST_OFFERED])
    if held.card is None:
        looks_out = any(card != game.showing and not game.copies_left(card) for card in held.likeliest[:1])
        choices = likeliest + (_reshuffled(game) if looks_out else [])
        return _ask(About.CARD, Message("ask_card", "Which card is this?"), choices, Why.DOUBT)
    name = game.card_name(held.card)
    if held.confirm and game.copies_left(held.card):
        return _ask(About.CARD, CONFIRMATIONS[held.confirm].with_params(card=name), naming([held.card]), held.confirm)
    text = Message(
        "ask_out",
        "The {card} is already out. Was the deck reshuffled, or was this or an earlier card misread?",
        card=name,
    )
    step = next((step.length for step in game.backwards() if move_of(step).card == held.card), None)
    reshuffled = [] if held.card == game.showing else _reshuffled(game)
    return {**_ask(About.CARD, text, reshuffled + likeliest, Why.OUT), "step": step}


def _reshuffled(game: Game) -> list[Choice]:
    if "reshuffle" in game.legal():
        return [_choice(RESHUFFLED, "reshuffle")]
    # The rules allow no reshuffle while a call waits, so it goes in before that call.
    waiting = next((step for step in game.backwards() if isinstance(step.action, Call | Swap)), None)
    if waiting and "reshuffle" in waiting.before.legal():
        return [_choice(RESHUFFLED, "correct", step=waiting.length, insert=[{"do": "reshuffle"}])]
    return []


def _what_is_missing(game: Game, held: HeldCard) -> Question:
    legal, early = game.legal(), {"card": game.card_name(held.card or ""), "player": game.turn}
    if not game.cards_left:
        choices = [
            _choice(RESHUFFLED, "reshuffle"),
            _choice(Message("we_reshuffled_all", "We reshuffled, with the top card too"), "reshuffle", full=True),
            _choice(Message("finish_game", "Finish the game"), "finish"),
        ]
        return _ask(About.RESHUFFLE, Message("ask_reshuffle", "The deck was used up. Was it reshuffled?"), choices)
    match game.waiting:
        case "target":
            text = Message("ask_target", "The {card} came early. What was {player}'s target?", **early)
            counts = range(legal["target"]["min"], legal["target"]["max"] + 1)
            return _ask(About.TARGET, text, [_choice(_name(count), "target", count=count) for count in counts])
        case "give":
            text = Message("ask_give", "The {card} came early. Who gets {player}'s hand-out?", **early)
            return _ask(About.GIVE, text, [_gift(legal["give"], name) for name in legal["give"]["to"]])
        case "wager":
            text = Message(
                "ask_wager",
                "The {card} came early. What did {player} call, on a wager of {wager:,}?",
                **early,
                wager=game.repeat_wager,
            )
            return _ask(About.WAGER, text, _calls(as_if_wagered(game).legal(), repeat_wager=True))
        case _:
            text = Message("ask_call", "The {card} came early. What did {player} call?", **early)
            return _ask(About.CALL, text, _calls(legal))


def _calls(legal: Legal, **extra: object) -> list[Choice]:
    calls = [_choice(BUTTONS[call], "call", call=call, **extra) for call in legal["call"]["calls"]]
    return calls + [_choice(BUTTONS[do], do, **extra) for do in ("pass", "bank", "swap") if do in legal]


def _gift(give: Limits, name: str) -> Choice:
    if drinks := give["drinks"]:
        return _choice(
            Message("drinks_to", "{drinks} to {player}", drinks=drinks, player=name), "give", to=name, drinks=drinks
        )
    return _choice(Message("shot_to", "A shot to {player}", player=name), "give", to=name, shots=1)


def _notice(live: LiveGame) -> Question:
    game = live.game
    if live.pending.notice == "undo":
        choices = [
            _choice(Message("undo_button", "Undo {what}", what=game.undo_label), "undo"),
            _choice(Message("leave_counted", "Leave it counted"), "dismiss"),
        ]
        return _ask(About.UNDO, Message("ask_undo", "The top card was taken off. Take it back?"), choices)
    if live.pending.notice == "showing":
        text = Message("ask_showing", "Is the {card} on top?", card=game.card_name(game.showing or ""))
        return _ask(About.SHOWING, text, [_choice(Message("yes", "Yes"), "dismiss")])
    text = Message("foreign_card", "That card is from another deck, and was not counted.")
    return _ask(About.FOREIGN, text, [_choice(Message("ok", "OK"), "dismiss")])
