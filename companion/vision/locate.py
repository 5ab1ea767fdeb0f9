"""The first stage of reading: where in a picture an uncovered card may lie."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np

from companion.vision import layout
from companion.vision.nets import Net, Scores, sigmoid
from companion.vision.patch import Patch, Picture

FAINTEST_SPOT = 0.1
FAINTEST_INDEX = 0.12
MOST_POINTS = 12
WINDOW_PIXELS = 128
PAIR_SLACK = 0.3
"""How far, in card lengths, an index may be from where its opposite expects it."""
LONE_INDEX = 0.15
"""The worth of a card guessed from one index, beside one with both."""


@dataclass(frozen=True)
class Spot:
    """About where a card's middle is, and about how long the card is."""

    centre: complex
    length: float
    heat: float

    def is_at(self, card: Patch) -> bool:
        return abs(card.centre - self.centre) <= 0.3 * card.length


@dataclass(frozen=True)
class Candidate:
    card: Patch
    promise: float
    """From 0 to 1: how clearly its indices show, fit each other and seem to be on top."""
    paired: bool
    on_top: float
    """The locator's own opinion, as the logarithm of the odds."""


@dataclass(frozen=True)
class _Index:
    card: Patch
    heat: float
    on_top: float

    @property
    def chance_on_top(self) -> float:
        return (1 + math.tanh(self.on_top / 2)) / 2


def _peaks(answer: Scores, faintest: float) -> Iterator[tuple[float, complex, list[float]]]:
    """Each point on a net's map, hottest first: its heat, its place in cells, and the rest of what is said of it."""
    heat = sigmoid(answer[0])
    rows, columns = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > faintest))
    for row, column in sorted(zip(rows, columns, strict=True), key=lambda cell: -heat[cell])[:MOST_POINTS]:
        across, down, *rest = answer[1:, row, column].tolist()
        yield float(heat[row, column]), complex(column + 0.5 + across, row + 0.5 + down), rest


def _misfit(one: Patch, other: Patch) -> float:
    misses = (abs(layout.index_point(a.turned()) - layout.index_point(b)) for a, b in ((one, other), (other, one)))
    return max(*misses, abs(one.down + other.down) * 0.7) / one.length


def _candidates(indices: list[_Index]) -> list[Candidate]:
    found = [
        Candidate(index.card, LONE_INDEX * index.heat * index.chance_on_top, False, index.on_top) for index in indices
    ]
    for one, other in combinations(indices, 2):
        if (misfit := _misfit(one.card, other.card)) < PAIR_SLACK:
            promise = math.sqrt(one.heat * other.heat) * (0.1 + 0.45 * (one.chance_on_top + other.chance_on_top))
            fit = 1 - 0.8 * (misfit / PAIR_SLACK) ** 2
            card = layout.card_from_pair(one.card, other.card)
            found.append(Candidate(card, promise * fit, True, (one.on_top + other.on_top) / 2))
    return sorted(found, key=lambda candidate: -candidate.promise)


class Locator:
    def __init__(self, models: Path) -> None:
        self._finder, self._locator = Net(models / "finder.onnx"), Net(models / "locator.onnx")

    def spots(self, picture: Picture, view: Patch, shrink: float) -> list[Spot]:
        """Cards of almost any size in an upright view, seen at one pixel for every `shrink`."""
        width, height = (max(2, math.ceil(abs(edge) / shrink / 16 - 0.25)) * 16 for edge in (view.across, view.down))
        window = Patch.around(view.centre, complex(width * shrink), height * shrink * 1j)
        answer = self._finder([picture.cut(window, (width, height))])[0]
        return [
            Spot(
                window.origin + cell * layout.FINDER_STRIDE * shrink,
                layout.FINDER_LENGTH * shrink * math.exp(size),
                heat,
            )
            for heat, cell, (size,) in _peaks(answer, FAINTEST_SPOT)
        ]

    def candidates(self, picture: Picture, spot: Spot, turn: complex = 1) -> list[Candidate]:
        """The cards that the indices round a spot could belong to, likeliest first."""
        pixel = turn * spot.length / layout.LOCATOR_LENGTH
        window = Patch.around(spot.centre, WINDOW_PIXELS * pixel, WINDOW_PIXELS * pixel * 1j)
        answer = self._locator([picture.cut(window, (WINDOW_PIXELS, WINDOW_PIXELS))])[0]
        indices = []
        for heat, cell, (ax, ay, dx, dy, on_top, _) in _peaks(answer, FAINTEST_INDEX):
            across, down = complex(ax, ay), complex(dx, dy)
            if (across.conjugate() * down).imag > 0.1:  # or the net has no idea which way the card lies
                point, unit = window.origin + cell * layout.LOCATOR_STRIDE * pixel, turn * spot.length
                card = layout.card_from_index(point, across * unit, down * unit)
                indices.append(_Index(card, heat, on_top))
        return _candidates(indices)
