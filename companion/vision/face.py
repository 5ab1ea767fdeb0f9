"""What the face net makes of a supposed card: its name, what lies on it, and its true outline."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.engine.cards import RANKS, SUITS
from companion.vision import layout
from companion.vision.layout import Lie
from companion.vision.nets import Net, Scores, softmax
from companion.vision.patch import Patch, Picture, Points

HEADS = np.cumsum([len(RANKS), len(SUITS), len(Lie)])
TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Face:
    rank: Scores
    suit: Scores
    lie: Scores
    corners: Points

    def chance_of(self, *lies: Lie) -> float:
        return float(softmax(self.lie)[list(lies)].sum()) + TINY

    @property
    def on_top(self) -> float:
        """As the logarithm of the odds."""
        return float(np.log(self.chance_of(Lie.CLEAR, Lie.HANDLED) / self.chance_of(Lie.COVERED, Lie.NO_CARD)))

    @property
    def handled(self) -> float:
        return self.chance_of(Lie.HANDLED) / self.chance_of(Lie.CLEAR, Lie.HANDLED)


class FaceReader:
    def __init__(self, models: Path) -> None:
        self._net = Net(models / "face.onnx")

    def read(self, picture: Picture, card: Patch) -> Face:
        answer = self._net([picture.cut(card.part(*layout.FACE_PART), layout.FACE_SIZE)])[0]
        rank, suit, lie, errors = np.split(answer, HEADS)
        return Face(rank, suit, lie, card.points_at(layout.CORNERS + errors.reshape(4, 2) * layout.CORNER_UNIT))

    def read_again(self, picture: Picture, first: Face) -> Face:
        """With a second reading weighed in: from its own outline, and from the other end, to make other mistakes."""
        second = self.read(picture, Patch.fitted(first.corners).turned())
        rank, suit = (first.rank + second.rank) / 2, (first.suit + second.suit) / 2
        return Face(rank, suit, (first.lie + second.lie) / 2, np.roll(second.corners, 2, axis=0))
