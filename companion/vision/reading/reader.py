"""Reads ordinary playing cards: locates the ones that may be uncovered, then names them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

from companion.vision.geometry import Image, Patch, Picture, Points, Region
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


def _distinct(found: Sequence[Detection]) -> list[Detection]:
    kept: list[Detection] = []
    for detection in sorted(found, key=lambda detection: -detection.confidence):
        if all(
            detection.patch.gap_to(other.patch) > SAME_PLACE * (3 if detection.best == other.best else 1)
            for other in kept
        ):
            kept.append(detection)
    return kept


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
        view = region.patch if region else picture.whole
        shrink = math.sqrt(picture.image.shape[0] * picture.image.shape[1]) / SEARCH_PIXELS
        if length:
            shrink = min(max(length / SEARCH_LENGTH, shrink / CLOSER), shrink * CLOSER)
        known = [Patch.fitted(corners) for corners in besides]

        def search(shrink: float) -> list[Detection]:
            outlines = self._locator.outlines(picture, view, shrink)
            return Search(picture, outlines, self._locator, self.namer).cards(length, known)

        found = search(shrink)
        if not region and not sure(found):
            found += search(shrink / CLOSER)
        return _distinct(found)

    def covered(self, picture: Picture, corners: Points) -> float:
        return self.namer.covered(picture, Patch.fitted(corners))
