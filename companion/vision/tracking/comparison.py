"""This module says what the change net is shown and what it answers. Training and watching must agree on it."""

from __future__ import annotations

from enum import IntEnum

import cv2
import numpy as np

from companion.vision.geometry import Image, Patch, Picture, Points
from companion.vision.reading.layout import MID_GREY, balanced

PART, SIZE = (-1.05, -0.6, 2.05, 1.6), (160, 160)
_LIGHT = (92 * np.log1p(np.arange(256) / 17)).astype(np.uint8)
_FAINT_EDGES_RAISED = (MID_GREY * (1 + np.arcsinh(np.arange(-128, 128) / 3) / 4.5)).astype(np.uint8)


class Change(IntEnum):
    """These are the net's verdicts on what has become of a pile since its top card was seen."""

    SAME = 0  # the same card is on top, though it may have moved
    ADDED = 1  # another card is on it, or on its way
    REMOVED = 2  # it has been lifted or taken away


def _detail(image: Image) -> Image:
    """Gives a picture that is the same in any light, where white on white shows nearly as well as ink."""
    light = cv2.LUT(cv2.extractChannel(image, 1), _LIGHT)
    return cv2.LUT(cv2.addWeighted(light, 1, cv2.blur(light, (7, 7)), -1, 128), _FAINT_EDGES_RAISED)


class Comparison:
    """Holds the table round a top card, as it was `before` with that card, and earlier still `without` it."""

    def __init__(self, card: Patch, without: Picture | None, before: Picture) -> None:
        self.window = card.part(*PART)
        then = before.cut(self.window, SIZE)
        earlier = _detail(without.cut(self.window, SIZE)) if without else np.zeros(SIZE, np.uint8)
        self._details, self._then = (earlier, _detail(then)), (balanced(then)[..., 1], self._mask(card.corners))

    def with_now(self, picture: Picture, outline: Points | None) -> tuple[Image, Image, Image]:
        """Gives the net's three pictures. With the `outline` of a card in view, the verdict is on that card alone."""
        now = picture.cut(self.window, SIZE)
        return balanced(now), cv2.merge([*self._details, _detail(now)]), cv2.merge([*self._then, self._mask(outline)])

    def _mask(self, outline: Points | None) -> Image:
        mask = np.full(SIZE, MID_GREY if outline is None else 0, np.uint8)
        if outline is not None:
            cv2.fillConvexPoly(mask, (self.window.shares_of(outline) * SIZE).astype(np.int32), (2 * MID_GREY,))
        return mask
