"""Remembers the cards on the table, and so tells a new card from an old one that moved or came back into view."""

from __future__ import annotations

import uuid
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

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
    placement: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    under: Placed | None = None
    overlaid: bool = False
    """Since it was last seen clear, it was seen in its place with a card over it."""
    gone: bool = False
    """It was out of sight when a later card was laid."""
    taken_off: bool = False

    def lies_in(self, picture: Picture) -> bool:
        return bool(self.portrait.ends_in_place(picture))


News = tuple[Placed, Arrival]


def _overlap(one: Patch, other: Patch) -> bool:
    return one.share_under(other) > OVERLAP


class Tabletop:
    def __init__(self) -> None:
        self._cards: deque[Placed] = deque(maxlen=REMEMBERED)

    @property
    def newest(self) -> Placed | None:
        return next((card for card in reversed(self._cards) if not card.taken_off), None)

    def check_for_overlay(self, picture: Picture, found: Sequence[Seen], covered: Callable[[Points], float]) -> None:
        """A twin differs from a nudge in one thing: the old card stayed put while another came over it."""
        card = self.newest
        if card is None or card.overlaid:
            return
        itself = [s.patch for s in found if s.uncovered >= ON_TOP and alike(s.likelihoods, card.seen.likelihoods)]
        own_indices = [index_point(end) for patch in itself for end in (patch, patch.turned())]
        left_behind = any(
            all(abs(index_point(end) - own) > SAME_PLACE / 2 * end.length for own in own_indices)
            for end in card.portrait.ends_in_place(picture)
        )
        card.overlaid = left_behind and covered(card.seen.corners) >= OVERLAID

    def account_for(self, track: Track, picture: Picture) -> News | None:
        """What a settled card is, if it is news."""
        track.accounted = True
        similar = [card for card in reversed(self._cards) if alike(card.seen.likelihoods, track.seen.likelihoods)]
        if card := self._lying_open(similar, track, picture):
            return self._seen_again(card, track, picture)
        if card := next((card for card in similar if card.under), None):
            return self._seen_from_beneath(card, track, picture)
        if (card := self.newest) and not (card.named and track.sure) and card.portrait.unmoved(picture):
            return self._seen_again(card, track, picture)  # the same card, read differently
        return self._add(track, picture), Arrival.LAID

    def _lying_open(self, similar: list[Placed], track: Track, picture: Picture) -> Placed | None:
        """The nearest such card with nothing on it, unless that plainly lies somewhere else."""
        for card in sorted(
            (card for card in similar if not card.under), key=lambda c: c.seen.patch.gap_to(track.patch)
        ):
            gap = card.seen.patch.gap_to(track.patch)
            if gap < SAME_PLACE or not (card.gone or (gap > ELSEWHERE and card.lies_in(picture))):
                return card
        return None

    def _seen_again(self, card: Placed, track: Track, picture: Picture) -> News | None:
        if card.overlaid and not card.portrait.unmoved(picture):
            return self._add(track, picture), Arrival.LAID
        if not track.free_for:
            return None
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
        on_the_pile = _overlap(top.seen.patch, track.patch)
        in_own_place = card.seen.patch.gap_to(track.patch) < SAME_PLACE
        recent = len(above) <= NEAR_THE_TOP
        if on_the_pile and (top.overlaid or not (len(above) <= 1 or (in_own_place and recent))):
            return self._add(track, picture), Arrival.LAID
        if not (on_the_pile or in_own_place or recent):
            return self._add(track, picture), Arrival.MAYBE_LAID if top.lies_in(picture) else Arrival.LAID
        if _overlap(cover.seen.patch, track.patch) and cover.lies_in(picture):
            return None  # it only seems uncovered
        if track.free_for < UNCOVERED_AFTER:
            track.accounted = False
            return None
        for other in above:
            other.taken_off = on_the_pile and _overlap(other.seen.patch, track.patch)
        self._move(card, track, picture)
        return (card, Arrival.UNCOVERED) if top.taken_off else None

    def _add(self, track: Track, picture: Picture) -> Placed:
        for other in self._cards:
            if not other.under:
                other.gone = other.taken_off or not other.lies_in(picture)
        card = Placed(track.seen, Portrait(picture, track.patch), track.sure)
        self._cards.append(card)
        self._cover_with(card)
        return card

    def _move(self, card: Placed, track: Track, picture: Picture) -> None:
        moved = card.taken_off or card.seen.patch.gap_to(track.patch) > ELSEWHERE
        if track.sure or not card.named:
            card.seen, card.named = track.seen, track.sure
        else:
            card.seen = card.seen.moved_to(track.seen.corners)
        card.portrait = Portrait(picture, track.patch)
        card.under, card.overlaid, card.gone, card.taken_off = None, False, False, False
        if moved:
            self._cover_with(card)

    def _cover_with(self, card: Placed) -> None:
        for other in self._cards:
            if (
                other is not card
                and not (other.under or other.taken_off)
                and _overlap(other.seen.patch, card.seen.patch)
            ):
                other.under, other.overlaid = card, False
