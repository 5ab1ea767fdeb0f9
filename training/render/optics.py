"""What a room's light and a cheap camera do to a scene."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image, Points
from training.render.paint import arc, clouds, fill, shade, smeared

COARSE = 72


def light(rng: Random, image: Image) -> Image:
    size = (image.shape[1], image.shape[0])
    gain = np.exp(clouds(rng, (3, 3), (COARSE, COARSE)) * rng.choice((0.03, 0.08, 0.2)))
    for _ in range(rng.choices((0, 1, 2), (62, 30, 8))[0]):
        shadow = np.zeros((COARSE, COARSE), np.uint8)
        fill(shadow, [(rng.uniform(-30, 100), rng.uniform(-30, 100)) for _ in range(4)], (255,))
        gain *= 1 - cv2.GaussianBlur(shadow, (0, 0), rng.choice((0.3, rng.uniform(0.3, 3)))) * np.float32(
            rng.uniform(0.15, 0.72) / 255
        )
    if rng.random() < 0.25:
        image = _glare(rng, image)
    exposure = rng.choices((rng.uniform(0.65, 1), rng.uniform(1, 1.25), rng.uniform(0.15, 0.65)), (6, 1.5, 3))[0]
    warmth, spread = rng.gauss(0.04, 0.13), rng.choices((0.03, 0.2), (85, 15))[0]
    cast = np.exp([rng.gauss(-warmth, spread), rng.gauss(0, spread), rng.gauss(warmth, spread)])
    lit = cv2.transform(image, np.diag(cast / cast.max() * min(exposure, 1)))
    return shade(lit, cv2.resize(gain * max(exposure, 1), size))


def _glare(rng: Random, image: Image) -> Image:
    spot: Image = np.zeros((COARSE, COARSE), np.uint8)
    fill(spot, arc(rng.uniform(14, 58), rng.uniform(14, 58), rng.uniform(3, 20), rng.uniform(3, 20)), (255,))
    spot = cv2.resize(cv2.GaussianBlur(spot, (0, 0), rng.uniform(1.5, 7)), (image.shape[1], image.shape[0]))
    washed = cv2.multiply(~image, cv2.cvtColor(spot, cv2.COLOR_GRAY2BGR), scale=rng.uniform(0.25, 0.88) / 255)
    return cv2.add(image, washed)


def gloss(rng: Random, image: Image, cards: Sequence[Points]) -> Image:
    """A lamp mirrored in the cards and not in the table, speckled by their linen finish."""
    size, lacquer = (image.shape[1], image.shape[0]), np.zeros(image.shape[:2], np.uint8)
    for corners in cards:
        fill(lacquer, corners, (rng.uniform(120, 255),))
    sheen = (clouds(rng, (4, 4), size) * 0.3 + rng.uniform(0.1, 0.4)).clip(0, 0.7)
    sheen *= 1 + clouds(rng, (size[0] // 2, size[1] // 2), size) * rng.uniform(0, 0.3)
    dimmed = cv2.convertScaleAbs(image, alpha=rng.uniform(0.65, 1))
    return cv2.add(dimmed, shade(cv2.bitwise_not(dimmed), (sheen * lacquer / 255).astype(np.float32)))


def sensor_noise(rng: Random, image: Image, spread: float) -> Image:
    cv2.setRNGSeed(rng.getrandbits(31))
    noise = np.empty(image.shape[:2], np.int16)
    cv2.randn(noise, np.zeros(1), np.array([spread]))
    return cv2.add(image, cv2.merge([noise, np.roll(noise, 1, 0), noise]), dtype=cv2.CV_8U)


def photograph(rng: Random, image: Image, length: float) -> bytes:
    """The scene as a JPEG. Its cards are `length` pixels long."""
    size, fault = (image.shape[1], image.shape[0]), rng.random()
    if fault < 0.22:
        shrink = rng.uniform(0.45, 0.85)
        image = cv2.resize(cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), size)
    elif fault < 0.4:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.5, 1.4))
    elif fault < 0.46:
        image = smeared(image, rng.uniform(1, 2.5), rng.uniform(0, math.pi))
    elif fault < 0.75:
        amount = rng.uniform(0.2, 1)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), 1), -amount, 0)
    elif fault < 0.83:  # a smeared lens, or lost focus
        image = cv2.GaussianBlur(image, (0, 0), length * rng.uniform(0.01, 0.045))
    if rng.random() < 0.15:
        grey, colourful = (
            cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
            rng.uniform(0.3, 1.5),
        )
        image = cv2.addWeighted(image, colourful, grey, 1 - colourful, 0)
    haze, gamma = rng.choice((0, 0, rng.uniform(0, 0.15))), math.exp(rng.gauss(0, 0.2))
    curve = 255 * (haze * float(image[::8, ::8].max()) / 255 + (1 - haze) * np.linspace(0, 1, 256) ** gamma)
    image = cv2.LUT(image, curve.astype(np.uint8))
    if rng.random() < 0.55:
        image = sensor_noise(rng, image, rng.uniform(1, 6))
    quality = rng.choices((rng.randint(85, 96), rng.randint(35, 85)), (7, 3))[0]
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()
