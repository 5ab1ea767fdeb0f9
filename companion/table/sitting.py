"""The live game as one value. Every decision takes a sitting and gives the next."""

from __future__ import annotations

from dataclasses import dataclass, replace

from companion import engine
from companion.engine import Action, Event, Game
from companion.engine.actions import Settle
from companion.ports import Sighting
from companion.table.desk import Desk, Held
from companion.table.timeline import Entry, Move, Source, Step, Timeline


@dataclass(frozen=True)
class Filing:
    """A sighting whose picture and look belong to this card."""

    card_id: str
    sighting: Sighting


@dataclass(frozen=True)
class Lesson:
    """A person has said which card this was."""

    card_id: str
    card: str


@dataclass(frozen=True)
class Sitting:
    timeline: Timeline
    desk: Desk
    seq: int
    # What the decisions since `stored` leave for the table to store, tell and teach:
    entries: tuple[Entry, ...] = ()
    events: tuple[Event, ...] = ()
    filings: tuple[Filing, ...] = ()
    lessons: tuple[Lesson, ...] = ()

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def next_id(self) -> str:
        """An id for a move that no machine saw. A sighting's is hexadecimal, so they can't clash."""
        return f"m{self.seq + 1}"

    def stored(self) -> Sitting:
        return Sitting(self.timeline, self.desk, self.seq)

    def at(self, desk: Desk) -> Sitting:
        return replace(self, desk=desk)

    def telling(self, *events: Event) -> Sitting:
        return replace(self, events=self.events + events)

    def filing(self, card_id: str, sighting: Sighting) -> Sitting:
        return replace(self, filings=(*self.filings, Filing(card_id, sighting)))

    def teaching(self, card_id: str, card: str) -> Sitting:
        return replace(self, desk=self.desk.renaming(card_id, card), lessons=(*self.lessons, Lesson(card_id, card)))

    def entering(self, entry: Entry) -> Sitting:
        return replace(self, timeline=self.timeline.after(entry), seq=self.seq + 1, entries=(*self.entries, entry))

    def playing(self, action: Action, by: Source = Source.HAND, card_id: str | None = None) -> Sitting:
        moves: tuple[Move, ...] = (Move(action, by, card_id or self.next_id),)
        if self._settles_first(action):
            # In the same entry, so that one undo takes back the miss and its settling.
            moves = (Move(Settle(), Source.TABLE, f"{self.next_id}s"), *moves)
        after = self.entering(Entry("play", self.game.length, moves))
        return after.at(replace(self.desk, notice=None)).telling(*after.game.events)

    def holding_again(self, flips: list[Step]) -> Sitting:
        """Puts cards that the game no longer counts back in front of those that wait."""
        again = tuple(
            Held(step.move.id, step.card, step.move.by, pictured=self.is_pictured(step.move)) for step in flips
        )
        return self.at(replace(self.desk, held=again + self.desk.held))

    def is_pictured(self, move: Move) -> bool:
        trace = self.desk.trace(move.id)
        return trace.pictured if trace else move.by is Source.CAMERA

    def _settles_first(self, action: Action) -> bool:
        return (
            self.desk.options.settle_on_miss
            and any(event.kind == "miss" for event in engine.apply(self.game, action).events)
            and "settle" in self.game.legal()
        )
