"""One card may be reported by a person, the tag reader and the camera, in any order. It counts once."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from companion.table.desk import TRAIL_LENGTH, Held, Trace
from companion.table.sitting import Sitting
from companion.table.timeline import Source

RIVAL_LIKELIHOOD = 0.5
"""A doubtful card that looks this much like another is not presumed to be an echo."""


def echo_of(sitting: Sitting, seen: Held, now: float) -> Trace | None:
    """The card, already reported by someone else, that this may be."""
    alike = [trace for trace in sitting.desk.unreported_by(seen.by) if _agrees(sitting, trace, seen, now)]
    if not alike:
        return None
    standing = standing_cards(sitting)
    possible = [trace for trace in alike if trace.id in standing or trace.is_fresh(now)]
    return min(possible, key=lambda trace: (trace.id not in standing, not trace.is_fresh(now)), default=None)


def may_be_a_twin(sitting: Sitting, trace: Trace, now: float) -> bool:
    """Too late to be surely an echo, while another such card could have been dealt."""
    return trace.card is not None and not trace.is_fresh(now) and spare_copies(sitting, trace.card) > 0


def witness(sitting: Sitting, trace: Trace, seen: Held) -> Sitting:
    """Notes that this source has now reported the card too, and takes its name if that was missing."""
    card, pictured = trace.card or seen.card, trace.pictured or seen.pictured
    desk = sitting.desk.with_trace(
        replace(
            trace,
            card=card,
            witnesses=tuple(dict.fromkeys((*trace.witnesses, seen.by))),
            pictured=pictured,
            presumed=trace.presumed if seen.card or seen.id == trace.id else seen.id,
        )
    )
    if held := desk.find(trace.id):
        likelihoods = held.likelihoods or seen.likelihoods
        # Touching a card to the reader says that it is to be played.
        offer = None if seen.by is Source.TAG and held.offer in ("start", "found") else held.offer
        desk = desk.with_held(replace(held, card=card, pictured=pictured, likelihoods=likelihoods, offer=offer))
    return sitting.at(desk)


def standing_cards(sitting: Sitting) -> set[str]:
    """The ids of the recent cards that are counted or held: not undone, removed or discarded."""
    flips = (step.move.id for step in sitting.timeline.backwards() if step.card)
    return {*islice(flips, TRAIL_LENGTH), *(held.id for held in sitting.desk.held)}


def spare_copies(sitting: Sitting, card: str) -> int:
    return sitting.game.copies_left(card) - sum(held.card == card for held in sitting.desk.held)


def _agrees(sitting: Sitting, trace: Trace, seen: Held, now: float) -> bool:
    if trace.card is None:
        # Touching a doubtful card to the reader answers the question, however long that took.
        return trace.is_fresh(now) or (seen.by is Source.TAG and seen.card is not None)
    if seen.card is not None:
        return seen.card == trace.card
    likeliest, newest = seen.best_guess, trace is sitting.desk.trail[-1]
    if likeliest == trace.card:
        return newest or trace.is_fresh(now)
    if not trace.is_fresh(now) or (likeliest and seen.likelihoods[likeliest] >= RIVAL_LIKELIHOOD):
        return False
    if Source.TAG in trace.witnesses:
        return True  # a tagged deck's next card would have touched the reader first
    # People type the card that the camera missed, so an unreadable one may well be the next.
    return sitting.desk.options.calls == "ask" and not sitting.game.flip_due and newest
