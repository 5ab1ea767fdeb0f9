"""Makes an example look a little different each time that it is drawn."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.geometry import Image

GREY_SHARE = 0.18
LEVELS = np.linspace(0, 1, 256)[:, None, None]
GRAIN = np.random.default_rng(0).normal(0, 20, (256, 256, 3)).astype(np.float32)


def retouched(rng: np.random.Generator, image: Image) -> Image:
    """With other sharpness, colour, contrast and noise, in floats. Nothing moves, so the targets hold."""
    soft, fading = min(max(rng.normal(0, 0.35), -0.9), 0.8), rng.normal(0, 0.15)
    image = cv2.addWeighted(image, 1 - soft, cv2.blur(image, (3, 3)), soft, 0)
    image = cv2.transform(image, (1 - fading) * np.eye(3) + fading / 3)
    curves = LEVELS ** np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.03, 3))
    curves *= 255 * np.exp(rng.normal(-0.05, 0.12) + rng.normal(0, 0.05, 3))
    top, left = rng.integers(128, size=2)
    grain = GRAIN[top : top + image.shape[0], left : left + image.shape[1]]
    image = cv2.scaleAdd(grain, rng.normal(0, 0.075), cv2.LUT(image, curves.clip(0, 255).astype(np.float32)))
    if rng.random() < GREY_SHARE:  # night vision has no colour, and sees red ink as pale
        mix = np.exp(rng.normal((-0.8, 0.4, 0.2), 0.5))
        image = cv2.transform(image, np.tile(mix / mix.sum(), (3, 1)))
    return image
