"""A card as it last looked, for telling without a net whether it still lies there."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import cv2
import numpy as np

from companion.vision.geometry import Image, Matrix, Patch, Picture

WIDTH, HEIGHT = 90, 126
CORNER = (3, 5, 26, 40)
"""Left, top, right and bottom, in those pixels."""
DRIFT = 4
MATCH = 0.85
"""The correlation at which a corner is the same one."""
FACE_CELLS = (15, 21)
UNTOUCHED = 0.14
"""The most that any cell of an untouched face changes, as a share of the face's brightness."""
SMOOTHINGS = (1.5, 3, 4.5, 6.5)
RESEMBLES = 0.95
"""The correlation at which a face is the same one, in other light or focus."""
MAY_RESEMBLE = 0.78
"""The same, for a face whose outline has been found afresh in a blur."""
PAPER = 0.72
"""Most of a face is at least this share of its brightest white. A back, a hand or a drink is darker."""
INK, SMEARED_INK = 0.8, 0.9
"""A face's darkest pixels are below this share of its paper. A smeared lens thins them."""


def is_face(picture: Picture, place: Patch, white: float = 0, *, smeared: bool = False) -> bool:
    """Whether it is mostly paper, with some ink. `white` is what paper looked like there before."""
    ink, paper, brightest = np.percentile(
        picture.cut(place.part(0.03, 0.03, 0.97, 0.97), (30, 42))[..., 1], (1, 65, 99)
    )
    return bool(paper > PAPER * (white or brightest) and ink < (SMEARED_INK if smeared else INK) * paper)


def _cut(picture: Picture, card: Patch) -> Image:
    """With a margin of `DRIFT`. Green alone, since every ink is dark in it, whatever the colour of the lamp."""
    part = card.part(-DRIFT / WIDTH, -DRIFT / HEIGHT, 1 + DRIFT / WIDTH, 1 + DRIFT / HEIGHT)
    return cv2.extractChannel(picture.cut(part, (WIDTH + 2 * DRIFT, HEIGHT + 2 * DRIFT)), 1)


def _corners(cut: Image, margin: int) -> list[Image]:
    left, top, right, bottom = (edge + DRIFT for edge in CORNER)
    return [end[top - margin : bottom + margin, left - margin : right + margin] for end in (cut, cut[::-1, ::-1])]


def _cells(cut: Image) -> Image:
    cells = cv2.resize(cut[DRIFT:-DRIFT, DRIFT:-DRIFT], FACE_CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(cells / (cv2.mean(cells)[0] + 1))


def _likeness(sharper: Image, softer: Image) -> float:
    """The correlation of two faces, with one blurred to match the other. Their rims are left out."""
    sharper, softer = cv2.pyrDown(sharper), cv2.GaussianBlur(cv2.pyrDown(softer), (0, 0), SMOOTHINGS[0] / 2)
    blurred = (cv2.GaussianBlur(sharper, (0, 0), sigma / 2)[5:-5, 5:-5] for sigma in SMOOTHINGS)
    return max(float(cv2.matchTemplate(softer[3:-3, 3:-3], each, cv2.TM_CCOEFF_NORMED).max()) for each in blurred)


class Snapshot:
    def __init__(self, picture: Picture, card: Patch) -> None:
        self.card = card
        self._face = _cut(picture, card)
        self._later: WeakKeyDictionary[Picture, Image] = WeakKeyDictionary()

    @property
    def paper(self) -> float:
        """The grey level of the face's white."""
        return float(np.percentile(self._face, 65))

    def move(self, matrix: Matrix) -> None:
        self.card = self.card.moved(matrix)
        if self.card.is_mirrored:
            self.card, self._face = self.card.part(1, 0, 0, 1), self._face[:, ::-1]
        self._later.clear()

    def _in(self, picture: Picture) -> Image:
        if (cut := self._later.get(picture)) is None:
            cut = self._later[picture] = _cut(picture, self.card)
        return cut

    def _ends(self, picture: Picture, slack: int) -> list[tuple[Patch, complex]]:
        """The card from each end whose corner shows within `slack` pixels of where it was, and how far it went."""
        found, ends = [], (self.card, self.card.turned())
        for end, was, now in zip(ends, _corners(self._face, 0), _corners(self._in(picture), slack), strict=True):
            _, match, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(now, was, cv2.TM_CCOEFF_NORMED))
            if match > MATCH:
                found.append((end, (x - slack) / WIDTH * end.across + (y - slack) / HEIGHT * end.down))
        return found

    def follow(self, picture: Picture) -> list[Patch]:
        """Keeps up with a drifting camera. Gives the card from each end that still shows."""
        ends = self._ends(picture, DRIFT)
        if drift := sum(moved for _, moved in ends):
            self.card = Patch(self.card.origin + drift / len(ends), self.card.across, self.card.down)
            self._later.clear()
        return [end for end, _ in ends]

    def shows(self, picture: Picture) -> bool:
        """Whether either corner is about where it was."""
        return bool(self._ends(picture, DRIFT))

    def exact_ends(self, picture: Picture) -> list[Patch]:
        """The card from each end that shows just where it was."""
        return [end for end, _ in self._ends(picture, 1)]

    def untouched(self, picture: Picture) -> bool:
        """Whether the whole face looks as it did, so that nothing can have been laid on it."""
        change = np.abs(_cells(self._in(picture)) - _cells(self._face)).max()
        return bool(change < UNTOUCHED) and len(self.exact_ends(picture)) == 2

    def resembles(self, picture: Picture) -> bool:
        """Whether the whole face looks as it did, but for the light and the focus."""
        now = self._in(picture)
        return _likeness(self._face, now) > RESEMBLES or _likeness(now, self._face) > RESEMBLES

    def may_lie_at(self, place: Patch, picture: Picture) -> bool:
        """Whether the face there is like this one, either way up."""
        there = _cut(picture, place)
        return any(_likeness(self._face, each) > MAY_RESEMBLE for each in (there, there[::-1, ::-1]))
