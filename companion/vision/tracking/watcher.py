"""The watcher turns frames into "a card was laid", once for each card."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

import cv2

from companion.engine.messages import Message
from companion.ports import Arrival, Sighting
from companion.vision import advice
from companion.vision.geometry import Image, Points
from companion.vision.reading.detection import FOREIGN, Reader
from companion.vision.reading.nets import MODELS
from companion.vision.sources.frame import Frame
from companion.vision.tracking.cards import DOUBT_WAITS, PileCard, Scene
from companion.vision.tracking.judge import Knowledge
from companion.vision.tracking.looking import Looker
from companion.vision.tracking.noticer import LATELY, Moment, Noticer
from companion.vision.tracking.pile import News, Pile
from companion.vision.tracking.snapshot import is_face
from companion.vision.view import View

PICTURE_SIZE = (180, 252)


class Watcher:
    """Watches a pile. `notice` takes every frame and `read` each moment, in order, perhaps on two threads."""

    def __init__(self, reader: Reader, models: Path = MODELS) -> None:
        self.pile, self._noticer = Pile(), Noticer()
        self.notice, self._looker = self._noticer.notice, Looker(reader, self.pile, models)
        self._advice: tuple[Message, ...] = ()
        self._changed_at, self._settled, self._offering = -math.inf, True, False
        self._new_game_at = self._reshuffled_at = math.inf

    @property
    def area(self) -> Points | None:
        """Gives the area of the frame where cards count. With none, they count on the mat if seen, or else anywhere."""
        return self._looker.area

    @area.setter
    def area(self, corners: Points | None) -> None:
        self._looker.area = corners

    @property
    def newest(self) -> PileCard | None:
        return self.pile.newest

    @property
    def view(self) -> View:
        return self._looker.view

    @property
    def advice(self) -> tuple[Message, ...]:
        """Says what is keeping cards from being read, if anything is."""
        return (advice.DARK,) if self._noticer.dark else self._advice

    def know(self, knowledge: Knowledge) -> None:
        self.pile.knowledge = knowledge

    def begin_game(self, at: float) -> None:
        """Makes all that was laid before this time an old pile, whose top card is reported again, as lying."""
        self.pile.knowledge, self._new_game_at, self._reshuffled_at = Knowledge(), at, at

    def reshuffle(self, at: float) -> None:
        self._reshuffled_at = at

    def see(self, image: Image, at: float) -> list[Sighting]:
        moment = self.notice(Frame(image, at))
        return self.read(moment) if moment else []

    def read(self, moment: Moment) -> list[Sighting]:
        at, pile, looker = moment.frame.at, self.pile, self._looker
        if at >= self._reshuffled_at:
            self._reshuffled_at = math.inf
            pile.shuffle()
        if at >= self._new_game_at:
            self._new_game_at, self._offering, self._settled, self._changed_at = math.inf, True, False, at
        self._changed_at = at if moment.changed else self._changed_at
        if not pile.cards and at - self._changed_at < DOUBT_WAITS:
            # The noticer knows no place to watch yet, and misses a card that is on white or beside an arm.
            moment = replace(moment, everywhere=True)
        elif not (moment.changed or pile.is_in_doubt(at) or (not self._settled and at - self._changed_at < LATELY)):
            return []
        pile.note_gap(moment.gap, at)
        scene = looker.read(moment)
        looks = [looker.look_at(each, scene, moment) for each in scene.found if looker.counts(each)]
        news = list(pile.take(looks, scene.untouched, at))
        self._note_outside(scene, at)
        self._note_top(scene, moment)
        if self._offering and (news or self._settled):
            self._offering = False
            news = news or [pile.offer_again(card, at) for card in scene.untouched if card is pile.newest]
        # A slow machine may still be reading the cards of the game before.
        return [self._sighting(each, scene, moment) for each in news if self._new_game_at == math.inf]

    def _note_top(self, scene: Scene, moment: Moment) -> None:
        """Keeps the latest clear picture of the top card, notes when it has gone, and tells the noticer its place."""
        pile, top, at, in_frame = self.pile, self.newest, moment.frame.at, self.view.in_frame
        self._settled = top is None or not top.is_open or top in scene.untouched or self._lies_alone(top, moment)
        pile.unseen_for = 0 if top and self._settled else pile.unseen_for
        if self._settled or (top and top.seen_at == at):
            self._looker.changes.restart()
        if self._settled and not pile.in_sight(at):
            pile.last_clear = scene.picture
            if top in scene.untouched:
                top.snapshot.picture = scene.picture
        if top and not self._settled and at - self._changed_at >= DOUBT_WAITS:
            hidden = moment.has_arm_over(in_frame(top.patch)) or any(
                top.patch.hides(each.patch) for each in pile.in_sight(at)
            )
            if not (
                hidden or top.snapshot.ends_in(scene.picture) or is_face(scene.picture, top.patch, top.snapshot.paper)
            ):
                pile.find_bare(scene.picture, at)
        self._noticer.pile = in_frame(top.patch.part(-0.1, -0.07, 1.1, 1.07)) if top else None

    def _lies_alone(self, top: PileCard, moment: Moment) -> bool:
        """Says whether the card has just been read in a picture that another look wouldn't better."""
        around = self._looker.around(top.patch)
        return top.seen_at == moment.frame.at and moment.is_still_in(around) and not moment.has_arm_over(around)

    def _note_outside(self, scene: Scene, at: float) -> None:
        """Discards are expected there, but not a card that was never counted."""
        known = {card.detection.best for card in self.pile.cards if card.named}
        strays = (each for each in scene.found if each.likelihoods and each.named and each.best not in known)
        if at > self.pile.unseen_until and any(each.handled < 0.5 and not self._looker.counts(each) for each in strays):
            self._advice = (advice.OUTSIDE_AREA,)

    def _sighting(self, news: News, scene: Scene, moment: Moment) -> Sighting:
        card, detection, frame = news.card, news.card.detection, moment.frame
        self._advice = () if card.named else advice.advise(frame.image, detection, self.view) or (advice.UNREAD,)
        # Where no card was made out, its outline is a guess.
        shown = card.patch if detection.likelihoods else card.patch.part(-0.25, -0.25, 1.25, 1.25)
        cut = (card.snapshot.picture or scene.picture).cut(shown, PICTURE_SIZE)
        jpeg = cv2.imencode(".jpg", cut, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()
        corners = self.view.in_frame(detection)
        corners = corners[[1, 0, 3, 2]] if self.view.mirrored else corners
        seen = Sighting(
            card.placement, None, picture=jpeg, corners=tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())
        )
        if FOREIGN in detection.likelihoods:
            return replace(seen, arrival=Arrival.FOREIGN)
        name = detection.best if card.named else None
        return replace(
            seen,
            card=name,
            likelihoods=detection.likelihoods,
            arrival=news.arrival,
            look=detection.look,
            shown_for=frame.at - news.since,
        )
