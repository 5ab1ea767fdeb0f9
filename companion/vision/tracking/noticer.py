"""The noticer picks out the frames that are worth reading, from a thumbnail of each. It runs no net."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.geometry import Image, Points, quantile
from companion.vision.sources.frame import Frame

CELLS_ACROSS = 150
LIGHT = (80 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
"""On this scale a change of lamp adds the same to every grey level, and the noise in dark corners is small."""
CHANGE = 11
"""A cell has changed if it differs by this much on the scale of `LIGHT`, which is about 15%."""
DIMMER_PAPER = 25
"""Another card on the table is no darker than the pile by more than this."""
BLACKOUT = 16
"""With no cell brighter than this grey level, the lights are out."""
STILL = 0.04
"""This share of a place's cells may move while it counts as still."""
SMALLEST_THING = 0.002
"""A card fills at least this share of the picture."""
APPROACH = 2
"""This many frames before the pile stirs are kept, since they show what was on its way."""

# Seconds, of the source's own time.
SHORTEST_STEP = 0.045
USUAL_STEP = 1 / 15
"""Between frames further apart a card may come and go with no two alike, so a place is kept with more moving in it."""
AGAIN_AFTER = 0.19
OVERDUE = 0.55
"""A place that never comes to rest, as under a camera in someone's hand, is kept this often."""
LATELY = 1.3
"""For this long a change is still looked at again, and a hand's trail is remembered."""
PART_OF_THE_TABLE = 8.0

NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Moment:
    """A moment is a frame worth reading, with what the frames before it showed. Its masks are thumbnail-sized."""

    frame: Frame
    changed: bool
    """If nothing has changed, the moment only offers another look at a card that is in doubt."""
    everywhere: bool
    """This is true if the whole picture is to be searched, and not just the pile and the `things`."""
    things: tuple[Points, ...]
    """These are the contours of what has newly come to rest away from the pile."""
    moving: Image
    """These cells have moved since the frame before."""
    foreign: Image
    """These cells differ from the table as it last lay."""
    trail: Image
    """Something has lately moved in these cells."""
    passage: tuple[Frame, ...]
    """Something moved over the pile in these frames since the last moment. They are read only to find a twin."""
    gap: float
    """The gap is the longest time that went unseen since the last moment."""

    @property
    def nbytes(self) -> int:
        return sum(frame.nbytes for frame in (self.frame, *self.passage))

    def is_still_in(self, outline: Points) -> bool:
        return _is_still(self.moving, self._cells(outline))

    def has_arm_over(self, outline: Points) -> bool:
        return self._reaches(self.foreign, outline)

    def had_arm_over(self, outline: Points) -> bool:
        return self._reaches(cv2.dilate(cv2.max(self.trail, self.foreign), NEIGHBOURS), outline)

    def _reaches(self, mask: Image, outline: Points) -> bool:
        """Says whether one part of the mask runs into the outline, from the picture's edge or from well outside it."""
        (parts, at_edge), cells = _parts(mask), self._cells(outline)
        large = np.bincount(parts[~cells], minlength=len(at_edge)) > np.count_nonzero(cells)
        large[0] = False
        inside = (at_edge | large)[parts[cells]]
        return bool(np.count_nonzero(inside) > STILL * inside.size)

    def _cells(self, outline: Points) -> Image:
        return _filled(outline * self.moving.shape[1] / self.frame.size[0], self.moving.shape)


def _parts(mask: Image) -> tuple[Image, Image]:
    """Numbers the mask's connected parts from 1, and says for each number whether it touches the picture's edge."""
    count, numbered = cv2.connectedComponents(mask)
    parts, at_edge = np.asarray(numbered, np.int32), np.zeros(count, bool)
    at_edge[np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])] = True
    at_edge[0] = False
    return parts, at_edge


def _is_still(moving: Image, place: Image) -> bool:
    return bool(np.count_nonzero(moving[place]) <= STILL * np.count_nonzero(place))


def _filled(outline: Image, shape: tuple[int, ...]) -> Image:
    return cv2.fillConvexPoly(np.zeros(shape, np.uint8), np.floor(outline).astype(np.int32), (1,)) > 0


def _in_the_light_of(now: Image, before: Image) -> Image:
    shift = quantile(now[::5, ::5].astype(np.int16) - before[::5, ::5], 0.5)
    return cv2.add(before, (shift,))  # type: ignore[call-overload, no-any-return, unused-ignore]


def _beyond(one: Image, other: Image) -> Image:
    """Gives how much brighter each cell of one is than the other's, even if they are a cell out of line."""
    return cv2.max(cv2.subtract(one, cv2.dilate(other, NEIGHBOURS)), cv2.subtract(cv2.erode(one, NEIGHBOURS), other))


def _over(difference: Image) -> Image:
    return cv2.threshold(difference, CHANGE, 1, cv2.THRESH_BINARY)[1]


class Noticer:
    """Keeps a frame when the pile's place has changed and is still again, or when something has landed elsewhere."""

    def __init__(self) -> None:
        self.pile: Points | None = None
        """This is the top card's outline in the frame. The reading thread sets it."""
        self.dark = False
        self._size, self._gap = (0, 0), 0.0
        self._at = -math.inf
        self._before: Image
        self._moved_at: Image

    def notice(self, frame: Frame) -> Moment | None:
        self._gap = max(self._gap, frame.gap)
        if 0 <= frame.at - self._at < SHORTEST_STEP:
            return None
        step, self._at, grey = frame.at - self._at, frame.at, frame.grey
        shrink = max(1, round(max(grey.shape) / CELLS_ACROSS))
        grey = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        self.dark = bool(grey.max() < BLACKOUT)
        if self.dark:
            self._gap += step
            return None
        now = cv2.LUT(grey, LIGHT)
        if frame.size != self._size or step < 0:
            self._start(frame, now)
        before, self._before = _in_the_light_of(now, self._before), now
        moving = _over(cv2.max(_beyond(now, before), _beyond(before, now)))
        self._moved_at[moving > 0] = frame.at
        return self._keep(frame, now, moving, step)

    def _start(self, frame: Frame, now: Image) -> None:
        self._size, self._scale = frame.size, frame.size[0] / now.shape[1]
        self._before, self._kept, self._table = now, now, now.copy()
        self._moved_at = np.full(now.shape, frame.at - LATELY)
        self._kept_at = self._offered_at = self._swept_at = -math.inf
        self._stirred_at: float | None = None
        self._gap, self._passage, self._approach = math.inf, list[Frame](), deque[Frame](maxlen=APPROACH)

    def _keep(self, frame: Frame, now: Image, moving: Image, step: float) -> Moment | None:
        at, pile = frame.at, self.pile
        place = np.zeros(now.shape, bool) if pile is None else _filled(pile / self._scale, now.shape)
        still, area = _is_still(moving, place), np.count_nonzero(place)
        quiet = np.count_nonzero(moving[place]) <= STILL * area * min(step / USUAL_STEP, 4) ** 3
        changed = pile is not None and self._has_news(frame, now, place, still=still, quiet=bool(quiet))
        table = _in_the_light_of(now, self._table)
        brighter, darker = _over(_beyond(now, table)), _over(_beyond(table, now))
        foreign = cv2.morphologyEx(cv2.max(brighter, darker), cv2.MORPH_CLOSE, NEIGHBOURS)
        things = []
        if changed or at - self._kept_at >= AGAIN_AFTER:
            paper = now > (quantile(now[place], 0.75) - DIMMER_PAPER if area else 0)
            # A shadow may join a card to an arm, and a card may be no brighter than the table.
            things = self._things(brighter * paper, paper, moving, place) or self._things(foreign, paper, moving, place)
        calm = at - self._swept_at > LATELY and not self._has_moved_since(at - AGAIN_AFTER)
        everywhere = self._gap > 0 or (
            (calm or at - max(self._kept_at, self._swept_at) > (OVERDUE if pile is None else LATELY))
            and self._has_moved_since(self._swept_at)
        )
        self._swept_at = at if everywhere else self._swept_at
        if changed := changed or everywhere or bool(things):
            # A place that is still on the move stays overdue.
            self._kept, self._kept_at, self._stirred_at = now, at, None if still else self._stirred_at
        elif not still or at - self._offered_at < (AGAIN_AFTER if at - self._kept_at < LATELY else OVERDUE):
            return None
        trail = (self._moved_at > at - LATELY).astype(np.uint8)
        moment = Moment(
            frame, changed, everywhere, tuple(things), moving, foreign, trail, tuple(self._passage), self._gap
        )
        self._offered_at, self._passage, self._gap = at, [], 0.0
        self._settle(now, table, foreign, moving, place & (self._moved_at > at - LATELY))
        return moment

    def _has_moved_since(self, at: float) -> bool:
        return bool(np.count_nonzero(self._moved_at > at) > SMALLEST_THING * self._moved_at.size)

    def _has_news(self, frame: Frame, now: Image, place: Image, *, still: bool, quiet: bool) -> bool:
        if not still:
            self._stirred_at = frame.at if self._stirred_at is None else self._stirred_at
            self._passage += [*self._approach, frame]
            self._approach.clear()
            return quiet or (frame.at - self._stirred_at >= OVERDUE and frame.at - self._kept_at >= AGAIN_AFTER)
        if self._stirred_at is not None:
            return True
        self._approach.append(frame)
        crept = cv2.absdiff(now, _in_the_light_of(now, self._kept))[place] > CHANGE
        return frame.at - self._kept_at >= AGAIN_AFTER and bool(np.count_nonzero(crept) > STILL * crept.size)

    def _things(self, mask: Image, paper: Image, moving: Image, pile: Image) -> list[Points]:
        """Outlines the mask's still parts that may be cards. An arm comes from the edge, and a card doesn't."""
        least, things = max(SMALLEST_THING * mask.size, np.count_nonzero(pile) / 5), []
        if cv2.countNonZero(mask) < least:
            return []
        closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, NEIGHBOURS)
        for contour in cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = cv2.boundingRect(contour)
            within = left and top and left + width < mask.shape[1] and top + height < mask.shape[0]
            if within and width * height >= least:
                inside = _filled(cv2.convexHull(contour), mask.shape)
                if np.count_nonzero(inside & paper & ~pile) >= least and moving[inside].mean() <= 2 * STILL:
                    things.append(((contour[:, 0] + 0.5) * self._scale).astype(np.float32))
        return things

    def _settle(self, now: Image, table: Image, foreign: Image, moving: Image, stirred: Image) -> None:
        """Makes all but the arms part of the table, and those too once they have lain there long enough."""
        parts, unsettled = _parts(foreign)
        count = len(unsettled)
        unsettled |= np.bincount(parts[moving > 0], minlength=count) > 2 * STILL * np.bincount(parts.ravel())
        unsettled[parts[stirred]] = True  # a hand on the pile, whose sleeve may not show against its owner
        unsettled[0] = False
        waits = cv2.dilate(unsettled[parts].astype(np.uint8), NEIGHBOURS, iterations=2) > 0
        self._table = np.where(waits & (self._moved_at > self._at - PART_OF_THE_TABLE), table, now)
