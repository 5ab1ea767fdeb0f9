"""This module finds the cards that the reader can't outline, such as jokers, so that someone is asked about them."""

from __future__ import annotations

import math
from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.blur import is_blurred
from companion.vision.geometry import Patch, Points, transformed
from companion.vision.reading.detection import Detection
from companion.vision.tracking.cards import (
    ALIKE,
    AT_REST,
    SHORTEST_CARD,
    PileCard,
    Scene,
    agreement,
    plausibility,
)
from companion.vision.tracking.changes import ChangeReader
from companion.vision.tracking.noticer import Moment
from companion.vision.tracking.pile import Pile
from companion.vision.tracking.snapshot import is_face, paper_colour
from companion.vision.view import View

PLAINLY_HANDLED = 0.98
FOUR_SIDED = 0.85
"""A card fills at least this share of its four-sided outline. A glass fills 0.79."""


class UnreadCards:
    """Stands in for each such card in one scene, where the pixels show a face."""

    def __init__(self, scene: Scene, moment: Moment, pile: Pile, view: View, changes: ChangeReader) -> None:
        self._scene, self._moment, self._pile, self._view, self._changes = scene, moment, pile, view, changes
        self._picture, self._top = scene.picture, pile.newest
        self._lately = [each.detection for each in pile.in_sight(moment.frame.at)]

    def find(self) -> Iterator[Detection]:
        scene, top = self._scene, self._top
        taken = [each.patch for each in scene.found if plausibility(each) >= 0.5 and not _is_covered(each, top)]
        taken += [each.patch for each in scene.untouched]
        places = [(each.patch, 0.0) for each in self._lately if not each.likelihoods]
        if top and top.is_open and not any(top.patch.hides(each) for each in taken):
            places = [each for each in places if not top.patch.hides(each[0])]
            places += [] if self._is_accounted_for(top) else [(top.patch, top.snapshot.paper)]
        for place, white in (*places, *((each, 0.0) for each in self._newly_landed())):
            if not any(place.hides(other) for other in taken) and is_face(self._picture, place, white):
                taken.append(place)
                handled, blurred = float(self._is_handled(place)), is_blurred(self._picture, place)
                yield Detection(place.corners, {}, 0.6, handled=handled, blurred=blurred)

    def _newly_landed(self) -> Iterator[Patch]:
        length = self._pile.usual_length
        least, most = (0.75 * length, 1.35 * length) if length else (SHORTEST_CARD * min(self._picture.size), math.inf)
        shaped = (_card_shaped(transformed(each, self._view.matrix)) for each in self._moment.things)
        return (each for each in shaped if each and least < each.length < most and self._is_paper(each))

    def _is_paper(self, place: Patch) -> bool:
        """Whether it is as white as the top card. A change of light makes the deck's back seem to have landed."""
        if (top := self._top) is None or not top.is_open:
            return True
        return bool((paper_colour(self._picture, place) > 0.85 * paper_colour(self._picture, top.patch)).all())

    def _is_handled(self, place: Patch) -> bool:
        read = (each for each in (*self._scene.found, *self._lately) if each.likelihoods and place.hides(each.patch))
        in_hand = any(_is_in_hand(each, self._top) for each in read)
        return in_hand or self._moment.has_arm_over(self._view.in_frame(place))

    def _is_accounted_for(self, top: PileCard) -> bool:
        """Says whether the top card has been moved aside, or lies there with only a shadow or a glass on it."""
        others = [*self._scene.found, *(each.detection for each in self._pile.waiting)]
        aside = (
            each
            for each in others
            if plausibility(each) >= 0.5
            and each.patch.gap_to(top.patch) > AT_REST
            and (each.uncovered >= 0.6 or not top.fills(each.patch))
        )
        if any(agreement(each.likelihoods, top.detection.likelihoods) > 2 * ALIKE for each in aside):
            return True
        return (
            top.named
            and len(top.snapshot.ends_in(self._picture, 1)) == 2
            and not is_blurred(self._picture, top.patch)
            and self._changes.since(top.snapshot, self._picture).added < 0
        )


def _is_covered(card: Detection, top: PileCard | None) -> bool:
    """Says whether this is the top card, read from under something."""
    return top is not None and card.uncovered < 0.6 and agreement(card.likelihoods, top.detection.likelihoods) > ALIKE


def _is_in_hand(card: Detection, top: PileCard | None) -> bool:
    """Says whether a hand is on it. A card that no net knows can pass for one, so a poor reading must be surer."""
    return card.handled >= (0.5 if card.named and not _is_covered(card, top) else PLAINLY_HANDLED)


def _card_shaped(contour: Points) -> Patch | None:
    hull = cv2.convexHull(contour)
    if len(hull) < 4:
        return None
    outline = np.asarray(cv2.approxPolyN(hull, 4), np.float32).reshape(4, 2)
    place = Patch.fitted(outline if cv2.contourArea(outline, oriented=True) > 0 else outline[::-1])
    place = place if place.length >= abs(place.across) else Patch.around(place.centre, place.down, -place.across)
    fills = cv2.contourArea(contour) > FOUR_SIDED * cv2.contourArea(outline)
    return place if fills and 1.15 < place.length / abs(place.across) < 2.2 else None
