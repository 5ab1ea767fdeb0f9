"""This module finds a card's bold frame around its marker, and judges whether anything lies across it."""

from __future__ import annotations

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.geometry import Image, Points, quantile
from companion.vision.markers import face

Homography = NDArray[Any]
"""A homography takes millimetres on the card to pixels in the picture."""

SAMPLES_PER_MM = 2
SURROUND_MM = 3
WIDEST_LINE_MM = 4.5
"""Anything broader is a finger or the table, not a blurred line."""
SEARCH_MM = 4.0
"""The frame may be this far from where the marker puts it."""
CURL_MM = 1.5
SHORTEST_GAP_MM = 1.5
FAINTEST_LINE = 0.08
"""A line must be darker than the paper by this share of its brightness."""
DISTANCE_PENALTY_PER_MM = 0.03
"""The cards beneath show frames too, so of two lines the nearer wins."""
BROKEN, WHOLE = 0.13, 0.38
"""A side's palest stretch has this share of its usual darkness if broken, or if whole. Glare falls between."""
MOST_OUT_OF_VIEW = 0.3

_FLAT_SIZE = tuple(int((side + 2 * SURROUND_MM) * SAMPLES_PER_MM) + 1 for side in (face.WIDTH, face.HEIGHT))
_FLAT_TO_CARD = np.array([[1 / SAMPLES_PER_MM, 0, -SURROUND_MM], [0, 1 / SAMPLES_PER_MM, -SURROUND_MM], [0, 0, 1]])
_LINE = int((face.FRAME_INSET + SURROUND_MM) * SAMPLES_PER_MM)
"""The frame is this many samples from each edge of the flattened card."""


def fit(grey: Image, rough: Homography) -> Homography:
    """Corrects a card's pose, which its small marker gives only roughly, by its frame."""
    starts, ends = np.transpose([_line_ends(side) for side in _sides(grey, rough)])
    return np.asarray(rough @ cv2.getPerspectiveTransform(face.FRAME, face.drawn_in(face.FRAME, starts, ends)))


def wholeness(grey: Image, pose: Homography) -> float:
    """Scores the frame from 1, where it runs unbroken all the way round, to 0, where something crosses it."""
    curl = int(CURL_MM * SAMPLES_PER_MM)
    lines = []
    for corner, side in enumerate(_sides(grey, pose)):
        stretches = cv2.blur(side, (int(SHORTEST_GAP_MM * SAMPLES_PER_MM), 1))
        grain = quantile(stretches[_LINE - 3 * curl : _LINE + 3 * curl].ravel(), 0.25)
        lines.append(
            (stretches[_LINE - curl : _LINE + curl + 1].max(axis=0) - grain)[
                _in_view(grey, _along(corner, side.shape[1]), pose)
            ]
        )
    in_view = sum(map(len, lines)) / (cv2.arcLength(face.FRAME, closed=True) * SAMPLES_PER_MM)
    if in_view < 1 - MOST_OUT_OF_VIEW:
        return 0.0
    lines = [line for line in lines if len(line)]
    # Each side has its own standard, since a moving card blurs two sides more than the others.
    usual = [quantile(line, 0.6) for line in lines]
    least_usual = max(FAINTEST_LINE, max(usual) / 2)
    palest = min(line.min() / max(each, least_usual) for line, each in zip(lines, usual, strict=True))
    return float(np.interp(palest, (BROKEN, WHOLE), (0, 1))) * min(in_view, 1)


def _sides(grey: Image, pose: Homography) -> list[NDArray[Any]]:
    """Gives how dark the thin lines are along each side, clockwise from the top, each turned to lie at the top."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(grey, pose @ _FLAT_TO_CARD, _FLAT_SIZE, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    flat = cv2.GaussianBlur(flat, (3, 3), 0)
    widest = int(WIDEST_LINE_MM * SAMPLES_PER_MM)
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((widest, widest), np.uint8))
    darkness = (paper - flat) / (paper + np.float32(1))
    return [np.ascontiguousarray(turned[: 2 * _LINE, _LINE:-_LINE]) for turned in face.quarter_turns(darkness)]


def _line_ends(side: NDArray[Any]) -> tuple[float, float]:
    """Gives how many millimetres inwards of its expected place the side's darkest straight line starts and ends."""
    ends, samples, penalties = _trial_lines(side.shape[1])
    scores = side.take(samples).sum(axis=1) * penalties
    start, end = ends[scores.argmax()] / SAMPLES_PER_MM
    return start, end


@cache
def _trial_lines(length: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    reach = int(SEARCH_MM * SAMPLES_PER_MM)
    ends = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    along = np.linspace(0, 1, 24)
    rows = np.rint(_LINE + ends[:, :1] * (1 - along) + ends[:, 1:] * along).astype(np.intp)
    columns = np.rint(along * (length - 1)).astype(np.intp)
    return ends, rows * length + columns, 1 - DISTANCE_PENALTY_PER_MM * np.abs(ends).mean(axis=1) / SAMPLES_PER_MM


@cache
def _along(corner: int, samples: int) -> Points:
    return np.linspace(face.FRAME[corner], face.FRAME[(corner + 1) % 4], samples, dtype=np.float32)


def _in_view(grey: Image, on_card: Points, pose: Homography) -> NDArray[np.bool_]:
    points = cv2.perspectiveTransform(on_card[None], pose)[0]
    edge = float(np.linalg.norm(points[-1] - points[0])) / len(points) * SAMPLES_PER_MM * WIDEST_LINE_MM / 2
    return np.asarray(((points >= edge) & (points < np.array(grey.shape[::-1]) - edge)).all(axis=1))
