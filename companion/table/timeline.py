"""A game as the replay of its journal. Old versions share their steps, so undo costs nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from companion import engine
from companion.engine import Action, Game, Setup
from companion.engine.actions import Flip


class Source(StrEnum):
    HAND = "hand"
    CAMERA = "camera"
    TAG = "tag"
    TABLE = "table"  # assumed: a safe call, a repeated wager, a settling


@dataclass(frozen=True)
class NextCall:
    """What is lit for the next call, however that call is made."""

    insure: bool = False
    colour: str | None = None


UNLIT = NextCall()
Assumption = Literal["call", "wager", "settle"]


@dataclass(frozen=True)
class Move:
    action: Annotated[Action, PlainValidator(engine.parse_action), PlainSerializer(Action.to_json)]
    by: Source
    id: str
    """For a flip, the card's identity: it stays the same when the card is held again or renamed."""
    assumes: frozenset[Assumption] = frozenset()
    """What the table might assume before this action, so that a correction can assume it afresh."""
    next_call: NextCall = UNLIT
    """What was lit, if this card's call was assumed."""

    @property
    def card(self) -> str | None:
        return self.action.card if isinstance(self.action, Flip) else None

    def to_json(self) -> dict[str, Any]:
        stored: dict[str, Any] = _MOVE.dump_python(self, mode="json", exclude_defaults=True)
        return stored

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Move:
        # The action first, so that a refusal by today's rules is not taken for damage.
        engine.parse_action(stored["action"])
        return _MOVE.validate_python(stored)


_MOVE = TypeAdapter(Move)


@dataclass(frozen=True)
class Entry:
    """One line of the journal. Unless it is an undo, it keeps so many steps and adds its moves."""

    kind: Literal["play", "correct", "undo"]
    keep: int = 0
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    move: Move
    before: Game
    game: Game
    earlier: Step | None

    @property
    def number(self) -> int:
        return self.game.length

    @property
    def card(self) -> str | None:
        return self.move.card


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    opening: Game
    last: Step | None = None
    undone: Timeline | None = None
    """What undo gives."""
    corrected: bool = False
    """Whether the latest entry was a correction."""

    @classmethod
    def of(cls, setup: Setup, entries: Iterable[Entry] = ()) -> Timeline:
        timeline = cls(engine.start(setup))
        for entry in entries:
            timeline = timeline.after(entry)
        return timeline

    @property
    def game(self) -> Game:
        return self.last.game if self.last else self.opening

    @property
    def undo_label(self) -> str | None:
        if self.undone is None:
            return None
        return "the correction" if self.corrected else self.game.label

    def after(self, entry: Entry) -> Timeline:
        if entry.kind == "undo":
            if self.undone is None:
                raise engine.IllegalAction("There is nothing to undo.")
            return self.undone
        last = self.step(entry.keep)
        for move in entry.moves:
            before = last.game if last else self.opening
            last = Step(move, before, engine.apply(before, move.action), last)
        return Timeline(self.opening, last, self, entry.kind == "correct")

    def backwards(self) -> Iterator[Step]:
        step = self.last
        while step:
            yield step
            step = step.earlier

    def step(self, number: int) -> Step | None:
        return next((step for step in self.backwards() if step.number <= number), None)

    def flips_not_in(self, other: Timeline) -> list[Step]:
        """The flips made since the two parted, oldest first."""
        flips, theirs = [], other.last
        for step in self.backwards():
            while theirs and theirs.number > step.number:
                theirs = theirs.earlier
            if theirs is step:
                break
            if step.card:
                flips.append(step)
        return flips[::-1]
