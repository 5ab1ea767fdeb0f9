"""Brushes that the rest of the renderer shares."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.geometry import Image

Mask = NDArray[Any]
"""Height × width, 0 to 255."""
Field = NDArray[Any]
"""Height × width of floats."""
Colour = tuple[float, ...]
"""Blue, green, red."""
ARC_STEPS = np.linspace(0, 1, 28)


def any_colour(rng: Random, low: float = 0, high: float = 255) -> Colour:
    return tuple(rng.uniform(low, high) for _ in range(3))


def near(rng: Random, colour: Colour, spread: float) -> Colour:
    return tuple(min(255.0, max(0.0, part + rng.gauss(0, spread))) for part in colour)


def blank(width: int, height: int, colour: Colour) -> Image:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def clouds(rng: Random, cells: tuple[int, int], size: tuple[int, int]) -> Field:
    """Smooth noise of about unit spread, with this many bumps across and down."""
    seeds = np.random.default_rng(rng.getrandbits(32)).standard_normal((cells[1], cells[0]), np.float32)
    return cv2.resize(seeds, size, interpolation=cv2.INTER_CUBIC)


def shade(image: Image, gain: Field) -> Image:
    return cv2.multiply(image, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def smeared(image: Image, reach: float, way: float) -> Image:
    """Blurred by a movement of this many pixels to each side."""
    middle = math.ceil(reach) + 1
    streak = np.zeros((2 * middle + 1, 2 * middle + 1), np.uint8)
    stroke(streak, np.outer((-reach, reach), (math.cos(way), math.sin(way))) + middle, (255,), 1)
    return cv2.filter2D(image, -1, streak / streak.sum())


def trimmed(mask: Mask) -> Mask:
    left, top, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[top : top + height, left : left + width]


def fill(image: Image, points: Sequence[Any] | NDArray[Any], colour: Colour) -> None:
    cv2.fillPoly(image, [np.round(np.asarray(points) * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)


def stroke(image: Image, points: Sequence[Any] | NDArray[Any], colour: Colour, width: float) -> None:
    line = np.round(np.asarray(points) * 16).astype(np.int32)
    cv2.polylines(image, [line], False, colour, max(1, round(width)), cv2.LINE_AA, 4)


def arc(x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 360, square: float = 1) -> Field:
    """Points on an ellipse, clockwise from three o'clock. A `square` under 1 pushes it toward its box."""
    angles = np.radians(start + (end - start) * ARC_STEPS)
    unit = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.asarray(np.sign(unit) * np.abs(unit) ** square * (rx, ry) + (x, y))


def box(left: float, top: float, right: float, bottom: float) -> Field:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def stamp(image: Image, mask: Mask, centre: tuple[float, float], size: tuple[float, float], ink: Colour) -> None:
    """Prints a mask on the image. The centre and size are shares of the image's width and height."""
    height, width = image.shape[:2]
    wide, high = max(2, round(size[0] * width)), max(2, round(size[1] * height))
    left, top = round(centre[0] * width - wide / 2), round(centre[1] * height - high / 2)
    under = image[max(top, 0) : max(top + high, 0), max(left, 0) : max(left + wide, 0)]
    if under.size:
        scaled = cv2.resize(mask, (wide, high), interpolation=cv2.INTER_AREA)[max(-top, 0) :, max(-left, 0) :]
        alpha = scaled[: under.shape[0], : under.shape[1], None] / np.float32(255)
        under[:] = under + (np.array(ink, np.float32) - under) * alpha


def stamp_both_ends(
    image: Image, mask: Mask, centre: tuple[float, float], size: tuple[float, float], ink: Colour
) -> None:
    stamp(image, mask, centre, size, ink)
    stamp(image[::-1, ::-1], mask, centre, size, ink)


def lay(
    image: Image, sprite: Image, corners: Field, shadow: float = 0, fall: complex = 0j, soft: float = 1, fine: float = 0
) -> None:
    """Lays a BGRA sprite on the image with its corners at these points, over a shadow this dark.

    If it shrinks to under `fine` of its area, it is drawn at twice the size first, so that its print isn't jagged.
    """
    reach = abs(fall) + 2 * soft + 2
    left, top = np.maximum(corners.min(axis=0) - reach, 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + reach, 0).astype(int)
    under = image[top:bottom, left:right]
    if not under.size:
        return
    while sprite.shape[0] > 1.7 * np.linalg.norm(corners[3] - corners[0]) and min(sprite.shape[:2]) > 8:
        sprite = cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    own = box(0, 0, sprite.shape[1], sprite.shape[0])[:4] - 0.5
    matrix = cv2.getPerspectiveTransform(own.astype(np.float32), (corners - (left, top) - 0.5).astype(np.float32))
    size = (under.shape[1], under.shape[0])
    sprite = cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA)
    if cv2.contourArea(corners.astype(np.float32)) < fine * sprite.shape[0] * sprite.shape[1]:
        doubled = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) @ matrix
        warped = cv2.resize(cv2.warpPerspective(sprite, doubled, (2 * size[0], 2 * size[1])), size)
    else:
        warped = cv2.warpPerspective(sprite, matrix, size)
    alpha = cv2.extractChannel(warped, 3)
    cover = alpha
    if shadow:
        moved = cv2.warpAffine(alpha, np.array([[1, 0, fall.real], [0, 1, fall.imag]]), size)
        cover = cv2.add(
            alpha, cv2.multiply(cv2.GaussianBlur(moved, (0, 0), soft), cv2.bitwise_not(alpha), scale=shadow / 255)
        )
    kept = cv2.multiply(under, cv2.cvtColor(cv2.bitwise_not(cover), cv2.COLOR_GRAY2BGR), scale=1 / 255)
    under[:] = cv2.add(kept, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))
