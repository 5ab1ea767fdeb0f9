"""What each net is shown and what it answers. Training and reading must agree on all of it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from enum import IntEnum

from companion.engine.cards import RANKS, SUITS
from companion.vision.geometry import Patch

INDEX_AT = (0.11, 0.10)
"""Where a card's index is taken to be, as shares of its width and length."""

FINDER_STRIDE = 8
FINDER_CARD = (34, 48)
"""The finder says how a card differs from an upright one of this many pixels."""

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


class Cover(IntEnum):
    """The face net's verdict on a supposed card."""

    CLEAR = 0
    HANDLED = 1  # on top, with a hand on it
    COVERED = 2  # under another card, or the indices of two cards
    NO_CARD = 3


class Letter(IntEnum):
    """The court letters that tell a French deck, where V is the Jack, from a Dutch one, where it is the Queen."""

    OTHER = 0
    V = 1
    B_OR_H = 2
    R = 3


FACE_HEADS = {"rank": len(RANKS), "suit": len(SUITS), "verdict": len(Cover), "mirrored": 2}
"""The face net's answer begins with these choices, each with so many scores. The corners' errors follow."""
INDEX_HEADS = FACE_HEADS | {"verdict": 2, "letter": len(Letter)}
"""Its verdict is an index or anything else. The features behind these choices follow."""


def shape_of(across: complex, down: complex) -> tuple[float, ...]:
    """A card's edges, in the finder's pixels, as five numbers that are the same from either end and never jump.

    They are the logarithm of its size, a unit arrow at twice its turn, and its skew.
    """
    wide, long = across / FINDER_CARD[0], down / FINDER_CARD[1] / 1j
    pose = (wide + long) / 2
    turn, skew = (pose / abs(pose)) ** 2, (wide - long) / 2 / pose
    return math.log(abs(pose)), turn.real, turn.imag, skew.real, skew.imag


def edges_of(shape: Sequence[float]) -> tuple[complex, complex]:
    pose, skew = cmath.rect(math.exp(shape[0]), math.atan2(shape[2], shape[1]) / 2), complex(*shape[3:])
    return pose * (1 + skew) * FINDER_CARD[0], pose * (1 - skew) * FINDER_CARD[1] * 1j


def flipped(card: Patch) -> Patch:
    """The same place, cut from right to left."""
    return card.part(1, 0, 0, 1)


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
