"""Did a card land? Judges from the pixels, so that a card that can't be read is still asked about."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2

from companion.vision.geometry import Patch, Picture, Points, transformed
from companion.vision.reading.detection import Detection
from companion.vision.tracking.background import Background, Thing
from companion.vision.tracking.blur import is_blurred
from companion.vision.tracking.change import Changes
from companion.vision.tracking.snapshot import is_face
from companion.vision.tracking.table_card import TableCard
from companion.vision.tracking.tabletop import Tabletop
from companion.vision.tracking.tracks import alike, ask_after
from companion.vision.tracking.twins import Scan
from companion.vision.tracking.view import View

AFTER_READER = 0.15
"""Seconds longer than the reader is given to ask about a card itself."""
CHECK_EVERY = 0.3
READINGS_KEPT = 30
LONGEST_FLIP = 1.5
HAND_RESTS = 3.0
"""What lies still at the edge for this long is no hand, or has become part of the table."""
AROUND = (-0.25, -0.2, 1.25, 1.2)
"""A place is at rest only once this much round it is."""
SAME_SIZE = (0.75, 1.35)
OBLONG = (1.15, 2.2)


class Landing(NamedTuple):
    """A place that has changed and come to rest, with nothing to explain it."""

    place: Patch
    is_card: bool
    """Otherwise it is only worth reading under other views."""


class Landings:
    def __init__(self, frame: Picture, changes: Changes, tabletop: Tabletop) -> None:
        self.background = Background(frame)
        self._changes, self._tabletop = changes, tabletop
        self._check_at = self._judged_to = -math.inf
        self._hand_in_view = False
        self._readings: deque[tuple[float, Detection]] = deque(maxlen=READINGS_KEPT)

    def note(self, scan: Scan) -> None:
        self._readings.extend((scan.at, each) for each in reversed(scan.found))

    def are_due(self, at: float) -> bool:
        stayed = self._hand_in_view and at - self._changes.last >= HAND_RESTS
        return (stayed or self._changes.last > self._judged_to) and at >= self._check_at

    def find(self, frame: Picture, view: View, scan: Scan) -> Landing | None:
        self._check_at, things, waiting = scan.at + CHECK_EVERY, self.background.new_things(frame), False
        for landing in self._candidates(things, view, scan):
            outline = transformed(landing.place.corners, view.back)
            changed_at = self._changes.last_within(transformed(landing.place.part(*AROUND).corners, view.back))
            if changed_at <= self._judged_to or self._tabletop.explains(landing.place, scan.picture, changed_at):
                continue
            lost_focus = self._tabletop.was_sharp and is_blurred(scan.picture, landing.place)
            due = changed_at + ask_after(lost_focus) + AFTER_READER
            # An arm comes from the edge. Anything else may be a shadow, so the reader must have seen a hand too.
            arms = (thing for thing in things if thing.at_edge or self._seen_handled(landing.place, changed_at))
            if scan.at < due:
                self._check_at, waiting = min(self._check_at, due), True
            elif not any(thing.reaches_into(outline) for thing in arms):
                return landing
        if not waiting and scan.at - self._changes.last >= ask_after(lost_focus=False):
            self.dismiss()
            # A card under a lingering hand mustn't become part of the table.
            self._hand_in_view = scan.at - self._changes.last < HAND_RESTS and any(
                each.may_be_a_hand for each in things
            )
            if not self._hand_in_view:
                self.background.reset(frame)
                self._tabletop.see_whole(scan.picture)
        return None

    def postpone(self, at: float) -> None:
        """Leaves the reader time to count a card."""
        self._check_at = at + ask_after(lost_focus=False) + CHECK_EVERY

    def dismiss(self) -> None:
        """Nothing that has changed until now is a card."""
        self._judged_to, self._hand_in_view = self._changes.last, True

    def first_shown(self, card: Detection, landed_at: float) -> float:
        """When its face was first read, which may have been in the air."""
        lately = ((at, each) for at, each in self._readings if landed_at - at < LONGEST_FLIP)
        return min(landed_at, next((at for at, each in lately if alike(card.likelihoods, each.likelihoods)), landed_at))

    def _seen_handled(self, place: Patch, since: float) -> bool:
        """By the reader's last look at this place, if it has had one since then."""
        there = (each for at, each in reversed(self._readings) if at >= since and each.patch.hides(place))
        return next((each.handled >= 0.5 for each in there), False)

    def _candidates(self, things: Sequence[Thing], view: View, scan: Scan) -> Iterator[Landing]:
        newest, length = self._tabletop.newest, self._tabletop.usual_length
        changed = newest and not _only_marked(newest, scan)
        smeared = not self._tabletop.was_sharp
        if newest and changed and is_face(scan.picture, newest.patch, newest.snapshot.paper, smeared=smeared):
            yield Landing(newest.patch, is_card=True)
        for thing in (thing for thing in things if not thing.at_edge):
            place = _upright(transformed(thing.outline, view.matrix))
            sized = length is None or SAME_SIZE[0] < place.length / length < SAME_SIZE[1]
            shaped = sized and thing.four_sided and OBLONG[0] < place.length / abs(place.across) < OBLONG[1]
            if (is_card := shaped and thing.brighter and is_face(scan.picture, place)) or newest is None:
                yield Landing(place, is_card)
        if newest is None:
            yield Landing(scan.picture.whole, is_card=False)  # a card may have lain there from the start


def _only_marked(card: TableCard, scan: Scan) -> bool:
    """Whether it still lies there, with no more than a shadow, a glass or a chip on it."""
    return card.snapshot.untouched(scan.picture) or (
        len(card.snapshot.exact_ends(scan.picture)) == 2
        and not is_blurred(scan.picture, card.patch)
        and scan.covered(card.patch) < 0.5
    )


def _upright(outline: Points) -> Patch:
    place = Patch.fitted(outline if cv2.contourArea(outline, oriented=True) > 0 else outline[::-1])
    return place if place.length >= abs(place.across) else Patch.around(place.centre, place.down, -place.across)
