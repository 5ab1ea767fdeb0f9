"""What each net is shown and what it answers. Training and reading must agree on all of it."""

from __future__ import annotations

from enum import IntEnum

from companion.vision.patch import Patch

INDEX_AT = (0.11, 0.10)
"""Where a card's index is taken to be, as shares of its width and length."""

FINDER_STRIDE = 8
FINDER_LENGTH = 48
"""The finder gives a card's length as the logarithm of its ratio to this many pixels."""

LOCATOR_STRIDE = 4
LOCATOR_LENGTH = 72
"""The locator is shown cards about this many pixels long, and gives their edges in this unit."""

FACE_SIZE = (72, 96)
FACE_PART = (-0.1, -0.07, 1.1, 1.07)
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
CORNER_UNIT = 0.1
"""The face net says how far each true corner is from the supposed one, in this share of the width and length."""
INDEX_SIZE = (48, 64)
INDEX_PART = (-0.07, -0.04, 0.40, 0.405)


class Lie(IntEnum):
    """The face net's verdict on a supposed card."""

    CLEAR = 0
    HANDLED = 1  # on top, with a hand on it
    COVERED = 2  # under another card, or the indices of two cards
    NO_CARD = 3


def index_point(card: Patch) -> complex:
    return card.at(*INDEX_AT)


def card_from_index(point: complex, across: complex, down: complex) -> Patch:
    return Patch(point - INDEX_AT[0] * across - INDEX_AT[1] * down, across, down)


def card_from_pair(one: Patch, other: Patch) -> Patch:
    """One card from a guess at each end. An index's place is surer than its edges, so the two places decide."""
    across, down = (one.across - other.across) / 2, (one.down - other.down) / 2
    start, end = index_point(one), index_point(other)
    wide, long = 1 - 2 * INDEX_AT[0], 1 - 2 * INDEX_AT[1]
    # Half of any misfit is put down to the edges' lengths, and the rest to their direction.
    misfit = Patch(start, wide * across, long * down).share(end - start)
    across, down = across * (1 + misfit.real) / 2, down * (1 + misfit.imag) / 2
    stretch = (end - start) / (wide * across + long * down)
    return card_from_index(start, across * stretch, down * stretch)
