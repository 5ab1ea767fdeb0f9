"""Reads ordinary playing cards: locates the ones that may be uncovered, then names them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from companion.vision.geometry import Image, Patch, Picture, Points, Region, transformed
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.reading.detection import Detection
from companion.vision.reading.locate import Locator
from companion.vision.reading.naming import Namer
from companion.vision.reading.nets import MODELS
from companion.vision.reading.search import SAME_PLACE, Search, sure

SEARCH_PIXELS = 140
"""A whole frame is searched at the area of a square this wide."""
SEARCH_LENGTH = 36
"""Where a card's length is known, the search sees it about this many pixels long."""
CLOSER = 1.7
"""A still picture with no sure card is searched again, this much larger."""
LOW_VIEW = 2.3
"""It is also searched this much taller, which undoes the view of a camera 64° from overhead."""
LOW_SHRINK = 1.25
"""The taller picture is searched this much smaller, for speed."""
MOST_OUTLINES, MOST_RETRIED, MOST_IN_A_SPREAD = 8, 2, 80
"""The outlines examined in a first search, in each later one, and when every card is wanted."""


def _distinct(found: Sequence[Detection]) -> list[Detection]:
    kept: list[Detection] = []
    for detection in sorted(found, key=lambda detection: -detection.confidence):
        if all(
            detection.patch.gap_to(other.patch) > SAME_PLACE * (3 if detection.best == other.best else 1)
            for other in kept
        ):
            kept.append(detection)
    return kept


def _shrink(picture: Picture, length: float | None = None) -> float:
    """The picture's pixels for each of the finder's."""
    usual = math.sqrt(math.prod(picture.size)) / SEARCH_PIXELS
    return min(max(length / SEARCH_LENGTH, usual / CLOSER), usual * CLOSER) if length else usual


class CardReader:
    def __init__(self, memory: DeckMemory | None = None, models: Path = MODELS) -> None:
        self._locator, self.namer = Locator(models), Namer(models, memory)

    def cards_in(
        self,
        frame: Image | Picture,
        region: Region | None = None,
        length: float | None = None,
        besides: Sequence[Points] = (),
    ) -> list[Detection]:
        picture = Picture.of(frame)
        view, shrink = region.patch if region else picture.whole, _shrink(picture, length)
        found = self._search(picture, view, shrink, length, besides, MOST_OUTLINES)
        if not length and not sure(found):
            found += self._search_low(picture, view, shrink * LOW_SHRINK, besides, MOST_RETRIED)
        if not region and not sure(found):
            found += self._search(picture, view, shrink / CLOSER, length, besides, MOST_RETRIED)
        return _distinct(found)

    def all_cards(self, image: Image) -> list[Detection]:
        """As `cards_in`, but it goes on in every way after the first card, for a picture that may hold many."""
        picture, found = Picture(image), list[Detection]()
        shrink = _shrink(picture)
        for times in (1, CLOSER, CLOSER**2):
            known = [card.corners for card in sure(found)]
            found += self._search(picture, picture.whole, shrink / times, None, known, MOST_IN_A_SPREAD)
        known = [card.corners for card in sure(found)]
        return _distinct(found + self._search_low(picture, picture.whole, shrink, known, MOST_IN_A_SPREAD))

    def covered(self, picture: Picture, corners: Points) -> float:
        return self.namer.covered(picture, Patch.fitted(corners))

    def _search(
        self, picture: Picture, view: Patch, shrink: float, length: float | None, known: Sequence[Points], most: int
    ) -> list[Detection]:
        outlines = self._locator.outlines(picture, view, shrink, most)
        return Search(picture, outlines, self._locator, self.namer).cards(length, [*map(Patch.fitted, known)])

    def _search_low(
        self, picture: Picture, view: Patch, shrink: float, known: Sequence[Points], most: int
    ) -> list[Detection]:
        taller, back = np.diag((1, LOW_VIEW, 1)), np.diag((1, 1 / LOW_VIEW, 1))
        known = [transformed(corners, taller) for corners in known]
        found = self._search(picture.warped(back), view.moved(taller), shrink, None, known, most)
        return [each.moved_to(transformed(each.corners, back)) for each in found]
