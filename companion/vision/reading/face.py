"""What the face net makes of a supposed card: its name, what lies on it, and its true outline."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.vision.geometry import Patch, Picture, Points
from companion.vision.reading import layout
from companion.vision.reading.layout import Cover
from companion.vision.reading.nets import Net, Scores, odds, parts, softmax

TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Face:
    rank: Scores
    suit: Scores
    cover: Scores
    mirrored: float
    """As the logarithm of the odds."""
    corners: Points

    @cached_property
    def _chances(self) -> list[float]:
        return list(softmax(self.cover).tolist())

    def chance_of(self, *covers: Cover) -> float:
        return sum(self._chances[cover] for cover in covers) + TINY

    @property
    def on_top(self) -> float:
        """As the logarithm of the odds."""
        return math.log(self.chance_of(Cover.CLEAR, Cover.HANDLED) / self.chance_of(Cover.COVERED, Cover.NO_CARD))

    @property
    def handled(self) -> float:
        return self.chance_of(Cover.HANDLED) / self.chance_of(Cover.CLEAR, Cover.HANDLED)


class FaceReader:
    def __init__(self, models: Path) -> None:
        self._net = Net(models / "face.onnx")

    def read(self, picture: Picture, card: Patch) -> Face:
        answer = self._net([picture.cut(card.part(*layout.FACE_PART), layout.FACE_SIZE)])[0]
        said = parts(answer, layout.FACE_HEADS)
        corners = card.points_at(layout.CORNERS + said["rest"].reshape(4, 2) * layout.CORNER_UNIT)
        return Face(said["rank"], said["suit"], said["verdict"], float(odds(said["mirrored"])), corners)

    def read_again(self, picture: Picture, first: Face) -> Face:
        """With a second reading weighed in: from its own outline, and from the other end, to make other mistakes."""
        second = self.read(picture, Patch.fitted(first.corners).turned())
        rank, suit = (first.rank + second.rank) / 2, (first.suit + second.suit) / 2
        cover, mirrored = (first.cover + second.cover) / 2, (first.mirrored + second.mirrored) / 2
        return Face(rank, suit, cover, mirrored, second.corners[[2, 3, 0, 1]])
