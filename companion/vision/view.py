"""This module learns the camera's angle and mirroring from the cards, to see the table as if from overhead."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import numpy.ma  # or the first median would import it, which stalls a Pi while the first cards are dealt

from companion.vision.blur import doubt_blurred
from companion.vision.geometry import Matrix, Patch, Picture, Points, Region, transformed
from companion.vision.reading.detection import Detection, Reader

FOCAL_LENGTH = 0.8
"""Most cameras have about this focal length, in lengths of the picture's longer side. The nets forgive errors."""
ASPECT = 0.69
"""This is a card's width over its length, between a bridge card's and a poker card's."""
SHAPE = np.array([-ASPECT - 1j, ASPECT - 1j, ASPECT + 1j, -ASPECT + 1j], np.complex64) / (2 * math.hypot(ASPECT, 1))
SQUARE_ENOUGH = 0.13
"""A `_misfit` this small is left alone. It is about that of a camera 35° from overhead."""
CARDS_FITTED, WORTH_REFITTING = 8, 0.02
FURTHEST = 1.6
"""The table is seen this many times as far away as the card that the view was learnt from."""
UP = -1j
TRIED = tuple(math.radians(degrees) * UP for degrees in (0, 58, 69))
"""A card is sought under these leans, if it can't be read under the present one."""
LEANS = np.outer(np.radians(np.arange(0, 78, 1.5)), np.exp(1j * np.radians(np.arange(0, 360, 4)))).ravel()
UPSIDE_DOWN = (0.01 * np.abs(LEANS) * np.abs(np.angle(LEANS / UP))).astype(np.float32)
"""The table's far side could be either way from a small card, so this counts against the less usual way."""
READ, CLEAR, BETTER = 1.7, 4.0, 1.2
"""This much `_Trial.clarity` is enough to trust an outline, to try no further, and to prefer the present view."""
MIRRORED = 0.95
"""The reader copes with a mirror, though more slowly, so the view is flipped only for a clear case."""


def _to_table(lean: complex | Matrix, size: tuple[int, int]) -> Matrix:
    """Gives, for each lean, the matrix from the frame's pixels to the table, in heights of the camera."""
    angle, far = np.abs(lean), np.exp(1j * np.angle(lean))
    x, y, sine, shrink = far.real, far.imag, np.sin(angle), np.cos(angle) - 1
    rows = [[1 + shrink * x * x, shrink * x * y, sine * x], [shrink * x * y, 1 + shrink * y * y, sine * y]]
    turn = np.moveaxis(np.array([*rows, [-sine * x, -sine * y, shrink + 1]]), (0, 1), (-2, -1))
    return np.asarray(turn @ [[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, FOCAL_LENGTH * max(size)]])


def _misfit(corners: Points, matrix: Matrix) -> Matrix:
    """Gives how far each matrix leaves these corners from a card's shape, as a share of the card's size."""
    # Numpy is several times as fast with the many matrices along the last axis, and the four corners along the first.
    x, y, depth = np.c_[corners, np.ones(4, np.float32)] @ np.moveaxis(matrix.reshape(-1, 3, 3), 0, -1)
    points = (x + 1j * y) * (1 / np.maximum(depth, 1e-6))
    points -= points.sum(axis=0) / 4
    fit = np.maximum(*(abs((shape[:, None] * points).sum(axis=0)) for shape in (SHAPE, SHAPE.conj())))  # or mirrored
    return np.asarray(np.sqrt(np.maximum(1 - fit**2 / (points.real**2 + points.imag**2).sum(axis=0), 0)))


def _misfits_by_lean(card: Points, size: tuple[int, int]) -> Matrix:
    return np.asarray(_misfit(card, _every_lean(size)) + UPSIDE_DOWN)


@lru_cache(maxsize=2)
def _every_lean(size: tuple[int, int]) -> Matrix:
    return np.asfortranarray(_to_table(LEANS, size), np.float32)


@dataclass(frozen=True)
class View:
    """A view is how the camera sees the table. The straightened picture keeps the frame's scale at `centre`."""

    size: tuple[int, int]
    lean: complex = 0
    """The lean's length is the angle from overhead, and it points to the table's far side in the frame."""
    mirrored: bool = False
    centre: tuple[float, float] = (0, 0)

    @cached_property
    def _layout(self) -> tuple[Matrix, tuple[int, int]]:
        matrix, (width, height) = np.eye(3), self.size
        if self.lean:
            matrix = _to_table(self.lean, self.size)
            nearness = matrix[2] @ (*self.centre, 1)
            matrix[2] /= nearness
            grid = np.stack(np.meshgrid(np.linspace(0, width, 41), np.linspace(0, height, 41)), -1).reshape(-1, 2)
            seen = transformed(grid[grid @ matrix[2, :2] + matrix[2, 2] > 1 / FURTHEST], matrix)
            matrix[:2] -= np.outer(seen.min(axis=0), matrix[2])
            width, height = np.ptp(seen, axis=0).astype(int).tolist()
        if self.mirrored:
            matrix[0] = width * matrix[2] - matrix[0]
        return matrix, (width, height)

    @property
    def matrix(self) -> Matrix:
        """Gives the matrix from the frame to the straightened picture."""
        return self._layout[0]

    @cached_property
    def back(self) -> Matrix:
        return np.asarray(np.linalg.inv(self.matrix))

    def straighten(self, frame: Picture) -> Picture:
        return frame.warped(self.back, self._layout[1]) if self.lean or self.mirrored else frame

    def in_frame(self, card: Detection | Patch) -> Points:
        """Gives the corners in the frame of a card in the straightened picture."""
        return transformed(card.corners, self.back)

    def region_round(self, points: Points, margin: float = 0) -> Region:
        """Gives the box in the straightened picture round these points of the frame, which may be past the horizon."""
        x, y, depth = self.matrix @ np.c_[points, np.ones(len(points))].T
        seen, size = np.c_[x, y] / np.maximum(depth, 1e-3)[:, None], self._layout[1]
        low, high = (
            np.clip((seen.min(axis=0) - margin, seen.max(axis=0) + margin), 0, size).round().astype(int).tolist()
        )
        return Region(*low, *high)

    def misfit(self, corners: Points) -> float:
        return float(_misfit(corners, self.matrix)[0])

    def leaning(self, lean: complex, card: Points) -> View:
        return replace(self, lean=lean, centre=tuple(card.mean(axis=0).tolist()))

    def fitted(self, card: Points) -> View:
        """Gives the view in which these corners in the frame are most like a card's."""
        misfit, overhead = _misfits_by_lean(card, self.size), self.leaning(0, card)
        return (
            overhead if overhead.misfit(card) < SQUARE_ENOUGH else self.leaning(complex(LEANS[misfit.argmin()]), card)
        )


class _Trial(NamedTuple):
    """A trial is what is read at one place under one view."""

    card: Points
    """These are the card's corners in the frame."""
    clarity: float = 0.0
    """The clarity, from 0 to 7, is the logarithm of the odds on the card's name, less if it may be covered."""
    handled: bool = False
    mirrored: bool = False


class ViewLearner:
    def __init__(self, reader: Reader, size: tuple[int, int]) -> None:
        self.view, self._reader = View(size), reader
        self._cards, self._misfits = list[Points](), list[Matrix]()
        self.length: float | None = None
        """This is the length of the last card that was made out, in the straightened picture."""

    def refine(self, card: Points) -> bool:
        """Fits the view to the first few cards together, since one outline is rough. Gives whether it changed."""
        if len(self._misfits) >= CARDS_FITTED:
            return False
        self._cards.append(card)
        self._misfits.append(_misfits_by_lean(card, self.view.size))
        misfits, present = np.median(self._misfits, axis=0), np.median([self.view.misfit(each) for each in self._cards])
        if len(self._cards) < 2 or present < (misfits.min() + WORTH_REFITTING if self.view.lean else SQUARE_ENOUGH):
            return False
        self.view = self.view.leaning(complex(LEANS[misfits.argmin()]), card)
        return True

    def is_square(self, detection: Detection) -> bool:
        square = self.view.misfit(self.view.in_frame(detection)) < SQUARE_ENOUGH
        return square and detection.mirrored < MIRRORED

    def suits(self, detection: Detection) -> bool:
        """Says whether a card that has been read leaves nothing to learn."""
        return detection.named and self.is_square(detection)

    def learn(self, frame: Picture, place: Points) -> bool:
        """Reads what lies about this outline in the frame under other views. Gives whether one of them is kept."""
        old = self.view
        present = best = self._read(frame, old, place)
        for lean in (lean for lean in TRIED if abs(lean - old.lean) > 0.1):
            if best.clarity < CLEAR:
                best = _clearest([best, self._read(frame, old.leaning(lean, place), place)])
        if best.clarity > READ and (old.misfit(best.card) >= SQUARE_ENOUGH or present.clarity < READ):
            # An outline is truer once the card is straightened, so the view is fitted twice.
            again = self._read(frame, old.fitted(best.card), best.card)
            # A card in a hand may be tilted itself, so it teaches only a view that can't read it at all.
            trusted = not again.handled or (present.clarity < READ and again.clarity > CLEAR)
            if trusted and again.clarity > max(READ, present.clarity - BETTER):
                present, self.view = again, old.fitted(again.card)
                self._cards, self._misfits = [], []
        if present.clarity > READ and present.mirrored:
            self.view = replace(self.view, mirrored=not old.mirrored)
        if present.clarity > READ:
            self.length = Patch.fitted(transformed(present.card, self.view.matrix)).length
        return (self.view.lean, self.view.mirrored) != (old.lean, old.mirrored)

    def _read(self, frame: Picture, view: View, place: Points) -> _Trial:
        picture, box = view.straighten(frame), view.region_round(place).patch
        length = min(0.8 * max(abs(box.across), box.length), 0.3 * max(view.size))
        trials = [_Trial(place)]
        found = self._reader.cards_in(picture, view.region_round(place, 0.6 * length), length)
        for each in doubt_blurred(picture, found):
            if abs(each.patch.centre - box.centre) < 0.4 * abs(box.across + box.down):
                clarity = -each.uncovered * math.log(1.001 - each.likelihoods[each.best])
                card = view.in_frame(each)
                trials.append(_Trial(card, clarity, each.handled >= 0.5, each.mirrored >= MIRRORED))
        return _clearest(trials)


def _clearest(trials: Sequence[_Trial]) -> _Trial:
    return max(trials, key=lambda trial: trial.clarity)
