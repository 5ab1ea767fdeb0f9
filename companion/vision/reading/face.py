"""The face net reads a supposed card for its name, what lies on it, and its true outline."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np

from companion.vision.geometry import Patch, Picture, Points
from companion.vision.reading import layout
from companion.vision.reading.layout import Cover, Print
from companion.vision.reading.nets import Net, chances, odds, places

TINY = 1e-9
FIRST_WEIGHT = 0.25
"""A first reading counts for less than a second, which is cut by a truer outline."""
FACE_SAYS = places(layout.FACE_HEADS)


class Face:
    """Holds the face net's scores for one card, and what they mean."""

    def __init__(self, scores: list[float], corners: Points) -> None:
        self.scores, self.corners = scores, corners
        self.rank, self.suit = scores[FACE_SAYS["rank"]], scores[FACE_SAYS["suit"]]
        cover = [each + TINY for each in chances(scores[FACE_SAYS["verdict"]])]
        printed = chances(scores[FACE_SAYS["print"]])
        whole = cover[Cover.CLEAR] + cover[Cover.HANDLED]
        # These two are logarithms of the odds, and the rest are chances.
        self.on_top = math.log(whole / (cover[Cover.COVERED] + cover[Cover.NO_CARD]))
        self.mirrored = odds(scores[FACE_SAYS["mirrored"]])
        self.handled = cover[Cover.HANDLED] / whole
        self.sideways, self.no_index = printed[Print.SIDEWAYS], printed[Print.NO_INDEX]


class FaceReader:
    def __init__(self, models: Path) -> None:
        self._net = Net(models / "face.onnx")

    def read(self, picture: Picture, card: Patch) -> Face:
        scores = self._net(picture.cut(card.part(*layout.FACE_PART), layout.FACE_SIZE), both_ends=True)[0].tolist()
        errors = [layout.CORNER_UNIT * each for each in scores[FACE_SAYS["rest"]]]
        places = zip(layout.CORNERS, errors[::2], errors[1::2], strict=True)
        corners = [card.at(across + right, down + lower) for (across, down), right, lower in places]
        return Face(scores, np.array([(corner.real, corner.imag) for corner in corners], np.float32))

    def read_again(self, picture: Picture, first: Face) -> Face:
        """Weighs in a second reading, made from the card's own outline and other end so that its mistakes differ."""
        second = self.read(picture, Patch.fitted(first.corners).turned())
        scores = [other + FIRST_WEIGHT * (one - other) for one, other in zip(first.scores, second.scores, strict=True)]
        return Face(scores, second.corners[[2, 3, 0, 1]])
