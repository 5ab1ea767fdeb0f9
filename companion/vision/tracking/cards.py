"""This module holds the cards that have been counted, and those in view that have yet to be judged."""

from __future__ import annotations

import math
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from typing import NamedTuple

import numpy as np

from companion.vision.geometry import Matrix, Patch, Picture, transformed
from companion.vision.reading.detection import Detection
from companion.vision.tracking.changes import ChangeReader
from companion.vision.tracking.snapshot import Snapshot

AT_REST = 0.08
"""A resting card seems to move up to this many card lengths between looks."""
RAISED = 1.07
"""A card that looks this much larger than the last ones is nearer the camera: still in the air."""
SHORTEST_CARD = 0.12
"""A first card that can't be read must be this share of the picture's shorter side."""
LOOKS_WEIGHED = 4
LONGEST_BLINK = 0.7
"""A card that has been out of sight for more seconds than this may have been anywhere meanwhile."""
DOUBT_WAITS = 0.35
"""A doubtful ruling must stand for this many seconds."""
BEYOND_DOUBT = 0.97
"""A card that is read again and again will seem sure now and then by chance, so a new name takes this much."""
ALIKE = 8
"""At this `agreement`, two readings are taken for one card's."""


def usual_size(cards: Sequence[PileCard]) -> float | None:
    sizes = [size(card.patch) for card in cards[-3:] if card.named]
    return median(sizes) if sizes else None


class Look(NamedTuple):
    """A look is one card in one moment, in the straightened picture."""

    detection: Detection
    picture: Picture
    at: float
    still: bool
    alone: bool
    """This is true if no arm is near the card."""
    carried: bool
    """This is true if an arm has lately been where the card is."""
    changes: ChangeReader

    @property
    def free(self) -> bool:
        return self.detection.handled < 0.5

    def moved(self, matrix: Matrix) -> Look:
        detection = self.detection.moved_to(transformed(self.detection.corners, matrix))
        return self._replace(detection=detection, picture=self.picture.warped(np.linalg.inv(matrix)))


def new_placement() -> str:
    return uuid.uuid4().hex[:16]


@dataclass(eq=False)
class PileCard:
    """A pile card is one that the camera knows of."""

    detection: Detection
    snapshot: Snapshot
    landed: Patch
    named: bool
    laid_at: float
    placement: str = field(default_factory=new_placement)
    cover: PileCard | None = None
    seen_at: float = -math.inf
    gone_at: float | None = None
    """This is when the card's place was seen without it."""
    taken_off: bool = False
    old: bool = False
    """An old card was dealt before the deck was last shuffled."""
    on_unknown: bool = False
    """This is true if the card was not seen to land, so that there may be unknown cards beneath it."""

    uncovered: bool = False
    """This is true if the card came to light as an unknown pile was gathered, so the next is likely to too."""

    @property
    def patch(self) -> Patch:
        return self.snapshot.patch

    @property
    def is_open(self) -> bool:
        return self.cover is None and self.gone_at is None

    def fills(self, place: Patch) -> bool:
        """Says whether the card fills most of this place. One laid on its blank corner leaves it looking untouched."""
        return place.share_under(self.patch) > 0.5

    def move(self, matrix: Matrix) -> None:
        self.snapshot.move(matrix)
        self.detection, self.landed = self.detection.moved_to(self.snapshot.corners), self.landed.moved(matrix)


class Scene(NamedTuple):
    """A scene is what one moment shows, in the straightened picture."""

    picture: Picture
    untouched: list[PileCard]
    """These known cards look just as they did, and so were not read again."""
    found: list[Detection]


def plausibility(card: Detection) -> float:
    """Gives the chance that a card lies on top there. One that reads clearly gets the benefit of the doubt."""
    if not card.likelihoods:
        return card.uncovered
    like_a_card = min(1, 1.6 * (sum(card.likelihoods.values()) + card.no_index))
    return min(1, card.uncovered * (2.5 if card.named else 1.1)) * like_a_card


def is_clear(card: Detection) -> bool:
    return max(card.likelihoods.values(), default=0) >= BEYOND_DOUBT and card.uncovered >= 0.7


def _is_named(card: Detection) -> bool:
    return bool(card.likelihoods) and card.named


def size(card: Patch) -> float:
    """Gives a measure that an outline keeps even when it is sideways."""
    return math.sqrt(abs((card.across.conjugate() * card.down).imag))


def agreement(one: Mapping[str, float], other: Mapping[str, float], deck: int = 52) -> float:
    """Gives how many times likelier two readings are of one card than of two. A blank reading gives 1."""
    shared = deck * sum(chance * other.get(card, 0.0) for card, chance in one.items())
    return shared + max(0.0, 1 - sum(one.values()) * sum(other.values()))


def _clarity(look: Look) -> float:
    return look.detection.uncovered * max(look.detection.likelihoods.values(), default=0) + look.free / 4


def _mean(looks: Sequence[Detection]) -> Detection:
    """Averages the looks. Frames share their faults, so many doubtful ones don't make a sure one."""
    read = [each for each in looks if each.likelihoods]
    if len(read) < 2:
        return (read or looks)[-1]
    weights = np.array([each.uncovered * each.likelihoods[each.best] ** 2 + 1e-9 for each in read])
    weights /= weights.sum()
    cards = list({card: None for each in read for card in each.likelihoods})
    chances = weights @ [[each.likelihoods.get(card, 0.0) for card in cards] for each in read]
    uncovered = float(weights @ [each.uncovered for each in read])
    return replace(read[-1], likelihoods=dict(zip(cards, chances.tolist(), strict=True)), uncovered=uncovered)


class UnjudgedCard:
    """Holds the looks at one card in view that is yet to be accounted for."""

    def __init__(self, look: Look) -> None:
        self.since = self.still_since = look.at
        self.free_since, self.carried = math.inf, 0.0
        """`carried` is 1 once it has been seen in a hand, and a half if an arm has only been near."""
        self._seemed_new: bool | None = None
        self.first = self.last = self.best = look
        self.detection, self._looks = look.detection, list[Detection]()
        self.add(look)

    def follows(self, detection: Detection) -> bool:
        """Says whether this is another look at the same card. Two poor readings of one place need not agree."""
        alike = agreement(self.detection.likelihoods, detection.likelihoods)
        if alike > ALIKE:
            return self.patch.hides(detection.patch)
        if self.free_for > 0 and not (self.detection.likelihoods or self.detection.blurred) and _is_named(detection):
            return False  # what has lain unread in plain view may be another card, which the judge can tell
        return self._stays(detection) and not self.sure and (alike > 0.5 or not _is_named(detection))

    def _stays(self, detection: Detection, *, still: bool = False) -> bool:
        """Says whether the card has stayed put, with more slack where the reading is poor or the pixels are still."""
        slack = AT_REST * (1 if self.sure and _is_named(detection) and not still else 2.5)
        return self.last.detection.patch.gap_to(detection.patch) < slack

    def add(self, look: Look) -> None:
        before, now = self.last, look.detection
        made_out = _is_named(now) and agreement(self.detection.likelihoods, now.likelihoods) < ALIKE
        if (
            afresh := made_out
            or not self._stays(now, still=look.still and before.still)
            or look.at - before.at > LONGEST_BLINK
        ):
            self.still_since, self.free_since = look.at, math.inf
        if afresh or (look.free, now.blurred) != (before.free, before.detection.blurred):
            self._looks = []  # what was read past fingers, in the air or in a blur is worth less than what comes now
        self.free_since = min(self.free_since, look.at) if look.free else math.inf
        self.last, self.carried = look, max(self.carried, look.carried * (1 - look.free / 2))
        self._looks = [*self._looks[1 - LOOKS_WEIGHED :], now]
        self.detection = _mean(self._looks)
        if _clarity(look) >= _clarity(self.best) - 0.1:  # of two good looks, the later shows where it ended
            self.best = look

    def take_for(self, *, new: bool) -> None:
        """Starts afresh if it was taken for a known card and now seems new, or the other way round."""
        if self._seemed_new not in (None, new):
            self.still_since, self.free_since = self.last.at, self.last.at if self.last.free else math.inf
            self.detection, self.best, self._looks = self.last.detection, self.last, [self.last.detection]
        self._seemed_new = new

    def at_its_best(self) -> UnjudgedCard:
        """Gives the candidate as it was before the next card came to hide it."""
        best, last = self.best, self.last
        if last.free and last.still and not best.free:  # it read best on its way, and was then seen to lie
            best = last._replace(detection=replace(best.detection.moved_to(last.detection.corners), handled=0.0))
        earlier = UnjudgedCard(best)
        earlier.since, earlier.carried = self.since, self.carried
        earlier.free_since = min(self.free_since, earlier.free_since)
        return earlier

    def move(self, matrix: Matrix) -> None:
        self.first, self.last, self.best = (look.moved(matrix) for look in (self.first, self.last, self.best))
        self.detection = self.detection.moved_to(transformed(self.detection.corners, matrix))

    @property
    def patch(self) -> Patch:
        return self.detection.patch

    def is_raised(self, cards: Sequence[PileCard]) -> bool:
        return max(size(each.patch) for each in self._looks) > RAISED * (usual_size(cards) or math.inf)

    def is_in_flight(self, cards: Sequence[PileCard]) -> bool:
        return not self.last.still and self.is_raised(cards)

    @property
    def sure(self) -> bool:
        return _is_named(self.detection)

    @property
    def still_for(self) -> float:
        return self.last.at - self.still_since

    @property
    def free_for(self) -> float:
        """Gives the seconds for which the card has lain with no hand on it, or less than 0."""
        return self.last.at - self.free_since
