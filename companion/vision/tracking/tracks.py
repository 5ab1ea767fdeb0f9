"""Follows each card from look to look, until it has come to rest and the hand has let it go."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.vision.geometry import Matrix, Patch, transformed
from companion.vision.reading.detection import Detection

# Distances are in card lengths, and times in seconds.
AT_REST, BLURRED_AT_REST = 0.08, 0.16
"""The most that a resting card seems to move between looks, under a hand-held camera too."""
HELD_STILL = 0.05
LOST_AFTER, LOST_UNDER_A_HAND_AFTER = 0.3, 0.6
SURE_AFTER, ASK_AFTER = 0.08, 0.4
FOCUS_AFTER = 0.9
"""A picture that has just lost its focus may well find it again within this."""
REFOCUSING = 0.25
"""As the focus returns, a card passes for sharp a little before it can be trusted."""
UNDER_A_HAND_AFTER, ASK_UNDER_A_HAND_AFTER = 0.9, 3.0
RAISED = 1.07
"""A card that looks this much longer than the last one is nearer the camera: still in the air."""
ODD_SIZE = 0.85
LOOKS_WEIGHED = 6
ALIKE = 0.35
A_CARD, BEYOND_DOUBT = 0.5, 0.97
ON_TOP, PERHAPS_ON_TOP = 0.5, 0.2


def alike(one: Mapping[str, float], other: Mapping[str, float]) -> bool:
    """Whether two readings could be of one card."""
    shared = sum(chance * other.get(card, 0.0) for card, chance in one.items())
    return shared > ALIKE * math.hypot(*one.values()) * math.hypot(*other.values())


def ask_after(lost_focus: bool) -> float:
    return FOCUS_AFTER if lost_focus else ASK_AFTER


def moved(detection: Detection, matrix: Matrix) -> Detection:
    corners = transformed(detection.corners, matrix)
    return detection.moved_to(corners[[1, 0, 3, 2]] if Patch.fitted(corners).is_mirrored else corners)


class Track:
    """One card that has stayed in one place."""

    def __init__(self, detection: Detection, at: float) -> None:
        self.since = self.last_at = at
        self.accounted = False
        self._looks: deque[Detection] = deque(maxlen=LOOKS_WEIGHED)
        self._anchor, self._still_since = detection.patch, at
        self._free_since: float | None = None
        self._blurred_at = -math.inf
        self.add(detection, at)

    def follows(self, detection: Detection) -> bool:
        slack = BLURRED_AT_REST if detection.blurred and self.latest.blurred else AT_REST
        near = self.latest.patch.gap_to(detection.patch) < slack
        return near and alike(self.latest.likelihoods, detection.likelihoods)

    def add(self, detection: Detection, at: float) -> None:
        self.last_at = at
        if detection.patch.gap_to(self._anchor) > HELD_STILL:
            self._anchor, self._still_since = detection.patch, at
        if detection.handled >= 0.5:
            self._free_since = None
        elif self._free_since is None:
            self._free_since = at
            self._looks.clear()  # what was read past the fingers is worth less than what comes now
        if self._looks and detection.blurred != self.latest.blurred:
            self._looks.clear()
        if detection.blurred:
            self._blurred_at = at
        self._looks.append(detection)
        self.detection = self._weighed()

    def move(self, matrix: Matrix) -> None:
        self._looks[-1], self.detection = moved(self.latest, matrix), moved(self.detection, matrix)
        self._anchor = self._anchor.moved(matrix)

    def _weighed(self) -> Detection:
        """The mean of the looks. Frames share their faults, so many doubtful ones don't make a sure one."""
        looks = self._looks
        weights = np.array([look.uncovered for look in looks])
        cards = list({card: None for look in looks for card in look.likelihoods})
        chances = weights @ [[look.likelihoods.get(card, 0.0) for card in cards] for look in looks] / weights.sum()
        likelihoods = dict(zip(cards, chances.tolist(), strict=True))
        return replace(looks[-1], likelihoods=likelihoods, uncovered=float(weights.mean()))

    @property
    def latest(self) -> Detection:
        return self._looks[-1]

    @property
    def patch(self) -> Patch:
        return self.detection.patch

    @property
    def sure(self) -> bool:
        return self.detection.named and self.detection.uncovered >= PERHAPS_ON_TOP

    @property
    def beyond_doubt(self) -> bool:
        """A card that is read again and again will seem sure now and then by chance, so an answer takes more."""
        return self.sure and self.detection.likelihoods[self.detection.best] >= BEYOND_DOUBT

    @property
    def free_for(self) -> float:
        return 0.0 if self._free_since is None else self.last_at - self._free_since

    @property
    def plausible(self) -> bool:
        """Whether it may well be a card, and on top. One that reads clearly gets more of the benefit of the doubt."""
        on_top = self.detection.uncovered >= (PERHAPS_ON_TOP if self.sure else ON_TOP)
        return on_top and self.latest.uncovered >= PERHAPS_ON_TOP and self.like_a_card

    @property
    def worth_watching(self) -> bool:
        """A card that reads badly may seem covered at one look and clear at the next."""
        return self.like_a_card and self.detection.uncovered >= PERHAPS_ON_TOP

    @property
    def like_a_card(self) -> bool:
        return sum(self.detection.likelihoods.values()) >= A_CARD

    @property
    def has_lingered(self) -> bool:
        return self.free_for >= 2 * ASK_AFTER

    @property
    def plain(self) -> bool:
        return self.sure and self.detection.uncovered >= ON_TOP

    @property
    def _refocusing(self) -> bool:
        """A shorter blur is the card's own landing."""
        return self._blurred_at - self.since >= REFOCUSING and 0 < self.last_at - self._blurred_at < REFOCUSING

    def is_lost(self, at: float) -> bool:
        """A card that a hand has hidden for a moment keeps its turn."""
        in_hand = self._free_since is None and self.worth_watching and not self.accounted
        return at - self.last_at >= (LOST_UNDER_A_HAND_AFTER if in_hand else LOST_AFTER)

    def has_settled(self, usual_length: float | None, *, was_sharp: bool) -> bool:
        if not self.plausible or self._refocusing:
            return False
        # A blurred hand may pass for a card, though seldom for one of the right size.
        odd_size = usual_length is not None and not ODD_SIZE < self.latest.length / usual_length < 1 / ODD_SIZE
        if self.free_for >= (SURE_AFTER if self.plain else ask_after(self.latest.blurred and (was_sharp or odd_size))):
            return True
        length = max(look.length for look in self._looks)
        on_the_table = usual_length is not None and length < usual_length * RAISED
        wait = UNDER_A_HAND_AFTER if self.plain and on_the_table else ASK_UNDER_A_HAND_AFTER
        return self.last_at - self._still_since >= wait


def follow(tracks: Sequence[Track], found: Sequence[Detection], at: float) -> list[Track]:
    """The tracks after one more look."""
    waiting, extended = list(tracks), []
    for detection in found:
        if track := next((track for track in waiting if track.follows(detection)), None):
            waiting.remove(track)
            track.add(detection, at)
        extended.append(track or Track(detection, at))
    return extended + [track for track in waiting if not track.is_lost(at)]
