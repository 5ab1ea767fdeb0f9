"""What the table is asking, with each answer ready to post."""

from __future__ import annotations

from typing import Any

from companion.engine import Game
from companion.engine.actions import Call, Swap
from companion.table.assuming import as_if_wagered
from companion.table.dealing import asked_about
from companion.table.desk import Held
from companion.table.sitting import Sitting

Json = dict[str, Any]

LIKELIEST_OFFERED = 3
OFFERS = {
    "twin": ("Is this {name} a new card?", "Already counted"),
    "start": ("Start with the {name} that is lying there?", "Deal another"),
    "found": ("The {name} is lying on the table. Is it a new card?", "Don't count it"),
    "undone": ("Play the {name}?", "Don't count it"),
    "lifted": ("The {name} was taken off the pile. Play it anyway?", "Don't count it"),
}


def choice(label: str, do: str, **fields: object) -> Json:
    return {"label": label, "action": {"do": do, **fields}}


def question(sitting: Sitting) -> Json | None:
    desk = sitting.desk
    if desk.paused or sitting.game.over:
        return None
    if not desk.held:
        return _notice(sitting) if desk.notice else None
    held = desk.held[0]
    asked = _which_card(sitting, held) if asked_about(sitting) else _what_is_missing(sitting.game, held)
    discard = OFFERS[held.offer][1] if held.offer else "Discard it"
    asked["choices"].append(choice(discard, "discard", held=held.id))
    if len(desk.held) > 1:
        asked["choices"].append(choice(f"Discard all {len(desk.held)}", "discard"))
    return asked | {"held": held.id, "card": held.card, "picture": held.id if held.pictured else None}


def _asking(about: str, text: str, choices: list[Json], why: str | None = None) -> Json:
    return {"about": about, "why": why, "text": text, "held": None, "card": None, "picture": None, "choices": choices}


def _which_card(sitting: Sitting, held: Held) -> Json:
    game = sitting.game

    def naming(cards: list[str]) -> list[Json]:
        return [choice(game.card_name(card), "flip", card=card, held=held.id) for card in cards]

    likeliest = naming([card for card in held.likeliest if game.copies_left(card)][:LIKELIEST_OFFERED])
    if held.card is None:
        looks_out = any(card != game.showing and not game.copies_left(card) for card in held.likeliest[:1])
        return _asking("card", "Which card is this?", likeliest + (_reshuffled(sitting) if looks_out else []), "doubt")
    name = game.card_name(held.card)
    if held.offer and game.copies_left(held.card):
        return _asking("card", OFFERS[held.offer][0].format(name=name), naming([held.card]), held.offer)
    text = f"The {name} is already out. Was the deck reshuffled, or was this or an earlier card misread?"
    step = next((step.number for step in sitting.timeline.backwards() if step.card == held.card), None)
    reshuffled = [] if held.card == game.showing else _reshuffled(sitting)
    return _asking("card", text, reshuffled + likeliest, "out") | {"step": step}


def _reshuffled(sitting: Sitting) -> list[Json]:
    label = "We reshuffled"
    if "reshuffle" in sitting.game.legal():
        return [choice(label, "reshuffle")]
    # The rules allow no reshuffle while a call waits, so it goes in before that call.
    waiting = next((step for step in sitting.timeline.backwards() if isinstance(step.move.action, Call | Swap)), None)
    if waiting and "reshuffle" in waiting.before.legal():
        return [choice(label, "correct", step=waiting.number, insert=[{"do": "reshuffle"}])]
    return []


def _what_is_missing(game: Game, held: Held) -> Json:
    legal = game.legal()
    if not game.cards_left:
        choices = [
            choice("We reshuffled", "reshuffle"),
            choice("We reshuffled, with the top card too", "reshuffle", full=True),
            choice("Finish the game", "finish"),
        ]
        return _asking("reshuffle", "The deck was used up. Was it reshuffled?", choices)
    early = f"The {game.card_name(held.card or '')} came early."
    match game.waiting:
        case "target":
            counts = range(legal["target"]["min"], legal["target"]["max"] + 1)
            text = f"{early} What was {game.turn}'s target?"
            return _asking("target", text, [choice(str(n), "target", count=n) for n in counts])
        case "give":
            return _asking("give", f"{early} Who gets {game.turn}'s hand-out?", _gifts(legal["give"]))
        case "wager":
            text = f"{early} What did {game.turn} call, on a wager of {game.repeat_wager:,}?"
            return _asking("wager", text, _calls(as_if_wagered(game).legal(), repeat_wager=True))
        case _:
            return _asking("call", f"{early} What did {game.turn} call?", _calls(legal))


def _calls(legal: Json, **extra: object) -> list[Json]:
    calls = [choice(call.capitalize(), "call", call=call, **extra) for call in legal["call"]["calls"]]
    return calls + [choice(do.capitalize(), do, **extra) for do in ("pass", "bank", "swap") if do in legal]


def _gifts(give: Json) -> list[Json]:
    if give["drinks"]:
        return [choice(f"{give['drinks']} to {name}", "give", to=name, drinks=give["drinks"]) for name in give["to"]]
    return [choice(f"A shot to {name}", "give", to=name, shots=1) for name in give["to"]]


def _notice(sitting: Sitting) -> Json:
    game = sitting.game
    if sitting.desk.notice == "undo":
        choices = [choice(f"Undo {sitting.timeline.undo_label}", "undo"), choice("Leave it counted", "dismiss")]
        return _asking("undo", "The top card was taken off. Take it back?", choices)
    if sitting.desk.notice == "showing":
        return _asking("showing", f"Is the {game.card_name(game.showing or '')} on top?", [choice("Yes", "dismiss")])
    return _asking("foreign", "That card is from another deck, and was not counted.", [choice("OK", "dismiss")])
