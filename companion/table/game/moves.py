"""Actions as the journal keeps them, with who made each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import PlainSerializer, PlainValidator

from companion import engine
from companion.engine import Action, Game
from companion.engine.actions import Colour, Flip
from companion.engine.timeline import Timeline

EntryKind = Literal["play", "deal", "correct", "undo"]
Assumption = Literal["call", "wager", "settle"]
M = TypeVar("M")
T = TypeVar("T", bound=Timeline)


class Origin(StrEnum):
    HAND = "hand"
    CAMERA = "camera"
    TAG = "tag"
    VOICE = "voice"  # a call that was heard
    SCREEN = "screen"  # dealt by a table with no cards
    TABLE = "table"  # assumed: a safe call, a repeated wager, a settling


@dataclass(frozen=True)
class NextCall:
    """What is lit for the next call, however that call is made."""

    insure: bool = False
    colour: Colour | None = None


UNLIT = NextCall()


@dataclass(frozen=True)
class Move:
    action: Annotated[Action, PlainValidator(engine.parse_action), PlainSerializer(Action.to_json)]
    by: Origin
    id: str
    """For a flip, the card's identity: it stays the same when the card is held again or renamed."""
    assumes: frozenset[Assumption] = frozenset()
    """What the table might assume before this action, so that a correction can assume it afresh."""
    next_call: NextCall = UNLIT
    """What was lit, if this card's call was assumed."""

    @property
    def card(self) -> str | None:
        return self.action.card if isinstance(self.action, Flip) else None


@dataclass(frozen=True)
class Entry(Generic[M]):
    """One line of the journal. Unless it is an undo, it keeps so many steps and adds its moves."""

    kind: EntryKind
    keep: int = 0
    moves: tuple[M, ...] = ()

    def applied_to(self, timeline: T, add: Callable[[T, M], T]) -> T:
        if self.kind == "undo":
            return timeline.undo()
        revised = timeline.revise(self.keep, self.moves, add, corrected=self.kind == "correct")
        # A card dealt on screen is undone with the call that it was for, or it would only be dealt again.
        return (
            replace(revised, undo_to=timeline.undo_to, corrected=timeline.corrected) if self.kind == "deal" else revised
        )


def add_move(game: Game, move: Move) -> Game:
    return engine.apply(game, move.action, move)


def move_of(step: Game) -> Move:
    """The move that made this step."""
    move: Move = step.note
    return move


def flips_not_in(game: Game, other: Game) -> list[Move]:
    """The flips made since the two parted, oldest first."""
    flips = []
    for step in game.backwards():
        other = other.at(step.length)
        if other.position is step.position:
            break
        if move_of(step).card:
            flips.append(move_of(step))
    return flips[::-1]
