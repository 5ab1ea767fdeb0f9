"""Remembers the cards on the table, and so tells a new card from an old one that moved or came back into view."""

from __future__ import annotations

import uuid
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median

from companion.ports import Arrival
from companion.vision.layout import index_point
from companion.vision.patch import Patch, Picture
from companion.vision.portrait import Portrait
from companion.vision.resting import ON_TOP, Track, alike
from companion.vision.seen import Points, Seen

# Distances are in card lengths, and times in seconds.
REMEMBERED = 120
SAME_PLACE = 0.1
ELSEWHERE = 0.3
OWN_INDEX = 0.08
OVERLAP = 0.04
"""The share of a card that another must hide to be lying on it."""
NEAR_THE_TOP = 3
"""Nobody takes more cards than this back off the pile, or moves them aside one by one."""
UNCOVERED_AFTER = 0.4
OVERLAID = 0.8
"""The chance at which a card is taken to have had another over it."""


@dataclass(eq=False)
class Placed:
    """A card that has been reported."""

    seen: Seen
    portrait: Portrait
    named: bool
    let_go: bool
    """It has been seen with no hand on it. Until then it may have been in the air."""
    placement: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    under: Placed | None = None
    overlaid: bool = False
    """Since it was last seen clear, it was seen in its place with a card over it."""
    twinned: bool = False
    """And that card was its twin."""
    disturbed: bool = False
    """Something has moved in the picture since it was last seen."""
    gone: bool = False
    """It was out of sight when a later card was laid."""
    taken_off: bool = False

    @property
    def patch(self) -> Patch:
        return self.portrait.card


News = tuple[Placed, Arrival]


def _overlap(one: Patch, other: Patch) -> bool:
    return one.share_under(other) > OVERLAP


def _left_behind(end: Patch, cards: Sequence[Seen]) -> bool:
    """Whether the index at this end belongs to none of these cards."""
    indices = (index_point(way) for card in cards for way in (card.patch, card.patch.turned()))
    return all(abs(index_point(end) - index) > OWN_INDEX * end.length for index in indices)


def _reread(card: Placed, track: Track, picture: Picture) -> bool:
    """Whether this is the same card in the same place, though it reads differently."""
    if card.under or (card.named and track.sure) or card.patch.gap_to(track.patch) > ELSEWHERE:
        return False
    return not card.disturbed or len(card.portrait.exact_ends(picture)) == 2


class Tabletop:
    def __init__(self) -> None:
        self._cards: deque[Placed] = deque(maxlen=REMEMBERED)

    @property
    def newest(self) -> Placed | None:
        return next((card for card in reversed(self._cards) if not card.taken_off), None)

    @property
    def usual_length(self) -> float | None:
        """Of the last few cards, in pixels."""
        return median(card.patch.length for card in list(self._cards)[-3:]) if self._cards else None

    def disturb(self) -> None:
        for card in self._cards:
            card.disturbed = True

    def untouched(self, picture: Picture) -> list[Patch]:
        """The named cards that need no reading, since they look just as they did."""
        open_cards = (
            card
            for card in self._cards
            if card.named and card.let_go and not (card.under or card.gone or card.overlaid)
        )
        return [card.patch for card in open_cards if not card.taken_off and card.portrait.untouched(picture)]

    def check_for_overlay(self, picture: Picture, found: Sequence[Seen], covered: Callable[[Points], float]) -> None:
        """A twin differs from a nudge in one thing: the old card stayed put while another came over it."""
        card = self.newest
        if card is None or card.twinned or not card.let_go:
            return
        ends = card.portrait.follow(picture)
        same_face = [s for s in found if s.uncovered >= ON_TOP and alike(s.likelihoods, card.seen.likelihoods)]
        strangers = [seen for seen in same_face if seen.named and not self._is_known(seen.patch)]
        if any(_left_behind(end, [seen]) for end in ends for seen in strangers):
            card.overlaid = card.twinned = True
        elif (
            not card.overlaid
            and any(_left_behind(end, same_face) for end in ends)
            and not card.portrait.untouched(picture)
        ):
            card.overlaid = covered(card.patch.corners) >= OVERLAID

    def _is_known(self, patch: Patch) -> bool:
        return any(card.patch.gap_to(patch) < SAME_PLACE for card in self._cards if not card.under)

    def account_for(self, track: Track, picture: Picture) -> News | None:
        """What a settled card is, if it is news."""
        track.accounted = True
        similar = [card for card in reversed(self._cards) if alike(card.seen.likelihoods, track.seen.likelihoods)]
        if card := self._lying_open(similar, track, picture):
            return self._seen_again(card, track, picture)
        if card := next((card for card in similar if card.under), None):
            return self._seen_from_beneath(card, track, picture)
        if card := next((card for card in self._cards if _reread(card, track, picture)), None):
            return self._seen_again(card, track, picture)
        return self._add(track, picture), Arrival.LAID

    def _lying_open(self, similar: list[Placed], track: Track, picture: Picture) -> Placed | None:
        """The nearest such card with nothing on it, unless that plainly lies somewhere else."""
        for card in sorted((card for card in similar if not card.under), key=lambda c: c.patch.gap_to(track.patch)):
            gap = card.patch.gap_to(track.patch)
            if gap < SAME_PLACE or not (card.gone or (gap > ELSEWHERE and card.portrait.shows(picture))):
                return card
        return None

    def _seen_again(self, card: Placed, track: Track, picture: Picture) -> News | None:
        if not track.free_for:
            return None
        own_ends = sum(not _left_behind(end, [track.seen]) for end in card.portrait.exact_ends(picture))
        # A finger or a shadow may hide one corner of a card that hasn't moved.
        if card.overlaid and own_ends < (2 if card.twinned else 1):
            return self._add(track, picture), Arrival.LAID
        put_back, clearer = card.taken_off, track.sure and not card.named
        self._move(card, track, picture)
        if put_back:
            return card, Arrival.LYING
        return (card, Arrival.LAID) if clearer else None

    def _seen_from_beneath(self, card: Placed, track: Track, picture: Picture) -> News | None:
        """It reads as a card that was covered: that card again, or its twin, or its turn after a reshuffle."""
        above = [other for other in list(self._cards)[self._cards.index(card) + 1 :] if not other.taken_off]
        top, cover = self.newest, card.under
        assert top and cover
        on_the_pile = _overlap(top.patch, track.patch)
        in_own_place = card.patch.gap_to(track.patch) < SAME_PLACE
        recent = len(above) <= NEAR_THE_TOP
        if in_own_place and not (track.free_for and track.seen.uncovered >= ON_TOP):
            return None
        if on_the_pile and (top.overlaid or not (len(above) <= 1 or (in_own_place and recent))):
            return self._add(track, picture), Arrival.LAID
        if not (on_the_pile or in_own_place or recent):
            return self._add(track, picture), Arrival.MAYBE_LAID if top.portrait.shows(picture) else Arrival.LAID
        if _overlap(cover.patch, track.patch) and cover.portrait.shows(picture):
            return None  # it only seems uncovered
        if track.free_for < UNCOVERED_AFTER:
            track.accounted = False
            return None
        for other in above:
            other.taken_off = on_the_pile and _overlap(other.patch, track.patch)
        self._move(card, track, picture)
        return (card, Arrival.UNCOVERED) if top.taken_off else None

    def _add(self, track: Track, picture: Picture) -> Placed:
        for other in self._cards:
            other.overlaid = other.twinned = False
            if not other.under:
                other.gone = other.taken_off or not other.portrait.shows(picture)
        card = Placed(track.seen, Portrait(picture, track.patch), track.sure, let_go=track.free_for > 0)
        self._cards.append(card)
        self._cover_with(card)
        return card

    def _move(self, card: Placed, track: Track, picture: Picture) -> None:
        moved = card.taken_off or card.patch.gap_to(track.patch) > ELSEWHERE
        card.seen = card.seen.moved_to(track.seen.corners) if card.named and not track.sure else track.seen
        card.named |= track.sure
        card.let_go = True
        card.portrait = Portrait(picture, track.patch)
        card.under, card.gone, card.taken_off = None, False, False
        card.overlaid = card.twinned = card.disturbed = False
        if moved:
            self._cover_with(card)

    def _cover_with(self, card: Placed) -> None:
        for other in self._cards:
            if other is not card and not (other.under or other.taken_off) and _overlap(other.patch, card.patch):
                other.under = card
