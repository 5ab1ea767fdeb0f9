"""This module decides how closely to look at each card that the finder has outlined."""

from __future__ import annotations

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.vision.geometry import Patch, Picture
from companion.vision.reading.detection import SURE, Detection
from companion.vision.reading.locate import Basis, Candidate, Locator
from companion.vision.reading.naming import Namer

MOST_CANDIDATES = 3
CLEAR_OUTLINE = 0.3
"""A fainter outline is examined only if it is the best or of the usual size. Once a card is sure, it must also touch
that card, since it may be what lies on it."""
SAME_SIZE = (0.65, 1.7)
APART = 0.2
"""An outline with more than this share on a sure card is mostly a part of it, or of a card beneath it."""
RETRY_CONFIDENCE, RETRY_PROMISE = 0.05, 0.4
"""The locator looks a second time only if the first look reached one of these."""
PLAIN_CONFIDENCE = 0.95
"""At this confidence a card read from the finder's outline needs no closer look."""
PLAIN_SIZE = 1.15
"""An outline that is longer than expected by more than this may take in the card beneath, and its index."""
UNCONFIRMED = 0.5
FAINT_PROMISE, RIVAL_PROMISE = 0.06, 0.25
"""A candidate needs this much promise to be named, before a sure card is found and after."""
SAME_PLACE = 0.12
"""Two outlines within this many card lengths are of one card."""
IN_A_HAND = 0.75
SECOND_LOOK_TURN = cmath.exp(0.8j)


def sure(found: Sequence[Detection]) -> list[Patch]:
    return [detection.patch for detection in found if detection.confidence >= SURE]


@dataclass(frozen=True)
class Search:
    picture: Picture
    outlines: Sequence[Candidate]
    locator: Locator
    namer: Namer
    v_is_queen: float
    again: bool
    """A later search of a picture seldom finds a card, so it follows only plain leads."""
    hasty: bool

    def cards(self, length: float | None, known: list[Patch]) -> list[Detection]:
        """Finds the cards that are not `known`. Without a `length`, the first sure card gives it."""
        found: list[Detection] = []
        for outline in self.outlines:
            length, taken = length or next((card.length for card in sure(found)), None), known + sure(found)
            usual = length if length and SAME_SIZE[0] < outline.card.length / length < SAME_SIZE[1] else None
            alone = all(outline.card.share_under(card) < APART for card in taken)
            clear = outline.promise >= CLEAR_OUTLINE
            matters = not sure(found) or any(outline.card.share_under(card) for card in sure(found))
            likely = clear or (alone and matters and not self.again and (usual or outline is self.outlines[0]))
            likely = likely and not any(self._can_wait(each) and each.patch.hides(outline.card) for each in found)
            if likely and not any(outline.is_at(card) for card in taken):
                # Beside a sure card, the rest of its pile matters only where a rival shows plainly.
                briefly = bool(sure(found)) and not (alone and clear)
                found += self._examine(outline, usual or outline.card.length, taken, alone, briefly=briefly)
                if length and alone and not sure(found) and outline.card.length >= SAME_SIZE[1] * length:
                    # On white, a loose pile is outlined as one large card.
                    found += self.without_outline(outline.card.centre, length, taken)
        return found

    def without_outline(self, centre: complex, length: float, known: list[Patch]) -> list[Detection]:
        """Finds a card on paper as white as itself, by its print alone. Such a reading is taken only if it is clear."""
        return [each for each in self._name(self._candidates(centre, length, 1, False, known)) if each.named]

    def _examine(
        self, outline: Candidate, length: float, known: list[Patch], alone: bool, *, briefly: bool
    ) -> list[Detection]:
        first = self.namer.name(self.picture, outline, self.v_is_queen) if outline.on_top[0] > 0 else None
        plain = first and max(first.confidence, first.no_index * first.uncovered) >= PLAIN_CONFIDENCE
        if first and ((plain and first.length < PLAIN_SIZE * length) or self._can_wait(first)):
            return [first]
        mirrored = first is not None and first.mirrored > 0.5
        candidates = self._candidates(outline.card.centre, length, 1, mirrored, known)
        candidates = [each for each in candidates if not briefly or each.promise >= RIVAL_PROMISE]
        found = self._name(candidates)
        hopeful = any(each and each.confidence > RETRY_CONFIDENCE for each in (first, *found))
        undecided = alone and not briefly and candidates and not sure(found) and not any(map(self._can_wait, found))
        if undecided and (hopeful or candidates[0].promise > RETRY_PROMISE):
            # A second look, centred and sized on the best guess and turned, makes different mistakes.
            best = candidates[0].card
            found += self._name(self._candidates(best.centre, best.length, SECOND_LOOK_TURN, mirrored, known))
        if first and not any(outline.is_at(detection.patch) for detection in found):
            # The locator misses worn or blurred indices, but a doubt that it doesn't bear out is seldom a top card.
            whole = sure([first]) or first.no_index > UNCONFIRMED
            found.append(first if whole else replace(first, uncovered=min(first.uncovered, UNCONFIRMED)))
        return found

    def _can_wait(self, card: Detection) -> bool:
        """Says whether a card is in a hand, and so will be read again, and more easily, once it is let go."""
        return self.hasty and card.handled > IN_A_HAND and card.presence > 0.25

    def _candidates(
        self, centre: complex, length: float, turn: complex, mirrored: bool, known: list[Patch]
    ) -> list[Candidate]:
        candidates = self.locator.candidates(self.picture, centre, length, turn, mirrored)
        return [each for each in candidates if all(each.card.gap_to(card) > 2 * SAME_PLACE for card in known)]

    def _name(self, candidates: list[Candidate]) -> list[Detection]:
        tried: list[Patch] = []
        found: list[Detection] = []
        for candidate in candidates:
            if len(tried) == MOST_CANDIDATES or candidate.promise < (
                RIVAL_PROMISE if self.again or sure(found) else FAINT_PROMISE
            ):
                break
            if any(map(self._can_wait, found)):
                break
            if candidate.basis is Basis.PAIR or all(candidate.card.gap_to(card) > 2 * SAME_PLACE for card in tried):
                tried.append(candidate.card)
                found += filter(
                    None, [self.namer.name(self.picture, candidate.backed_by(self.outlines), self.v_is_queen)]
                )
        return found
