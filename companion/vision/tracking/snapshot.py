"""A snapshot is a card as it last looked. It tells the judge, in numbers, what the pixels say has become of it."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.geometry import Image, Matrix, Patch, Picture, Points, quantile, transformed

FACE = (90, 126)
DRIFT = 4
"""A face is cut with a margin of this many pixels, by which it may have drifted."""
CORNER = np.s_[9:44, 7:30]
UNTOUCHED = 0.14
"""No part of an untouched face changes by more than this share of the face's brightness."""
SAME_CORNER = 0.85
"""At this correlation, a corner is the same one."""
PAPER, INK = 0.72, 0.1
"""Most of a face is at least the first share of its brightest white, and its ink is darker by the second."""


def is_face(picture: Picture, place: Patch, white: float = 0) -> bool:
    """Says whether the place is mostly paper, with some ink. `white` is what paper looked like there before."""
    beside = (place.part(x, y, x + 1, y + 1) for x, y in ((-1.5, 0), (1.5, 0), (0, -1.3), (0, 1.3)))
    # A blur leaves no ink but the rim, and a patterned cloth has ink all over.
    return max(_ink(picture, place, white)) > INK and sum(_ink(picture, each, white)[0] > INK for each in beside) < 3


def paper_colour(picture: Picture, card: Patch) -> Image:
    return np.array([quantile(each, 0.75) + 1 for each in cv2.split(picture.cut(card, (16, 22)))])


def _ink(picture: Picture, place: Patch, white: float) -> tuple[float, float]:
    """Gives how dark the marks are that have paper round them, and those at both ends. A shadow's edge is neither."""
    green = cv2.extractChannel(picture.cut(place.part(0.03, 0.03, 0.97, 0.97), (30, 42)), 1)
    paper, brightest = quantile(green, 0.8 if white else 0.65), quantile(green, 0.99)
    if paper <= PAPER * (white or brightest):
        return 0, 0
    ink = cv2.morphologyEx(np.pad(green, 8), cv2.MORPH_BLACKHAT, np.ones((15, 15), np.uint8))[8:-8, 8:-8]
    return quantile(ink, 0.99) / paper, 1 - quantile(np.maximum(green, green[::-1, ::-1]), 0.01) / paper


def _face(picture: Picture, card: Patch) -> Image:
    """Cuts out the green alone, since every ink is dark in it, whatever the colour of the lamp."""
    across, down = DRIFT / FACE[0], DRIFT / FACE[1]
    size = (FACE[0] + 2 * DRIFT, FACE[1] + 2 * DRIFT)
    return cv2.extractChannel(picture.cut(card.part(-across, -down, 1 + across, 1 + down), size), 1)


def _best_match(within: Image, part: Image) -> float:
    return float(cv2.matchTemplate(within, part, cv2.TM_CCOEFF_NORMED).max())


def _likeness(one: Image, other: Image) -> float:
    """Gives the correlation of two faces, with either blurred to match the other. Their rims are left out."""
    one, other = cv2.pyrDown(one), cv2.pyrDown(other)

    def match(a: float, b: float) -> float:
        return _best_match(cv2.GaussianBlur(one, (0, 0), a)[3:-3, 3:-3], cv2.GaussianBlur(other, (0, 0), b)[5:-5, 5:-5])

    if not 0.55 < (plain := match(0.75, 0.75)) < 0.99:
        return plain
    return max(plain, *(match(*pair) for sigma in (1.5, 3) for pair in ((sigma, 0.75), (0.75, sigma))))


class Snapshot:
    """Holds a card in one picture. `without` is the table before the card came, if that was seen."""

    def __init__(self, picture: Picture, corners: Points, without: Picture | None = None) -> None:
        self.corners, self.patch = corners, Patch.fitted(corners)
        self.picture: Picture | None = picture
        self.without = without
        self._face = _face(picture, self.patch)

    @property
    def paper(self) -> float:
        return quantile(self._face, 0.65)

    def move(self, matrix: Matrix) -> None:
        """Moves the card, because the camera has moved or its view has changed."""
        self.corners, back = transformed(self.corners, matrix), np.linalg.inv(matrix)
        if Patch.fitted(self.corners).is_mirrored:
            self.corners, self._face = self.corners[[1, 0, 3, 2]], self._face[:, ::-1]
        self.patch = Patch.fitted(self.corners)
        self.picture, self.without = (each and each.warped(back) for each in (self.picture, self.without))
        if self.picture:
            self._face = _face(self.picture, self.patch)

    def ends_in(self, picture: Picture, drift: int = DRIFT) -> list[Patch]:
        """Gives the card from each of its two ends whose corner shows where it was."""
        now, (rows, columns) = _face(picture, self.patch), CORNER
        wider = np.s_[rows.start - drift : rows.stop + drift, columns.start - drift : columns.stop + drift]
        ends = ((self.patch, now, self._face), (self.patch.turned(), now[::-1, ::-1], self._face[::-1, ::-1]))
        return [end for end, new, old in ends if _best_match(new[wider], old[CORNER]) > SAME_CORNER]

    def is_untouched(self, picture: Picture) -> bool:
        """Says whether the whole face looks as it did, so that nothing can have been laid on it."""
        faces = (self._face, _face(picture, self.patch))
        old, new = (
            cv2.resize(each[DRIFT:-DRIFT, DRIFT:-DRIFT], (15, 21), interpolation=cv2.INTER_AREA) for each in faces
        )
        change = np.abs(old / (old.mean() + 1) - new / (new.mean() + 1)).max()
        return bool(change < UNTOUCHED) and len(self.ends_in(picture, 1)) == 2

    def likeness_in_place(self, picture: Picture) -> float:
        return _likeness(_face(picture, self.patch), self._face)

    def likeness_at(self, picture: Picture, place: Patch) -> float:
        there = _face(picture, place)
        return max(_likeness(each, self._face) for each in (there, there[::-1, ::-1]))
