"""This module reads the printed cards of one metrics deck."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from companion.vision.geometry import Image, Picture, Points, Region
from companion.vision.markers import face, frame
from companion.vision.markers.codes import DeckCodes, Match, turns_if_any_decks
from companion.vision.markers.squares import cells_of, sharpened, squares_in
from companion.vision.reading.detection import FOREIGN, Detection

CHANCE_BY_WRONG_CELLS = (0.9999, 0.999, 0.99)
"""More wrong cells than these are not mended, so at least seven must be wrong before another card is named."""
FOREIGN_CHANCE = 0.99
UNREAD_CHANCE = 0.6
"""This chance is shared among the markers most like an unreadable one. It is too little to act on."""
UNREAD_GUESSES = 10
SURELY_COVERED = 0.05
SEARCHED_SQUARE_PX = 19
"""The picture is reduced, for speed, until the marker expected is about this wide."""
SMALLEST_SQUARE_PX = 10
SHORT_CARD = 0.17
"""Where a card's length is not known, it is taken to be this share of the picture's height."""


class MarkerReader:
    def __init__(self, deck: Sequence[tuple[str, float]]) -> None:
        self._codes = DeckCodes(deck)

    def cards_in(
        self,
        frame: Image | Picture,
        region: Region | None = None,
        length: float | None = None,
        besides: Sequence[Points] = (),
        hasty: bool = False,
    ) -> list[Detection]:
        grey = cv2.cvtColor(Picture.of(frame).image, cv2.COLOR_BGR2GRAY)
        cards, unread = [], []
        for rough in _search(grey, region, length):
            corners = sharpened(grey, rough)
            cells = cells_of(grey, corners)
            if cells is None:
                continue
            match = self._codes.nearest(cells)
            if match.wrong_cells < len(CHANCE_BY_WRONG_CELLS):
                cards.append(_card(grey, corners, match.turns, _mended(match)))
            elif (turns := turns_if_any_decks(cells)) is not None:
                cards.append(_card(grey, corners, turns, {FOREIGN: FOREIGN_CHANCE}))
            else:
                unread.append((match, corners))
        cards = [card for card in cards if card.uncovered > SURELY_COVERED]
        if unread:
            # Most unread squares are the mat's or mere clutter, so only one is tried, and only if it lies best.
            away = partial(_off_centre, region or Region(0, 0, *grey.shape[::-1]))
            match, corners = min(unread, key=lambda each: away(each[1]))
            if all(away(corners) < away(card.corners) for card in cards):
                cards += _unread_card(grey, corners, match)
        return sorted(cards, key=lambda card: -card.confidence)


def _mended(match: Match) -> dict[str, float]:
    return {f"M{match.index + 1}": CHANCE_BY_WRONG_CELLS[match.wrong_cells]}


def _guessed(match: Match) -> dict[str, float]:
    nearest = match.wrong_cells_by_card.argsort(kind="stable")[:UNREAD_GUESSES]
    weights = 0.5 ** match.wrong_cells_by_card[nearest].astype(float)
    chances = UNREAD_CHANCE * weights / weights.sum()
    return {f"M{index + 1}": chance for index, chance in zip(nearest.tolist(), chances.tolist(), strict=True)}


def _off_centre(region: Region, corners: Points) -> float:
    return math.dist(corners.mean(axis=0), ((region.left + region.right) / 2, (region.top + region.bottom) / 2))


def _card(grey: Image, marker: Points, turns: int, likelihoods: dict[str, float]) -> Detection:
    pose = frame.fit(grey, cv2.getPerspectiveTransform(face.MARKER, np.roll(marker, -turns, axis=0)))
    corners = np.asarray(cv2.perspectiveTransform(face.CARD[None], pose)[0], np.float32)
    return Detection(corners, likelihoods, frame.wholeness(grey, pose))


def _unread_card(grey: Image, marker: Points, nearest: Match) -> list[Detection]:
    """Gives a card for an unread square, if a whole frame shows that it is on one and which way that lies."""
    ways = (_card(grey, marker, nearest.turns + turn, _guessed(nearest)) for turn in (0, 1))
    return next(([card] for card in ways if card.uncovered > 0.5), [])


def _search(grey: Image, region: Region | None, length: float | None) -> list[Points]:
    """Finds the squares that may be markers."""
    height, width = grey.shape
    left, top, right, bottom = 0, 0, width, height
    if region is not None:
        # The change may be only a part of the card, where it lies on others of the same white.
        margin = int((length or max(region.right - region.left, region.bottom - region.top)) / 2)
        left, top = max(region.left - margin, 0), max(region.top - margin, 0)
        right, bottom = min(region.right + margin, width), min(region.bottom + margin, height)
    expected = (length or SHORT_CARD * min(height, width)) * face.MARKER_SIDE / face.HEIGHT
    reduction = max(1, int(expected / SEARCHED_SQUARE_PX))
    across, down = (right - left) // reduction, (bottom - top) // reduction
    if min(across, down) < SMALLEST_SQUARE_PX:
        return []
    part = grey[top : top + down * reduction, left : left + across * reduction]
    # Either way the grain is evened out, which would make endless contours.
    reduced = (
        cv2.resize(part, (across, down), interpolation=cv2.INTER_AREA) if reduction > 1 else cv2.blur(part, (3, 3))
    )
    squares = squares_in(reduced, SMALLEST_SQUARE_PX, min(height, width) / 2 / reduction)
    return [((each + 0.5) * reduction - 0.5 + (left, top)).astype(np.float32) for each in squares]
