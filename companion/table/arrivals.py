"""What the table makes of a card that the camera or the tag reader reports."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from companion.ports import Arrival, Sighting
from companion.table import echoes, pile
from companion.table.dealing import deal_held
from companion.table.desk import Held, Offer, Trace
from companion.table.sitting import Sitting
from companion.table.timeline import Source

MOST_HELD = 500
"""The largest deck. More than that are not cards of this game, whatever the camera says."""
LEAST_LIKELIHOOD_KEPT = 1e-6
LIKELIHOODS_KEPT = 12


def see(sitting: Sitting, sighting: Sighting, now: float, *, after_a_gap: bool = False) -> Sitting:
    """`after_a_gap` marks the first card that the camera reports after a restart or its own return."""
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
        found = deal_held(_in_view(sitting, seen, now))
        return found.filing(seen.id, sighting) if found.desk.find(seen.id) else found
    # A hand, or a camera still finding its focus, may have hidden a card that was there all along.
    maybe_old = sighting.arrival is Arrival.MAYBE_LAID or (after_a_gap and pile.passes_for_top(sitting, seen))
    return deal_held(_laid(sitting, seen, sighting, now, maybe_old))


def lying(sitting: Sitting, seen: Held, now: float) -> Sitting:
    """A card that was found on the pile: no news if it is one that should be there."""
    top = pile.top(sitting)
    if top and pile.passes_for_top(sitting, seen):
        sitting = _put_back(sitting)
        trace = sitting.desk.trace(top.id)
        return echoes.witness(sitting, trace, replace(seen, pictured=False)) if trace else sitting
    if seen.id in echoes.standing_cards(sitting) or pile.is_in_play(sitting, seen):
        return sitting
    if top is None or top.offer == "start":
        return _hold(_without_starting_offer(sitting), seen, now, "start")
    return _hold(sitting, seen, now, "found")


def _in_view(sitting: Sitting, seen: Held, now: float) -> Sitting:
    """A camera that starts reports every card in view, the discards and the rest of a row too."""
    desk = sitting.desk
    if not pile.is_surely_old(sitting, seen) or pile.passes_for_top(sitting, seen) or pile.is_in_play(sitting, seen):
        return lying(sitting, seen, now)
    return (
        sitting if desk.held or desk.notice or not sitting.game.showing else sitting.at(replace(desk, notice="showing"))
    )


def _noted(sighting: Sighting) -> Held:
    ranked = sorted(sighting.likelihoods.items(), key=lambda item: item[1], reverse=True)[:LIKELIHOODS_KEPT]
    return Held(
        id=hashlib.blake2b(sighting.placement.encode(), digest_size=8).hexdigest(),
        card=sighting.card,
        by=Source.TAG if sighting.by_tag else Source.CAMERA,
        likelihoods={card: float(p) for card, p in ranked if p >= LEAST_LIKELIHOOD_KEPT},
        pictured=sighting.picture is not None,
    )


def _laid(sitting: Sitting, seen: Held, sighting: Sighting, now: float, maybe_old: bool) -> Sitting:
    if _top_is_off(sitting) and pile.is_top(sitting, seen):
        return _put_back(sitting).filing(seen.id, sighting)
    offer: Offer | None = None
    if trace := echoes.echo_of(sitting, seen, now):
        if trace.id not in echoes.standing_cards(sitting):
            offer = "undone"
        elif echoes.may_be_a_twin(sitting, trace, now):
            offer = "twin"
        else:
            return echoes.witness(sitting, trace, seen).filing(trace.id, sighting)
    elif maybe_old:
        if pile.is_surely_old(sitting, seen):
            return sitting.filing(seen.id, sighting)
        offer = "twin"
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
    desk, top = sitting.desk, pile.top(sitting)
    if top is None or pile.is_top(sitting, seen):
        return sitting
    if not desk.held:
        return sitting.at(replace(desk, notice="undo"))
    if top.offer in ("undone", "start"):
        return sitting.at(desk.discarding(top.id))  # taking it off declines the offer
    return sitting.at(desk.with_held(replace(top, offer=top.offer or "lifted")))


def _top_is_off(sitting: Sitting) -> bool:
    top = pile.top(sitting)
    return sitting.desk.notice == "undo" or (top is not None and top.offer == "lifted")


def _put_back(sitting: Sitting) -> Sitting:
    desk = sitting.desk
    if desk.held and desk.held[-1].offer == "lifted":
        return sitting.at(desk.with_held(replace(desk.held[-1], offer=None)))
    return sitting.at(replace(desk, notice=None)) if desk.notice == "undo" else sitting


def _without_starting_offer(sitting: Sitting) -> Sitting:
    return sitting.at(sitting.desk.without(*(held.id for held in sitting.desk.held if held.offer == "start")))


def _hold(sitting: Sitting, seen: Held, now: float, offer: Offer | None) -> Sitting:
    if len(sitting.desk.held) >= MOST_HELD:
        return sitting
    desk = sitting.desk.with_trace(Trace(seen.id, seen.card, (seen.by,), now, seen.pictured))
    return sitting.at(replace(desk, held=(*desk.held, replace(seen, offer=offer)), notice=None))
