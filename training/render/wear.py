"""What years at a table do to a card's face."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image
from training.render.paint import any_colour, arc, clouds, fill, shade, stroke


def batter(rng: Random, face: Image) -> Image:
    """Creases, which must not pass for another card's edge; stains, rubbed ink and a pen mark."""
    height, width = face.shape[:2]
    marks = np.full((height, width), 128, np.uint8)
    for _ in range(rng.choice((0, 1, 1, 3))):
        start, end = np.array([(rng.uniform(-0.2, 1.2) * width, rng.uniform(0, 1) * height) for _ in range(2)])
        crease = np.linspace(start, end, 7) + [(rng.gauss(0, 1.5), rng.gauss(0, 1.5)) for _ in range(7)]
        stroke(marks, crease, (rng.uniform(95, 122),), rng.uniform(1, 3))
    for _ in range(rng.choice((0, 0, 1, 4))):
        radius = height * rng.uniform(0.02, 0.15)
        fill(marks, arc(rng.uniform(0, width), rng.uniform(0, height), radius, radius), (rng.uniform(105, 124),))
    face = shade(face, cv2.GaussianBlur(marks, (0, 0), rng.uniform(0.6, 1.6)) / np.float32(128))
    if rng.random() < 0.4:
        rubbed = (clouds(rng, (width // 4, height // 4), (width, height)) * 0.2 + 0.1).clip(0, 0.7)
        face = cv2.add(face, shade(cv2.subtract(np.full_like(face, 235), face), rubbed.astype(np.float32)))
    if rng.random() < 0.15:
        x, y = rng.uniform(0.2, 0.8) * width, rng.uniform(0.2, 0.8) * height
        stroke(face, [(x + rng.gauss(0, 12), y + rng.gauss(0, 12)) for _ in range(5)], any_colour(rng, 0, 120), 1)
    return face
