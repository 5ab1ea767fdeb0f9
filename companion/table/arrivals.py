"""What the table makes of a card that the camera or the tag reader reports."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from companion.ports import Arrival, Sighting
from companion.table import echoes
from companion.table.dealing import deal_held
from companion.table.desk import Held, Offer, Trace
from companion.table.sitting import Sitting
from companion.table.timeline import Source

MOST_HELD = 500
"""The largest deck. More than that are not cards of this game, whatever the camera says."""
LEAST_LIKELIHOOD_KEPT = 1e-6
LIKELIHOODS_KEPT = 12


def see(sitting: Sitting, sighting: Sighting, now: float) -> Sitting:
    if sitting.game.over or not sitting.game.cards:
        return sitting
    seen = _noted(sighting)
    known = seen.id in sitting.desk.met or sitting.desk.find(seen.id) is not None
    if not known:
        sitting = sitting.at(sitting.desk.having_met(seen.id))
    if sighting.arrival is Arrival.FOREIGN or (seen.card and seen.card not in sitting.game.cards):
        return sitting if known else sitting.at(replace(sitting.desk, notice="foreign"))
    if known:
        return deal_held(_seen_again(sitting, seen, sighting, now))
    if sitting.desk.paused:
        return _while_paused(sitting, seen, sighting, now)
    if sighting.arrival is Arrival.UNCOVERED:
        return _uncovered(sitting, seen)
    if sighting.arrival is Arrival.LYING:
        found = deal_held(lying(sitting, seen, now))
        return found.filing(seen.id, sighting) if found.desk.find(seen.id) else found
    return deal_held(_laid(sitting, seen, sighting, now))


def lying(sitting: Sitting, seen: Held, now: float) -> Sitting:
    """A card that was found on the pile: no news if it is the one that should be there."""
    top = _top(sitting)
    if top and _is_same(seen, top):
        sitting = _put_back(sitting)
        trace = sitting.desk.trace(top.id)
        return echoes.witness(sitting, trace, replace(seen, pictured=False)) if trace else sitting
    if seen.id in echoes.standing_cards(sitting):
        return sitting
    if top is None or top.offer == "start":
        return _hold(_without_starting_offer(sitting), seen, now, "start")
    return _hold(sitting, seen, now, "found")


def _noted(sighting: Sighting) -> Held:
    ranked = sorted(sighting.likelihoods.items(), key=lambda item: item[1], reverse=True)[:LIKELIHOODS_KEPT]
    return Held(
        id=hashlib.blake2b(sighting.placement.encode(), digest_size=8).hexdigest(),
        card=sighting.card,
        by=Source.TAG if sighting.by_tag else Source.CAMERA,
        likelihoods={card: float(p) for card, p in ranked if p >= LEAST_LIKELIHOOD_KEPT},
        pictured=sighting.picture is not None,
    )


def _laid(sitting: Sitting, seen: Held, sighting: Sighting, now: float) -> Sitting:
    top = _top(sitting)
    if sitting.desk.notice == "undo" and top and seen.card == top.card:
        return _put_back(sitting).filing(seen.id, sighting)
    offer: Offer | None = None
    if trace := echoes.echo_of(sitting, seen, now):
        if trace.id not in echoes.standing_cards(sitting):
            offer = "undone"
        elif echoes.may_be_a_twin(sitting, trace, now):
            offer = "twin"
        else:
            return echoes.witness(sitting, trace, seen).filing(trace.id, sighting)
    elif sighting.arrival is Arrival.MAYBE_LAID:
        card = seen.card or (top.card if top else None)
        if card and echoes.spare_copies(sitting, card) <= 0:
            return sitting.filing(seen.id, sighting)
        seen, offer = replace(seen, card=card), "twin"
    return _hold(_without_starting_offer(sitting), seen, now, offer).filing(seen.id, sighting)


def _seen_again(sitting: Sitting, seen: Held, sighting: Sighting, now: float) -> Sitting:
    """A card that the camera has reported before: in clearer view, uncovered, or put back."""
    if sighting.arrival is not Arrival.UNCOVERED:
        sitting = _clearer_view(sitting, seen, sighting, now)
    if sighting.arrival not in (Arrival.UNCOVERED, Arrival.LYING):
        return sitting
    if sitting.desk.paused:
        return sitting.at(replace(sitting.desk, glimpse=seen))
    return _uncovered(sitting, seen) if sighting.arrival is Arrival.UNCOVERED else lying(sitting, seen, now)


def _clearer_view(sitting: Sitting, seen: Held, sighting: Sighting, now: float) -> Sitting:
    desk = sitting.desk
    if desk.glimpse and desk.glimpse.id == seen.id:
        return sitting.at(replace(desk, glimpse=seen)).filing(seen.id, sighting)
    trace = next((trace for trace in desk.trail if trace.presumed == seen.id), None)
    held = desk.find(trace.id if trace else seen.id)
    if held and held.card is None:
        clearer = replace(seen, id=held.id, by=held.by, offer=held.offer, pictured=held.pictured or seen.pictured)
        return sitting.at(desk.with_held(clearer)).filing(held.id, sighting)
    if trace and seen.card not in (None, trace.card):
        unpaired = sitting.at(desk.with_trace(replace(trace, presumed=None)))
        return _hold(unpaired, seen, now, "twin").filing(seen.id, sighting)
    return sitting


def _while_paused(sitting: Sitting, seen: Held, sighting: Sighting, now: float) -> Sitting:
    if seen.by is Source.TAG:
        return sitting
    trace = echoes.echo_of(sitting, seen, now)
    if trace and trace.card == seen.card:
        sitting = echoes.witness(sitting, trace, seen).filing(trace.id, sighting)
    else:
        sitting = sitting.filing(seen.id, sighting)
    return sitting.at(replace(sitting.desk, glimpse=seen))


def _uncovered(sitting: Sitting, seen: Held) -> Sitting:
    top = _top(sitting)
    if top is None or seen.id == top.id or (seen.card and seen.card == top.card):
        return sitting
    if top.offer in ("undone", "start"):
        return sitting.at(sitting.desk.without(top.id))  # taking it off declines the offer
    # A held card's own question already offers to discard it.
    return sitting if sitting.desk.held else sitting.at(replace(sitting.desk, notice="undo"))


def _put_back(sitting: Sitting) -> Sitting:
    return sitting.at(replace(sitting.desk, notice=None)) if sitting.desk.notice == "undo" else sitting


def _top(sitting: Sitting) -> Held | None:
    """The card that should be lying on top: the newest that is held, or else counted."""
    if sitting.desk.held:
        return sitting.desk.held[-1]
    flips = (step for step in sitting.timeline.backwards() if step.card)
    return next((Held(step.move.id, step.card, step.move.by) for step in flips), None)


def _is_same(seen: Held, top: Held) -> bool:
    if seen.id == top.id:
        return True
    if top.card is None:
        return seen.card is None or seen.card in top.likeliest[:3]
    return (seen.card or next(iter(seen.likeliest), None)) == top.card


def _without_starting_offer(sitting: Sitting) -> Sitting:
    return sitting.at(sitting.desk.without(*(held.id for held in sitting.desk.held if held.offer == "start")))


def _hold(sitting: Sitting, seen: Held, now: float, offer: Offer | None) -> Sitting:
    if len(sitting.desk.held) >= MOST_HELD:
        return sitting
    desk = sitting.desk.with_trace(Trace(seen.id, seen.card, (seen.by,), now, seen.pictured))
    return sitting.at(replace(desk, held=(*desk.held, replace(seen, offer=offer)), notice=None))
