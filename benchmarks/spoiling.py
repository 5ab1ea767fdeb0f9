"""Makes a good photograph of a card into one that a bar's light and a cheap camera might have taken."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image, Patch
from training.render.optics import sensor_noise
from training.render.scenes import camera

Spoiler = Callable[[Image, Patch, Random], Image]
SIZE = (640, 480)
MIDDLE = complex(*SIZE) / 2
LENGTH = 180


def _framed(image: Image, card: Patch, rng: Random, length: float = LENGTH, tilt: float = 0) -> Image:
    """Turned at random, with the card in the middle of a webcam's frame."""
    scale, turn = length / card.length, cmath.rect(1, rng.uniform(0, math.tau))
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    shift = -card.centre * scale * turn
    to_table = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, length]])
    view = camera(math.radians(tilt), 0, 4, length, MIDDLE) @ to_table
    return cv2.warpPerspective(image, view, SIZE, borderValue=np.median(image[0], axis=0).tolist())


def _from(point: complex) -> Image:
    """Each pixel's place from the point, in card lengths."""
    down, across = np.mgrid[: SIZE[1], : SIZE[0]]
    return np.asarray((across + 1j * down - point) / LENGTH)[..., None]


def turned(image: Image, card: Patch, rng: Random) -> Image:
    height, width = image.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), 1)
    size = np.abs(matrix[:, :2]) @ (width, height)
    matrix[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(image, matrix, size.astype(int).tolist())


def halved(image: Image, card: Patch, rng: Random) -> Image:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def tilted(image: Image, card: Patch, rng: Random) -> Image:
    return _framed(image, card, rng, tilt=45)


def small(image: Image, card: Patch, rng: Random) -> Image:
    return _framed(image, card, rng, length=0.15 * SIZE[1])


def dim(image: Image, card: Patch, rng: Random) -> Image:
    return sensor_noise(rng, cv2.transform(_framed(image, card, rng), np.diag((0.13, 0.18, 0.22))), 3)


def coloured(image: Image, card: Patch, rng: Random) -> Image:
    return cv2.transform(_framed(image, card, rng), np.diag(rng.sample((0.25, 0.35, 0.8), 3)))


def blurred(image: Image, card: Patch, rng: Random) -> Image:
    return cv2.GaussianBlur(_framed(image, card, rng), (0, 0), 2)


def glaring(image: Image, card: Patch, rng: Random) -> Image:
    lit, spot = _framed(image, card, rng) * 0.8, MIDDLE + cmath.rect(rng.uniform(0, 90), rng.uniform(0, math.tau))
    return np.asarray(lit + (255 - lit) * 0.85 * np.exp(-8 * np.abs(_from(spot)) ** 2), np.uint8)


def shadowed(image: Image, card: Patch, rng: Random) -> Image:
    side = (_from(MIDDLE) * cmath.rect(1, rng.uniform(0, math.tau))).real
    return np.asarray(_framed(image, card, rng) * np.interp(side, (-0.02, 0.02), (0.4, 1)), np.uint8)


SPOILERS: tuple[Spoiler, ...] = (turned, halved, tilted, small, dim, coloured, blurred, glaring, shadowed)
