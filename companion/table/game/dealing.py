"""Getting cards into the game: those that are held, and those that people name."""

from __future__ import annotations

from dataclasses import replace

from companion.engine import Action, Event, Game, IllegalAction
from companion.engine.actions import Call, Direction, Drank, Flip, Guess, Settle, Swap
from companion.engine.events import EventKind
from companion.engine.game import differences
from companion.engine.messages import Message
from companion.table.game.assumptions import as_lit, obvious_call
from companion.table.game.live_game import LiveGame
from companion.table.game.moves import UNLIT, Move, Origin
from companion.table.game.pending import HeldCard, RecentCard, Why

# The deck's memory may settle a doubt only when that doubt is about cards already out.
CHANCE_MEMORY_IS_WRONG = 0.02
SURE_ENOUGH = 0.95
LEAST_DOUBT_FROM_CARDS_OUT = 0.1
LEAST_LIKELIHOOD_BY_LOOKS = 0.3
WAIT_THEIR_TURN = ("call", "swap", "pass")
"""Recorded actions that are kept while the table asks for a target, a hand-out or a reshuffle."""
HEARD_BOTH = Message("ask_heard", "Both calls were heard. What did {player} call?")


def deal_held(live: LiveGame) -> LiveGame:
    """Plays held cards, oldest first, with any moves recorded between them, until one needs a person."""
    dealt = live
    while not dealt.pending.paused and (moved_on := _replay_recorded(dealt) or _play_held(dealt)):
        dealt = moved_on
    return dealt if len(dealt.pending.recorded) == len(live.pending.recorded) else as_a_correction(live, dealt)


def as_a_correction(before: LiveGame, after: LiveGame) -> LiveGame:
    """Tells what changed, in place of the events of play that is long past."""
    changes = differences(before.game, after.game)
    changes += [
        Message("left_out", "A recorded {action} no longer fits, and was left out.", action=move.action.do)
        for move, _ in after.left_out
    ]
    told = Message("corrected", "{sentences: }", sentences=[Message("corrected_title", "Corrected."), *changes])
    return replace(after, events=(Event(EventKind.CORRECT, told),))


def _play_held(live: LiveGame) -> LiveGame | None:
    pending, game = live.pending, live.game
    if not pending.held or game.over:
        return None
    held = pending.held[0]
    card = held.card or _by_elimination(held, game)
    if held.confirm or card is None or not game.copies_left(card):
        return None
    if held.card is None:
        return live.with_held(held, card=card)
    if pending.heard:
        return _with_heard_call(live) if pending.heard_call else None
    move, recorded = move_by(live, Flip(card), held.by, held.id), pending.recorded
    if recorded and recorded[0].id == held.id:
        if recorded[0].next_call != UNLIT:  # lit again, for the call that is assumed or asked for
            unlit = replace(recorded[0], next_call=UNLIT)
            return live.with_pending(next_call=recorded[0].next_call, recorded=(unlit, *recorded[1:]))
        move, recorded = replace(move, assumes=recorded[0].assumes), recorded[1:]
    if not game.flip_due and not ("call" in move.assumes and obvious_call(game)):
        return None
    return live.with_pending(replace(pending.without(held.id), recorded=recorded)).play(move)


def _with_heard_call(live: LiveGame) -> LiveGame:
    if not (call := live.pending.heard_call):
        return live
    return live.play(replace(move_by(live, Call(call), Origin.VOICE), assumes=frozenset({"wager"})))


def _replay_recorded(live: LiveGame) -> LiveGame | None:
    pending, game = live.pending, live.game
    if not pending.recorded or pending.recorded[0].card:
        return None
    move, its_card = pending.recorded[0], next((move for move in pending.recorded if move.card), None)
    if its_card and (game.over or pending.held[0].id != its_card.id):  # a card that was undone comes first
        return None
    # A card that may yet be discarded would take its call with it.
    if its_card and isinstance(move.action, Call | Swap) and asked_about(live):
        return None
    rest = live.with_pending(recorded=pending.recorded[1:])
    try:
        return rest.play(replace(move, action=_as_drunk(move.action, game)))
    except IllegalAction as refusal:
        if its_card and move.action.do in WAIT_THEIR_TURN and game.waiting in ("target", "give", "reshuffle"):
            return None
        return replace(rest, left_out=(*rest.left_out, (move, refusal.message)))


def _as_drunk(action: Action, game: Game) -> Action:
    """What was drunk stands, though less or more may be owed now."""
    if isinstance(action, Drank) and action.drinks and action.drinks > game.debts.get(action.player, 0):
        return Settle({action.player: action.drinks})
    if isinstance(action, Settle) and action.drunk == game.debts:
        return Settle()
    return action


def move_by(live: LiveGame, action: Action, by: Origin = Origin.HAND, card_id: str | None = None) -> Move:
    """An action as it is made now, with what is lit and what the table's options allow it to assume."""
    pending, move_id = live.pending, card_id or live.next_id
    if isinstance(action, Flip | Guess):
        return Move(action, by, move_id, pending.assumptions, pending.next_call)
    return Move(as_lit(action, pending.next_call, live.game) if isinstance(action, Call) else action, by, move_id)


def _by_elimination(held: HeldCard, game: Game) -> str | None:
    """The card that this must be, given those that are out."""
    best = next((card for card in held.likeliest if game.copies_left(card)), None)
    if best is None or held.likelihoods[best] < LEAST_LIKELIHOOD_BY_LOOKS:
        return None
    # The card showing is out too, but it may well be what the camera is looking at.
    out = sum(p for card, p in held.likelihoods.items() if card != game.showing and not game.copies_left(card))
    remaining = 1 - out * (1 - CHANCE_MEMORY_IS_WRONG)
    return best if out >= LEAST_DOUBT_FROM_CARDS_OUT and held.likelihoods[best] >= SURE_ENOUGH * remaining else None


def assumed_call(live: LiveGame) -> Direction | None:
    """The call that a card laid now would be played as. Of two that were heard, a person must choose."""
    if live.pending.heard:
        return live.pending.heard_call
    return obvious_call(live.game) if "call" in live.pending.assumptions else None


def asked_about(live: LiveGame) -> HeldCard | None:
    """The oldest held card, if a person must say which it is."""
    game = live.game
    if not live.pending.held or game.over or not game.cards_left:
        return None
    held = live.pending.held[0]
    return held if held.confirm or held.card is None or not game.copies_left(held.card) else None


def answer(live: LiveGame, card: str, card_id: str) -> LiveGame:
    held = asked_about(live)
    if held is None or held.id != card_id:
        raise IllegalAction("not_asked", "That card is not being asked about any more.")
    if not live.game.copies_left(card):
        raise IllegalAction(
            "none_left",
            "There is no {card} left in the deck. Name another card, or discard this one.",
            card=live.game.card_name(card),
        )
    named = live.with_held(held, card=card, confirm=None)
    if card == held.card:
        return named
    # They may have named the card that they see on top, which the camera has reported too.
    for later in live.pending.held[1:]:
        if later.card == card:
            named = named.with_held(later, confirm=later.confirm or Why.TWIN)
    return named.name_card(held.id, card)


def enter_by_hand(live: LiveGame, card: str, now: float) -> LiveGame:
    held = asked_about(live)
    if held and held.confirm == Why.START and held.card != card:
        live = live.with_pending(live.pending.without(held.id))  # they are dealing afresh, on top of it
    elif held:
        return answer(live, card, held.id)
    if live.pending.held:
        raise IllegalAction(
            "card_waits", "A card is already waiting to be played. Answer the question about it, or discard it."
        )
    if not live.game.flip_due and _just_counted(live, card, now):
        raise IllegalAction("already_counted", "The {card} has already been counted.", card=live.game.card_name(card))
    if len(live.pending.heard) > 1:
        raise IllegalAction(HEARD_BOTH.with_params(player=live.game.turn))
    live = _with_heard_call(live)
    after = live.play(move_by(live, Flip(card)))
    return after.with_pending(after.pending.with_recent(RecentCard(f"m{after.seq}", card, (Origin.HAND,), now)))


def _just_counted(live: LiveGame, card: str, now: float) -> bool:
    """Whether a machine beat the person to it. A call in between means a twin, so this is only asked without one."""
    seen = live.pending.unreported_by(Origin.HAND)
    return card == live.game.showing and any(recent.card == card and recent.is_fresh(now) for recent in seen)
