"""Parallelograms in a picture, and cutting them out.

A point is a complex number: its real part runs across the picture and its imaginary part down, in pixels.
"""

from __future__ import annotations

import copy
import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
"""Height × width × BGR, 8 bits each."""
Points = NDArray[np.float32]
"""N × (across, down), in pixels."""
Matrix = NDArray[Any]
"""3 × 3: takes the points of one picture to those of another, in perspective."""
OVERLAP = 0.04
"""The share of a card that another must hide to be lying on it."""
HIDDEN = 0.15
"""Outlines of cards that merely touch can overlap by less than this share."""


@dataclass(frozen=True)
class Patch:
    """A card, or any window on a picture: its own top left corner, and its top and left edges."""

    origin: complex
    across: complex
    down: complex

    @classmethod
    def around(cls, centre: complex, across: complex, down: complex) -> Patch:
        return cls(centre - (across + down) / 2, across, down)

    @classmethod
    def fitted(cls, corners: Points) -> Patch:
        """The nearest parallelogram to four corners, clockwise from the top left."""
        a, b, c, d = (complex(x, y) for x, y in corners.tolist())
        return cls.around((a + b + c + d) / 4, (b - a + c - d) / 2, (d - a + c - b) / 2)

    @property
    def centre(self) -> complex:
        return self.at(0.5, 0.5)

    @property
    def length(self) -> float:
        return abs(self.down)

    @property
    def is_mirrored(self) -> bool:
        return (self.across.conjugate() * self.down).imag < 0

    @property
    def corners(self) -> Points:
        points = (self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1))
        return np.array([(point.real, point.imag) for point in points], np.float32)

    def at(self, across: float, down: float) -> complex:
        """The point at these shares of its width and its length."""
        return self.origin + across * self.across + down * self.down

    def share(self, step: complex) -> complex:
        """A step in the picture, as shares of this patch's width and length."""
        area = (self.across.conjugate() * self.down).imag
        return complex((step.conjugate() * self.down).imag, (self.across.conjugate() * step).imag) / area

    def shares_of(self, points: Points) -> Points:
        """Points in the picture, as shares of this patch's width and length."""
        shares = (self.share(complex(x, y) - self.origin) for x, y in points.tolist())
        return np.array([(share.real, share.imag) for share in shares], np.float32)

    def points_at(self, shares: NDArray[Any]) -> Points:
        points = (self.at(across, down) for across, down in shares.tolist())
        return np.array([(point.real, point.imag) for point in points], np.float32)

    def part(self, left: float, top: float, right: float, bottom: float) -> Patch:
        return Patch(self.at(left, top), (right - left) * self.across, (bottom - top) * self.down)

    def turned(self) -> Patch:
        """The same patch, seen from its other end."""
        return Patch(self.at(1, 1), -self.across, -self.down)

    def moved(self, matrix: Matrix) -> Patch:
        return Patch.fitted(transformed(self.corners, matrix))

    def gap_to(self, other: Patch) -> float:
        """How far its corners are from the other's, whichever way up, in card lengths."""
        shift, gaps = self.centre - other.centre, []
        for way in (1, -1):
            across, down = (self.across - way * other.across) / 2, (self.down - way * other.down) / 2
            gaps.append(
                max(abs(shift + step) for step in (across + down, across - down, down - across, -across - down))
            )
        return min(gaps) / max(self.length, other.length)

    def share_under(self, other: Patch) -> float:
        """How much of it the other would hide, from 0 to 1."""
        return cv2.intersectConvexConvex(self.corners, other.corners)[0] / cv2.contourArea(self.corners)

    def overlaps(self, other: Patch) -> bool:
        return self.share_under(other) > OVERLAP

    def hides(self, other: Patch) -> bool:
        """Whether both can't be on top, even allowing for poor outlines."""
        return other.share_under(self) > HIDDEN


@dataclass(frozen=True)
class Region:
    """A box in a picture, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def patch(self) -> Patch:
        return Patch(complex(self.left, self.top), complex(self.right - self.left), (self.bottom - self.top) * 1j)

    def joined(self, other: Region) -> Region:
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Region(left, top, max(self.right, other.right), max(self.bottom, other.bottom))


def transformed(points: Points, matrix: Matrix) -> Points:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float32)[None], matrix)[0], np.float32)


class Picture:
    """A frame with halved copies of itself, so that a small cut from a large frame is quick and not jagged."""

    def __init__(self, image: Image) -> None:
        self.size = (image.shape[1], image.shape[0])
        self._levels = [image]
        self._to_frame: Matrix | None = None

    @classmethod
    def of(cls, frame: Image | Picture) -> Picture:
        return frame if isinstance(frame, Picture) else cls(frame)

    @property
    def image(self) -> Image:
        return self._levels[0] if self._to_frame is None else self.cut(self.whole, self.size)

    @property
    def whole(self) -> Patch:
        return Patch(0j, complex(self.size[0]), self.size[1] * 1j)

    def warped(self, back: Matrix, size: tuple[int, int] | None = None) -> Picture:
        """The picture whose points `back` takes to this one's. No pixel is moved until a part is cut from it."""
        other = copy.copy(self)
        other.size, other._to_frame = size or self.size, back if self._to_frame is None else self._to_frame @ back
        return other

    def mirrored(self) -> Picture:
        return self.warped(np.array([[-1.0, 0, self.size[0]], [0, 1, 0], [0, 0, 1]]))

    def cut(self, patch: Patch, size: tuple[int, int]) -> Image:
        """The patch as an upright picture of this width and height, black where it leaves the frame."""
        across, down = patch.across / size[0], patch.down / size[1]
        first = patch.origin + (across + down) / 2
        matrix = np.array([[across.real, down.real, first.real], [across.imag, down.imag, first.imag], [0, 0, 1]])
        step = min(abs(across), abs(down))
        if self._to_frame is not None:
            matrix = self._to_frame @ matrix
            depth = max(abs(matrix[2] @ (size[0] / 2, size[1] / 2, 1)), 1e-3)
            step = math.sqrt(abs(np.linalg.det(matrix)) / depth**3)  # in the frame's pixels, at the middle
        level = max(0, math.floor(math.log2(step) + 0.35))
        matrix[:2] = matrix[:2] / 2**level - matrix[2] / 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if matrix[2, 0] or matrix[2, 1]:
            return cv2.warpPerspective(self._level(level), matrix, size, flags=flags)
        return cv2.warpAffine(self._level(level), matrix[:2] / matrix[2, 2], size, flags=flags)

    def _level(self, level: int) -> Image:
        while len(self._levels) <= level:
            last = self._levels[-1]
            height, width = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            self._levels.append(cv2.resize(last[: height * 2, : width * 2], (width, height)))
        return self._levels[level]
