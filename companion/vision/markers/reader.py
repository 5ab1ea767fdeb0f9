"""Reads the printed cards of one metrics deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.vision.markers import face, frame
from companion.vision.markers.codes import Bits, DeckCodes, turns_if_any_decks
from companion.vision.markers.squares import cells_of, sharpened, squares_in
from companion.vision.seen import FOREIGN, Image, Points, Region, Seen

CHANCE_BY_WRONG_CELLS = (0.9999, 0.999, 0.99)
"""More wrong cells than these are not mended, so at least seven must be wrong before another card is named."""
FOREIGN_CHANCE = 0.99
UNREAD_CHANCE = 0.2
"""For the nearest marker of a card that is plainly there but can't be read, so that someone is asked."""
SMALLEST_SQUARE_PX = 12
"""In the reduced picture that is searched."""
SHORTEST_CARD = 0.1
"""As a share of the picture's height."""
LENGTH_TOLERANCE = 1.7
MOST_UNREAD = 2


class MarkerReader:
    def __init__(self, deck: Sequence[tuple[str, float]]) -> None:
        self._codes = DeckCodes(deck)

    def cards_in(self, frame: Image, region: Region | None = None, length: float | None = None) -> list[Seen]:
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        cards: list[Seen] = []
        for squares in _searches(grey, region, length):
            fresh = [each for each in squares if not any(_is_marker_of(card, each) for card in cards)]
            cards += self._cards_at(grey, fresh)
            if any(card.uncovered > 0.5 for card in cards):
                break
        return sorted(cards, key=lambda card: -card.uncovered * card.likelihoods[card.best])

    def _cards_at(self, grey: Image, squares: list[Points]) -> list[Seen]:
        cards, unread = [], []
        for rough in squares:
            corners = sharpened(grey, rough)
            cells = cells_of(grey, corners)
            if cells is None:
                continue
            if (reading := self._reading(cells)) is not None:
                cards.append(_card(grey, corners, *reading))
            else:
                unread.append((self._codes.nearest(cells), corners))
        if any(card.uncovered > 0.5 for card in cards):
            return cards
        for match, corners in sorted(unread, key=lambda each: each[0].wrong_cells)[:MOST_UNREAD]:
            # Only a whole frame shows that this is a card at all, and which way it lies.
            ways = (_card(grey, corners, match.turns + turn, f"M{match.index + 1}", UNREAD_CHANCE) for turn in (0, 1))
            cards += [card for card in ways if card.uncovered > 0.5][:1]
        return cards

    def _reading(self, cells: Bits) -> tuple[int, str, float] | None:
        """The turns that bring the marker upright, its card, and the chance of that."""
        match = self._codes.nearest(cells)
        if match.wrong_cells < len(CHANCE_BY_WRONG_CELLS):
            return match.turns, f"M{match.index + 1}", CHANCE_BY_WRONG_CELLS[match.wrong_cells]
        turns = turns_if_any_decks(cells)
        return None if turns is None else (turns, FOREIGN, FOREIGN_CHANCE)


def _card(grey: Image, marker: Points, turns: int, code: str, chance: float) -> Seen:
    pose = frame.fit(grey, cv2.getPerspectiveTransform(face.MARKER, np.roll(marker, -turns, axis=0)))
    corners = np.asarray(cv2.perspectiveTransform(face.CARD[None], pose)[0], np.float32)
    return Seen(corners, {code: chance}, frame.wholeness(grey, pose))


def _is_marker_of(card: Seen, square: Points) -> bool:
    return bool(np.linalg.norm(square.mean(axis=0) - card.centre) < card.length * face.MARKER_SIDE / face.HEIGHT / 2)


def _searches(grey: Image, region: Region | None, length: float | None) -> Iterator[list[Points]]:
    """The squares that may be markers, by ever finer and slower searches."""
    height, width = grey.shape
    left, top, right, bottom = 0, 0, width, height
    if region is not None:
        # The change may be only a part of the card, where it lies on others of the same white.
        margin = int((length or max(region.right - region.left, region.bottom - region.top)) / 2)
        left, top = max(region.left - margin, 0), max(region.top - margin, 0)
        right, bottom = min(region.right + margin, width), min(region.bottom + margin, height)
    shortest = length / LENGTH_TOLERANCE if length else SHORTEST_CARD * min(height, width)
    finest = max(1, int(shortest * face.MARKER_SIDE / face.HEIGHT / SMALLEST_SQUARE_PX))
    for reduction in (
        (finest, max(1, finest // 2)) if length and finest > 1 else (finest,) if length else (finest * 3, finest)
    ):
        across, down = (right - left) // reduction, (bottom - top) // reduction
        if min(across, down) < SMALLEST_SQUARE_PX:
            continue
        part = grey[top : top + down * reduction, left : left + across * reduction]
        reduced = (
            cv2.resize(part, (across, down), interpolation=cv2.INTER_AREA) if reduction > 1 else cv2.blur(part, (3, 3))
        )
        squares = squares_in(reduced, SMALLEST_SQUARE_PX, min(height, width) / 2 / reduction)
        yield [((each + 0.5) * reduction - 0.5 + (left, top)).astype(np.float32) for each in squares]
