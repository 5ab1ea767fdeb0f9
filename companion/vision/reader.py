"""Reads ordinary playing cards: locates the ones that may be uncovered, then names them."""

from __future__ import annotations

import cmath
import math
from pathlib import Path

from companion.vision.deck_memory import DeckMemory
from companion.vision.layout import Lie
from companion.vision.locate import Candidate, Locator, Spot
from companion.vision.naming import Namer
from companion.vision.nets import MODELS
from companion.vision.patch import Patch, Picture
from companion.vision.seen import SURE, Image, Points, Region, Seen

SEARCH_PIXELS = 140
"""A whole frame is searched at the area of a square this wide."""
SEARCH_LENGTH = 36
"""Where a card's length is known, the search sees it this many pixels long."""
MOST_SPOTS = 8
CLEAR_SPOT = 0.3
"""Once a card is found, fainter spots than this are passed over."""
MOST_CANDIDATES = 3
SAME_PLACE = 0.12
"""Card lengths between two outlines of one card."""


def _same_card(one: Seen, other: Seen) -> bool:
    return one.patch.gap_to(other.patch) < (3 if one.best == other.best else 1) * SAME_PLACE


class CardReader:
    def __init__(self, memory: DeckMemory | None = None, models: Path = MODELS) -> None:
        self._locator, self._namer = Locator(models), Namer(models, memory)

    def cards_in(self, frame: Image, region: Region | None = None, length: float | None = None) -> list[Seen]:
        picture = Picture(frame)
        view = picture.whole
        shrink = math.sqrt(abs(view.across) * abs(view.down)) / SEARCH_PIXELS
        if region:
            view = Patch(
                complex(region.left, region.top), region.right - region.left, (region.bottom - region.top) * 1j
            )
        if length:
            shrink = min(max(length / SEARCH_LENGTH, shrink / 2), shrink * 1.5)
        found = self._search(picture, self._locator.spots(picture, view, shrink))
        if not region and not any(seen.confidence >= SURE for seen in found):
            found += self._search(picture, self._locator.spots(picture, view, shrink / 1.7)[:2])
        distinct: list[Seen] = []
        for seen in sorted(found, key=lambda seen: -seen.confidence):
            if not any(_same_card(seen, kept) for kept in distinct):
                distinct.append(seen)
        return distinct

    def covered(self, frame: Image, corners: Points) -> float:
        return float(self._namer.lie(Picture(frame), Patch.fitted(corners))[Lie.COVERED])

    def _search(self, picture: Picture, spots: list[Spot]) -> list[Seen]:
        found: list[Seen] = []
        for spot in spots[:MOST_SPOTS]:
            sure = [seen for seen in found if seen.confidence >= SURE]
            if sure and spot.heat < CLEAR_SPOT:
                break
            if not any(abs(seen.patch.centre - spot.centre) < 0.35 * seen.length for seen in sure):
                found += self._examine(picture, spot)
        return found

    def _examine(self, picture: Picture, spot: Spot) -> list[Seen]:
        candidates = self._locator.candidates(picture, spot)
        found = self._name(picture, candidates)
        if candidates and not any(seen.confidence >= SURE for seen in found):
            # A second look, centred and sized on the best guess and turned, makes different mistakes.
            best = candidates[0].card
            again = Spot(best.centre, best.length, spot.heat)
            found += self._name(picture, self._locator.candidates(picture, again, cmath.exp(0.8j)))
        return found

    def _name(self, picture: Picture, candidates: list[Candidate]) -> list[Seen]:
        tried: list[Patch] = []
        found: list[Seen] = []
        for candidate in candidates:
            settled = any(seen.confidence >= SURE for seen in found)
            if len(tried) == MOST_CANDIDATES or candidate.promise < (0.25 if settled else 0.01):
                break
            if not candidate.paired and any(candidate.card.gap_to(card) < 2 * SAME_PLACE for card in tried):
                continue
            tried.append(candidate.card)
            if seen := self._namer.name(picture, candidate.card):
                found.append(seen)
        return found
