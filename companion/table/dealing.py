"""Getting cards into the game: those that are held, and those that people name."""

from __future__ import annotations

from dataclasses import replace

from companion import engine
from companion.engine import Game, IllegalAction
from companion.engine.actions import Call, Flip, Wager
from companion.table.desk import Held, Trace
from companion.table.sitting import Sitting
from companion.table.timeline import Source

# The deck's memory may settle a doubt only when that doubt is about cards already out.
CHANCE_MEMORY_IS_WRONG = 0.02
SURE_ENOUGH = 0.95
LEAST_DOUBT_FROM_CARDS_OUT = 0.1
LEAST_LIKELIHOOD_BY_LOOKS = 0.3


def deal_held(sitting: Sitting) -> Sitting:
    """Plays held cards, oldest first, until one needs a person."""
    while sitting.desk.held and not sitting.desk.paused and not sitting.game.over:
        held = sitting.desk.held[0]
        card = held.card or remembered(held, sitting.game)
        if held.offer or card is None or not sitting.game.copies_left(card):
            break
        sitting = sitting.at(sitting.desk.with_held(replace(held, card=card)))
        if not sitting.game.flip_due and not assumed_call(sitting):
            break
        sitting = _flip(sitting.at(sitting.desk.without(held.id)), card, held.by, held.id)
    return sitting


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
    if sitting.desk.options.calls != "safe" or sitting.game.waiting not in ("call", "wager"):
        return None
    game = as_if_wagered(sitting.game)
    return game.obvious_call if game.waiting == "call" else None


def as_if_wagered(game: Game) -> Game:
    return engine.apply(game, Wager(game.repeat_wager)) if game.repeat_wager else game


def repeat_wager(sitting: Sitting) -> Sitting:
    points = sitting.game.repeat_wager
    return sitting.playing(Wager(points), Source.TABLE) if points else sitting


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
    after = _flip(sitting, card, Source.HAND, None)
    return after.at(after.desk.with_trace(Trace(f"m{after.seq}", card, (Source.HAND,), now)))


def _just_counted(sitting: Sitting, card: str, now: float) -> bool:
    """Whether a machine beat the person to it. A call in between means a twin, so this is only asked without one."""
    echoed = sitting.desk.unreported_by(Source.HAND)
    return card == sitting.game.showing and any(trace.card == card and trace.is_fresh(now) for trace in echoed)


def _flip(sitting: Sitting, card: str, by: Source, card_id: str | None) -> Sitting:
    if call := assumed_call(sitting):
        sitting = repeat_wager(sitting).playing(Call(call), Source.TABLE)
    return sitting.playing(Flip(card), by, card_id)
