"""Notices where the table has changed, cheaply enough to do on every frame, and apart from the camera's own moves."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.geometry import Image, Matrix, Picture, Points, Region
from companion.vision.tracking.motion import CameraMotion

CELLS_ACROSS = 64
SAMPLES_PER_CELL = 3
NOISE = 24
"""Grey levels added before comparing, so that the noise in dark corners isn't change."""
CHANGE = 0.13
"""The logarithm of the ratio by which a cell must brighten or darken, beyond the picture as a whole."""
FEWEST_CELLS = 3
BLACKOUT = 16
"""With no cell brighter than this grey level, the lights are out."""


class Change(NamedTuple):
    step: Matrix | None = None
    """How the camera has moved."""
    region: Region | None = None
    """What else has changed, in the frame's pixels."""


def median(values: Image) -> float:
    """Several times as quick as NumPy's own."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def _thumbnail(image: Image, cells: Points) -> Image:
    samples = cv2.resize(image, (cells * SAMPLES_PER_CELL).tolist(), interpolation=cv2.INTER_NEAREST)
    grey = cv2.resize(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), cells.tolist(), interpolation=cv2.INTER_AREA)
    return np.asarray(np.log(grey.astype(np.float32) + NOISE))


def _differing(before: Image, after: Image) -> Image:
    difference = after - before
    return np.asarray(np.abs(difference - median(difference)) > CHANGE)


class Changes:
    """Compares each frame with the last one that differed."""

    def __init__(self, frame: Picture, at: float) -> None:
        self._cells = np.maximum(np.array(frame.size) * CELLS_ACROSS // max(frame.size), 1)
        self._cell = max(frame.size) / CELLS_ACROSS
        self._frame, self._before = frame, _thumbnail(frame.image, self._cells)
        self._changed_at = np.full(self._before.shape, at)
        self._motion = CameraMotion(frame)
        self.dark, self.last = False, at

    def see(self, frame: Picture, at: float) -> Change:
        now = _thumbnail(frame.image, self._cells)
        self.dark = bool(now.max() < np.log(BLACKOUT + NOISE))
        changed = _differing(self._before, now)
        if self.dark or np.count_nonzero(changed) < FEWEST_CELLS:
            return Change()
        if (step := self._motion.step_to(frame)) is not None:
            changed = self._differing_when_lined_up(frame, step)
        self._frame, self._before = frame, now
        if np.count_nonzero(changed) < FEWEST_CELLS:
            self.settle(frame, at, calm=True)
            return Change(step)
        self._changed_at[changed] = self.last = at
        left, top, width, height = cv2.boundingRect(changed.astype(np.uint8))
        return Change(step, Region(*(round(edge * self._cell) for edge in (left, top, left + width, top + height))))

    def settle(self, frame: Picture, at: float, *, calm: bool) -> None:
        """Offers the frame as the one that the camera's moves are measured from."""
        if self._motion.is_stale(at, calm=calm):
            self._motion.step_to(frame)
            self._motion.renew(frame, at)

    def last_within(self, outline: Points) -> float:
        """When anything last changed inside this convex outline in the frame."""
        corners = np.floor(outline / self._cell).astype(np.int32)
        inside = cv2.fillConvexPoly(np.zeros(self._before.shape, np.uint8), corners, (1,)) > 0
        return float(self._changed_at[inside].max(initial=-np.inf))

    def _differing_when_lined_up(self, frame: Picture, step: Matrix) -> Image:
        size = tuple((self._cells * SAMPLES_PER_CELL).tolist())
        before, after = (each.cut(frame.whole, size) for each in (self._frame.warped(np.linalg.inv(step)), frame))
        in_both = cv2.erode(before[..., 1], np.ones((5, 5), np.uint8)) > 0
        before = np.where(in_both[..., None], before, after)
        return _differing(_thumbnail(before, self._cells), _thumbnail(after, self._cells))
