"""This module describes parallelograms in a picture, and cuts them out.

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
"""An image is height × width × BGR, with 8 bits each."""
Points = NDArray[np.float32]
"""Points are N × (across, down), in pixels."""
Matrix = NDArray[Any]
"""A matrix is 3 × 3, and takes the points of one picture to those of another, in perspective."""
OVERLAP = 0.04
"""Another card must hide this share of a card to be lying on it."""
HIDDEN = 0.15
"""Outlines of cards that merely touch can overlap by less than this share."""
_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


@dataclass(frozen=True)
class Patch:
    """A patch is a card, or any window on a picture, given by its own top left corner and its top and left edges."""

    origin: complex
    across: complex
    down: complex

    @classmethod
    def around(cls, centre: complex, across: complex, down: complex) -> Patch:
        return cls(centre - (across + down) / 2, across, down)

    @classmethod
    def fitted(cls, corners: Points) -> Patch:
        """Gives the nearest parallelogram to four corners, clockwise from the top left."""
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
        """Gives the point at these shares of the patch's width and length."""
        return self.origin + across * self.across + down * self.down

    def share(self, step: complex) -> complex:
        """Gives a step in the picture as shares of this patch's width and length."""
        area = (self.across.conjugate() * self.down).imag
        return complex((step.conjugate() * self.down).imag, (self.across.conjugate() * step).imag) / area

    def shares_of(self, points: Points) -> Points:
        """Gives points in the picture as shares of this patch's width and length."""
        shares = (self.share(complex(x, y) - self.origin) for x, y in points.tolist())
        return np.array([(share.real, share.imag) for share in shares], np.float32)

    def part(self, left: float, top: float, right: float, bottom: float) -> Patch:
        return Patch(self.at(left, top), (right - left) * self.across, (bottom - top) * self.down)

    def turned(self) -> Patch:
        """Gives the same patch, seen from its other end."""
        return Patch(self.at(1, 1), -self.across, -self.down)

    def moved(self, matrix: Matrix) -> Patch:
        return Patch.fitted(transformed(self.corners, matrix))

    def gap_to(self, other: Patch) -> float:
        """Gives how far its corners are from the other patch's, whichever way up, in card lengths."""
        shift, gaps = self.centre - other.centre, []
        for way in (1, -1):
            across, down = (self.across - way * other.across) / 2, (self.down - way * other.down) / 2
            gaps.append(
                max(abs(shift + step) for step in (across + down, across - down, down - across, -across - down))
            )
        return min(gaps) / max(self.length, other.length)

    def share_under(self, other: Patch) -> float:
        """Gives the share of this patch that the other would hide."""
        return cv2.intersectConvexConvex(self.corners, other.corners)[0] / cv2.contourArea(self.corners)

    def overlaps(self, other: Patch) -> bool:
        return self.share_under(other) > OVERLAP

    def hides(self, other: Patch) -> bool:
        """Says whether the two overlap too much to both be on top, even allowing for poor outlines."""
        return other.share_under(self) > HIDDEN


@dataclass(frozen=True)
class Region:
    """A region is a box in a picture, in pixels."""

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


def quantile(values: Image, share: float) -> float:
    """Gives the value that this share of them lie below, several times as fast as numpy's own."""
    place = int(share * values.size)
    return float(np.partition(values, place, axis=None)[place])


class Picture:
    """A picture keeps reduced copies of a frame, so that a small cut from a large frame is quick and not jagged."""

    def __init__(self, image: Image) -> None:
        self.size = (image.shape[1], image.shape[0])
        self._levels = {0: image}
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
        """Gives the picture whose points `back` takes to this one's. No pixel is moved until a part is cut from it."""
        other = copy.copy(self)
        other.size, other._to_frame = size or self.size, back if self._to_frame is None else self._to_frame @ back
        return other

    def mirrored(self) -> Picture:
        return self.warped(np.array([[-1.0, 0, self.size[0]], [0, 1, 0], [0, 0, 1]]))

    def cut(self, patch: Patch, size: tuple[int, int]) -> Image:
        """Gives the patch as an upright picture of this width and height, black where it leaves the frame."""
        across, down = patch.across / size[0], patch.down / size[1]
        first = patch.origin + (across + down) / 2
        rows: list[list[float]] = [
            [across.real, down.real, first.real],
            [across.imag, down.imag, first.imag],
            [0, 0, 1],
        ]
        step = min(abs(across), abs(down))
        if self._to_frame is not None:
            matrix = self._to_frame @ rows
            rows = matrix.tolist()
            depth = max(abs(rows[2][0] * size[0] / 2 + rows[2][1] * size[1] / 2 + rows[2][2]), 1e-3)
            step = math.sqrt(abs(cv2.determinant(matrix)) / depth**3)  # in the frame's pixels, at the middle
        level = max(0, math.floor(math.log2(step) + 0.35))
        # Halving a whole frame takes longer than any net, so only the part that is wanted is halved.
        source, left, top = self._halved_round(rows, size) if level == 1 else (self._level(level), 0, 0)
        (a, b, c), (d, e, f), (g, h, i) = rows
        shrink, x, y = 2**level, left / 2 + 0.5, top / 2 + 0.5
        matrix = np.array(
            (
                (a / shrink - x * g, b / shrink - x * h, c / shrink - x * i),
                (d / shrink - y * g, e / shrink - y * h, f / shrink - y * i),
                (g, h, i),
            )
        )
        if (g, h, i) == (0, 0, 1):
            return cv2.warpAffine(source, matrix[:2], size, flags=_BACKWARDS)
        return cv2.warpPerspective(source, matrix, size, flags=_BACKWARDS)

    def _halved_round(self, rows: list[list[float]], size: tuple[int, int]) -> tuple[Image, int, int]:
        """Gives the box of the frame that a cut needs, halved, with its left and top in the frame."""
        frame, (width, height) = self._levels[0], size
        xs, ys, depths = ((c, a * width + c, b * height + c, a * width + b * height + c) for a, b, c in rows)
        if min(depths) <= 0:  # the cut crosses the horizon
            return _reduced(frame, 2), 0, 0
        across, down = _span(xs, depths, frame.shape[1]), _span(ys, depths, frame.shape[0])
        return _reduced(frame[down, across], 2), across.start, down.start

    def _level(self, level: int) -> Image:
        if level not in self._levels:
            self._levels[level] = _reduced(self._levels[0], 4) if level == 2 else _reduced(self._level(level - 1), 2)
        return self._levels[level]


def _span(places: tuple[float, ...], depths: tuple[float, ...], limit: int) -> slice:
    """Gives the pixels round these places with a margin. The span starts at an even pixel, and is never empty."""
    seen = [place / depth for place, depth in zip(places, depths, strict=True)]
    start = int(min(max(min(seen) - 4, 0), max(limit - 2, 0))) // 2 * 2
    return slice(start, max(int(max(seen)) + 6, start + 2))


def _reduced(image: Image, times: int) -> Image:
    height, width = max(1, image.shape[0] // times), max(1, image.shape[1] // times)
    return cv2.resize(image[: height * times, : width * times], (width, height))
