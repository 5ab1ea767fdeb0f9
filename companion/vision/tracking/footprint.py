"""Tells a twin from a nudge after the event, from whether the first card still sticks out where it lay."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import cv2
import numpy as np

from companion.vision.geometry import Image, Patch, Picture, Points
from companion.vision.tracking.snapshot import Snapshot

VIEW, VIEW_PIXELS = (-0.28, -0.2, 1.28, 1.2), (156, 196)
SLACK = 0.05
"""How far, in shares of its size, a card and its shadow may reach beyond its outline."""
DIFFERENT = 0.09
"""As a share of the card's white."""
MOST_CHANGED = 0.02
"""The share of the surroundings that may differ. With more, a hand is near, or the pile or the camera has moved."""
SAME_FACE = 0.8
ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3)
FEWEST_PIXELS, MAJORITY = 30, 4
"""The pixels that must show the card still there: in all, and for each one that has changed."""


def _unlike(one: Image, other: Image) -> Image:
    """By how much each pixel of one differs from the other, even if that is a pixel out of line."""
    near = np.ones((3, 3), np.uint8)
    return np.asarray(np.maximum(one - cv2.dilate(other, near), cv2.erode(other, near) - one))


class Footprint:
    """A card's place on the table, as it looks with the card and as it would without."""

    def __init__(self, picture: Picture, card: Patch, earlier: Sequence[Picture]) -> None:
        self.snapshot, self._card, self._view = Snapshot(picture, card), card, card.part(*VIEW)
        self._with = self._cut(picture)
        white = float(np.percentile(self._with[self._inside(card, 0)], 90))
        self._different, self._surroundings = DIFFERENT * white, ~self._inside(card, SLACK)
        # One corner is enough, since the rest of the card may have been under the hand that laid it.
        bare = (self._comparable(each, self._surroundings) for each in earlier if not self.snapshot.shows(each))
        # If the bare place was never seen it may be another white card, so only this card's print can tell.
        unprinted = np.where(self._inside(card, -SLACK), white, self._with)
        self._without = [unprinted, *(view for view in bare if view is not None)][-1]

    def is_filled(self, picture: Picture, top: Patch) -> bool | None:
        """Whether the card is still in its place, under one that reads the same. None while that can't be seen."""
        beside_top = ~self._inside(top, SLACK)
        now = self._comparable(picture, self._surroundings & beside_top)
        if now is None:
            return None
        contrast, open_to_view = np.abs(self._with - self._without), beside_top
        if (moved := self._moved_to(top, now)) is not None:
            # With no need to trust the outline, a much thinner sliver will do.
            contrast, open_to_view = np.minimum(contrast, _unlike(self._with, moved)), ~self._inside(top, -SLACK / 2)
        stayed = open_to_view & (contrast > self._different) & (np.abs(now - self._with) < contrast / 3)
        went = beside_top & ~self._surroundings & (_unlike(now, self._with) > self._different)
        return bool(stayed.sum() >= max(FEWEST_PIXELS, MAJORITY * went.sum()))

    def _cut(self, picture: Picture) -> Image:
        grey = cv2.cvtColor(picture.cut(self._view, VIEW_PIXELS), cv2.COLOR_BGR2GRAY)
        return cv2.GaussianBlur(grey.astype(np.float32), (3, 3), 0)

    def _corners(self, card: Patch) -> Points:
        return (self._view.shares_of(card.corners) * VIEW_PIXELS).astype(np.float32)

    def _inside(self, card: Patch, slack: float) -> Image:
        outline = self._corners(card.part(-slack, -slack, 1 + slack, 1 + slack)).astype(np.int32)
        return cv2.fillConvexPoly(np.zeros(VIEW_PIXELS[::-1], np.uint8), outline, (1,)) > 0

    def _comparable(self, picture: Picture, surroundings: Image) -> Image | None:
        """The same view in another picture, in the same light, unless the surroundings have changed."""
        view = self._cut(picture)
        view *= (self._with[surroundings].mean() + 1) / (view[surroundings].mean() + 1)
        changed = np.abs(view - self._with)[surroundings] > self._different
        return view if changed.mean() <= MOST_CHANGED else None

    def _moved_to(self, top: Patch, now: Image) -> Image | None:
        """The view with the card, shifted and turned until that lies just where the top card does."""
        face, fits = self._inside(self._card, -SLACK).astype(np.uint8), []
        for way in (top, top.turned()):
            guess = cv2.getAffineTransform(self._corners(way)[:3], self._corners(self._card)[:3]).astype(np.float32)
            with suppress(cv2.error):  # the faces have nothing in common this way up
                fits.append(cv2.findTransformECC(now, self._with, guess, cv2.MOTION_AFFINE, ALIGNING, face, 3))
        match, matrix = max(fits, key=lambda fit: fit[0], default=(0.0, None))
        if matrix is None or match < SAME_FACE:
            return None
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self._with, matrix, VIEW_PIXELS, flags=flags, borderMode=cv2.BORDER_REPLICATE)
