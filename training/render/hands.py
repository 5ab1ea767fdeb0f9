"""A hand and forearm, fingers upward."""

from __future__ import annotations

import cmath
from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image
from training.render.paint import Field, any_colour, arc, blank, clouds, fill, near, shade, stroke

SIZE = (200, 520)
FINGERTIPS = 100 + 40j
PIXELS_PER_CARD = 110
SKINS = ((150, 175, 225), (120, 155, 210), (95, 130, 185), (60, 90, 140), (45, 60, 95), (175, 185, 220))


def hand(rng: Random, *, pointing: bool = False) -> Image:
    """BGRA. A pointing hand has one finger out, which ends at `FINGERTIPS`."""
    mask = np.zeros(SIZE[::-1], np.uint8)
    fill(mask, arc(100, 175, rng.uniform(46, 56), 62, square=0.8), (255,))
    fill(mask, [(66, 200), (134, 200), (152, 520), (48, 520)], (255,))
    skin = near(rng, rng.choice(SKINS), 8) if rng.random() < 0.88 else any_colour(rng, 40, 220)
    sprite, splay = blank(*SIZE, skin), rng.uniform(0, 0.2)
    digits = [(63 + 24 * i + 135j, (i - 1.5) * splay, reach) for i, reach in enumerate((92, 104, 96, 74))]
    for root, lean, reach in (*digits, (62 + 195j, -rng.uniform(0.2, 0.6), 88)):
        tip = root - 1j * cmath.exp(1j * lean) * reach * rng.choice((1, 1, rng.uniform(0.3, 1)))
        if pointing:
            tip = FINGERTIPS if reach == 104 else root + (tip - root) * 0.25
        bone, wide = [(root.real, root.imag), (tip.real, tip.imag)], rng.uniform(18, 23)
        stroke(mask, bone, (255,), wide)
        fill(sprite, arc(tip.real, tip.imag + 2, 6, 8), near(rng, tuple(part * 1.12 for part in skin), 6))
    if rng.random() < 0.4:
        sprite[rng.randint(250, 400) :] = any_colour(rng)
    roundness = cv2.GaussianBlur(mask, (0, 0), 5).astype(np.float32) / 255
    depth = rng.uniform(0.2, 0.8)
    sprite = shade(sprite, 1 - depth * (1 - roundness) + clouds(rng, (9, 20), SIZE) * rng.uniform(0.01, 0.09))
    if pointing:  # lit from one side
        sprite = shade(sprite, np.exp(clouds(rng, (4, 8), SIZE) * 0.3 - rng.uniform(0, 0.7)))
    if rng.random() < 0.3:
        mask = cv2.GaussianBlur(mask, (0, 0), rng.uniform(1, 5))  # moving, or too near the lens
    return np.ascontiguousarray(np.dstack([sprite, mask])[:, :: rng.choice((1, -1))])


def reaching(fingertips: complex, heading: float, card_length: float) -> Field:
    """The sprite's corners when its fingers touch this point. Heading 0 reaches up the picture."""
    turn = cmath.exp(1j * heading) * card_length / PIXELS_PER_CARD
    corners = fingertips + (np.array([0, SIZE[0], complex(*SIZE), SIZE[1] * 1j]) - FINGERTIPS) * turn
    return np.stack([corners.real, corners.imag], axis=1)
