"""Tells a twin, laid on its copy, from the same card nudged. All that is decided about twins is here.

A twin shows itself in one of two ways: it is seen to come over its copy while that stays put, or the copy still
sticks out from under it once the table is at rest.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.vision.geometry import Patch, Picture
from companion.vision.reading.detection import Detection
from companion.vision.reading.layout import index_point
from companion.vision.tracking.footprint import Footprint
from companion.vision.tracking.snapshot import Snapshot
from companion.vision.tracking.table_card import Event, State, TableCard
from companion.vision.tracking.tracks import PERHAPS_ON_TOP, RAISED, Track

# Distances are in card lengths, and times in seconds.
OWN_INDEX = 0.08
"""Between an index and where a reading of its card puts it."""
APART = 0.25
SOMETHING_ON_IT = 0.8
"""The chance at which a card is taken to have another over it."""
QUICKEST_LIFT = 0.25
"""No hand can both reach a card and raise it in this time."""
RESTS_KEPT = 3
"""A hand that stops over the table makes a rest too, so the last one may not show the bare place."""


@dataclass(frozen=True)
class Scan:
    """One frame, and what the reader made of it."""

    picture: Picture
    at: float
    found: Sequence[Detection]
    covered: Callable[[Patch], float]


def _left_behind(end: Patch, cards: Sequence[Detection]) -> bool:
    """Whether the index at this end belongs to none of these cards."""
    indices = (index_point(way) for card in cards for way in (card.patch, card.patch.turned()))
    return all(abs(index_point(end) - index) > OWN_INDEX * end.length for index in indices)


def is_twin(card: TableCard, track: Track, picture: Picture) -> bool:
    """Whether a settled card that reads like this one is another, lying on it."""
    if card.state not in (State.OBSCURED, State.UNDER_TWIN):
        return False
    ends = card.snapshot.exact_ends(picture)
    if len(ends) == 2 and card.patch.gap_to(track.patch) < APART:
        return False  # a card lying so close would hide a corner
    own_ends = sum(not _left_behind(end, [track.detection]) for end in ends)
    # Unless the twin itself was seen, allow for a finger or a shadow on a card that hasn't moved.
    return own_ends < (2 if card.state is State.UNDER_TWIN else 1)


class TwinWatch:
    """Gathers the evidence of a twin on one card, the newest."""

    def __init__(self, card: TableCard, earlier: Sequence[Picture] = ()) -> None:
        self.card = card
        self.rests: deque[Picture] = deque(maxlen=RESTS_KEPT)
        """The table at rest since it was laid."""
        self._earlier = earlier
        self._footprints: list[Footprint] = []
        self._untouched_at = -math.inf

    def forget_places(self) -> None:
        """The camera has moved, and a footprint is too fine a thing to be carried over."""
        self.rests.clear()
        self._earlier, self._footprints = (), []

    def event(self, scan: Scan, newcomers: Sequence[Detection]) -> Event | None:
        """What has come over the card while it stayed put. A nudge shows none of these."""
        card = self.card
        if card.state not in (State.OPEN, State.OBSCURED, State.UNDER_ANOTHER):
            return None
        ends = card.snapshot.follow(scan.picture)
        if card.snapshot.untouched(scan.picture):
            self._untouched_at = scan.at
        # A hand can pass for a card lying on it, so one that is handled gets more of the benefit of the doubt.
        on_top = (each for each in scan.found if each.uncovered >= PERHAPS_ON_TOP * (1 - each.handled / 2))
        same_face = [each for each in on_top if card.could_be(each)]
        if any(self._is_second_copy(each, ends, scan) for each in newcomers if each in same_face):
            return Event.TWIN_OVER
        overlaid = card.state is not State.OPEN or self._is_overlaid(scan, ends, same_face)
        # A card in the air can't be one that was lying beneath.
        over = (each for each in newcomers if overlaid or each.length > card.patch.length * RAISED)
        if card.named and not same_face and any(card.patch.overlaps(each.patch) for each in over):
            return Event.ANOTHER_OVER
        return Event.SOMETHING_OVER if overlaid else None

    def left_beneath(self, picture: Picture) -> Snapshot | None:
        """With the table at rest: where the card still lies, if what was taken for it since is in fact its twin."""
        if not (self.card.state is State.OPEN and self.card.snapshot.untouched(picture)):
            return None
        top = self.card.patch
        here = [each for each in self._footprints if len(each.snapshot.exact_ends(picture)) == 2]
        filled = {each: each.is_filled(picture, top) for each in self._footprints if each not in here}
        unseen = [each for each in filled if filled[each] is None]
        self._footprints = [*unseen[-1:], here[0] if here else Footprint(picture, top, self._earlier)]
        self._earlier = ()
        return next((each.snapshot for each in filled if filled[each]), None)

    def _is_second_copy(self, copy: Detection, ends: Sequence[Patch], scan: Scan) -> bool:
        if not any(_left_behind(end, [copy]) for end in ends):
            return False
        # One that lies close may be this very card, outlined badly.
        return copy.patch.gap_to(self.card.patch) > APART or scan.covered(self.card.patch) >= SOMETHING_ON_IT

    def _is_overlaid(self, scan: Scan, ends: Sequence[Patch], same_face: Sequence[Detection]) -> bool:
        patch = self.card.patch
        if self._untouched_at == scan.at:
            return False
        if ends:
            return any(_left_behind(end, same_face) for end in ends) and scan.covered(patch) >= SOMETHING_ON_IT
        in_the_air = any(each.length > patch.length * RAISED for each in same_face)
        return in_the_air and scan.at - self._untouched_at < QUICKEST_LIFT
