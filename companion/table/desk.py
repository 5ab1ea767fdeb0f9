"""What the table remembers beside the journal. Its fields are stored as JSON: give any new one a default."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from companion.table.options import Options
from companion.table.timeline import UNLIT, Move, NextCall, Source

TRAIL_LENGTH = 32
SIGHTINGS_REMEMBERED = 128
ECHO_SECONDS = 8.0
"""How far apart the hand, the tag reader and the camera may report one card."""

Offer = Literal["twin", "start", "found", "undone", "lifted"]
Notice = Literal["undo", "showing", "foreign"]


@dataclass(frozen=True)
class Held:
    """A card on the pile that the game has not counted yet."""

    id: str
    card: str | None
    by: Source
    likelihoods: dict[str, float] = field(default_factory=dict)
    pictured: bool = False
    offer: Offer | None = None
    """Why it may not be played until a person says so."""

    @property
    def likeliest(self) -> list[str]:
        return sorted(self.likelihoods, key=self.likelihoods.__getitem__, reverse=True)

    @property
    def best_guess(self) -> str | None:
        return self.card or next(iter(self.likeliest), None)


@dataclass(frozen=True)
class Trace:
    """A recent card and who has reported it, so that another's report of it is known for an echo."""

    id: str
    card: str | None
    witnesses: tuple[Source, ...]
    at: float | None
    """By the monotonic clock, and so None after a restart."""
    pictured: bool = False
    presumed: str | None = None
    """A doubtful sighting that was taken to be this card."""

    def is_fresh(self, now: float) -> bool:
        return self.at is not None and now - self.at <= ECHO_SECONDS


@dataclass(frozen=True)
class Desk:
    options: Options = field(default_factory=Options)
    held: tuple[Held, ...] = ()
    notice: Notice | None = None
    """A question that holds no card and stops nothing."""
    paused: bool = False
    glimpse: Held | None = None
    """The last card that the camera saw during the pause."""
    trail: tuple[Trace, ...] = ()
    met: tuple[str, ...] = ()
    """The latest sightings' ids."""
    recorded: tuple[Move, ...] = ()
    """What followed a card that no longer fits a correction. It is replayed once that card is dealt with."""
    next_call: NextCall = UNLIT
    turn_seq: int = 0
    """The `seq` of the latest action that a waiting call must not outlive."""

    def find(self, card_id: str) -> Held | None:
        return next((held for held in self.held if held.id == card_id), None)

    def trace(self, card_id: str) -> Trace | None:
        return next((trace for trace in self.trail if trace.id == card_id), None)

    def unreported_by(self, source: Source) -> tuple[Trace, ...]:
        """The cards since that source last reported one: those it may yet echo."""
        reported = [index for index, trace in enumerate(self.trail) if source in trace.witnesses]
        return self.trail[reported[-1] + 1 :] if reported else self.trail

    def without(self, *card_ids: str) -> Desk:
        return replace(self, held=tuple(held for held in self.held if held.id not in card_ids))

    def discarding(self, *card_ids: str) -> Desk:
        """Also forgets the call or swap that was recorded for each of these cards."""
        kept: list[Move] = []
        for_a_discard = False
        for move in reversed(self.recorded):
            if move.card:
                for_a_discard = move.id in card_ids
            if not (for_a_discard and move.action.do in ("flip", "call", "swap")):
                kept.append(move)
        return replace(self.without(*card_ids), recorded=tuple(reversed(kept)))

    def with_held(self, changed: Held) -> Desk:
        held = tuple(changed if held.id == changed.id else held for held in self.held)
        return replace(self, held=held).renaming(changed.id, changed.card)

    def renaming(self, card_id: str, card: str | None) -> Desk:
        trace = self.trace(card_id)
        return self.with_trace(replace(trace, card=card)) if trace else self

    def with_trace(self, changed: Trace) -> Desk:
        if self.trace(changed.id):
            return replace(self, trail=tuple(changed if trace.id == changed.id else trace for trace in self.trail))
        return replace(self, trail=(*self.trail, changed)[-TRAIL_LENGTH:])

    def having_met(self, sighting_id: str) -> Desk:
        return replace(self, met=(*self.met, sighting_id)[-SIGHTINGS_REMEMBERED:])

    def restarted(self) -> Desk:
        return replace(self, trail=tuple(replace(trace, at=None) for trace in self.trail))
