"""This module decides what to make of a card that the camera or the tag reader reports."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from companion.ports import Arrival, Sighting
from companion.table.game import corrections
from companion.table.game.dealing import deal_held
from companion.table.game.live_game import LiveGame
from companion.table.game.moves import Origin
from companion.table.game.waiting import HeldCard, Paused, Why
from companion.table.inputs import hearing, pile
from companion.table.inputs.duplicates import (
    already_reported,
    entered_since,
    may_be_a_twin,
    merge_report,
    standing_cards,
)

MOST_HELD = 500
"""No deck is larger than this, so any more are not cards of this game, whatever the camera says."""
LEAST_LIKELIHOOD_KEPT = 1e-6
LIKELIHOODS_KEPT = 12


def see(live: LiveGame, sighting: Sighting, now: float) -> LiveGame:
    if live.game.over or not live.game.cards or live.on_screen:
        return live
    seen = _as_held_card(sighting)
    known = seen.id in live.memory.sighting_ids or live.held_card(seen.id) is not None
    if not known:
        live = live.but(memory=live.memory.with_sighting(seen.id))
    if sighting.arrival is Arrival.FOREIGN or (seen.card and seen.card not in live.game.cards):
        return live if known else live.check("foreign")
    if known:
        return deal_held(_seen_again(live, seen, sighting, now))
    if live.paused:
        return _while_paused(live, seen, sighting, now)
    if sighting.arrival is Arrival.UNCOVERED:
        return _uncovered(live, seen)
    if sighting.arrival is Arrival.LYING:
        found = deal_held(_in_view(live, seen, now))
        return found.keep_image(seen.id, sighting) if found.held_card(seen.id) else found
    return deal_held(_laid(hearing.before(live, now - sighting.shown_for), seen, sighting, now))


def lying(live: LiveGame, seen: HeldCard, now: float) -> LiveGame:
    """Takes in a card that was found on the pile, which is no news if it should be there."""
    live = _put_back(live, seen) or live
    top = pile.top(live)
    if top and pile.passes_for_top(live, seen):
        live = live.check(None) if live.checking == "undo" else live
        recent = live.memory.recent_card(top.id)
        return merge_report(live, recent, replace(seen, pictured=False)) if recent else live
    if seen.id in standing_cards(live) or pile.is_in_play(live, seen):
        return live
    if top is None or top.confirm == Why.START:
        return _hold(_without_starting_offer(live), seen, now, Why.START)
    return _hold(live, seen, now, Why.FOUND)


def _in_view(live: LiveGame, seen: HeldCard, now: float) -> LiveGame:
    """Takes in a card that a camera saw as it started, which may be a discard or the rest of a row."""
    if not pile.is_surely_old(live, seen) or pile.passes_for_top(live, seen) or pile.is_in_play(live, seen):
        return lying(live, seen, now)
    return live if live.checking or not live.game.showing else live.check("showing")


def _as_held_card(sighting: Sighting) -> HeldCard:
    ranked = sorted(sighting.likelihoods.items(), key=lambda item: item[1], reverse=True)[:LIKELIHOODS_KEPT]
    return HeldCard(
        id=hashlib.blake2b(sighting.placement.encode(), digest_size=8).hexdigest(),
        card=sighting.card,
        by=Origin.TAG if sighting.by_tag else Origin.CAMERA,
        likelihoods={card: float(p) for card, p in ranked if p >= LEAST_LIKELIHOOD_KEPT},
        pictured=sighting.picture is not None,
    )


def _laid(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    if back := _put_back(live, seen):
        return back.keep_image(seen.id, sighting)
    confirm: Why | None = None
    # A slow machine or a phone's backlog reports a card late, when someone may have typed it in.
    shown = now - sighting.shown_for
    if recent := already_reported(live, seen, shown):
        if recent.id not in standing_cards(live):
            confirm = Why.UNDONE
        elif may_be_a_twin(live, recent, shown):
            confirm = Why.TWIN
        else:
            return merge_report(live, recent, seen).keep_image(recent.id, sighting)
    elif later := entered_since(live, seen, shown):
        offered = _hold(live, seen, now, Why.FOUND).keep_image(seen.id, sighting)
        return offered.but(memory=offered.memory.with_newest(later))  # the camera has yet to report those
    elif sighting.arrival is Arrival.MAYBE_LAID:
        confirm = Why.TWIN
    return _hold(_without_starting_offer(live), seen, now, confirm).keep_image(seen.id, sighting)


def _seen_again(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    """Takes in a card that was reported before, and is now in clearer view, uncovered or put back."""
    if sighting.arrival is not Arrival.UNCOVERED:
        live = _clearer_view(live, seen, sighting, now)
    if sighting.arrival not in (Arrival.UNCOVERED, Arrival.LYING):
        return live
    if live.paused:
        return _seen_in_pause(live, seen)
    return _uncovered(live, seen) if sighting.arrival is Arrival.UNCOVERED else lying(live, seen, now)


def _clearer_view(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    if isinstance(live.wait, Paused) and live.wait.seen and live.wait.seen.id == seen.id:
        return _seen_in_pause(live, seen).keep_image(seen.id, sighting)
    recent = next((recent for recent in live.memory.recent if recent.presumed == seen.id), None)
    held = live.held_card(recent.id if recent else seen.id)
    if held and (held.card is None or (seen.card and not recent and not _was_named(live, held))):
        pictured = held.pictured or seen.pictured
        clearer = live.with_held(held, card=seen.card, likelihoods=seen.likelihoods, pictured=pictured)
        return clearer.keep_image(held.id, sighting)
    if recent and seen.card not in (None, recent.card):
        unpaired = live.remember(replace(recent, presumed=None))
        return _hold(unpaired, seen, now, Why.TWIN).keep_image(seen.id, sighting)
    return corrections.rename(live, seen.id, seen.card) if seen.card and not live.paused else live


def _was_named(live: LiveGame, held: HeldCard) -> bool:
    """Says whether a person or a tag has named this card. A better look doesn't overrule them."""
    recent = live.memory.recent_card(held.id)
    return recent is not None and (recent.named or recent.reported_by != (Origin.CAMERA,))


def _seen_in_pause(live: LiveGame, seen: HeldCard) -> LiveGame:
    return live.but(wait=replace(live.wait, seen=seen)) if isinstance(live.wait, Paused) else live


def _while_paused(live: LiveGame, seen: HeldCard, sighting: Sighting, now: float) -> LiveGame:
    if seen.by is Origin.TAG:
        return live
    recent = already_reported(live, seen, now)
    if recent and recent.card == seen.card:
        live = merge_report(live, recent, seen).keep_image(recent.id, sighting)
    else:
        live = live.keep_image(seen.id, sighting)
    return _seen_in_pause(live, seen)


def _uncovered(live: LiveGame, seen: HeldCard) -> LiveGame:
    """Takes in that the top card was lifted. A held one is let go, and a counted one is asked about."""
    top = pile.top(live)
    if top is None or pile.is_top(live, seen):
        return live.check(None) if live.checking == "foreign" else live
    if not live.held or any(move.id == top.id for move in live.recorded):
        return live.check("undo")
    return live.without(top.id).but(memory=replace(live.memory, lifted=top))


def _put_back(live: LiveGame, seen: HeldCard) -> LiveGame | None:
    """Gives the game with its top card back in place, if that card had been taken off and this is it."""
    lifted = live.memory.lifted
    if lifted and (seen.id == lifted.id or (seen.card and seen.card == lifted.card)):
        return live.holding((*live.held, lifted)).but(memory=replace(live.memory, lifted=None))
    return live.check(None) if live.checking == "undo" and pile.is_top(live, seen) else None


def _without_starting_offer(live: LiveGame) -> LiveGame:
    return live.without(*(held.id for held in live.held if held.confirm == Why.START))


def _hold(live: LiveGame, seen: HeldCard, now: float, confirm: Why | None) -> LiveGame:
    if len(live.held) >= MOST_HELD:
        return live
    return live.but(memory=replace(live.memory, lifted=None)).hold(replace(seen, confirm=confirm), now)
