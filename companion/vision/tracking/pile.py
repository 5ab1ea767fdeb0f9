"""The pile remembers the cards on the table, and acts on the judge's rulings once a card has come to rest."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

import numpy as np

from companion.ports import Arrival
from companion.vision.geometry import Matrix, Picture
from companion.vision.tracking.cards import (
    ALIKE,
    DOUBT_WAITS,
    LONGEST_BLINK,
    Look,
    PileCard,
    UnjudgedCard,
    agreement,
    is_clear,
    new_placement,
    plausibility,
    size,
)
from companion.vision.tracking.judge import Explanation, Knowledge, PileJudge, Ruling
from companion.vision.tracking.snapshot import Snapshot

REMEMBERED = 120
HOPELESS = 0.15
"""A candidate that is less plausible than this is neither judged nor looked for again."""

# Seconds, of the source's own time.
HAND_WAITS, DOUBTFUL_HAND_WAITS = 0.9, 3.0
OUT_OF_SIGHT = 2.0
QUICKEST_SHUFFLE = 5.0
BRISKEST = 0.75
LONG_GAP = 1.0
"""After a gap this long, anything may have happened."""

CARD_SHOWS, TWO_CARDS = 0.55, 1.6
"""In shares of the usual time between cards, one can be read for the first, and two take at least the second."""


class News(NamedTuple):
    card: PileCard
    arrival: Arrival
    since: float


class Pile:
    def __init__(self) -> None:
        self.cards: list[PileCard] = []
        self.waiting: list[UnjudgedCard] = []
        self.knowledge = Knowledge()
        self.unseen_until = -math.inf
        """A card that first shows by this time was not seen to land."""
        self.unseen_for = math.inf
        """This is the longest gap in the frames since the top of the pile was seen."""
        self.last_clear: Picture | None = None
        """This is the table as it was when all on it was last accounted for."""

    @property
    def newest(self) -> PileCard | None:
        return next((card for card in reversed(self.cards) if not card.taken_off), None)

    @property
    def usual_length(self) -> float | None:
        return median(card.patch.length for card in self.cards[-3:]) if self.cards else None

    def move(self, matrix: Matrix) -> None:
        """Moves every card, because the camera has moved or its view has changed."""
        for card in self.cards:
            card.move(matrix)
        for seen in self.waiting:
            seen.move(matrix)
        self.last_clear = self.last_clear and self.last_clear.warped(np.linalg.inv(matrix))

    def in_sight(self, at: float) -> list[UnjudgedCard]:
        """Gives the candidates that are worth looking for again."""
        return [
            each
            for each in self.waiting
            if plausibility(each.detection) > HOPELESS and at - each.last.at < LONGEST_BLINK
        ]

    def is_in_doubt(self, at: float) -> bool:
        """Says whether another look at an unchanged table may settle something."""
        hopeful = self.in_sight(at)
        top = self.newest
        return any(at - each.since < DOUBTFUL_HAND_WAITS + HAND_WAITS for each in hopeful) or bool(
            top and top.is_open and not top.named
        )

    def note_gap(self, gap: float, at: float) -> None:
        self.unseen_for = max(self.unseen_for, gap)
        self.unseen_until = at if gap >= LONG_GAP else self.unseen_until

    def shuffle(self) -> None:
        """Marks every card as old, since the deck is whole again, or will be once the cards have been gathered."""
        for card in self.cards:
            card.old = card.on_unknown = True

    def offer_again(self, card: PileCard, at: float) -> News:
        """Gives the card that lies there when a game starts, as that game's own sighting."""
        card.placement = new_placement()
        return News(card, Arrival.LYING, at)

    def find_bare(self, picture: Picture, at: float) -> None:
        """Marks each card that no longer shows as gone, with all beneath it, when the top card's place is bare."""
        for card in reversed(self.cards):
            missing = card.cover.gone_at is not None if card.cover else not card.snapshot.ends_in(picture)
            if card.gone_at is None and missing:
                card.gone_at = at

    def take(self, looks: Sequence[Look], untouched: Sequence[PileCard], at: float) -> Iterator[News]:
        """Takes in all that one moment shows."""
        self.cards = [
            card
            for card in self.cards[-REMEMBERED:]
            if not (card.old and card.gone_at is not None and at - card.gone_at > QUICKEST_SHUFFLE)
        ]
        self.waiting = [
            each
            for each in self.waiting
            if at - each.last.at < OUT_OF_SIGHT and not any(card.fills(each.patch) for card in untouched)
        ]
        for look in sorted(looks, key=lambda look: -size(look.detection.patch)):  # a screen's copy is the smaller
            if seen := next(
                (each for each in self.waiting if each.last.at < at and each.follows(look.detection)), None
            ):
                seen.add(look)
            else:
                self.waiting.append(UnjudgedCard(look))
        for seen in [each for each in self.waiting if each.last.at == at]:
            if seen in self.waiting:
                yield from self._consider(seen)

    def _consider(self, seen: UnjudgedCard) -> Iterator[News]:
        if plausibility(seen.detection) < HOPELESS or not (seen.last.free or seen.still_for >= HAND_WAITS):
            return
        # A card that is found lying may well have been dealt already.
        knowledge = replace(self.knowledge, copies={}) if self._landed_unseen(seen) else self.knowledge
        ruling = PileJudge(seen, self.cards, knowledge).rule()
        if not seen.sure:
            seen.take_for(new=ruling.new_if_any)
        if ruling.explanation in (Explanation.NOTHING, Explanation.SCREEN) or not self._is_ready(seen, ruling):
            return
        if ruling.explanation is Explanation.NEW:
            # A card that a hand hid until the next one landed is late, but it isn't lost.
            for earlier in [each.at_its_best() for each in self.waiting if each.best.at < seen.since]:
                if theirs := PileJudge(earlier, self.cards, self.knowledge).rule_under(seen):
                    yield from self._act(earlier, theirs)
        yield from self._act(seen, ruling)

    def _waits_its_turn(self, seen: UnjudgedCard) -> bool:
        """Says whether a card must wait for one beside it that landed first, though that one's hand leaves later."""
        known = {card.detection.best for card in self.cards if card.named}
        return (
            seen.carried == 1
            and seen.free_for < HAND_WAITS
            and any(
                other.still_since < seen.still_since
                and other.detection.likelihoods
                and other.detection.confidence > 0.3
                and other.detection.best not in known
                and not other.patch.hides(seen.patch)
                for other in self.waiting
                if other.last.at == seen.last.at
            )
        )

    def _is_ready(self, seen: UnjudgedCard, ruling: Ruling) -> bool:
        """Says whether a ruling can be acted on. A plain one needs one look, and any other must stand for a while."""
        detection, card = seen.detection, ruling.card
        plain = ruling.plain and seen.sure and detection.uncovered >= 0.5
        if plain and ruling.explanation is Explanation.NEW:
            if seen.last.free and not self._waits_its_turn(seen):
                return (is_clear(detection) and not seen.is_in_flight(self.cards)) or seen.free_for > 0
            if self.cards and not seen.is_raised(self.cards) and seen.still_for >= HAND_WAITS:
                return True
        elif plain and card and card.is_open and seen.last.free and seen.last.alone and seen.last.still:
            return True
        # A picture that has just lost its focus may well find it again, and what no net can outline may be a hand.
        unread = not (detection.likelihoods or detection.blurred)
        # Until a card has shown where the pile is, a sharp picture has many things that the nets take for half a card.
        if self._waits_its_turn(seen) or not (self.cards or ruling.plain or unread or detection.blurred):
            return False
        unfocused = detection.blurred and not (self.cards and self.cards[-1].detection.blurred)
        return (
            seen.free_for >= (HAND_WAITS if unfocused or unread or not seen.last.still else DOUBT_WAITS)
            or seen.still_for >= DOUBTFUL_HAND_WAITS
        )

    def _act(self, seen: UnjudgedCard, ruling: Ruling) -> Iterator[News]:
        is_new = ruling.explanation is Explanation.NEW
        self.waiting = [
            each
            for each in self.waiting
            if each is not seen and not (each.patch.hides(seen.patch) and (is_new or not each.sure))
        ]
        if is_new:
            unseen, top = self._landed_unseen(seen), self.newest
            card = self._add(seen)
            card.on_unknown = unseen or (ruling.close and top is not None and top.on_unknown)
            arrival = Arrival.LYING if unseen else Arrival.MAYBE_LAID if ruling.close else Arrival.LAID
            yield News(card, arrival, seen.since)
        elif ruling.card:
            yield from self._see_again(ruling.card, seen)
        else:
            self._take_off([card for card in self.cards if card.is_open], seen)
            card = self._add(seen)
            card.old = card.on_unknown = card.uncovered = True
            yield News(card, Arrival.UNCOVERED, seen.since)

    def _landed_unseen(self, seen: UnjudgedCard) -> bool:
        """Says whether a card may have been there all along, hidden by a hand or by a camera finding its focus."""
        expected = any(agreement(seen.detection.likelihoods, {name: 1}) > ALIKE for name in self.knowledge.in_play)
        lost_sight = self.unseen_for >= LONG_GAP and (expected or self.newest is not None)
        return seen.since <= self.unseen_until or lost_sight or self._had_time_for_another(seen)

    def _had_time_for_another(self, seen: UnjudgedCard) -> bool:
        """Says whether, at the pace of this deal, a card can have been laid and covered in a short gap."""
        times = [card.laid_at for card in self.cards[-5:]]
        pace = max(BRISKEST, median_low([later - earlier for earlier, later in pairwise(times)] or [0]))
        return bool(times) and self.unseen_for > CARD_SHOWS * pace and seen.last.at - times[-1] > TWO_CARDS * pace

    def _add(self, seen: UnjudgedCard) -> PileCard:
        picture, top = seen.last.picture, self.newest
        self.cards = [card for card in self.cards if not card.taken_off]
        for other in self.cards:
            if other.is_open and not other.patch.overlaps(seen.patch) and not other.snapshot.ends_in(picture):
                other.gone_at = seen.last.at
        snapshot = Snapshot(picture, seen.detection.corners, self.last_clear)
        self.cards.append(card := PileCard(seen.detection, snapshot, seen.patch, seen.sure, seen.last.at))
        self._cover_with(card, seen.last.at)
        if top:
            top.snapshot.without = None
        for other in self.cards[:-2]:
            other.snapshot.picture = None  # whole pictures are large
        self.last_clear, self.unseen_for = picture, 0
        return card

    def _cover_with(self, card: PileCard, at: float) -> None:
        card.cover, card.gone_at, card.seen_at = None, None, at
        for other in self.cards:
            if other is not card and other.is_open and other.patch.overlaps(card.patch):
                other.cover = card

    def _take_off(self, cards: Sequence[PileCard], seen: UnjudgedCard) -> None:
        for card in cards:
            if card.patch.overlaps(seen.patch):
                card.taken_off, card.gone_at = True, seen.last.at

    def _see_again(self, card: PileCard, seen: UnjudgedCard) -> Iterator[News]:
        top, put_back, detection = self.newest, card.taken_off, seen.detection
        if (
            card.cover
            and card.cover.patch.overlaps(seen.patch)
            and len(card.cover.snapshot.ends_in(seen.last.picture)) == 2
        ):
            return
        if top and card is not top and not card.is_open and not put_back and top.patch.overlaps(seen.patch):
            self._take_off(self.cards[self.cards.index(card) + 1 :], seen)
        card.snapshot = Snapshot(seen.last.picture, detection.corners, card.snapshot.without)
        card.taken_off, self.last_clear = False, seen.last.picture
        self.unseen_for = 0 if card is top else self.unseen_for
        self._cover_with(card, seen.last.at)
        clear = is_clear(detection)
        renamed = clear and not (card.named and card.detection.best == detection.best)
        card.detection = (
            detection
            if clear or not card.named
            else replace(card.detection, corners=detection.corners, handled=detection.handled)
        )
        card.named |= clear
        if put_back:
            yield News(card, Arrival.LYING, seen.since)
        elif self.newest is not top:
            yield News(card, Arrival.UNCOVERED, seen.since)
        elif renamed and (card is top or not card.old):
            yield News(card, Arrival.LAID, seen.since)
