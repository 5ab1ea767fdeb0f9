"""The second stage of reading: which card a candidate is, and whether anything lies on it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from companion.engine.cards import CODES, RANKS, SUITS
from companion.vision import layout
from companion.vision.deck_memory import DeckMemory, look_of
from companion.vision.layout import Lie
from companion.vision.locate import Candidate
from companion.vision.nets import Net, Scores, sigmoid, softmax
from companion.vision.patch import Image, Patch, Picture
from companion.vision.recall import Impression, Recall
from companion.vision.seen import Seen

HEADS = (len(RANKS), len(RANKS) + len(SUITS))
INDEX_WEIGHT, FACE_WEIGHT = 0.55, 0.55
"""The two indices and the face share their faults, so each counts for less than an independent witness."""
SLIP = 0.002
"""No witness is trusted further than this chance of being wholly wrong."""
ON_TOP_WEIGHTS = (0.5, 0.6, -0.8)
"""For the face net's log odds and the locator's, fitted on rendered scenes of held-out art; then a constant, chosen
to calibrate the final confidence."""
INDEX_SPOILT = 0.15
"""The allowance for an index lost to glare, wear or the picture's edge."""
TINY = 1e-9
WORTH_NAMING = 0.05
"""Below this chance of being an uncovered card, a candidate's indices aren't read."""


def _testimony(scores: Scores, trust: float) -> Scores:
    return np.asarray(np.log(trust * (1 - SLIP) * softmax(scores) + (1 - trust * (1 - SLIP)) / len(scores)))


class Namer:
    def __init__(self, models: Path, memory: DeckMemory | None) -> None:
        self._face, self._index = Net(models / "face.onnx"), Net(models / "index.onnx")
        self._recall = Recall(memory or DeckMemory(None), self._read_indices)

    def lie(self, picture: Picture, card: Patch) -> Scores:
        """The chance of each `Lie`."""
        return self._read_face(picture, card)[2]

    def name(self, picture: Picture, candidate: Candidate) -> Seen | None:
        card = candidate.card
        face_rank, face_suit, lie = self._read_face(picture, card)
        whole, spoilt = lie[Lie.CLEAR] + lie[Lie.HANDLED] + TINY, lie[Lie.COVERED] + lie[Lie.NO_CARD] + TINY
        uncovered = float(sigmoid(np.dot(ON_TOP_WEIGHTS, (np.log(whole / spoilt), candidate.on_top, 1))))
        if uncovered < WORTH_NAMING:
            return None
        indices = [picture.cut(end.part(*layout.INDEX_PART), layout.INDEX_SIZE) for end in (card, card.turned())]
        read = self._read_indices(indices)
        ranks, suits, legible = read.ranks, read.suits, read.legible
        rank, suit = (
            softmax(FACE_WEIGHT * _testimony(face, 1) + INDEX_WEIGHT * sum(map(_testimony, ends, legible)))
            for face, ends in ((face_rank, ranks), (face_suit, suits))
        )
        rank, suit = self._recall.weigh(read, rank, suit)
        # Two clear indices that differ belong to two cards.
        accord = min(float(np.sqrt(softmax(ends).prod(axis=0)).sum()) for ends in (ranks, suits))
        discord = float(legible.prod()) * max(0.0, 1 - 4 * accord)
        chances = np.outer(rank, suit).ravel() * float(1 - (1 - legible).prod())
        handled = float(lie[Lie.HANDLED] / whole)
        # With neither a card nor a hand on it, a card shows both of its indices.
        odds = uncovered * min(1.0, float(legible.min()) + handled + INDEX_SPOILT) * (1 - 0.9 * discord)
        return Seen(
            corners=card.corners,
            likelihoods=dict(zip(CODES, chances.tolist(), strict=True)),
            uncovered=odds / (odds + 1 - uncovered),
            look=look_of(indices),
            handled=handled,
        )

    def _read_indices(self, indices: Sequence[Image]) -> Impression:
        ranks, suits, verdicts, features = np.split(self._index(indices), [*HEADS, HEADS[1] + 2], axis=1)
        return Impression(indices, ranks, suits, softmax(verdicts)[:, 0], features)

    def _read_face(self, picture: Picture, card: Patch) -> tuple[Scores, Scores, Scores]:
        answer = self._face([picture.cut(card.part(*layout.FACE_PART), layout.FACE_SIZE)])[0]
        rank, suit, lie, _ = np.split(answer, [*HEADS, HEADS[1] + len(Lie)])
        return rank, suit, softmax(lie)
