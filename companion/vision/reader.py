"""Reads ordinary playing cards: locates the ones that may be uncovered, then names them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from pathlib import Path

from companion.vision.deck_memory import DeckMemory
from companion.vision.locate import Candidate, Locator, Spot
from companion.vision.naming import Namer
from companion.vision.nets import MODELS
from companion.vision.patch import Image, Patch, Picture, Points
from companion.vision.seen import SURE, Region, Seen

SEARCH_PIXELS = 140
"""A whole frame is searched at the area of a square this wide."""
SEARCH_LENGTH = 36
"""Where a card's length is known, the search sees it about this many pixels long."""
CLOSER = 1.7
"""A still picture with no sure card is searched again, this much larger."""
MOST_SPOTS, MOST_CANDIDATES = 8, 3
CLEAR_SPOT = 0.3
"""A fainter spot is examined only if it is the hottest, or about the size of the cards on this table."""
PLAIN_SPOT = 0.5
SAME_SIZE = (0.65, 1.7)
FAINT_PROMISE, RIVAL_PROMISE = 0.02, 0.25
"""The least promise for which a candidate is named: before a sure card is found, and after."""
SAME_PLACE = 0.12
"""Card lengths between two outlines of one card."""
SECOND_LOOK_TURN = cmath.exp(0.8j)


def _sure(found: Sequence[Seen]) -> list[Patch]:
    return [seen.patch for seen in found if seen.confidence >= SURE]


def _likely(spots: list[Spot], length: float | None) -> list[Spot]:
    """The spots worth examining. A known length is better than the finder's guess at it."""
    likely = []
    for spot in spots:
        if length and SAME_SIZE[0] < spot.length / length < SAME_SIZE[1]:
            likely.append(Spot(spot.centre, length, spot.heat))
        elif spot is spots[0] or spot.heat >= CLEAR_SPOT:
            likely.append(spot)
    return likely


def _distinct(found: Sequence[Seen]) -> list[Seen]:
    kept: list[Seen] = []
    for seen in sorted(found, key=lambda seen: -seen.confidence):
        if all(seen.patch.gap_to(other.patch) > SAME_PLACE * (3 if seen.best == other.best else 1) for other in kept):
            kept.append(seen)
    return kept


class CardReader:
    def __init__(self, memory: DeckMemory | None = None, models: Path = MODELS) -> None:
        self._locator, self.namer = Locator(models), Namer(models, memory)

    def cards_in(
        self, frame: Image, region: Region | None = None, length: float | None = None, besides: Sequence[Points] = ()
    ) -> list[Seen]:
        picture = Picture(frame)
        view = region.patch if region else picture.whole
        shrink = math.sqrt(frame.shape[0] * frame.shape[1]) / SEARCH_PIXELS
        if length:
            shrink = min(max(length / SEARCH_LENGTH, shrink / CLOSER), shrink * CLOSER)
        known = [Patch.fitted(corners) for corners in besides]
        found = self._search(picture, _likely(self._locator.spots(picture, view, shrink), length), known)
        if not region and not _sure(found):
            found += self._search(picture, _likely(self._locator.spots(picture, view, shrink / CLOSER), length), known)
        return _distinct(found)

    def covered(self, frame: Image, corners: Points) -> float:
        return self.namer.covered(Picture(frame), Patch.fitted(corners))

    def _search(self, picture: Picture, spots: list[Spot], known: list[Patch]) -> list[Seen]:
        found: list[Seen] = []
        for spot in spots[:MOST_SPOTS]:
            if not any(spot.is_at(card) for card in known + _sure(found)):
                found += self._examine(picture, spot, known + _sure(found))
        return found

    def _examine(self, picture: Picture, spot: Spot, known: list[Patch]) -> list[Seen]:
        def unknown(candidates: list[Candidate]) -> list[Candidate]:
            return [each for each in candidates if all(each.card.gap_to(card) > 2 * SAME_PLACE for card in known)]

        candidates = unknown(self._locator.candidates(picture, spot))
        found = self._name(picture, candidates)
        if candidates and candidates[0].promise > FAINT_PROMISE and not _sure(found):
            # A second look, centred and sized on the best guess and turned, makes different mistakes.
            again = Spot(candidates[0].card.centre, candidates[0].card.length, spot.heat)
            others = unknown(self._locator.candidates(picture, again, SECOND_LOOK_TURN))
            found, candidates = found + self._name(picture, others), candidates + others
        if spot.heat >= PLAIN_SPOT and not any(spot.is_at(seen.patch) for seen in found):
            # A card with its indices worn or blurred away is still worth a question, and the finder can see it.
            faint = [each for each in candidates if each.promise < FAINT_PROMISE and spot.is_at(each.card)]
            found += filter(None, [self.namer.name(picture, each) for each in faint[:MOST_CANDIDATES]])
        return found

    def _name(self, picture: Picture, candidates: list[Candidate]) -> list[Seen]:
        tried: list[Patch] = []
        found: list[Seen] = []
        for candidate in candidates:
            if len(tried) == MOST_CANDIDATES or candidate.promise < (RIVAL_PROMISE if _sure(found) else FAINT_PROMISE):
                break
            if candidate.paired or all(candidate.card.gap_to(card) > 2 * SAME_PLACE for card in tried):
                tried.append(candidate.card)
                found += filter(None, [self.namer.name(picture, candidate)])
        return found
