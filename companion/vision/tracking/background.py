"""The table as it was at rest, and the things that have come onto it since."""

from __future__ import annotations

from collections import deque
from functools import cached_property

import cv2
import numpy as np

from companion.vision.geometry import Image, Matrix, Picture, Points
from companion.vision.tracking.change import NOISE, median

PIXELS = 160
"""Frames are compared with their longer side reduced to this."""
DIFFERENT = 0.15
"""The logarithm of the ratio by which a colour must change, beyond the picture as a whole."""
NEAR = np.ones((3, 3), np.uint8)
SMALLEST = 0.003
"""The share of the frame that a thing must cover to be a card or a hand."""
HAND = 0.01
ARM, ARM_FROM_EDGE = 0.33, 0.05
"""How far an arm extends from a card, as a share of the way round it. Another card may extend by 0.3."""
FOUR_SIDED = 0.88
"""The share of its four-sided outline that a card fills. A glass fills 0.79."""


def _small(frame: Picture) -> Image:
    width, height = (max(1, round(side * PIXELS / max(frame.size))) for side in frame.size)
    return cv2.blur(frame.cut(frame.whole, (width, height)), (2, 2))


def _light(small: Image) -> Image:
    return np.asarray(np.log(small.astype(np.float32) + NOISE))


class Thing:
    """Something that has come into the picture, such as a card, a hand or a glass."""

    def __init__(self, contour: Image, scale: float, *, at_edge: bool, brighter: bool) -> None:
        self._contour, self._scale, self.at_edge, self.brighter = contour, scale, at_edge, brighter

    @property
    def may_be_a_hand(self) -> bool:
        return self.at_edge or (not self.four_sided and cv2.contourArea(self._contour) > HAND * PIXELS**2)

    @cached_property
    def outline(self) -> Points:
        """Four corners round it, in the frame."""
        hull = cv2.convexHull(self._contour).astype(np.float32)
        four = cv2.approxPolyN(hull, 4) if len(hull) >= 4 else cv2.boxPoints(cv2.minAreaRect(hull))
        return np.asarray(four.reshape(4, 2) * self._scale, np.float32)

    @property
    def four_sided(self) -> bool:
        return cv2.contourArea(self._contour) * self._scale**2 > FOUR_SIDED * cv2.contourArea(self.outline)

    def reaches_into(self, outline: Points) -> bool:
        """Whether it comes into this outline from well outside it, as an arm does."""
        corners = (outline / self._scale).astype(np.float32)
        depths = [cv2.pointPolygonTest(corners, point, True) for point in self._contour[::2, 0].tolist()]
        reach = (ARM_FROM_EDGE if self.at_edge else ARM) * cv2.arcLength(corners, closed=True)
        return max(depths) >= 0 and -min(depths) > reach


class Background:
    """The table as it was when all on it was accounted for."""

    def __init__(self, frame: Picture) -> None:
        # Any of them may have a hand in it, so what is new must differ from them all.
        self._frames: deque[Picture] = deque([frame], maxlen=3)

    def add(self, frame: Picture) -> None:
        self._frames.append(frame)

    def reset(self, frame: Picture) -> None:
        self._frames = deque([frame], maxlen=3)

    def move(self, step: Matrix) -> None:
        self._frames = deque((frame.warped(np.linalg.inv(step)) for frame in self._frames), maxlen=3)

    def new_things(self, frame: Picture) -> list[Thing]:
        now = _light(_small(frame))
        new, known = np.ones(now.shape[:2], bool), np.ones(now.shape[:2], np.uint8)
        for small in map(_small, self._frames):
            known &= small.any(axis=2)  # the rest was out of the picture until the camera moved
            before = _light(small)
            before += [median(colour) for colour in (now - before)[::3, ::3].T]
            new &= np.maximum(now - cv2.dilate(before, NEAR), cv2.erode(before, NEAR) - now).max(axis=2) > DIFFERENT
        inner = cv2.erode(known, NEAR, iterations=2, borderValue=(0,))
        mask = cv2.morphologyEx(new.astype(np.uint8), cv2.MORPH_CLOSE, NEAR, iterations=2) * inner
        edge = inner > cv2.erode(inner, NEAR, iterations=2)
        things, brightened = [], (now - before)[..., 1]
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if cv2.contourArea(contour) > SMALLEST * mask.size:
                inside = cv2.fillPoly(np.zeros_like(mask), [contour], (1,)) > 0
                at_edge, brighter = bool(edge[inside].any()), median(brightened[inside]) > 0
                things.append(Thing(contour, max(frame.size) / PIXELS, at_edge=at_edge, brighter=brighter))
        return things
