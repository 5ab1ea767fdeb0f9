"""Turns frames into "a card was laid", once for each card."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.engine.messages import Message
from companion.ports import Arrival, Sighting
from companion.vision import advice
from companion.vision.geometry import Image, Matrix, Patch, Picture, Points, Region, transformed
from companion.vision.markers.mat import CARD_ON_MAT, active_place
from companion.vision.reading.detection import FOREIGN, Detection, Reader
from companion.vision.tracking.blur import doubt_blurred, doubted, is_blurred
from companion.vision.tracking.change import Change, Changes
from companion.vision.tracking.landing import Landing, Landings
from companion.vision.tracking.table_card import OVERLAID, TableCard
from companion.vision.tracking.tabletop import Tabletop
from companion.vision.tracking.tracks import ON_TOP, Track, follow
from companion.vision.tracking.twins import Scan
from companion.vision.tracking.view import View, ViewLearner

# Seconds, of the source's own time.
LOOK_EVERY, LOOK_CLOSELY_EVERY = 0.09, 0.045
"""The second holds while a card that a hand has let go has yet to count."""
AFTER_CHANGE = 0.25
"""Looks go on this long after the last change, since a card that has just landed is still blurred."""
PATIENCE = 3.5
"""And this long, while a card in view has yet to settle."""
CALM = 0.09
"""With no change for this long, the table is at rest."""
RETRY_EVERY = 0.25
"""An unread card is read again and again: a lamp or the focus may mend it with nothing moving."""
WAIT_FOR_TURN = 1.0
KEEP_VIEW = 1.0
"""A view that has just been learnt is not questioned for this long."""
SEEK_MAT_EVERY = 2.0
MARGIN = 0.9
"""Card lengths round a change, so that a card with only its corner changed is seen whole."""
PICTURE_SIZE = (180, 252)


class Watcher:
    """Cards are followed in the straightened picture. The frame is what the camera gives."""

    def __init__(self, reader: Reader) -> None:
        self.area: Points | None = None
        """Where cards count, in the frame. With none, the mat's active place if it is in view, or else anywhere."""
        self._reader = reader
        self._tabletop = Tabletop()
        self._tracks: list[Track] = []
        self._views = ViewLearner(reader, (0, 0))
        self._region: Region | None = None
        self._mat: Points | None = None
        self._first_length: float | None = None
        self._advice: tuple[Message, ...] = ()
        self._dark = False
        self._started_at = self._checked_at = self._looked_at = self._changed_at = -math.inf
        self._moved_at = self._learnt_at = self._sought_mat_at = -math.inf

    @property
    def newest(self) -> TableCard | None:
        return self._tabletop.newest

    @property
    def view(self) -> View:
        return self._views.view

    @property
    def advice(self) -> tuple[Message, ...]:
        """What is keeping cards from being read, if anything is."""
        return (advice.DARK,) if self._dark else self._advice

    def see(self, image: Image, at: float) -> list[Sighting]:
        let_go = any(track.latest.handled < 0.5 for track in self._waiting)
        if at - self._checked_at < (LOOK_CLOSELY_EVERY if let_go else LOOK_EVERY):
            return []
        self._checked_at, frame = at, Picture(image)
        if frame.size != self.view.size:
            self._start(frame, at)
        self._note(self._changes.see(frame, at), at)
        self._dark = self._changes.dark
        if self._dark:
            return []
        picture = self.view.straighten(frame)
        if self._should_look(at):
            self._changes.settle(frame, at, calm=at - self._changed_at >= CALM)
            if (sightings := self._look(frame, picture, at)) or at == self._learnt_at:
                return sightings
        if self._landings.are_due(at) and (landing := self._landings.find(frame, self.view, self._scan(picture, at))):
            return self._ask_about(landing, frame, picture, at)
        return []

    def _start(self, frame: Picture, at: float) -> None:
        self._tabletop.move(self.view.back)
        self._views, self._changes = ViewLearner(self._reader, frame.size), Changes(frame, at)
        self._landings = Landings(frame, self._changes, self._tabletop)
        self._started_at, self._changed_at, self._region, self._tracks = at, at, None, []

    def _note(self, change: Change, at: float) -> None:
        if change.step is not None:
            self._moved_at, step = at, self.view.matrix @ change.step @ self.view.back
            self._landings.background.move(change.step)
            self._move(step)
        if change.region:
            changed = self.view.region_round(change.region.patch.corners)
            lately = self._region if at - self._changed_at <= AFTER_CHANGE / 2 else None
            self._changed_at, self._region = at, changed.joined(lately) if lately and self._waiting else changed
            self._first_length = None
            self._tabletop.disturb()

    def _move(self, matrix: Matrix) -> None:
        self._tabletop.move(matrix)
        for track in self._tracks:
            track.move(matrix)

    def _should_look(self, at: float) -> bool:
        unread, moved = self.newest and not self.newest.named, self._moved_at > self._looked_at
        if at > self._changed_at and (unread or moved) and at - self._looked_at >= RETRY_EVERY:
            self._region = None
            return True
        if self._waiting:
            return at - max(self._changed_at, self._moved_at) <= PATIENCE
        return at - self._changed_at <= AFTER_CHANGE

    @property
    def _waiting(self) -> list[Track]:
        unaccounted = (track for track in self._tracks if not track.accounted)
        return [track for track in unaccounted if track.worth_watching or self._covers_newest(track)]

    def _covers_newest(self, track: Track) -> bool:
        """Something lies on the last card, so even a poor candidate there is worth a question."""
        newest = self.newest
        return bool(newest and newest.state in OVERLAID and track.like_a_card and track.patch.hides(newest.patch))

    def _comes_first(self, one: Track, other: Track) -> bool:
        """Of two cards put down side by side, the first to land counts first, though its hand leaves later."""
        earlier = one.since < other.since and other.free_for < WAIT_FOR_TURN and not other.patch.hides(one.patch)
        likely = (one.detection.named or one.worth_watching) and self._counts(one.patch)
        return earlier and likely and not self._tabletop.similar_to(one)

    def _is_ready(self, track: Track, in_sight: list[Track]) -> bool:
        settled = track.has_settled(self._tabletop.usual_length, was_sharp=self._tabletop.was_sharp)
        return (
            (settled or (self._covers_newest(track) and track.has_lingered))
            and not any(self._comes_first(other, track) for other in self._tracks)
            and not any(_lies_on(other, track) for other in in_sight)
        )

    def _look(self, frame: Picture, picture: Picture, at: float) -> list[Sighting]:
        self._looked_at = at
        if self.area is None and at - self._sought_mat_at >= SEEK_MAT_EVERY:
            place, self._sought_mat_at = active_place(frame.image), at
            self._mat = self._mat if place is None else place  # an arm may be hiding its markers
        found = self._read(picture)
        self._tracks = follow(self._tracks, found, at)
        in_sight = [track for track in self._tracks if track.last_at == at]
        sightings: list[Sighting] = []
        for track in sorted(in_sight, key=lambda track: track.since):
            if not self._is_ready(track, in_sight):
                continue
            if not self._counts(track.patch):
                self._note_outside(track)
            elif self._learns_from(track, frame, picture):
                break
            elif news := self._tabletop.account_for(track, picture):
                sightings += self._report(*news, frame, picture, since=track.since)
        if at == self._learnt_at:
            return sightings
        scan = self._scan(picture, at, found)
        self._landings.note(scan)
        if at - self._changed_at >= CALM and (twin := self._tabletop.rest(scan)):
            sightings += self._report(twin, Arrival.LAID, frame, picture, since=at)
        self._tabletop.watch_newest(scan)
        return sightings

    def _read(self, picture: Picture) -> list[Detection]:
        length, untouched = self._card_length, self._tabletop.untouched(picture)
        found = self._reader.cards_in(picture, self._where(picture), length, [card.corners for card in untouched])
        # Nothing can lie on a card that looks just as it did, so what overlaps one is under it.
        return doubt_blurred(picture, [each for each in found if not any(card.hides(each.patch) for card in untouched)])

    def _scan(self, picture: Picture, at: float, found: list[Detection] | None = None) -> Scan:
        return Scan(picture, at, found or [], lambda card: self._reader.covered(picture, card.corners))

    def _learns_from(self, track: Track, frame: Picture, picture: Picture) -> bool:
        if track.accounted or self._views.suits(track.detection) or not self._tabletop.is_new(track, picture):
            return False
        return self._learn(frame, track.patch, track.last_at)

    def _learn(self, frame: Picture, place: Patch, at: float) -> bool:
        """Gives whether the view has changed. Then everything is looked at afresh."""
        old = self.view
        if at - self._learnt_at < KEEP_VIEW or not self._views.learn(frame, transformed(place.corners, old.back)):
            return False
        if self._changes.last_within(transformed(place.corners, old.back)) <= self._started_at + AFTER_CHANGE:
            self._started_at = at  # the card has lain there since the start
        self._learnt_at, self._changed_at, self._region, self._tracks = at, at, None, []
        self._move(self.view.matrix @ old.back)
        self._landings.postpone(at)
        return True

    def _ask_about(self, landing: Landing, frame: Picture, picture: Picture, at: float) -> list[Sighting]:
        guesses = [track for track in self._tracks if track.patch.hides(landing.place)]
        if any(track.sure and not track.accounted for track in guesses) or self._learn(frame, landing.place, at):
            return []
        if not (landing.is_card and self._counts(landing.place)):
            self._landings.dismiss()
            if self._card_length is None and landing.place.length < min(picture.size):
                self._first_length, self._changed_at = landing.place.length, at
                self._region = self.view.region_round(transformed(landing.place.corners, self.view.back))
            return []
        guesses = [track for track in guesses if track.worth_watching and not self._tabletop.similar_to(track)]
        unread = doubted(guesses[0].detection) if guesses else Detection(landing.place.corners, {}, ON_TOP)
        card = self._tabletop.add(replace(unread, blurred=is_blurred(picture, unread.patch)), picture)
        since = self._changes.last_within(transformed(landing.place.corners, self.view.back))
        return self._report(card, Arrival.LAID, frame, picture, since=since)

    def _report(
        self, card: TableCard, arrival: Arrival | None, frame: Picture, picture: Picture, *, since: float
    ) -> list[Sighting]:
        self._landings.background.add(frame)
        if arrival is None:
            return []
        self._advice = () if card.named else advice.advise(frame.image, card.detection, self.view) or (advice.UNREAD,)
        lying = arrival is Arrival.LAID and since - self._started_at <= AFTER_CHANGE
        shown_for = self._checked_at - self._landings.first_shown(card.detection, since)
        return [replace(_sighting(card, Arrival.LYING if lying else arrival, picture), shown_for=shown_for)]

    def _note_outside(self, track: Track) -> None:
        """Discards are expected there, but not a card that was never counted."""
        if (
            not track.accounted
            and track.since - self._started_at > AFTER_CHANGE
            and not self._tabletop.similar_to(track)
        ):
            self._advice = (advice.OUTSIDE_AREA,)
        track.accounted = True

    @property
    def _card_length(self) -> float | None:
        """Without it, a search of the whole picture may take a mat for the card, and miss what lies on it."""
        if self._tabletop.usual_length or self._mat is None:
            return self._tabletop.usual_length or self._first_length
        return Patch.fitted(transformed(self._mat, self.view.matrix)).length * CARD_ON_MAT

    def _where(self, picture: Picture) -> Region:
        (width, height), region, length = picture.size, self._region, self._card_length
        if region is None or length is None:
            return Region(0, 0, width, height)
        for track in self._waiting:
            x, y = track.detection.centre.astype(int).tolist()
            region = region.joined(Region(x, y, x, y))
        margin = round(MARGIN * length)
        left, top = max(0, region.left - margin), max(0, region.top - margin)
        return Region(left, top, min(width, region.right + margin), min(height, region.bottom + margin))

    def _counts(self, card: Patch) -> bool:
        area, centre = self._mat if self.area is None else self.area, card.moved(self.view.back).centre
        return (
            area is None or cv2.pointPolygonTest(np.asarray(area, np.float32), (centre.real, centre.imag), False) >= 0
        )


def _lies_on(one: Track, other: Track) -> bool:
    """Two overlapping cards can't both be on top."""
    return one.detection.uncovered > other.detection.uncovered and one.patch.hides(other.patch)


def _sighting(card: TableCard, arrival: Arrival, picture: Picture) -> Sighting:
    detection = card.detection
    # Where no card was made out, its outline is a guess.
    shown = detection.patch if detection.likelihoods else detection.patch.part(-0.25, -0.25, 1.25, 1.25)
    jpeg = cv2.imencode(".jpg", picture.cut(shown, PICTURE_SIZE), (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()
    if FOREIGN in detection.likelihoods:
        return Sighting(card.placement, None, arrival=Arrival.FOREIGN, picture=jpeg)
    name = detection.best if card.named else None
    return Sighting(card.placement, name, detection.likelihoods, arrival, picture=jpeg, look=detection.look)
