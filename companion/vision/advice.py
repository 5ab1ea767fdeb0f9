"""Plain advice on setting up the camera."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.geometry import Image, Picture
from companion.vision.reading.detection import Detection

DARK = "Too dark: put a lamp on the table, to one side of the pile."
GLARE = "Glare on the card: move the lamp or tilt the camera."
BLURRED = "Out of focus: refocus the camera, or move it further from the table."
FAR = "Too far: bring the camera closer, until a card is a third of the picture's height."
CUT_OFF = "The card is cut off: aim the camera at the middle of the pile."

CARD_PIXELS = (100, 140)
DIMMEST_WHITE, BURNT_OUT = 55, 250
"""Grey levels, of 255."""
GLARE_ABOVE_PAPER = 20
GLARE_SHARE = 0.04
SOFTEST_EDGE = 0.55
"""The share of the step from ink to paper that a sharp picture makes in two pixels of `CARD_PIXELS`."""
SMALLEST_CARD = 0.15
"""Of the picture's shorter side."""


def advise(image: Image, seen: Detection | None) -> tuple[str, ...]:
    if seen is None:
        return (DARK,) if np.percentile(image[::8, ::8].max(axis=2), 99) < DIMMEST_WHITE else ()
    height, width = image.shape[:2]
    card = cv2.cvtColor(Picture(image).cut(seen.patch, CARD_PIXELS), cv2.COLOR_BGR2GRAY)[4:-4, 4:-4]
    ink, paper = np.percentile(card, (0.5, 65))
    steepest = np.percentile(cv2.morphologyEx(card, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), 99.5)
    slack = 0.03 * seen.length
    faults = {
        DARK: np.percentile(card, 99) < DIMMEST_WHITE,
        GLARE: paper < BURNT_OUT - GLARE_ABOVE_PAPER and np.mean(card >= BURNT_OUT) > GLARE_SHARE,
        BLURRED: steepest < SOFTEST_EDGE * (paper - ink),
        FAR: seen.length < SMALLEST_CARD * min(width, height),
        CUT_OFF: ((seen.corners < -slack) | (seen.corners > np.add((width, height), slack))).any(),
    }
    return tuple(advice for advice, applies in faults.items() if applies)
