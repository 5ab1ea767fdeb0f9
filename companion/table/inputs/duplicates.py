"""One card may be reported by a person, the tag reader and the camera, in any order. It counts once."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from companion.table.game.live_game import LiveGame
from companion.table.game.memory import RECENT_CARDS, RecentCard
from companion.table.game.moves import Origin, move_of
from companion.table.game.waiting import HeldCard, Why

TYPING_SECONDS = 3.0
"""Someone may still be typing one card this long after the next has landed."""
RIVAL_LIKELIHOOD = 0.5
"""A doubtful card that looks this much like another is not presumed to be a duplicate."""


def already_reported(live: LiveGame, seen: HeldCard, now: float) -> RecentCard | None:
    """Gives the card that someone else has already reported, if this may be it."""
    alike = [recent for recent in live.memory.unreported_by(seen.by) if _agrees(live, recent, seen, now)]
    if not alike:
        return None
    standing = standing_cards(live)
    possible = [recent for recent in alike if recent.id in standing or recent.is_fresh(now)]
    return min(possible, key=lambda recent: (recent.id not in standing, not recent.is_fresh(now)), default=None)


def entered_since(live: LiveGame, seen: HeldCard, shown: float) -> list[RecentCard]:
    """Gives the cards that others entered well after this one showed, which may well lie on it."""
    standing, others = standing_cards(live), live.memory.unreported_by(seen.by)
    return [each for each in others if each.id in standing and (each.at or shown) > shown + TYPING_SECONDS]


def may_be_a_twin(live: LiveGame, recent: RecentCard, now: float) -> bool:
    """Says whether a report is too late to be surely a duplicate, while another such card could be dealt."""
    return recent.card is not None and not recent.is_fresh(now) and spare_copies(live, recent.card) > 0


def merge_report(live: LiveGame, recent: RecentCard, seen: HeldCard) -> LiveGame:
    """Notes that this reporter has now reported the card too, and takes its name if that was missing."""
    card, pictured = recent.card or seen.card, recent.pictured or seen.pictured
    live = live.remember(
        replace(
            recent,
            card=card,
            reported_by=tuple(dict.fromkeys((*recent.reported_by, seen.by))),
            pictured=pictured,
            presumed=recent.presumed if seen.card or seen.id == recent.id else seen.id,
        )
    )
    if held := live.held_card(recent.id):
        likelihoods = held.likelihoods or seen.likelihoods
        # Touching a card to the reader says that it is to be played.
        confirm = None if seen.by is Origin.TAG and held.confirm in (Why.START, Why.FOUND) else held.confirm
        live = live.with_held(held, card=card, pictured=pictured, likelihoods=likelihoods, confirm=confirm)
    return live


def standing_cards(live: LiveGame) -> set[str]:
    """Gives the ids of the recent cards that are counted or held, and not undone, removed or discarded."""
    flips = (move_of(step).id for step in live.game.backwards() if move_of(step).is_card)
    return {*islice(flips, RECENT_CARDS), *(held.id for held in live.held)}


def spare_copies(live: LiveGame, card: str) -> int:
    return live.game.copies_left(card) - sum(held.card == card for held in live.held)


def _agrees(live: LiveGame, recent: RecentCard, seen: HeldCard, now: float) -> bool:
    if recent.card is None:
        # Touching a doubtful card to the reader answers the question, however long that took.
        return recent.is_fresh(now) or (seen.by is Origin.TAG and seen.card is not None)
    if seen.card is not None:
        return seen.card == recent.card
    likeliest, newest = seen.best_guess, recent is live.memory.recent[-1]
    if likeliest == recent.card:
        return newest or recent.is_fresh(now)
    if not recent.is_fresh(now) or (likeliest and seen.likelihoods[likeliest] >= RIVAL_LIKELIHOOD):
        return False
    if Origin.TAG in recent.reported_by:
        return True  # a tagged deck's next card would have touched the reader first
    # People type the card that the camera missed, so an unreadable one may well be the next.
    return live.options["calls"] == "ask" and not live.game.flip_due and newest
