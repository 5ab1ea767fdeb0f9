"""A card as it last looked, for telling without a net whether it still lies there."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.geometry import Image, Patch, Picture

CARD_PIXELS = (90, 126)
CORNER = (3, 5, 26, 40)
"""Left, top, right and bottom, in a card of `CARD_PIXELS`."""
DRIFT_PIXELS = 4
MATCH = 0.85
"""The correlation at which a corner is the same one."""
FACE_CELLS = (15, 21)
UNTOUCHED = 0.14
"""The most that any cell of an untouched face changes, as a share of the face's brightness."""


def _corner(picture: Picture, end: Patch, margin: int) -> Image:
    left, top, right, bottom = np.add(CORNER, (-margin, -margin, margin, margin)).tolist()
    width, height = CARD_PIXELS
    part = end.part(left / width, top / height, right / width, bottom / height)
    return cv2.cvtColor(picture.cut(part, (right - left, bottom - top)), cv2.COLOR_BGR2GRAY)


def _face(picture: Picture, card: Patch) -> Image:
    grey = cv2.cvtColor(picture.cut(card, CARD_PIXELS), cv2.COLOR_BGR2GRAY)
    cells = cv2.resize(grey, FACE_CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(cells / (cells.mean() + 1))


class Snapshot:
    def __init__(self, picture: Picture, card: Patch) -> None:
        self.card = card
        self._corners = [_corner(picture, end, 0) for end in (card, card.turned())]
        self._face = _face(picture, card)

    def _ends(self, picture: Picture, slack: int) -> list[tuple[Patch, complex]]:
        """The card from each end whose corner shows within `slack` pixels of where it was, and how far it went."""
        found = []
        for end, corner in zip((self.card, self.card.turned()), self._corners, strict=True):
            _, match, _, (x, y) = cv2.minMaxLoc(
                cv2.matchTemplate(_corner(picture, end, slack), corner, cv2.TM_CCOEFF_NORMED)
            )
            if match > MATCH:
                found.append((end, (x - slack) / CARD_PIXELS[0] * end.across + (y - slack) / CARD_PIXELS[1] * end.down))
        return found

    def follow(self, picture: Picture) -> list[Patch]:
        """Keeps up with a drifting camera. Gives the card from each end that still shows."""
        ends = self._ends(picture, DRIFT_PIXELS)
        if ends:
            drift = sum(moved for _, moved in ends) / len(ends)
            self.card = Patch(self.card.origin + drift, self.card.across, self.card.down)
        return [end for end, _ in ends]

    def shows(self, picture: Picture) -> bool:
        """Whether either corner is about where it was."""
        return bool(self._ends(picture, DRIFT_PIXELS))

    def exact_ends(self, picture: Picture) -> list[Patch]:
        """The card from each end that shows just where it was."""
        return [end for end, _ in self._ends(picture, 1)]

    def untouched(self, picture: Picture) -> bool:
        """Whether the whole face looks as it did, so that nothing can have been laid on it."""
        change = np.abs(_face(picture, self.card) - self._face).max()
        return bool(change < UNTOUCHED) and len(self.exact_ends(picture)) == 2
