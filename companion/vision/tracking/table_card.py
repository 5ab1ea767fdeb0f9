"""A card on the table: the states that it can be in, and the events that move it between them."""

from __future__ import annotations

import math
import uuid
from enum import Enum, auto

from companion.vision.geometry import Matrix, Patch, Picture
from companion.vision.reading.detection import Detection
from companion.vision.tracking.snapshot import Snapshot
from companion.vision.tracking.tracks import Track, alike, moved

MOSTLY = 0.4
CLEAN_VIEW = 0.85
"""The chance of a card's having nothing on it, at which its snapshot is taken again."""


class State(Enum):
    IN_HAND = auto()  # counted under a lingering hand, so it may have been in the air
    OPEN = auto()  # lying with nothing on it
    OBSCURED = auto()  # something unread has come over it
    UNDER_ANOTHER = auto()  # a different card has come over it, and has yet to count
    UNDER_TWIN = auto()  # its twin has come over it, and has yet to count
    COVERED = auto()  # a counted card lies on it
    GONE = auto()  # out of sight when a later card was laid
    TAKEN_OFF = auto()  # the card beneath it shows again


class Event(Enum):
    SEEN_CLEAR = auto()
    SOMETHING_OVER = auto()
    ANOTHER_OVER = auto()
    TWIN_OVER = auto()
    STILL_THERE = auto()
    MISSING = auto()
    COVERED = auto()
    TAKEN_OFF = auto()


OVERLAID = frozenset({State.OBSCURED, State.UNDER_ANOTHER, State.UNDER_TWIN})
LYING = frozenset({State.IN_HAND, State.OPEN, *OVERLAID})
TRANSITIONS = {
    Event.SEEN_CLEAR: ({*State}, State.OPEN),
    Event.SOMETHING_OVER: ({State.OPEN}, State.OBSCURED),
    Event.ANOTHER_OVER: ({State.OPEN, State.OBSCURED}, State.UNDER_ANOTHER),
    Event.TWIN_OVER: ({State.OPEN, State.OBSCURED, State.UNDER_ANOTHER}, State.UNDER_TWIN),
    Event.STILL_THERE: ({*OVERLAID, State.GONE}, State.OPEN),
    Event.MISSING: ({*LYING}, State.GONE),
    Event.COVERED: ({*LYING, State.GONE}, State.COVERED),
    Event.TAKEN_OFF: ({*State}, State.TAKEN_OFF),
}
"""For each event, the states that it applies to and the state that it leads to. In any other it changes nothing."""


class TableCard:
    """One counted card. Only its own methods change it."""

    def __init__(self, detection: Detection, snapshot: Snapshot, *, named: bool, state: State = State.OPEN) -> None:
        self.placement = uuid.uuid4().hex[:16]
        self.detection, self.snapshot, self.named, self.state = detection, snapshot, named, state
        self.cover: TableCard | None = None
        """The card that lies on it."""
        self.unread_in: Picture | None = None
        """If it counted unread: the picture then, while the camera stays put."""
        self.landed, self.seen_at = snapshot.card, -math.inf

    @property
    def patch(self) -> Patch:
        return self.snapshot.card

    @property
    def was_moved_aside(self) -> bool:
        return self.patch.share_under(self.landed) < MOSTLY

    def could_be(self, detection: Detection) -> bool:
        return alike(self.detection.likelihoods, detection.likelihoods)

    def is_untouched(self, picture: Picture) -> bool:
        """Whether it needs no reading, since it is named and looks just as it did."""
        return self.named and self.state is State.OPEN and self.snapshot.untouched(picture)

    def apply(self, event: Event, cover: TableCard | None = None) -> None:
        before, after = TRANSITIONS[event]
        if self.state in before:
            self.state, self.cover = after, cover

    def move(self, matrix: Matrix) -> None:
        """The picture has moved, and the card with it."""
        self.detection, self.landed = moved(self.detection, matrix), self.landed.moved(matrix)
        self.snapshot.move(matrix)
        self.unread_in = None

    def see_again(self, track: Track, picture: Picture) -> None:
        clean = track.latest.uncovered * (1 - track.latest.handled) >= CLEAN_VIEW and not track.latest.blurred
        self.seen_at = track.last_at
        guessed = not self.detection.likelihoods  # no card was made out, so its place was a guess
        if clean or guessed or self.state is State.IN_HAND or not self.snapshot.exact_ends(picture):
            self.snapshot = Snapshot(picture, track.patch)
        keeps_name = self.named and not track.sure
        self.detection = self.detection.moved_to(track.detection.corners) if keeps_name else track.detection
        self.named |= track.beyond_doubt
        self.apply(Event.SEEN_CLEAR)

    def part_from_twin(self, beneath: Snapshot) -> TableCard:
        """What was taken for this card is its twin, and this one still lies `beneath`. Gives the twin."""
        twin, self.snapshot = TableCard(self.detection, self.snapshot, named=self.named), beneath
        return twin
