"""The second stage of reading: which card a candidate is, and whether anything lies on it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.engine.cards import CODES, RANKS
from companion.vision.geometry import Image, Patch, Picture, Points
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.learning.recall import Impression, Recall
from companion.vision.reading import layout
from companion.vision.reading.detection import Detection
from companion.vision.reading.face import Face, FaceReader
from companion.vision.reading.layout import Cover, Letter
from companion.vision.reading.locate import Basis, Candidate
from companion.vision.reading.nets import Net, Scores, chance, odds, parts, softmax

INDEX_WEIGHT, FACE_WEIGHT, LONE_FACE_WEIGHT = 0.45, 0.6, 0.9
"""The two indices and the face share their faults, so each counts for less than an independent witness.
Where the indices don't show the suit, as on casino decks, the face counts for more in that.
These are near the best of a grid, by log loss on rendered scenes of held-out art."""
SLIP = 0.002
"""No witness is trusted further than this chance of being wholly wrong."""
OUTLINED_WEIGHTS, LOCATED_WEIGHTS = (0.48, 0.38, 0.4, 0.2), (0.57, 0.48, 0.27, 0.4, -1.73)
"""For each of `Reading.clues`, as `python -m training.trial weights` fits them. The last but one is raised from
about 0.1, as a precaution: where the face net misses an overlap, a missing index is the only warning."""
INDEX_SPOILT = 0.02
"""The allowance for an index lost to glare, wear or the picture's edge."""
WORTH_NAMING, PLAINLY_ON_TOP = 0.1, 0.95
"""By its first reading, a face less likely than this to be on top is dropped, and one in between is read again."""
WORTH_NAMING_OUTLINE = 0.3
"""An outline is dropped sooner, since a closer look follows."""
WELL_OUTLINED = 0.12
"""A face is also read again if its outline was out by more than this, in card lengths."""
PERHAPS_MIRRORED = 0.05
"""From this chance up, a card is also read flipped. In a mirror a K can pass for a J, and a 3 for an A."""
JACK, QUEEN = RANKS.index("J"), RANKS.index("Q")


def _weighed(face: Scores, ends: Scores, legible: Sequence[float], alone: float) -> tuple[Scores, Scores]:
    """The chance of each answer by all three witnesses, and how far each index agrees.

    The face has the weight `alone` where neither index can tell.
    """
    said, trust = softmax(np.array([face, *ends])), (1 - SLIP) * np.array([1, *legible])[:, None]
    telling = max(0, *((2 * best - 1) * end for best, end in zip(said[1:].max(1).tolist(), legible, strict=True)))
    weights = (alone + telling * (FACE_WEIGHT - alone), INDEX_WEIGHT, INDEX_WEIGHT)
    chances = softmax(weights @ np.log(trust * said + (1 - trust) / len(face)))
    return chances, said[1:] @ chances


def _uncovered(candidate: Candidate, clues: Sequence[float]) -> float:
    weights = OUTLINED_WEIGHTS if candidate.basis is Basis.OUTLINE else LOCATED_WEIGHTS
    return chance(sum(weight * clue for weight, clue in zip(weights, clues, strict=True)))


def _ends(corners: Points) -> list[Patch]:
    """The card as each index's own two edges would make it. Under a tilted camera the two differ."""
    a, b, c, d = (complex(x, y) for x, y in corners.tolist())
    return [Patch(a, b - a, d - a), Patch(c, d - c, b - c)]


def _either(plain: Detection, flipped: Detection, mirrored: float) -> Detection:
    """One card, from its readings as the picture shows it and flipped."""
    likelihoods = {code: p + mirrored * (flipped.likelihoods[code] - p) for code, p in plain.likelihoods.items()}
    return replace(flipped if mirrored > 0.5 else plain, likelihoods=likelihoods, mirrored=mirrored)


@dataclass(frozen=True, eq=False)
class Reading:
    """All that the nets say of one candidate."""

    candidate: Candidate
    face: Face
    ends: Impression
    rank: Scores
    suit: Scores
    support: Sequence[float]
    """How far each index bears out the rank and suit."""

    @property
    def mirrored(self) -> float:
        """As the logarithm of the odds."""
        return self.face.mirrored + float(np.dot(self.ends.mirrored, self.ends.legible)) / 2

    @property
    def letters(self) -> Scores:
        """The chance of each `Letter`."""
        return softmax(np.dot(self.ends.legible, self.ends.letters))

    @property
    def clues(self) -> tuple[float, ...]:
        """To its being on top. With neither a card nor a hand on it, a card shows two indices, and they are alike."""
        both_alike = min(1, min(self.support) / (max(self.support) + 1e-9) + self.face.handled + INDEX_SPOILT)
        return self.face.on_top, *self.candidate.on_top, math.log(both_alike), 1


class Namer:
    def __init__(self, models: Path, memory: DeckMemory | None) -> None:
        self._faces, self._index = FaceReader(models), Net(models / "index.onnx")
        self._recall = Recall(memory or DeckMemory(None), self._read_indices)

    def covered(self, picture: Picture, card: Patch) -> float:
        return self._faces.read(picture, card).chance_of(Cover.COVERED)

    def name(self, picture: Picture, candidate: Candidate, v_is_queen: float) -> Detection | None:
        """`v_is_queen` is the chance that the deck is Dutch, where V is the Queen, and not French."""
        if (reading := self.read(picture, candidate)) is None:
            return None
        plain = self._detection(reading, v_is_queen)
        if plain.mirrored < PERHAPS_MIRRORED:
            return plain
        other = self.read(picture, replace(candidate, card=layout.flipped(Patch.fitted(reading.face.corners))))
        if other is None:
            return replace(plain, uncovered=plain.uncovered * (1 - plain.mirrored))
        flipped = self._detection(other, v_is_queen).moved_to(other.face.corners[[1, 0, 3, 2]])
        return _either(plain, flipped, chance(reading.mirrored - other.mirrored))

    def _detection(self, reading: Reading, v_is_queen: float) -> Detection:
        rank, letters = reading.rank.copy(), reading.letters
        # The nets read every V as a Jack.
        rank[[JACK, QUEEN]] += rank[JACK] * letters[Letter.V] * v_is_queen * np.array((-1, 1))
        rank, suit = self._recall.weigh(reading.ends, rank, reading.suit)
        chances = (rank[:, None] * suit).ravel() * (1 - math.prod(1 - end for end in reading.ends.legible))
        return Detection(
            corners=reading.face.corners,
            likelihoods=dict(zip(CODES, chances.tolist(), strict=True)),
            uncovered=_uncovered(reading.candidate, reading.clues),
            indices=reading.ends.indices,
            handled=reading.face.handled,
            mirrored=chance(reading.mirrored),
            letter=Letter(int(letters.argmax())),
        )

    def read(self, picture: Picture, candidate: Candidate) -> Reading | None:
        """None if it is plainly no uncovered card."""
        card = candidate.card
        face = self._faces.read(picture, card)
        at_best = _uncovered(candidate, (face.on_top, *candidate.on_top, 0, 1))
        if at_best < (WORTH_NAMING_OUTLINE if candidate.basis is Basis.OUTLINE else WORTH_NAMING):
            return None
        if at_best < PLAINLY_ON_TOP or Patch.fitted(face.corners).gap_to(card) > WELL_OUTLINED:
            face = self._faces.read_again(picture, face)
        ends = _ends(face.corners)
        read = self._read_indices([picture.cut(end.part(*layout.INDEX_PART), layout.INDEX_SIZE) for end in ends])
        rank, rank_support = _weighed(face.rank, read.ranks, read.legible, FACE_WEIGHT)
        suit, suit_support = _weighed(face.suit, read.suits, read.legible, LONE_FACE_WEIGHT)
        return Reading(candidate, face, read, rank, suit, (rank_support * suit_support * read.legible).tolist())

    def _read_indices(self, indices: Sequence[Image]) -> Impression:
        said = parts(self._index(indices), layout.INDEX_HEADS)
        legible, mirrored = [chance(-each) for each in odds(said["verdict"]).tolist()], odds(said["mirrored"]).tolist()
        return Impression(indices, said["rank"], said["suit"], legible, mirrored, said["letter"], said["rest"])
