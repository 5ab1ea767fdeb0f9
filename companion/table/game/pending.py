"""What the table keeps beside the journal. It is stored as JSON: give any new field a default."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool, with_config
from typing_extensions import TypedDict

from companion.engine.actions import Direction
from companion.engine.fields import Name
from companion.ports import Word
from companion.table.game.moves import UNLIT, Assumption, Move, NextCall, Origin

RECENT_CARDS = 32
SIGHTINGS_REMEMBERED = 128
SAME_CARD_SECONDS = 8.0
"""How far apart a person, the tag reader and the camera may report one card."""

Notice = Literal["undo", "showing", "foreign"]


@with_config(ConfigDict(extra="forbid"))
class Options(TypedDict):
    """How a table likes to play. Unlike the rules' settings, these may change in mid-game."""

    calls: Literal["ask", "safe"]
    cards: Literal["real", "screen"]
    guest_cards: StrictBool
    odds: StrictBool
    advice: StrictBool
    settle_on_miss: StrictBool
    drink: Name
    drinks: Name
    alcohol_free: Annotated[list[Name], Field(max_length=100)]


DEFAULT_OPTIONS = Options(
    calls="ask",
    cards="real",
    guest_cards=False,
    odds=True,
    advice=False,
    settle_on_miss=False,
    drink="sip",
    drinks="sips",
    alcohol_free=[],
)


class Why(StrEnum):
    """Why a person must name or confirm a card."""

    DOUBT = auto()
    OUT = auto()
    TWIN = auto()
    START = auto()
    FOUND = auto()
    UNDONE = auto()
    LIFTED = auto()


@dataclass(frozen=True)
class HeldCard:
    """A card on the pile that the game has not counted yet."""

    id: str
    card: str | None
    by: Origin
    likelihoods: dict[str, float] = field(default_factory=dict)
    pictured: bool = False
    confirm: Why | None = None
    """Why it may not be played until a person says so."""

    @property
    def likeliest(self) -> list[str]:
        return sorted(self.likelihoods, key=self.likelihoods.__getitem__, reverse=True)

    @property
    def best_guess(self) -> str | None:
        return self.card or next(iter(self.likeliest), None)


@dataclass(frozen=True)
class RecentCard:
    """A card and who has reported it, so that another's report of it is known for a duplicate."""

    id: str
    card: str | None
    reported_by: tuple[Origin, ...]
    at: float | None
    """By the monotonic clock, and so None after a restart."""
    pictured: bool = False
    presumed: str | None = None
    """A doubtful sighting that was taken to be this card."""

    def is_fresh(self, now: float) -> bool:
        return self.at is not None and now - self.at <= SAME_CARD_SECONDS


@dataclass(frozen=True)
class Pending:
    """The cards and questions that wait, and what the table needs to know to deal with the next ones."""

    options: Options = field(default_factory=DEFAULT_OPTIONS.copy)
    held: tuple[HeldCard, ...] = ()
    recorded: tuple[Move, ...] = ()
    """What followed a card that no longer fits a correction. It is replayed once that card is dealt with."""
    notice: Notice | None = None
    """A question that holds no card and stops nothing."""
    next_call: NextCall = UNLIT
    heard: dict[Word, float] = field(default_factory=dict)
    """The words heard since the last action, and when each ended, by the monotonic clock."""
    turn_seq: int = 0
    """The `seq` of the latest action that a waiting call must not outlive."""
    paused: bool = False
    seen_while_paused: HeldCard | None = None
    recent: tuple[RecentCard, ...] = ()
    sighting_ids: tuple[str, ...] = ()

    @property
    def on_screen(self) -> bool:
        return self.options["cards"] == "screen"

    @property
    def heard_call(self) -> Direction | None:
        """The call, if it is the only word heard."""
        word = next(iter(self.heard)) if len(self.heard) == 1 else None
        return None if word in ("pass", "bank") else word

    @property
    def heard_move(self) -> Literal["pass", "bank"] | None:
        """A move that no flip will confirm, if it is the only word heard and no card has come since."""
        word = next(iter(self.heard)) if len(self.heard) == 1 and not self.held else None
        return word if word in ("pass", "bank") else None

    @property
    def assumptions(self) -> frozenset[Assumption]:
        """What the options let the table assume before a card or a guess."""
        allowed: dict[Assumption, bool] = {
            "call": self.options["calls"] == "safe" and not self.on_screen,
            "settle": self.options["settle_on_miss"],
        }
        return frozenset(name for name, on in allowed.items() if on)

    def held_card(self, card_id: str) -> HeldCard | None:
        return next((held for held in self.held if held.id == card_id), None)

    def recent_card(self, card_id: str) -> RecentCard | None:
        return next((recent for recent in self.recent if recent.id == card_id), None)

    def unreported_by(self, origin: Origin) -> tuple[RecentCard, ...]:
        """The cards since it last reported one: those that it may yet report."""
        reported = [index for index, recent in enumerate(self.recent) if origin in recent.reported_by]
        return self.recent[reported[-1] + 1 :] if reported else self.recent

    def without(self, *card_ids: str) -> Pending:
        return replace(self, held=tuple(held for held in self.held if held.id not in card_ids))

    def discard(self, *card_ids: str) -> Pending:
        """Also forgets the call or swap that was recorded for each of these cards."""
        kept: list[Move] = []
        for_a_discard = False
        for move in reversed(self.recorded):
            if move.card:
                for_a_discard = move.id in card_ids
            if not (for_a_discard and move.action.do in ("flip", "call", "swap")):
                kept.append(move)
        return replace(self.without(*card_ids), recorded=tuple(reversed(kept)))

    def with_held(self, changed: HeldCard) -> Pending:
        held = tuple(changed if held.id == changed.id else held for held in self.held)
        return replace(self, held=held).rename(changed.id, changed.card)

    def rename(self, card_id: str, card: str | None) -> Pending:
        recent = self.recent_card(card_id)
        return self.with_recent(replace(recent, card=card)) if recent else self

    def with_recent(self, changed: RecentCard) -> Pending:
        if self.recent_card(changed.id):
            return replace(self, recent=tuple(changed if each.id == changed.id else each for each in self.recent))
        return replace(self, recent=(*self.recent, changed)[-RECENT_CARDS:])

    def with_sighting(self, sighting_id: str) -> Pending:
        return replace(self, sighting_ids=(*self.sighting_ids, sighting_id)[-SIGHTINGS_REMEMBERED:])

    def restarted(self) -> Pending:
        return replace(self, heard={}, recent=tuple(replace(recent, at=None) for recent in self.recent))
