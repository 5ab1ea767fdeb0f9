"""Getting cards into the game: those that are held, and those that people name."""

from __future__ import annotations

from dataclasses import replace

from companion.engine import Action, Event, Game, IllegalAction
from companion.engine.actions import Call, Drank, Flip, Guess, Settle, Swap
from companion.engine.game import differences
from companion.table.assuming import as_lit, obvious_call
from companion.table.desk import Held, Trace
from companion.table.sitting import Sitting
from companion.table.timeline import UNLIT, Move, Source

# The deck's memory may settle a doubt only when that doubt is about cards already out.
CHANCE_MEMORY_IS_WRONG = 0.02
SURE_ENOUGH = 0.95
LEAST_DOUBT_FROM_CARDS_OUT = 0.1
LEAST_LIKELIHOOD_BY_LOOKS = 0.3
WAIT_THEIR_TURN = ("call", "swap", "pass")
"""Recorded actions that are kept while the table asks for a target, a hand-out or a reshuffle."""


def deal_held(sitting: Sitting) -> Sitting:
    """Plays held cards, oldest first, with any moves recorded between them, until one needs a person."""
    dealt = sitting
    while not dealt.desk.paused and (moved_on := _replay_recorded(dealt) or _play_held(dealt)):
        dealt = moved_on
    return dealt if len(dealt.desk.recorded) == len(sitting.desk.recorded) else as_a_correction(sitting, dealt)


def as_a_correction(before: Sitting, after: Sitting) -> Sitting:
    """Tells what changed, in place of the events of play that is long past."""
    dropped = [f"A recorded {move.action.do} no longer fits, and was left out." for move, _ in after.left_out]
    text = " ".join(["Corrected.", *map(str, differences(before.game, after.game)), *dropped])
    return replace(after, events=(Event("correct", text),))


def _play_held(sitting: Sitting) -> Sitting | None:
    desk, game = sitting.desk, sitting.game
    if not desk.held or game.over:
        return None
    held = desk.held[0]
    card = held.card or remembered(held, game)
    if held.offer or card is None or not game.copies_left(card):
        return None
    if held.card is None:
        return sitting.at(desk.with_held(replace(held, card=card)))
    move, recorded = move_by(sitting, Flip(card), held.by, held.id), desk.recorded
    if recorded and recorded[0].id == held.id:
        if recorded[0].next_call != UNLIT:  # lit again, for the call that is assumed or asked for
            unlit = replace(recorded[0], next_call=UNLIT)
            return sitting.at(replace(desk, next_call=recorded[0].next_call, recorded=(unlit, *recorded[1:])))
        move, recorded = replace(move, assumes=recorded[0].assumes), recorded[1:]
    if not game.flip_due and not ("call" in move.assumes and obvious_call(game)):
        return None
    return sitting.at(replace(desk.without(held.id), recorded=recorded)).playing(move)


def _replay_recorded(sitting: Sitting) -> Sitting | None:
    desk, game = sitting.desk, sitting.game
    if not desk.recorded or desk.recorded[0].card:
        return None
    move, its_card = desk.recorded[0], next((move for move in desk.recorded if move.card), None)
    if its_card and (game.over or desk.held[0].id != its_card.id):  # a card that was undone comes first
        return None
    # A card that may yet be discarded would take its call with it.
    if its_card and isinstance(move.action, Call | Swap) and asked_about(sitting):
        return None
    rest = sitting.at(replace(desk, recorded=desk.recorded[1:]))
    try:
        return rest.playing(replace(move, action=_as_drunk(move.action, game)))
    except IllegalAction as refusal:
        if its_card and move.action.do in WAIT_THEIR_TURN and game.waiting in ("target", "give", "reshuffle"):
            return None
        return replace(rest, left_out=(*rest.left_out, (move, str(refusal))))


def _as_drunk(action: Action, game: Game) -> Action:
    """What was drunk stands, though less or more may be owed now."""
    owed = game.legal().get("drank", {}).get("players", {}) if isinstance(action, Drank | Settle) else {}
    if isinstance(action, Drank) and action.drinks and action.drinks > owed.get(action.player, 0):
        return Settle({action.player: action.drinks})
    if isinstance(action, Settle) and action.drunk == owed:
        return Settle()
    return action


def move_by(sitting: Sitting, action: Action, by: Source = Source.HAND, card_id: str | None = None) -> Move:
    """An action as it is made now, with what is lit and what the table's options allow it to assume."""
    desk, move_id = sitting.desk, card_id or sitting.next_id
    if isinstance(action, Flip | Guess):
        return Move(action, by, move_id, desk.options.assumptions, desk.next_call)
    return Move(as_lit(action, desk.next_call, sitting.game) if isinstance(action, Call) else action, by, move_id)


def remembered(held: Held, game: Game) -> str | None:
    """The card that this must be, given those that are out."""
    best = next((card for card in held.likeliest if game.copies_left(card)), None)
    if best is None or held.likelihoods[best] < LEAST_LIKELIHOOD_BY_LOOKS:
        return None
    # The card showing is out too, but it may well be what the camera is looking at.
    out = sum(p for card, p in held.likelihoods.items() if card != game.showing and not game.copies_left(card))
    remaining = 1 - out * (1 - CHANCE_MEMORY_IS_WRONG)
    return best if out >= LEAST_DOUBT_FROM_CARDS_OUT and held.likelihoods[best] >= SURE_ENOUGH * remaining else None


def assumed_call(sitting: Sitting) -> str | None:
    """The call that a card laid now would be played as."""
    return obvious_call(sitting.game) if sitting.desk.options.calls == "safe" else None


def asked_about(sitting: Sitting) -> Held | None:
    """The oldest held card, if a person must say which it is."""
    game = sitting.game
    if not sitting.desk.held or game.over or not game.cards_left:
        return None
    held = sitting.desk.held[0]
    return held if held.offer or held.card is None or not game.copies_left(held.card) else None


def answer(sitting: Sitting, card: str, card_id: str) -> Sitting:
    held = asked_about(sitting)
    if held is None or held.id != card_id:
        raise IllegalAction("That card is not being asked about any more.")
    if not sitting.game.copies_left(card):
        name = sitting.game.card_name(card) if card in sitting.game.cards else card
        raise IllegalAction(f"There is no {name} left in the deck. Name another card, or discard this one.")
    named = sitting.at(sitting.desk.with_held(replace(held, card=card, offer=None)))
    if card == held.card:
        return named
    # They may have named the card that they see on top, which the camera has reported too.
    for later in sitting.desk.held[1:]:
        if later.card == card:
            named = named.at(named.desk.with_held(replace(later, offer=later.offer or "twin")))
    return named.teaching(held.id, card)


def enter_by_hand(sitting: Sitting, card: str, now: float) -> Sitting:
    held = asked_about(sitting)
    if held and held.offer == "start" and held.card != card:
        sitting = sitting.at(sitting.desk.without(held.id))  # they are dealing afresh, on top of it
    elif held:
        return answer(sitting, card, held.id)
    if sitting.desk.held:
        raise IllegalAction("A card is already waiting to be played. Answer the question about it, or discard it.")
    if not sitting.game.flip_due and _just_counted(sitting, card, now):
        raise IllegalAction(f"The {sitting.game.card_name(card)} has already been counted.")
    after = sitting.playing(move_by(sitting, Flip(card)))
    return after.at(after.desk.with_trace(Trace(f"m{after.seq}", card, (Source.HAND,), now)))


def _just_counted(sitting: Sitting, card: str, now: float) -> bool:
    """Whether a machine beat the person to it. A call in between means a twin, so this is only asked without one."""
    echoed = sitting.desk.unreported_by(Source.HAND)
    return card == sitting.game.showing and any(trace.card == card and trace.is_fresh(now) for trace in echoed)
