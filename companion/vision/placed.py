"""A card on the table, and what has been seen to happen to it."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.vision.layout import index_point
from companion.vision.patch import Patch, Picture, Points
from companion.vision.portrait import Portrait
from companion.vision.resting import PERHAPS_ON_TOP, Track, alike
from companion.vision.seen import Seen

OWN_INDEX = 0.08
"""Card lengths between an index and where a reading of its card puts it."""
OVERLAP = 0.04
"""The share of a card that another must hide to be lying on it."""
OVERLAID = 0.8
"""The chance at which a card is taken to have another over it."""
CLEAN_VIEW = 0.85


class Overlay(Enum):
    """What was seen over a card while the card itself stayed put. A nudge shows none of these."""

    UNREAD = auto()
    OTHER = auto()
    TWIN = auto()


def overlap(one: Patch, other: Patch) -> bool:
    return one.share_under(other) > OVERLAP


def _left_behind(end: Patch, cards: Sequence[Seen]) -> bool:
    """Whether the index at this end belongs to none of these cards."""
    indices = (index_point(way) for card in cards for way in (card.patch, card.patch.turned()))
    return all(abs(index_point(end) - index) > OWN_INDEX * end.length for index in indices)


@dataclass(eq=False)
class Placed:
    seen: Seen
    portrait: Portrait
    named: bool
    let_go: bool
    """It has been seen with no hand on it. Until then it may have been in the air."""
    placement: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    under: Placed | None = None
    overlay: Overlay | None = None
    """Since it was last seen clear."""
    disturbed: bool = False
    """Something has moved in the picture since it was last seen."""
    gone: bool = False
    """It was out of sight when a later card was laid."""
    taken_off: bool = False

    @property
    def patch(self) -> Patch:
        return self.portrait.card

    def is_untouched(self, picture: Picture) -> bool:
        """Whether it needs no reading, since it is named and looks just as it did."""
        in_doubt = self.under or self.overlay or self.gone or self.taken_off
        return self.named and self.let_go and not in_doubt and self.portrait.untouched(picture)

    def watch_for_overlay(
        self, picture: Picture, found: Sequence[Seen], newcomers: Sequence[Seen], covered: Callable[[Points], float]
    ) -> None:
        if self.overlay is Overlay.TWIN or not self.let_go:
            return
        ends = self.portrait.follow(picture)
        same_face = [s for s in found if s.uncovered >= PERHAPS_ON_TOP and alike(s.likelihoods, self.seen.likelihoods)]
        if any(_left_behind(end, [seen]) for end in ends for seen in newcomers if seen in same_face):
            self.overlay = Overlay.TWIN
        elif not self.overlay and any(_left_behind(end, same_face) for end in ends):
            hidden = not self.portrait.untouched(picture) and covered(self.patch.corners) >= OVERLAID
            self.overlay = Overlay.UNREAD if hidden else None
        if self.overlay is Overlay.UNREAD and self.named and not same_face:
            self.overlay = Overlay.OTHER if any(overlap(self.patch, s.patch) for s in newcomers) else self.overlay

    def is_under_twin(self, track: Track, picture: Picture) -> bool:
        """Whether a card that reads like this one is another, lying on it."""
        if self.overlay in (None, Overlay.OTHER):
            return False
        own_ends = sum(not _left_behind(end, [track.seen]) for end in self.portrait.exact_ends(picture))
        # Unless the twin itself was seen, allow for a finger or a shadow on a card that hasn't moved.
        return own_ends < (2 if self.overlay is Overlay.TWIN else 1)

    def see_again(self, track: Track, picture: Picture) -> None:
        clean = track.latest.uncovered * (1 - track.latest.handled) >= CLEAN_VIEW
        if clean or not (self.let_go and self.portrait.exact_ends(picture)):
            self.portrait = Portrait(picture, track.patch)
        self.seen = self.seen.moved_to(track.seen.corners) if self.named and not track.sure else track.seen
        self.named, self.let_go = self.named or track.sure, True
        self.under = self.overlay = None
        self.disturbed = self.gone = self.taken_off = False
