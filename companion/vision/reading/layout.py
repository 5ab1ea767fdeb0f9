"""This module says what each net is shown and what it answers. Training and reading must agree on all of it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from enum import IntEnum

import cv2
import numpy as np

from companion.engine.cards import RANKS, SUITS
from companion.vision.geometry import Image, Patch

MID_GREY = 100
"""The nets take this level for zero. White is twice this, which leaves room for glints."""

INDEX_AT = (0.11, 0.10)
"""A card's index is taken to be at these shares of its width and length."""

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
    """These are the face net's verdicts on what covers a supposed card."""

    CLEAR = 0
    HANDLED = 1  # on top, with a hand on it
    COVERED = 2  # under another card, or the indices of two cards
    NO_CARD = 3


class Print(IntEnum):
    """These are the face net's verdicts on what is printed on a whole card."""

    UPRIGHT = 0
    SIDEWAYS = 1  # its long edge was taken for its top
    NO_INDEX = 2  # a joker, or novelty art


class Letter(IntEnum):
    """These court letters tell a French deck, where V is the Jack, from a Dutch one, where it is the Queen."""

    OTHER = 0
    V = 1
    B_OR_H = 2
    R = 3


_HEADS = {"rank": len(RANKS), "suit": len(SUITS)}
FACE_HEADS = _HEADS | {"verdict": len(Cover), "mirrored": 2, "print": len(Print)}
"""The face net's answer begins with these choices, each with so many scores. The corners' errors follow."""
INDEX_HEADS = _HEADS | {"verdict": 2, "mirrored": 2, "letter": len(Letter)}
"""The index net's verdict is an index or anything else. The features behind these choices follow."""


def packed(image: Image, both_ends: bool = False) -> Image:
    return in_blocks(balanced(image), both_ends)


def balanced(image: Image) -> Image:
    """Makes a picture's brightest part white."""
    height, width = image.shape[:2]
    small = cv2.resize(cv2.resize(image, (width // 2, height // 2)), (width // 4, height // 4))
    blue, green, red = (2 * MID_GREY / (white + 6) for white in small.max(0).max(0).tolist())
    return cv2.transform(image, np.array(((blue, 0, 0), (0, green, 0), (0, 0, red))))


def in_blocks(image: Image, both_ends: bool = False) -> Image:
    """Packs a picture for a net, with a grey border, in blocks of 2 × 2 pixels.

    With `both_ends`, each block also holds the pixels of a copy that is turned end for end.
    """
    framed = cv2.copyMakeBorder(image, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(MID_GREY,) * 3)
    # With a fourth channel two pixels fill one 64-bit number, and numpy moves those quickly.
    copies = [cv2.cvtColor(framed, cv2.COLOR_BGR2BGRA)]
    if both_ends:
        copies.append(cv2.flip(copies[0], -1))
    pairs = [copy.reshape(len(framed), -1, 8).view(np.uint64) for copy in copies]
    return np.concatenate([each[row::2] for each in pairs for row in (0, 1)], 2).view(np.uint8)


def shape_of(across: complex, down: complex) -> tuple[float, ...]:
    """Gives a card's edges, in the finder's pixels, as five numbers that are the same from either end and never jump.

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
    """Gives the same place, cut from right to left."""
    return card.part(1, 0, 0, 1)


def quarter_turned(card: Patch) -> Patch:
    """Gives the same place, with its right edge for its top."""
    return Patch(card.at(1, 0), card.down, -card.across)


def index_point(card: Patch) -> complex:
    return card.at(*INDEX_AT)


def card_from_index(point: complex, across: complex, down: complex) -> Patch:
    return Patch(point - INDEX_AT[0] * across - INDEX_AT[1] * down, across, down)


def card_from_pair(one: Patch, other: Patch) -> Patch:
    """Makes one card from a guess at each end. An index's place is surer than its edges, so the two places decide."""
    across, down = (one.across - other.across) / 2, (one.down - other.down) / 2
    start, end = index_point(one), index_point(other)
    wide, long = 1 - 2 * INDEX_AT[0], 1 - 2 * INDEX_AT[1]
    # Half of any misfit is put down to the edges' lengths, and the rest to their direction.
    misfit = Patch(start, wide * across, long * down).share(end - start)
    across, down = across * (1 + misfit.real) / 2, down * (1 + misfit.imag) / 2
    stretch = (end - start) / (wide * across + long * down)
    return card_from_index(start, across * stretch, down * stretch)
