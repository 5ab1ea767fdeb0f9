"""Remembers the cards on the table, and so tells a new card from an old one that moved or came back into view."""

from __future__ import annotations

from collections import deque
from statistics import median

from companion.ports import Arrival
from companion.vision.geometry import Patch, Picture
from companion.vision.tracking.snapshot import Snapshot
from companion.vision.tracking.table_card import Look, TableCard, overlap
from companion.vision.tracking.tracks import ON_TOP, Track

# Distances are in card lengths, and times in seconds.
REMEMBERED = 120
SAME_PLACE = 0.1
ELSEWHERE = 0.3
NEAR_THE_TOP = 3
"""Nobody takes more cards than this back off the pile, or moves them aside one by one."""
UNCOVERED_AFTER = 0.4
TWIN_ON_TOP = 0.6
"""A card under a back or a joker may still read as itself, a little out of place. That is no twin."""
RESTS_KEPT = 3
"""A hand that stops over the table makes a rest too, so the last one may not show the bare place."""


News = tuple[TableCard, Arrival]


def _reread(card: TableCard, track: Track, picture: Picture) -> bool:
    """Whether this is the same card in the same place, though it reads differently."""
    if card.under or (card.named and track.sure) or card.patch.gap_to(track.patch) > ELSEWHERE:
        return False
    return not card.disturbed or len(card.snapshot.exact_ends(picture)) == 2


class Tabletop:
    def __init__(self) -> None:
        self._cards: deque[TableCard] = deque(maxlen=REMEMBERED)
        self._rests: deque[Picture] = deque(maxlen=RESTS_KEPT)
        self._at_rest = self._cleared = False

    @property
    def newest(self) -> TableCard | None:
        return next((card for card in reversed(self._cards) if not card.taken_off), None)

    @property
    def usual_length(self) -> float | None:
        """Of the last few cards, in pixels."""
        return median(card.patch.length for card in list(self._cards)[-3:]) if self._cards else None

    def disturb(self) -> None:
        self._at_rest = False
        for card in self._cards:
            card.disturbed = True

    def rest(self, look: Look) -> TableCard | None:
        """Nothing is moving. Gives a twin that had passed for the card beneath it."""
        picture, card, twin = look.picture, self.newest, None
        row = [each for each in self._cards if not (each.under or each.gone or each.taken_off)]
        if len(row) > 1 and not look.found and not any(each.snapshot.shows(picture) for each in row):
            self._cleared = True
        if card and not self._lies_on_its_copy(card) and (beneath := card.left_beneath(picture)):
            twin, card.snapshot = TableCard(card.seen, card.snapshot, named=True, let_go=True), beneath
            self._lay(twin)
        if not (self._at_rest and self._rests):
            self._rests.append(picture)
        self._at_rest = True
        return twin

    def _lies_on_its_copy(self, card: TableCard) -> bool:
        """Then a nudge may show that copy where the card was."""
        return any(other.under is card and other.could_be(card.seen) for other in self._cards)

    def untouched(self, picture: Picture) -> list[Patch]:
        return [card.patch for card in self._cards if card.is_untouched(picture)]

    def watch_for_overlay(self, look: Look) -> None:
        if card := self.newest:
            newcomers = [s for s in look.found if s.named and s.uncovered >= ON_TOP and not self._is_known(s.patch)]
            card.watch_for_overlay(look, newcomers)

    def _is_known(self, patch: Patch) -> bool:
        return any(card.patch.gap_to(patch) < SAME_PLACE for card in self._cards if not card.under)

    def similar_to(self, track: Track) -> list[TableCard]:
        """Newest first."""
        return [card for card in reversed(self._cards) if card.could_be(track.seen)]

    def account_for(self, track: Track, picture: Picture) -> News | None:
        """What a settled card is, if it is news."""
        track.accounted = True
        similar = self.similar_to(track)
        if similar and not track.plausible:
            return None
        if card := self._lying_open(similar, track, picture):
            if self._cleared and track.free_for and card.patch.gap_to(track.patch) > SAME_PLACE:
                return self._add(track, picture), Arrival.MAYBE_LAID  # its copy, or the row put down as discards
            return self._seen_again(card, track, picture)
        if card := next((card for card in similar if card.under), None):
            return self._seen_from_beneath(card, track, picture)
        if card := next((card for card in self._cards if _reread(card, track, picture)), None):
            return self._seen_again(card, track, picture)
        return self._add(track, picture), Arrival.LAID

    def _lying_open(self, similar: list[TableCard], track: Track, picture: Picture) -> TableCard | None:
        """The nearest such card with nothing on it, unless that plainly lies somewhere else."""
        for card in sorted((card for card in similar if not card.under), key=lambda c: c.patch.gap_to(track.patch)):
            gap = card.patch.gap_to(track.patch)
            if gap < SAME_PLACE or not (card.gone or (gap > ELSEWHERE and card.snapshot.shows(picture))):
                return card
        return None

    def _seen_again(self, card: TableCard, track: Track, picture: Picture) -> News | None:
        if not track.free_for:
            return None
        if card.is_under_twin(track, picture):
            if track.seen.uncovered < TWIN_ON_TOP:
                return None
            return self._add(track, picture), Arrival.LAID
        put_back, clearer = card.taken_off, track.beyond_doubt and not card.named
        self._move(card, track, picture)
        if put_back:
            return card, Arrival.LYING
        return (card, Arrival.LAID) if clearer else None

    def _seen_from_beneath(self, card: TableCard, track: Track, picture: Picture) -> News | None:
        """It reads as a card that was covered: that card again, or its twin, or its turn after a reshuffle."""
        above = [other for other in list(self._cards)[self._cards.index(card) + 1 :] if not other.taken_off]
        top, cover = self.newest, card.under
        assert top and cover
        on_the_pile = overlap(top.patch, track.patch)
        in_own_place = card.patch.gap_to(track.patch) < SAME_PLACE
        recent = len(above) <= NEAR_THE_TOP
        if in_own_place and not (track.free_for and track.seen.uncovered >= ON_TOP):
            return None
        if on_the_pile and (top.overlay or not (len(above) <= 1 or (in_own_place and recent))):
            return self._add(track, picture), Arrival.LAID
        if not (on_the_pile or in_own_place or recent):
            return self._add(track, picture), Arrival.MAYBE_LAID if top.snapshot.shows(picture) else Arrival.LAID
        if overlap(cover.patch, track.patch) and cover.snapshot.shows(picture):
            return None  # it only seems uncovered
        if track.free_for < UNCOVERED_AFTER:
            track.accounted = False
            return None
        for other in above:
            other.taken_off = on_the_pile and overlap(other.patch, track.patch)
        self._move(card, track, picture)
        return (card, Arrival.UNCOVERED) if top.taken_off else None

    def _add(self, track: Track, picture: Picture) -> TableCard:
        for other in self._cards:
            other.overlay = None
            if not other.under:
                other.gone = other.taken_off or not other.snapshot.shows(picture)
        card = TableCard(track.seen, Snapshot(picture, track.patch), track.sure, let_go=track.free_for > 0)
        self._lay(card)
        return card

    def _lay(self, card: TableCard) -> None:
        for other in self._cards:
            other.earlier, other.footprints = (), []
        card.earlier = tuple(self._rests)
        self._rests.clear()
        self._cleared = False
        self._cards.append(card)
        self._cover_with(card)

    def _move(self, card: TableCard, track: Track, picture: Picture) -> None:
        moved = card.taken_off or card.patch.gap_to(track.patch) > ELSEWHERE
        card.see_again(track, picture)
        self._cleared = False
        if moved:
            self._cover_with(card)

    def _cover_with(self, card: TableCard) -> None:
        for other in self._cards:
            if other is not card and not (other.under or other.taken_off) and overlap(other.patch, card.patch):
                other.under = card
