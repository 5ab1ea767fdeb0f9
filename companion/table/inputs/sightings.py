"""What the table makes of a card that the camera or the tag reader reports."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from companion.ports import Arrival, Sighting
from companion.table.game.dealing import deal_held
from companion.table.game.live_game import LiveGame
from companion.table.game.moves import Origin
from companion.table.game.pending import HeldCard, RecentCard, Why
from companion.table.inputs import hearing, pile
from companion.table.inputs.duplicates import already_reported, may_be_a_twin, merge_report, standing_cards

MOST_HELD = 500
"""The largest deck. More than that are not cards of this game, whatever the camera says."""
LEAST_LIKELIHOOD_KEPT = 1e-6
LIKELIHOODS_KEPT = 12


def see(live: LiveGame, sighting: Sighting, now: float) -> LiveGame:
    if live.game.over or not live.game.cards or live.pending.on_screen:
        return live
    seen = _as_held_card(sighting)
    known = seen.id in live.pending.sighting_ids or live.pending.held_card(seen.id) is not None
    if not known:
        live = live.with_pending(live.pending.with_sighting(seen.id))
    if sighting.arrival is Arrival.FOREIGN or (seen.card and seen.card not in live.game.cards):
        return live if known else live.with_pending(notice="foreign")
    if known:
        return deal_held(_seen_again(live, seen, sighting, now))
    if live.pending.paused:
        return _while_paused(live, seen, sighting, now)
    if sighting.arrival is Arrival.UNCOVERED:
        return _uncovered(live, seen)
    if sighting.arrival is Arrival.LYING:
        found = deal_held(_in_view(live, seen, now))
        return found.keep_image(seen.id, sighting) if found.pending.held_card(seen.id) else found
    # A hand, or a camera still finding its focus, may have hidden a card that was there all along.
    maybe_old = sighting.arrival is Arrival.MAYBE_LAID or (sighting.after_gap and pile.passes_for_top(live, seen))
    return deal_held(_laid(hearing.before(live, now - sighting.shown_for), seen, sighting, now, maybe_old))


def lying(live: LiveGame, seen: HeldCard, now: float) -> LiveGame:
    """A card that was found on the pile: no news if it is one that should be there."""
    top = pile.top(live)
    if top and pile.passes_for_top(live, seen):
        live = _put_back(live)
        recent = live.pending.recent_card(top.id)
        return merge_report(live, recent, replace(seen, pictured=False)) if recent else live
    if seen.id in standing_cards(live) or pile.is_in_play(live, seen):
        return live
    if top is None or top.confirm == Why.START:
        return _hold(_without_starting_offer(live), seen, now, Why.START)
    return _hold(live, seen, now, Why.FOUND)


def _in_view(live: LiveGame, seen: HeldCard, now: float) -> LiveGame:
    """A camera that starts reports every card in view, the discards and the rest of a row too."""
    pending = live.pending
    if not pile.is_surely_old(live, seen) or pile.passes_for_top(live, seen) or pile.is_in_play(live, seen):
        return lying(live, seen, now)
    return live if pending.held or pending.notice or not live.game.showing else live.with_pending(notice="showing")


def _as_held_card(sighting: Sighting) -> HeldCard:
    ranked = sorted(sighting.likelihoods.items(), key=lambda item: item[1], reverse=True)[:LIKELIHOODS_KEPT]
    return HeldCard(
        id=hashlib.blake2b(sighting.placement.encode(), digest_size=8).hexdigest(),
        card=sighting.card,
        by=Origin.TAG if sighting.by_tag else Origin.CAMERA,
        likelihoods={card: float(p) for card, p in ranked if p >= LEAST_LIKELIHOOD_KEPT},
        pictured=sighting.picture is not None,
    )


def _laid(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float, maybe_old: bool) -> LiveGame:
    if _top_is_off(live) and pile.is_top(live, seen):
        return _put_back(live).keep_image(seen.id, sighting)
    confirm: Why | None = None
    if recent := already_reported(live, seen, now):
        if recent.id not in standing_cards(live):
            confirm = Why.UNDONE
        elif may_be_a_twin(live, recent, now):
            confirm = Why.TWIN
        else:
            return merge_report(live, recent, seen).keep_image(recent.id, sighting)
    elif maybe_old:
        if pile.is_surely_old(live, seen):
            return live.keep_image(seen.id, sighting)
        confirm = Why.TWIN
    return _hold(_without_starting_offer(live), seen, now, confirm).keep_image(seen.id, sighting)


def _seen_again(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    """A card that the camera has reported before: in clearer view, uncovered, or put back."""
    if sighting.arrival is not Arrival.UNCOVERED:
        live = _clearer_view(live, seen, sighting, now)
    if sighting.arrival not in (Arrival.UNCOVERED, Arrival.LYING):
        return live
    if live.pending.paused:
        return live.with_pending(seen_while_paused=seen)
    return _uncovered(live, seen) if sighting.arrival is Arrival.UNCOVERED else lying(live, seen, now)


def _clearer_view(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    pending = live.pending
    if pending.seen_while_paused and pending.seen_while_paused.id == seen.id:
        return live.with_pending(seen_while_paused=seen).keep_image(seen.id, sighting)
    recent = next((recent for recent in pending.recent if recent.presumed == seen.id), None)
    held = pending.held_card(recent.id if recent else seen.id)
    if held and held.card is None:
        clearer = replace(seen, id=held.id, by=held.by, confirm=held.confirm, pictured=held.pictured or seen.pictured)
        return live.with_pending(pending.with_held(clearer)).keep_image(held.id, sighting)
    if recent and seen.card not in (None, recent.card):
        unpaired = live.with_pending(pending.with_recent(replace(recent, presumed=None)))
        return _hold(unpaired, seen, now, Why.TWIN).keep_image(seen.id, sighting)
    return live


def _while_paused(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    if seen.by is Origin.TAG:
        return live
    recent = already_reported(live, seen, now)
    if recent and recent.card == seen.card:
        live = merge_report(live, recent, seen).keep_image(recent.id, sighting)
    else:
        live = live.keep_image(seen.id, sighting)
    return live.with_pending(seen_while_paused=seen)


def _uncovered(live: LiveGame, seen: HeldCard) -> LiveGame:
    pending, top = live.pending, pile.top(live)
    if top is None or pile.is_top(live, seen):
        return live
    if not pending.held:
        return live.with_pending(notice="undo")
    if top.confirm in (Why.UNDONE, Why.START):
        return live.with_pending(pending.discard(top.id))  # taking it off declines the confirm
    return live.with_held(top, confirm=top.confirm or Why.LIFTED)


def _top_is_off(live: LiveGame) -> bool:
    top = pile.top(live)
    return live.pending.notice == "undo" or (top is not None and top.confirm == Why.LIFTED)


def _put_back(live: LiveGame) -> LiveGame:
    pending = live.pending
    if pending.held and pending.held[-1].confirm == Why.LIFTED:
        return live.with_held(pending.held[-1], confirm=None)
    return live.with_pending(notice=None) if pending.notice == "undo" else live


def _without_starting_offer(live: LiveGame) -> LiveGame:
    return live.with_pending(
        live.pending.without(*(held.id for held in live.pending.held if held.confirm == Why.START))
    )


def _hold(live: LiveGame, seen: HeldCard, now: float, confirm: Why | None) -> LiveGame:
    if len(live.pending.held) >= MOST_HELD:
        return live
    pending = live.pending.with_recent(RecentCard(seen.id, seen.card, (seen.by,), now, seen.pictured))
    return live.with_pending(pending, held=(*pending.held, replace(seen, confirm=confirm)), notice=None)
