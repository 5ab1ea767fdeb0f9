"""This module finds the cards in one moment, under the view that suits them. It judges none of them."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.blur import doubt_blurred
from companion.vision.geometry import Patch, Picture, Points, Region, transformed
from companion.vision.markers.mat import CARD_ON_MAT, active_place
from companion.vision.reading.detection import Detection, Reader
from companion.vision.tracking.cards import SHORTEST_CARD, Look, PileCard, Scene, plausibility, size, usual_size
from companion.vision.tracking.changes import ChangeReader
from companion.vision.tracking.motion import CameraMotion
from companion.vision.tracking.noticer import LATELY, Moment
from companion.vision.tracking.pile import Pile
from companion.vision.tracking.unread import UnreadCards
from companion.vision.view import View, ViewLearner

MARGIN = 0.55
"""A change is searched with this many card lengths round it, so that a card whose corner changed is seen whole."""
SEEK_MAT_EVERY = 2.0
TRUSTED_UNSEEN = 4.0
"""With the top card out of sight for longer, the camera may have been moved, so its view is questioned again."""
HELD_UP = 1.4
"""A card that looks this much larger than the last ones is in someone's hand, though no hand shows."""


class Looker:
    def __init__(self, reader: Reader, pile: Pile, models: Path) -> None:
        self.area: Points | None = None
        self.changes = ChangeReader(reader, models, lambda frame: self.view.straighten(frame))
        self._reader, self._pile = reader, pile
        self._views, self._motion = ViewLearner(reader, (0, 0)), CameraMotion()
        self._mat: Points | None = None
        self._fitted_to: PileCard | None = None
        self._tried_on: Points
        self._sought_mat_at = -math.inf
        self._changed_at = self._tried_at = self._read_at = self._moved_at = self._trusted_until = -math.inf

    @property
    def view(self) -> View:
        return self._views.view

    def around(self, card: Patch) -> Points:
        return self.view.in_frame(card.part(-0.3, -0.2, 1.3, 1.2))

    def counts(self, card: Detection) -> bool:
        """Says whether a card lies in the marked area, or else on the mat's active place if there is a mat."""
        area, centre = self._mat if self.area is None else self.area, self.view.in_frame(card).mean(axis=0)
        return area is None or cv2.pointPolygonTest(np.asarray(area, np.float32), centre.tolist(), False) >= 0

    def look_at(self, card: Detection, scene: Scene, moment: Moment) -> Look:
        if size(card.patch) > HELD_UP * (usual_size(self._pile.cards) or math.inf):
            card = replace(card, handled=1.0)
        outline, around = self.view.in_frame(card), self.around(card.patch)
        still, alone = moment.is_still_in(outline), not moment.has_arm_over(around)
        return Look(card, scene.picture, moment.frame.at, still, alone, moment.had_arm_over(outline), self.changes)

    def read(self, moment: Moment) -> Scene:
        frame, at = Picture(moment.frame.image), moment.frame.at
        self.changes.add(moment)
        self._changed_at = at if moment.changed else self._changed_at
        if frame.size != self.view.size:
            self._pile.move(self.view.back)
            self._views = ViewLearner(self._reader, frame.size)
        if (step := self._motion.step_to(moment.frame)) is not None:
            self._pile.move(self.view.matrix @ step @ self.view.back)
            self._mat, self._moved_at = None if self._mat is None else transformed(self._mat, step), at
        if self.area is None and moment.everywhere and not 0 <= at - self._sought_mat_at < SEEK_MAT_EVERY:
            place, self._sought_mat_at = active_place(frame.image), at
            self._mat = self._mat if place is None else place  # an arm may be hiding its markers
        top = self._pile.newest
        if top and top.named and top is not self._fitted_to and top.detection.handled < 0.5:
            self._fitted_to, old = top, self.view
            if self._views.refine(self.view.in_frame(top.detection)):
                self._pile.move(self.view.matrix @ old.back)
        if top and top.seen_at >= self._read_at:
            self._trusted_until = at + TRUSTED_UNSEEN
        # One card that can't be read is no reason to doubt the view, and trying others is slow.
        named = [card for card in self._pile.cards[-2:] if card.named]
        self._read_at, proven = at, bool(named) and at < self._trusted_until
        scene = self._find(frame, moment, proven=proven)
        if not (proven and self._views.suits(named[-1].detection)) and self._learns_view(frame, moment, scene):
            scene = self._find(frame, replace(moment, things=(*moment.things, self._tried_on)), proven=False)
        # When the camera moves, everything seems to have landed.
        moment = moment if at - self._moved_at > LATELY else replace(moment, things=())
        scene.found.extend(UnreadCards(scene, moment, self._pile, self.view, self.changes).find())
        return scene

    def _card_length(self, *, proven: bool) -> float | None:
        """Gives the length to expect. Without one, a search may take a mat for the card, and miss what lies on it."""
        usual = self._pile.usual_length
        if self._mat is not None and not usual:
            return Patch.fitted(transformed(self._mat, self.view.matrix)).length * CARD_ON_MAT
        return usual if proven else self._views.length or usual

    def _find(self, frame: Picture, moment: Moment, *, proven: bool) -> Scene:
        picture, length, pile = self.view.straighten(frame), self._card_length(proven=proven), self._pile
        untouched = [
            card
            for card in pile.cards
            if card.is_open and (card.named or card.old) and card.snapshot.is_untouched(picture)
        ]
        for card in untouched:
            card.seen_at = moment.frame.at
        watched = [each.patch for each in (pile.newest, *pile.in_sight(moment.frame.at)) if each]
        places = [self.view.in_frame(each) for each in watched if not any(card.fills(each) for card in untouched)]
        places += moment.things
        if not (places or moment.everywhere):
            return Scene(picture, untouched, [])
        region = Region(0, 0, *picture.size)
        if not moment.everywhere and (length or moment.things):
            margin = MARGIN * (length or 2 * SHORTEST_CARD * min(frame.size))
            region = self.view.region_round(np.concatenate(places), margin)
        known, hasty = [card.patch.corners for card in untouched], not pile.in_sight(moment.frame.at)
        found = self._reader.cards_in(picture, region, length, known, hasty)
        # Nothing can lie on a card that looks just as it did, and two cards that overlap can't both be on top.
        found = [each for each in found if not any(card.fills(each.patch) for card in untouched)]
        found = [
            each
            for each in found
            if not any(_rank(other) > _rank(each) and other.patch.hides(each.patch) for other in found)
        ]
        return Scene(picture, untouched, doubt_blurred(picture, found))

    def _learns_view(self, frame: Picture, moment: Moment, scene: Scene) -> bool:
        """Tries other views on a card that this one doesn't suit. Gives whether there is more to see now."""
        old, length, top = self.view, self._views.length, self._pile.newest
        likely = [each for each in scene.found if plausibility(each) >= 0.5]
        if (
            self._tried_at >= self._changed_at
            or top in scene.untouched
            or any(self._views.suits(each) for each in likely)
        ):
            return False
        # A card in a hand may be tilted itself, and will soon be let go.
        places = [self.view.in_frame(each) for each in likely if each.handled < 0.5]
        if not likely:
            least = (SHORTEST_CARD * min(frame.size)) ** 2 / 2
            places = sorted((each for each in moment.things if cv2.contourArea(each) > least), key=cv2.contourArea)
            places = places[::-1] + ([self.view.in_frame(top.patch)] if top else [])
        if not places:
            return False
        self._tried_at, self._tried_on = moment.frame.at, places[0]
        if self._views.learn(frame, places[0]):
            self._pile.move(self.view.matrix @ old.back)
            self._pile.waiting = [each for each in self._pile.waiting if each.sure]
        return self.view is not old or self._views.length != length


def _rank(card: Detection) -> float:
    return plausibility(card) + card.confidence + card.uncovered / 10
