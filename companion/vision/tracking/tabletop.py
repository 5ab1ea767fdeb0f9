"""Remembers the cards on the table, and so tells a new card from an old one that moved or came back into view."""

from __future__ import annotations

from enum import Enum, auto
from statistics import median

from companion.ports import Arrival
from companion.vision.geometry import Matrix, Patch, Picture
from companion.vision.reading.detection import Detection
from companion.vision.tracking.snapshot import Snapshot, is_face
from companion.vision.tracking.table_card import LYING, OVERLAID, Event, State, TableCard
from companion.vision.tracking.tracks import ON_TOP, Track
from companion.vision.tracking.twins import Scan, TwinWatch, is_twin

# Distances are in card lengths, and times in seconds.
REMEMBERED = 120
SAME_PLACE, ELSEWHERE = 0.1, 0.3
NEAR_THE_TOP = 3
"""Nobody takes more cards than this back off the pile, or moves them aside one by one."""
UNCOVERED_AFTER = 0.4
TWIN_ON_TOP = 0.6
"""A card under a back or a joker may still read as itself, a little out of place. That is no twin."""

News = tuple[TableCard, Arrival | None]
"""With no arrival, the card has only moved."""


class Outcome(Enum):
    """What a settled card turns out to be."""

    NEW = auto()
    PERHAPS_NEW = auto()
    SAME = auto()  # a known card: nudged, swept, put back or moved to the discards
    UNCOVERED = auto()
    TOO_SOON = auto()
    NOTHING = auto()


class Tabletop:
    def __init__(self) -> None:
        self._cards: list[TableCard] = []
        self._twins: TwinWatch | None = None
        self._bare: list[Picture] = []
        self._still: set[TableCard] = set()
        """The cards that have been seen since anything last moved."""
        self._at_rest = self._cleared = False
        self._swept_from: TableCard | None = None
        """The newest card, if the place where it landed has since been seen bare."""

    @property
    def newest(self) -> TableCard | None:
        return next((card for card in reversed(self._cards) if card.state is not State.TAKEN_OFF), None)

    @property
    def usual_length(self) -> float | None:
        """Of the last few cards, in pixels."""
        return median(card.patch.length for card in self._cards[-3:]) if self._cards else None

    @property
    def was_sharp(self) -> bool:
        """Whether the last card was. If so, a blur now is likelier to be the focus hunting than a smeared lens."""
        return not (self._cards and self._cards[-1].detection.blurred)

    def untouched(self, picture: Picture) -> list[Patch]:
        return [card.patch for card in self._cards if card.is_untouched(picture)]

    def similar_to(self, track: Track) -> list[TableCard]:
        """Newest first."""
        return [card for card in reversed(self._cards) if card.could_be(track.detection)]

    def is_new(self, track: Track, picture: Picture) -> bool:
        return self._judge(track, picture)[0] in (Outcome.NEW, Outcome.PERHAPS_NEW)

    def explains(self, place: Patch, picture: Picture, changed_at: float) -> bool:
        """Whether a known card shows at this place, or has been read there since it last changed."""
        recent = self._cards[-1 - NEAR_THE_TOP :]
        there = [card for card in self._cards if (card in recent or not card.cover) and card.patch.overlaps(place)]
        return any(card.seen_at >= changed_at or card.snapshot.resembles(picture) for card in reversed(there))

    def move(self, matrix: Matrix) -> None:
        """The camera has moved, or is seen through another view."""
        for card in self._cards:
            card.move(matrix)
        self._bare = []
        if self._twins:
            self._twins.forget_places()

    def disturb(self) -> None:
        self._at_rest = False
        self._still.clear()

    def watch_newest(self, scan: Scan) -> None:
        """Notes what comes over the newest card."""
        if twins := self._twin_watch():
            known = [card.patch for card in self._cards if not card.cover]
            clear = (each for each in scan.found if each.named and each.uncovered >= ON_TOP)
            newcomers = [each for each in clear if all(patch.gap_to(each.patch) >= SAME_PLACE for patch in known)]
            if event := twins.event(scan, newcomers):
                twins.card.apply(event)

    def rest(self, scan: Scan) -> TableCard | None:
        """Nothing is moving. Gives a twin that had passed for the card beneath it."""
        picture, twins, twin = scan.picture, self._twin_watch(), None
        row = [card for card in self._cards if card.state in LYING]
        if len(row) > 1 and not scan.found and not any(card.snapshot.shows(picture) for card in row):
            self._cleared = True
        # If the card lies on its own copy already, a nudge may show that copy where it was.
        if twins and not self._lies_on(twins.card, twins.card.detection) and (beneath := twins.left_beneath(picture)):
            twin = self._lay(twins.card.part_from_twin(beneath))
        if self._twins is None:
            self._bare = [picture]
        elif not (self._at_rest and self._twins.rests):
            self._twins.rests.append(picture)
        self._at_rest = True
        return twin

    def see_whole(self, picture: Picture) -> None:
        """The table is at rest, with no hand over it."""
        top = self.newest
        swept = top and top.was_moved_aside and not is_face(picture, top.landed, top.snapshot.paper)
        self._swept_from = top if swept else None

    def account_for(self, track: Track, picture: Picture) -> News | None:
        """Acts on what a settled card is, and gives the news if there is any."""
        outcome, card = self._judge(track, picture)
        track.accounted = outcome is not Outcome.TOO_SOON
        if outcome in (Outcome.NEW, Outcome.PERHAPS_NEW):
            card = self.add(track.detection, picture, named=track.sure, in_hand=not track.free_for)
            return card, Arrival.LAID if outcome is Outcome.NEW else Arrival.MAYBE_LAID
        if card and outcome is Outcome.SAME:
            return self._see_again(card, track, picture)
        if card and outcome is Outcome.UNCOVERED:
            for other in self._above(card):
                if other.patch.overlaps(track.patch):
                    other.apply(Event.TAKEN_OFF)
            self._see_again(card, track, picture)
            return card, Arrival.UNCOVERED
        return None

    # The judging, which changes nothing. docs/developing/recogniser.md has it as a table.

    def _judge(self, track: Track, picture: Picture) -> tuple[Outcome, TableCard | None]:
        similar = [card for card in self.similar_to(track) if not _only_reads_alike(card, track, picture)]
        if similar and not track.plausible:
            return Outcome.NOTHING, None
        if (card := self.newest) and self._is_clearer_view(card, track, picture):
            return Outcome.SAME if track.free_for else Outcome.NOTHING, card
        beneath = [] if self.newest in similar else similar  # the top card is the likelier of two alike
        if card := next((card for card in beneath if _is_left_bare(card, track, picture)), None):
            return self._judge_covered(card, track, picture), card
        if card := _lying_open(similar, track, picture):
            if self._cleared and track.free_for and card.patch.gap_to(track.patch) > SAME_PLACE:
                return Outcome.PERHAPS_NEW, card  # its copy, or the row put down as discards
            return _judge_open(card, track, picture), card
        if card := next((card for card in similar if card.cover), None):
            return self._judge_covered(card, track, picture), card
        if card := next((card for card in self._cards if self._only_reads_differently(card, track, picture)), None):
            return _judge_open(card, track, picture), card
        return Outcome.NEW, None

    def _judge_covered(self, card: TableCard, track: Track, picture: Picture) -> Outcome:
        """It reads as a card that was covered: that card again, or its twin, or its turn after a reshuffle."""
        top, cover, depth = self.newest, card.cover, len(self._above(card))
        assert top and cover
        on_the_pile, in_own_place = top.patch.overlaps(track.patch), card.patch.gap_to(track.patch) < SAME_PLACE
        recent = depth <= NEAR_THE_TOP
        if in_own_place and not (track.free_for and track.detection.uncovered >= ON_TOP):
            return Outcome.NOTHING
        laid_here = self._is_laid_on(top, track, depth, in_own_place=in_own_place)
        if laid_here and not (recent and card.snapshot.untouched(picture)):
            return Outcome.NEW
        if not (on_the_pile or in_own_place or recent or self._is_on_discards(track)):
            return Outcome.PERHAPS_NEW
        if cover.patch.overlaps(track.patch) and cover.snapshot.shows(picture):
            return Outcome.NOTHING  # it only seems uncovered
        if track.free_for < UNCOVERED_AFTER:
            return Outcome.TOO_SOON
        return Outcome.UNCOVERED if on_the_pile and depth else Outcome.SAME

    def _is_laid_on(self, top: TableCard, track: Track, depth: int, *, in_own_place: bool) -> bool:
        """Whether a card that reads like one `depth` cards down has come to where cards are dealt, from elsewhere."""
        if not top.patch.overlaps(track.patch):
            return self._swept_from is top and top.landed.hides(track.patch)
        return top.state in OVERLAID or not (depth <= 1 or (in_own_place and depth <= NEAR_THE_TOP))

    def _is_on_discards(self, track: Track) -> bool:
        return any(card.was_moved_aside and card.patch.hides(track.patch) for card in self._cards)

    def _only_reads_differently(self, card: TableCard, track: Track, picture: Picture) -> bool:
        if card.cover or (card.named and track.sure) or card.patch.gap_to(track.patch) > ELSEWHERE:
            return False
        sharp_corners = not track.detection.blurred and len(card.snapshot.exact_ends(picture)) == 2
        return card in self._still or sharp_corners or card.snapshot.resembles(picture)

    def _is_clearer_view(self, card: TableCard, track: Track, picture: Picture) -> bool:
        """Of an unread card, whose outline may have been a guess."""
        if card.named or not card.patch.hides(track.patch) or self._lies_on(card, track.detection):
            return False
        # A hand may have hidden part of it then.
        corner_was_there = card.unread_in and track.sure and Snapshot(picture, track.patch).exact_ends(card.unread_in)
        return card.snapshot.untouched(picture) or bool(corner_was_there)

    def _above(self, card: TableCard) -> list[TableCard]:
        return [other for other in self._cards[self._cards.index(card) + 1 :] if other.state is not State.TAKEN_OFF]

    def _lies_on(self, card: TableCard, beneath: Detection) -> bool:
        return any(other.cover is card and other.could_be(beneath) for other in self._cards)

    # The changes.

    def add(self, detection: Detection, picture: Picture, *, named: bool = False, in_hand: bool = False) -> TableCard:
        self._cards = [card for card in self._cards[-REMEMBERED:] if card.state is not State.TAKEN_OFF]
        for other in self._cards:
            other.unread_in = None
            if not other.cover:
                other.apply(Event.STILL_THERE if other.snapshot.shows(picture) else Event.MISSING)
        state = State.IN_HAND if in_hand else State.OPEN
        card = TableCard(detection, Snapshot(picture, detection.patch), named=named, state=state)
        card.unread_in = None if named else picture
        return self._lay(card)

    def _lay(self, card: TableCard) -> TableCard:
        self._twins = TwinWatch(card, tuple(self._twins.rests if self._twins else self._bare))
        self._cards.append(card)
        self._still.add(card)
        self._cleared = False
        self._cover_with(card)
        return card

    def _see_again(self, card: TableCard, track: Track, picture: Picture) -> News | None:
        put_back, was_named = card.state is State.TAKEN_OFF, card.named
        moved = put_back or card.patch.gap_to(track.patch) > ELSEWHERE
        card.see_again(track, picture)
        self._still.add(card)
        self._cleared = False
        if moved:
            self._cover_with(card)
        if put_back:
            return card, Arrival.LYING
        if card.named and not was_named:
            return card, Arrival.LAID
        return (card, None) if moved else None

    def _cover_with(self, card: TableCard) -> None:
        for other in self._cards:
            if other is not card and not other.cover and other.patch.overlaps(card.patch):
                other.apply(Event.COVERED, card)

    def _twin_watch(self) -> TwinWatch | None:
        if self._twins and (newest := self.newest) and newest is not self._twins.card:
            self._twins = TwinWatch(newest)
        return self._twins


def _only_reads_alike(card: TableCard, track: Track, picture: Picture) -> bool:
    """Through a smeared lens one court card reads as another, though their faces differ."""
    smeared = card.detection.blurred and track.detection.blurred and track.free_for
    if not (smeared and card.state in OVERLAID):
        return False
    return not (card.snapshot.resembles(picture) or card.snapshot.may_lie_at(track.patch, picture))


def _lying_open(similar: list[TableCard], track: Track, picture: Picture) -> TableCard | None:
    """The nearest such card with nothing on it, unless that plainly lies somewhere else."""
    for card in sorted((card for card in similar if not card.cover), key=lambda card: card.patch.gap_to(track.patch)):
        gap = card.patch.gap_to(track.patch)
        if gap < SAME_PLACE or not (card.state is State.GONE or (gap > ELSEWHERE and card.snapshot.shows(picture))):
            return card
    return None


def _is_left_bare(card: TableCard, track: Track, picture: Picture) -> bool:
    """Whether this is the card in its own place, and what covered it has gone. A twin may only have been squared."""
    cover = card.cover
    left = cover is not None and not cover.could_be(track.detection) and not cover.snapshot.shows(picture)
    return left and card.patch.gap_to(track.patch) < SAME_PLACE and card.snapshot.shows(picture)


def _judge_open(card: TableCard, track: Track, picture: Picture) -> Outcome:
    if not track.free_for:
        return Outcome.NOTHING
    if is_twin(card, track, picture):
        return Outcome.NEW if track.detection.uncovered >= TWIN_ON_TOP else Outcome.NOTHING
    return Outcome.SAME
