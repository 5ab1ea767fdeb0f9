"""The table remembers the cards that were reported to it, so that none counts twice."""

from __future__ import annotations

from dataclasses import dataclass, replace

from companion.table.game.moves import Origin
from companion.table.game.waiting import HeldCard

RECENT_CARDS = 32
SIGHTINGS_REMEMBERED = 128
SAME_CARD_SECONDS = 8.0
"""A person, the tag reader and the camera may report one card up to this far apart."""


@dataclass(frozen=True)
class RecentCard:
    """Holds a card and who has reported it, so that another's report of it is known for a duplicate."""

    id: str
    card: str | None
    reported_by: tuple[Origin, ...]
    at: float | None
    """This is when the card was first reported, by the monotonic clock, so it is None after a restart."""
    pictured: bool = False
    presumed: str | None = None
    """This is the id of a doubtful sighting that was taken to be this card."""
    named: bool = False
    """This says whether a person has said which card it is."""

    def is_fresh(self, now: float) -> bool:
        return self.at is not None and now - self.at <= SAME_CARD_SECONDS


@dataclass(frozen=True)
class CardMemory:
    recent: tuple[RecentCard, ...] = ()
    sighting_ids: tuple[str, ...] = ()
    lifted: HeldCard | None = None
    """This held card was taken off the pile, and is held again if it is put back."""

    def recent_card(self, card_id: str) -> RecentCard | None:
        return next((recent for recent in self.recent if recent.id == card_id), None)

    def unreported_by(self, origin: Origin) -> tuple[RecentCard, ...]:
        """Gives the cards since this source last reported one: those that it may yet report."""
        reported = [index for index, recent in enumerate(self.recent) if origin in recent.reported_by]
        return self.recent[reported[-1] + 1 :] if reported else self.recent

    def with_recent(self, changed: RecentCard) -> CardMemory:
        if self.recent_card(changed.id):
            return replace(self, recent=tuple(changed if each.id == changed.id else each for each in self.recent))
        return replace(self, recent=(*self.recent, changed)[-RECENT_CARDS:])

    def with_newest(self, cards: list[RecentCard]) -> CardMemory:
        return replace(self, recent=(*(each for each in self.recent if each not in cards), *cards))

    def renamed(self, card_id: str, card: str | None, *, by_a_person: bool = False) -> CardMemory:
        recent = self.recent_card(card_id)
        return self.with_recent(replace(recent, card=card, named=recent.named or by_a_person)) if recent else self

    def with_sighting(self, sighting_id: str) -> CardMemory:
        return replace(self, sighting_ids=(*self.sighting_ids, sighting_id)[-SIGHTINGS_REMEMBERED:])

    def restarted(self) -> CardMemory:
        return replace(self, recent=tuple(replace(recent, at=None) for recent in self.recent))
