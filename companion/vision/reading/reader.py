"""This module reads ordinary playing cards. It locates the ones that may be uncovered, and then names them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.vision.geometry import Image, Patch, Picture, Points, Region, transformed
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.reading.detection import SURE, Detection
from companion.vision.reading.layout import Letter, quarter_turned
from companion.vision.reading.locate import Basis, Candidate, Locator
from companion.vision.reading.naming import Namer
from companion.vision.reading.nets import MODELS
from companion.vision.reading.search import SAME_PLACE, Search, sure

SEARCH_PIXELS, STILL_PIXELS = 140, 120
"""A frame is searched at the area of a square this wide. A still picture needs fewer, as a closer search follows."""
SEARCH_LENGTH = 36
"""Where a card's length is known, the search sees it about this many pixels long."""
CLOSER = 1.7
"""A still picture with no sure card is searched again, this much larger."""
LOW_VIEW = 2.3
"""It is also searched this much taller, which undoes the view of a camera 64° from overhead."""
LOW_SHRINK = 1.25
"""The taller still is searched this much smaller, for speed. A frame is not, since no closer search follows."""
MOST_OUTLINES, MOST_LOW, MOST_CLOSER, MOST_IN_A_SPREAD = 8, 1, 2, 80
"""This many outlines are examined in the first, taller and closer searches, and when every card is wanted."""
CUT_OUT_ON_TOP = 1.0
"""A whole picture is read as one card if the face net gives it these odds, as a logarithm."""
FRENCH, EITHER, DUTCH = 0.0, 0.5, 1.0
"""These are chances that a V is the Queen. Only the King's letter tells the two languages apart."""
V_IS_QUEEN = {Letter.R: FRENCH, Letter.B_OR_H: DUTCH}


def _distinct(found: Sequence[Detection]) -> list[Detection]:
    kept: list[Detection] = []
    for detection in sorted(found, key=lambda each: -max(each.confidence, each.no_index * each.uncovered * SURE)):
        if all(
            detection.patch.gap_to(other.patch) > SAME_PLACE * (3 if detection.best == other.best else 1)
            for other in kept
        ):
            kept.append(detection)
    return kept


def _shrink(picture: Picture, pixels: int, length: float | None = None) -> float:
    """Gives the number of the picture's pixels for each of the finder's."""
    usual = math.sqrt(math.prod(picture.size)) / pixels
    return min(max(length / SEARCH_LENGTH, usual / CLOSER), usual * CLOSER) if length else usual


def _v_is_queen(found: Sequence[Detection], otherwise: float) -> float:
    """Gives the chance that a V is the Queen, by the King among these cards if there is one."""
    kings = (each for each in found if each.confidence >= SURE and each.best.startswith("K"))
    return next((V_IS_QUEEN.get(king.letter, EITHER) for king in kings), otherwise)


@dataclass(frozen=True)
class _Searches:
    """Holds the ways to search one picture."""

    picture: Picture
    locator: Locator
    namer: Namer
    v_is_queen: float
    hasty: bool = False
    again: bool = False
    """This is true if the picture has been searched in vain already."""

    def plain(
        self, view: Patch, shrink: float, length: float | None, known: Sequence[Points], most: int
    ) -> list[Detection]:
        outlines = self.locator.outlines(self.picture, view, shrink, most)
        search = Search(self.picture, outlines, self.locator, self.namer, self.v_is_queen, self.again, self.hasty)
        cards = [Patch.fitted(corners) for corners in known]
        return search.cards(length, cards) or (search.without_outline(view.centre, length, cards) if length else [])

    def low(self, view: Patch, shrink: float, known: Sequence[Points], most: int) -> list[Detection]:
        taller, back = np.diag((1, LOW_VIEW, 1)), np.diag((1, 1 / LOW_VIEW, 1))
        known = [transformed(corners, taller) for corners in known]
        found = replace(self, picture=self.picture.warped(back)).plain(view.moved(taller), shrink, None, known, most)
        return [each.moved_to(transformed(each.corners, back)) for each in found]

    def cut_out(self) -> list[Detection]:
        """Reads the whole picture as one card, since a card that fills it shows the finder no edge."""
        whole = self.picture.whole
        upright = quarter_turned(whole) if abs(whole.across) > whole.length else whole
        face = self.namer.glance(self.picture, upright)
        if face.on_top < CUT_OUT_ON_TOP:
            return []
        outline = Candidate(Patch.fitted(face.corners), 1, Basis.OUTLINE, (face.on_top,))
        card = self.namer.name(self.picture, outline, self.v_is_queen)
        return [card] if card and card.named else []

    def every(self) -> list[Detection]:
        view, shrink, found = self.picture.whole, _shrink(self.picture, SEARCH_PIXELS), self.cut_out()
        for times in (1, CLOSER, CLOSER**2):
            found += self.plain(view, shrink / times, None, [card.corners for card in sure(found)], MOST_IN_A_SPREAD)
        return _distinct(found + self.low(view, shrink, [card.corners for card in sure(found)], MOST_IN_A_SPREAD))


class CardReader:
    def __init__(self, memory: DeckMemory | None = None, models: Path = MODELS) -> None:
        self._locator, self.namer = Locator(models), Namer(models, memory)
        self._v_is_queen = EITHER

    def cards_in(
        self,
        frame: Image | Picture,
        region: Region | None = None,
        length: float | None = None,
        besides: Sequence[Points] = (),
        hasty: bool = False,
    ) -> list[Detection]:
        """Finds the cards. With a `region` it is watching a table, and remembers the deck's language."""
        picture = Picture.of(frame)
        search = _Searches(picture, self._locator, self.namer, self._v_is_queen if region else FRENCH, hasty)
        view = region.patch if region else picture.whole
        shrink = _shrink(picture, SEARCH_PIXELS if region else STILL_PIXELS, length)
        found = search.plain(view, shrink, length, besides, MOST_OUTLINES)
        if not sure(found):
            search = replace(search, again=True)
            if not region:
                found += search.cut_out()
            if not length and not sure(found):
                smaller, most = (1, MOST_CLOSER) if region else (LOW_SHRINK, MOST_LOW)
                found += search.low(view, shrink * smaller, besides, most)
            if not region and not sure(found):
                closer = _shrink(picture, SEARCH_PIXELS, length) / CLOSER
                found += search.plain(view, closer, length, besides, MOST_CLOSER)
        if region:
            self._v_is_queen = _v_is_queen(found, self._v_is_queen)
        return _distinct(found)

    def all_cards(self, image: Image) -> list[Detection]:
        """Finds every card of a picture that may hold many. Unlike `cards_in`, it searches on after the first."""
        search = _Searches(Picture(image), self._locator, self.namer, FRENCH)
        found = search.every()
        return replace(search, v_is_queen=DUTCH).every() if _v_is_queen(found, FRENCH) == DUTCH else found
