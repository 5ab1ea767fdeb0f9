"""A card's two corners as they last looked, for telling whether it still lies exactly there."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.patch import Patch, Picture
from companion.vision.seen import Image

CARD_PIXELS = (90, 126)
CORNER = (2, 3, 26, 42)
"""Left, top, right and bottom, in a card of `CARD_PIXELS`."""
SEARCH_PIXELS = 3
MATCH = 0.85
"""The correlation at which a corner is the same one."""


def _corner(picture: Picture, end: Patch, margin: int) -> Image:
    left, top, right, bottom = np.add(CORNER, (-margin, -margin, margin, margin)).tolist()
    width, height = CARD_PIXELS
    part = end.part(left / width, top / height, right / width, bottom / height)
    return cv2.cvtColor(picture.cut(part, (right - left, bottom - top)), cv2.COLOR_BGR2GRAY)


class Portrait:
    def __init__(self, picture: Picture, card: Patch) -> None:
        self._ends = [(end, _corner(picture, end, 0)) for end in (card, card.turned())]

    def ends_in_place(self, picture: Picture, slack: int = SEARCH_PIXELS) -> list[Patch]:
        """The card, seen from each end whose corner shows where it was, give or take `slack` pixels."""
        return [
            end
            for end, corner in self._ends
            if cv2.matchTemplate(_corner(picture, end, slack), corner, cv2.TM_CCOEFF_NORMED).max() > MATCH
        ]

    def unmoved(self, picture: Picture) -> bool:
        return len(self.ends_in_place(picture, slack=1)) == 2
