"""The second stage of reading: which card a candidate is, and whether anything lies on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.engine.cards import CODES, RANKS, SUITS
from companion.vision import layout
from companion.vision.deck_memory import DeckMemory, look_of
from companion.vision.face import Face, FaceReader
from companion.vision.layout import Lie
from companion.vision.locate import Candidate
from companion.vision.nets import Net, Scores, sigmoid, softmax
from companion.vision.patch import Image, Patch, Picture, Points
from companion.vision.recall import Impression, Recall
from companion.vision.seen import Seen

HEADS = np.cumsum([len(RANKS), len(SUITS), 2])
INDEX_WEIGHT, FACE_WEIGHT = 0.45, 0.6
"""The two indices and the face share their faults, so each counts for less than an independent witness.
These are near the best of a grid, by log loss on rendered scenes of held-out art."""
SLIP = 0.002
"""No witness is trusted further than this chance of being wholly wrong."""
ON_TOP_WEIGHTS = (0.69, 0.63, 0.44, -2.05)
"""For each of `Reading.clues`, as `python -m training.trial weights` fits them."""
INDEX_SPOILT = 0.02
"""The allowance for an index lost to glare, wear or the picture's edge."""
WORTH_NAMING, PLAINLY_ON_TOP = 0.02, 0.96
"""By its first reading, a face less likely than this to be on top is dropped, and one in between is read again."""
WELL_OUTLINED = 0.07
"""A face is also read again if its outline was out by more than this, in card lengths."""


def _testimony(scores: Scores, trust: float) -> Scores:
    return np.asarray(np.log(trust * (1 - SLIP) * softmax(scores) + (1 - trust * (1 - SLIP)) / len(scores)))


def _weighed(face: Scores, ends: Scores, legible: Scores) -> Scores:
    return softmax(FACE_WEIGHT * _testimony(face, 1) + INDEX_WEIGHT * sum(map(_testimony, ends, legible)))


def _ends(corners: Points) -> list[Patch]:
    """The card as each index's own two edges would make it. Under a tilted camera the two differ."""
    a, b, c, d = (complex(x, y) for x, y in corners.tolist())
    return [Patch(a, b - a, d - a), Patch(c, d - c, b - c)]


@dataclass(frozen=True, eq=False)
class Reading:
    """All that the nets say of one candidate."""

    candidate: Candidate
    face: Face
    ends: Impression
    rank: Scores
    suit: Scores

    @property
    def clues(self) -> tuple[float, ...]:
        """To its being on top. With neither a card nor a hand on it, a card shows two indices, and they are alike."""
        ends, excuse = self.ends, self.face.handled + INDEX_SPOILT
        support = (softmax(ends.ranks) @ self.rank) * (softmax(ends.suits) @ self.suit) * ends.legible
        both_alike = min(1, support.min() / (support.max() + 1e-9) + excuse)
        return self.face.on_top, self.candidate.on_top, np.log(both_alike), 1


class Namer:
    def __init__(self, models: Path, memory: DeckMemory | None) -> None:
        self._faces, self._index = FaceReader(models), Net(models / "index.onnx")
        self._recall = Recall(memory or DeckMemory(None), self._read_indices)

    def covered(self, picture: Picture, card: Patch) -> float:
        return self._faces.read(picture, card).chance_of(Lie.COVERED)

    def name(self, picture: Picture, candidate: Candidate) -> Seen | None:
        if (reading := self.read(picture, candidate)) is None:
            return None
        rank, suit = self._recall.weigh(reading.ends, reading.rank, reading.suit)
        chances = np.outer(rank, suit).ravel() * float(1 - (1 - reading.ends.legible).prod())
        return Seen(
            corners=reading.face.corners,
            likelihoods=dict(zip(CODES, chances.tolist(), strict=True)),
            uncovered=float(sigmoid(np.dot(ON_TOP_WEIGHTS, reading.clues))),
            look=look_of(reading.ends.indices),
            handled=reading.face.handled,
        )

    def read(self, picture: Picture, candidate: Candidate) -> Reading | None:
        """None if it is plainly no uncovered card."""
        card = candidate.card
        face = self._faces.read(picture, card)
        at_best = sigmoid(np.dot(ON_TOP_WEIGHTS, (face.on_top, candidate.on_top, 0, 1)))
        if at_best < WORTH_NAMING:
            return None
        if at_best < PLAINLY_ON_TOP or Patch.fitted(face.corners).gap_to(card) > WELL_OUTLINED:
            face = self._faces.read_again(picture, face)
        ends = _ends(face.corners)
        read = self._read_indices([picture.cut(end.part(*layout.INDEX_PART), layout.INDEX_SIZE) for end in ends])
        rank, suit = _weighed(face.rank, read.ranks, read.legible), _weighed(face.suit, read.suits, read.legible)
        return Reading(candidate, face, read, rank, suit)

    def _read_indices(self, indices: Sequence[Image]) -> Impression:
        ranks, suits, verdicts, features = np.split(self._index(indices), HEADS, axis=1)
        return Impression(indices, ranks, suits, softmax(verdicts)[:, 0], features)
