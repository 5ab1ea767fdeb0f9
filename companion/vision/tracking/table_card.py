"""A card on the table, and what has been seen to happen to it."""

from __future__ import annotations

import math
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.vision.geometry import Patch, Picture
from companion.vision.reading.detection import Detection
from companion.vision.reading.layout import index_point
from companion.vision.tracking.footprint import Footprint
from companion.vision.tracking.snapshot import Snapshot
from companion.vision.tracking.tracks import PERHAPS_ON_TOP, RAISED, Track, alike

OWN_INDEX = 0.08
"""Card lengths between an index and where a reading of its card puts it."""
OVERLAP = 0.04
"""The share of a card that another must hide to be lying on it."""
OVERLAID = 0.8
"""The chance at which a card is taken to have another over it."""
APART = 0.25
QUICKEST_LIFT = 0.25
"""Seconds in which no hand can both reach a card and raise it."""
CLEAN_VIEW = 0.85


@dataclass(frozen=True)
class Look:
    """One frame, and what the reader made of it."""

    picture: Picture
    at: float
    found: Sequence[Detection]
    covered: Callable[[Patch], float]


class Overlay(Enum):
    """What was seen over a card while the card itself stayed put. A nudge shows none of these."""

    UNREAD = auto()
    OTHER = auto()
    TWIN = auto()


def overlap(one: Patch, other: Patch) -> bool:
    return one.share_under(other) > OVERLAP


def _left_behind(end: Patch, cards: Sequence[Detection]) -> bool:
    """Whether the index at this end belongs to none of these cards."""
    indices = (index_point(way) for card in cards for way in (card.patch, card.patch.turned()))
    return all(abs(index_point(end) - index) > OWN_INDEX * end.length for index in indices)


@dataclass(eq=False)
class TableCard:
    seen: Detection
    snapshot: Snapshot
    named: bool
    let_go: bool
    """It has been seen with no hand on it. Until then it may have been in the air."""
    placement: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    under: TableCard | None = None
    overlay: Overlay | None = None
    """Since it was last seen clear."""
    disturbed: bool = False
    """Something has moved in the picture since it was last seen."""
    gone: bool = False
    """It was out of sight when a later card was laid."""
    taken_off: bool = False
    untouched_at: float = -math.inf
    earlier: Sequence[Picture] = ()
    """The table at rest before it was laid, kept until its footprint has been taken."""
    footprints: list[Footprint] = field(default_factory=list)
    """Where it lies, and where it lay before if that place has yet to be seen clearly."""

    @property
    def patch(self) -> Patch:
        return self.snapshot.card

    def is_untouched(self, picture: Picture) -> bool:
        """Whether it needs no reading, since it is named and looks just as it did."""
        in_doubt = self.under or self.overlay or self.gone or self.taken_off
        return self.named and self.let_go and not in_doubt and self.snapshot.untouched(picture)

    def watch_for_overlay(self, look: Look, newcomers: Sequence[Detection]) -> None:
        if self.overlay is Overlay.TWIN or not self.let_go:
            return
        ends = self.snapshot.follow(look.picture)
        if self.snapshot.untouched(look.picture):
            self.untouched_at = look.at
        # A hand can pass for a card lying on it, so one that is handled gets more of the benefit of the doubt.
        same_face = [s for s in look.found if s.uncovered >= PERHAPS_ON_TOP * (1 - s.handled / 2) and self.could_be(s)]
        second_copies = [s for s in newcomers if s in same_face and any(_left_behind(end, [s]) for end in ends)]
        # One that lies close may be this very card, outlined badly.
        if any(s.patch.gap_to(self.patch) > APART or look.covered(self.patch) >= OVERLAID for s in second_copies):
            self.overlay = Overlay.TWIN
        elif not self.overlay and self.untouched_at < look.at and self._is_overlaid(look, ends, same_face):
            self.overlay = Overlay.UNREAD
        by_another = not same_face and any(overlap(self.patch, s.patch) for s in newcomers)
        if self.overlay is Overlay.UNREAD and self.named and by_another:
            self.overlay = Overlay.OTHER

    def _is_overlaid(self, look: Look, ends: Sequence[Patch], same_face: Sequence[Detection]) -> bool:
        if ends:
            return any(_left_behind(end, same_face) for end in ends) and look.covered(self.patch) >= OVERLAID
        in_the_air = any(seen.length > self.patch.length * RAISED for seen in same_face)
        return in_the_air and look.at - self.untouched_at < QUICKEST_LIFT

    def left_beneath(self, picture: Picture) -> Snapshot | None:
        """With the table at rest: where it still lies, if what was taken for it since is in fact its twin."""
        if not self.is_untouched(picture):
            return None
        here = [each for each in self.footprints if len(each.snapshot.exact_ends(picture)) == 2]
        filled = {each: each.is_filled(picture, self.patch) for each in self.footprints if each not in here}
        unseen = [each for each in filled if filled[each] is None]
        self.footprints = [*unseen[-1:], here[0] if here else Footprint(picture, self.patch, self.earlier)]
        self.earlier = ()
        return next((each.snapshot for each in filled if filled[each]), None)

    def could_be(self, seen: Detection) -> bool:
        return alike(self.seen.likelihoods, seen.likelihoods)

    def is_under_twin(self, track: Track, picture: Picture) -> bool:
        """Whether a card that reads like this one is another, lying on it."""
        if self.overlay in (None, Overlay.OTHER):
            return False
        ends = self.snapshot.exact_ends(picture)
        if len(ends) == 2 and self.patch.gap_to(track.patch) < APART:
            return False  # a card lying so close would hide a corner
        own_ends = sum(not _left_behind(end, [track.seen]) for end in ends)
        # Unless the twin itself was seen, allow for a finger or a shadow on a card that hasn't moved.
        return own_ends < (2 if self.overlay is Overlay.TWIN else 1)

    def see_again(self, track: Track, picture: Picture) -> None:
        clean = track.latest.uncovered * (1 - track.latest.handled) >= CLEAN_VIEW
        if clean or not (self.let_go and self.snapshot.exact_ends(picture)):
            self.snapshot = Snapshot(picture, track.patch)
        self.seen = self.seen.moved_to(track.seen.corners) if self.named and not track.sure else track.seen
        self.named, self.let_go = self.named or track.beyond_doubt, True
        self.under = self.overlay = None
        self.disturbed = self.gone = self.taken_off = False
