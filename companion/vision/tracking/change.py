"""Notices where a picture has changed, cheaply enough to do on every frame."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.geometry import Image, Region

CELLS_ACROSS = 64
SAMPLES_PER_CELL = 3
DARK = 24
"""Grey levels added before comparing, so that the noise in dark corners isn't change."""
CHANGE = 0.13
"""The logarithm of the ratio by which a cell must brighten or darken, beyond the picture as a whole."""
FEWEST_CELLS = 3


def thumbnail(frame: Image) -> Image:
    height, width = frame.shape[:2]
    cells = np.maximum(np.array([width, height]) * CELLS_ACROSS // max(width, height), 1)
    samples = cv2.resize(frame, (cells * SAMPLES_PER_CELL).tolist(), interpolation=cv2.INTER_NEAREST)
    grey = cv2.resize(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), cells.tolist(), interpolation=cv2.INTER_AREA)
    return np.asarray(np.log(grey.astype(np.float32) + DARK))


def changed_region(before: Image, after: Image, frame: Image) -> Region | None:
    """Compares two thumbnails, and answers in the frame's pixels."""
    difference = after - before
    changed = np.abs(difference - np.median(difference)) > CHANGE
    if np.count_nonzero(changed) < FEWEST_CELLS:
        return None
    left, top, width, height = cv2.boundingRect(changed.astype(np.uint8))
    cell = frame.shape[1] / after.shape[1]
    return Region(*(round(edge * cell) for edge in (left, top, left + width, top + height)))
