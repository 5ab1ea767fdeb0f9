"""Turns frames into "a card was laid", once for each card."""

from __future__ import annotations

import math

import cv2
import numpy as np

from companion.ports import Arrival, Sighting
from companion.vision.geometry import Image, Patch, Picture, Points, Region
from companion.vision.markers.mat import active_place
from companion.vision.reading.detection import FOREIGN, Detection, Reader
from companion.vision.tracking.change import changed_region, thumbnail
from companion.vision.tracking.table_card import OVERLAID, TableCard
from companion.vision.tracking.tabletop import Tabletop
from companion.vision.tracking.tracks import Track, follow
from companion.vision.tracking.twins import Scan

# Seconds, of the source's own time.
LOOK_EVERY = 0.045
AFTER_CHANGE = 0.25
"""Looks go on this long after the last change, since a card that has just landed is still blurred."""
PATIENCE = 3.5
"""And this long, while a card in view has yet to settle."""
CALM = 0.09
"""With no change for this long, the table is at rest."""
RETRY_EVERY = 0.25
"""An unread card is read again and again: a lamp or the focus may mend it with nothing moving."""
WAIT_FOR_TURN = 1.0
SEEK_MAT_EVERY = 2.0
MARGIN = 0.9
"""Card lengths round a change, so that a card with only its corner changed is seen whole."""
HIDDEN = 0.15
"""Outlines of cards that merely touch can overlap by less than this share."""
PICTURE_SIZE = (180, 252)


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.area: Points | None = None
        """Where cards count, in pixels. With none, the mat's active place if it is in view, or else anywhere."""
        self._reader = reader
        self._tabletop = Tabletop()
        self._tracks: list[Track] = []
        self._before: Image | None = None
        self._region: Region | None = None
        self._mat: Points | None = None
        self._started_at = self._looked_at = self._changed_at = self._sought_mat_at = -math.inf

    @property
    def newest(self) -> TableCard | None:
        return self._tabletop.newest

    def see(self, image: Image, at: float) -> list[Sighting]:
        if at - self._looked_at < LOOK_EVERY:
            return []
        now = thumbnail(image)
        if self._before is None or self._before.shape != now.shape:
            self._started_at, self._changed_at, self._region = at, at, None
        elif changed := changed_region(self._before, now, image):
            lately = self._region if at - self._changed_at <= AFTER_CHANGE / 2 else None
            self._changed_at, self._region = at, changed.joined(lately) if lately and self._waiting else changed
            self._tabletop.disturb()
        elif self.newest and not self.newest.named and at - self._looked_at >= RETRY_EVERY:
            self._region = None
        elif at - self._changed_at > (PATIENCE if self._waiting else AFTER_CHANGE):
            return []
        self._before, self._looked_at = now, at
        return self._look(image, at)

    @property
    def _waiting(self) -> list[Track]:
        unaccounted = (track for track in self._tracks if not track.accounted)
        return [track for track in unaccounted if track.worth_watching or self._covers_newest(track)]

    def _covers_newest(self, track: Track) -> bool:
        """Something lies on the last card, so even a poor candidate there is worth a question."""
        newest = self.newest
        return bool(newest and newest.state in OVERLAID and track.like_a_card and _hides(track.patch, newest.patch))

    def _comes_first(self, one: Track, other: Track) -> bool:
        """Of two cards put down side by side, the first to land counts first, though its hand leaves later."""
        earlier = one.since < other.since and other.free_for < WAIT_FOR_TURN and not _hides(other.patch, one.patch)
        return earlier and (one.detection.named or one.worth_watching) and not self._tabletop.similar_to(one)

    def _look(self, image: Image, at: float) -> list[Sighting]:
        if self.area is None and at - self._sought_mat_at >= SEEK_MAT_EVERY:
            place, self._sought_mat_at = active_place(image), at
            self._mat = self._mat if place is None else place  # an arm may be hiding its markers
        length = self._tabletop.usual_length
        picture = Picture(image)
        untouched = self._tabletop.untouched(picture)
        found = self._reader.cards_in(picture, self._where(image, length), length, [card.corners for card in untouched])
        # Nothing can lie on a card that looks just as it did, so what overlaps one is under it.
        found = [detection for detection in found if not any(_hides(card, detection.patch) for card in untouched)]
        self._tracks = follow(self._tracks, [detection for detection in found if self._counts(detection)], at)
        in_sight = [track for track in self._tracks if track.last_at == at]
        sightings = []
        for track in sorted(in_sight, key=lambda track: track.since):
            ready = track.has_settled(length) or (self._covers_newest(track) and track.has_lingered)
            its_turn = not any(self._comes_first(other, track) for other in self._tracks)
            on_top = not any(_lies_on(other, track) for other in in_sight)
            if ready and its_turn and on_top and (news := self._tabletop.account_for(track, picture)):
                card, arrival = news
                lying = arrival is Arrival.LAID and track.since - self._started_at <= AFTER_CHANGE
                sightings.append(_sighting(card, Arrival.LYING if lying else arrival, picture))
        scan = Scan(picture, at, found, lambda card: self._reader.covered(picture, card.corners))
        if at - self._changed_at >= CALM and (twin := self._tabletop.rest(scan)):
            sightings.append(_sighting(twin, Arrival.LAID, picture))
        self._tabletop.watch_newest(scan)
        return sightings

    def _where(self, image: Image, length: float | None) -> Region:
        height, width = image.shape[:2]
        region = self._region
        if region is None or length is None:
            return Region(0, 0, width, height)
        for track in self._waiting:
            x, y = track.detection.centre.astype(int).tolist()
            region = region.joined(Region(x, y, x, y))
        margin = round(MARGIN * length)
        left, top = max(0, region.left - margin), max(0, region.top - margin)
        return Region(left, top, min(width, region.right + margin), min(height, region.bottom + margin))

    def _counts(self, detection: Detection) -> bool:
        area = self._mat if self.area is None else self.area
        return area is None or cv2.pointPolygonTest(np.asarray(area, np.float32), detection.centre.tolist(), False) >= 0


def _lies_on(one: Track, other: Track) -> bool:
    """Two overlapping cards can't both be on top."""
    return one.detection.uncovered > other.detection.uncovered and _hides(one.patch, other.patch)


def _hides(one: Patch, other: Patch) -> bool:
    return other.share_under(one) > HIDDEN


def _sighting(card: TableCard, arrival: Arrival, picture: Picture) -> Sighting:
    detection = card.detection
    jpeg = cv2.imencode(".jpg", picture.cut(detection.patch, PICTURE_SIZE), (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()
    if detection.best == FOREIGN:
        return Sighting(card.placement, None, arrival=Arrival.FOREIGN, picture=jpeg)
    name = detection.best if card.named else None
    return Sighting(card.placement, name, detection.likelihoods, arrival, picture=jpeg, look=detection.look)
