"""This module follows the camera's own movement from one moment to the next."""

from __future__ import annotations

import math

import cv2
import numpy as np

from companion.vision.geometry import Image, Matrix
from companion.vision.sources.frame import Frame

MOST_POINTS, FEWEST_POINTS = 50, 8
UNMOVED = 0.4
"""A point is unmoved within this many pixels of a frame's small grey picture."""
AGREEING = 0.35
"""This share of the points must move as one, across this share of the picture. Fewer are on a hand."""
RENEW_AFTER = 2.0
SAME_DETAIL = 0.25
"""A point has plainly stayed if it has changed by less than this share of its contrast."""


def _detail(frame: Frame) -> Image:
    """Gives a small picture that looks the same in any light."""
    light = cv2.log(frame.grey.astype(np.float32) + 8)
    return cv2.convertScaleAbs(light - cv2.blur(light, (21, 21)), None, 110, 128)


class CameraMotion:
    def __init__(self) -> None:
        self._reference, self._points, self._at = np.empty(0), np.empty((0, 2), np.float32), -math.inf

    def step_to(self, frame: Frame) -> Matrix | None:
        """Gives what takes the last frame's pixels to this one's, if the camera can be seen to have moved."""
        now = _detail(frame)
        step = self._follow(now) if now.shape == self._reference.shape else None
        if step is not None or not 0 <= frame.at - self._at < RENEW_AFTER:
            points = cv2.goodFeaturesToTrack(now, MOST_POINTS, 0.02, 12)
            self._points = np.asarray([] if points is None else points, np.float32).reshape(-1, 2)
            self._reference, self._at = now, frame.at
        scale = np.diag((*np.divide(frame.size, now.shape[::-1]), 1))
        return None if step is None else np.asarray(scale @ step @ np.linalg.inv(scale))

    def _has_stayed(self, now: Image) -> bool:
        """Says whether so many points look as they did that there is no need to follow them, which is slow."""
        across, down = self._points.astype(int).T
        others = (now, np.full_like(now, 128))
        change, contrast = (cv2.blur(cv2.absdiff(self._reference, each), (7, 7))[down, across] for each in others)
        return bool(np.mean(change < SAME_DETAIL * contrast) > AGREEING)

    def _follow(self, now: Image) -> Matrix | None:
        before = self._points
        enough = max(FEWEST_POINTS, AGREEING * len(before))
        if len(before) < enough or self._has_stayed(now):
            return None
        after, followed, _ = cv2.calcOpticalFlowPyrLK(self._reference, now, before, before.copy(), winSize=(15, 15))
        before, after = before[followed.ravel() > 0], after[followed.ravel() > 0]
        unmoved = np.count_nonzero(np.hypot(*(after - before).T) < UNMOVED)
        if len(before) < enough or unmoved > len(before) / 4:
            return None
        step, fits = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=2 * UNMOVED, maxIters=100)
        if step is None or fits.sum() < max(enough, 3 * unmoved):
            return None
        spread = np.ptp(before[fits.ravel() > 0], axis=0).max() / max(now.shape)
        return np.vstack([step, (0, 0, 1)]) if spread > AGREEING else None
