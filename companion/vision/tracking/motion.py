"""Notices when the camera itself moves, and by how much."""

from __future__ import annotations

import math

import cv2
import numpy as np

from companion.vision.geometry import Image, Matrix, Picture, Points, transformed

PIXELS = 176
"""Frames are compared with their longer side reduced to this. The distances below are in such pixels."""
UNMOVED, FITS = 0.3, 0.8
MOST_POINTS, FEWEST_POINTS = 60, 8
AGREEING = 0.35
"""The share of the points that must have moved as one. A hand may be hiding the rest."""
SPREAD = 0.35 * PIXELS
"""Points that move together within less than this are on a card or the pile, not on the table."""
RENEW_AFTER, RENEW_ANYWAY_AFTER = 0.3, 2.0
"""Seconds. The reference is renewed while nothing moves, if possible, so that it has no hand in it."""


def _detail(frame: Picture) -> Image:
    """A small copy that looks the same in any light."""
    width, height = (max(16, round(side * PIXELS / max(frame.size))) for side in frame.size)
    light = cv2.log(frame.cut(frame.whole, (width, height))[..., 1].astype(np.float32) + 8)
    return np.asarray(np.clip((light - cv2.blur(light, (15, 15))) * 110 + 128, 0, 255), np.uint8)


class CameraMotion:
    """Follows the corners of a reference picture into each frame."""

    def __init__(self, frame: Picture) -> None:
        self.renew(frame, -math.inf)

    def renew(self, frame: Picture, at: float) -> None:
        self._reference, self._renewed_at = _detail(frame), at
        points = cv2.goodFeaturesToTrack(self._reference, MOST_POINTS, 0.02, 7)
        self._points = np.asarray([] if points is None else points, np.float32).reshape(-1, 2)
        self._pose: Matrix = np.eye(3)

    def is_stale(self, at: float, *, calm: bool) -> bool:
        return at - self._renewed_at > (RENEW_AFTER if calm else RENEW_ANYWAY_AFTER)

    def step_to(self, frame: Picture) -> Matrix | None:
        """What takes the last frame's pixels to this one's. None if the camera hasn't moved, or there is no telling."""
        if len(self._points) < FEWEST_POINTS:
            return None
        now = _detail(frame)
        pose = self._find(now, transformed(self._points, self._pose))
        if pose is None:  # perhaps a knock, too far to follow from where the points were
            jump, _ = cv2.phaseCorrelate(self._reference.astype(np.float32), now.astype(np.float32))
            pose = self._find(now, self._points + np.array(jump, np.float32))
        if pose is None or pose is self._pose:
            return None
        scale = np.diag((*np.divide(frame.size, now.shape[::-1]), 1))
        step, self._pose = scale @ pose @ np.linalg.inv(scale @ self._pose), pose
        return np.asarray(step)

    def _find(self, now: Image, guess: Points) -> Matrix | None:
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            self._reference, now, self._points, guess, winSize=(13, 13), maxLevel=2, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        followed = status.ravel() > 0
        before, after = self._points[followed], np.asarray(found[followed], np.float32)
        enough = max(FEWEST_POINTS, AGREEING * len(self._points))
        if len(before) < enough:
            return None
        unmoved = np.count_nonzero(np.hypot(*(after - transformed(before, self._pose)).T) < UNMOVED)
        if unmoved >= len(before) / 2:
            return self._pose
        pose, fits = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=FITS, maxIters=100)
        if pose is None or fits.sum() < enough:
            return None
        moved = unmoved < fits.sum() / 3 and np.ptp(before[fits.ravel() > 0], axis=0).max() > SPREAD
        return np.vstack([pose, (0, 0, 1)]) if moved else self._pose
