"""The live game as one value. Every decision takes a sitting and gives the next."""

from __future__ import annotations

from dataclasses import dataclass, replace

from companion.engine import Event, Game
from companion.ports import Sighting
from companion.table.assuming import with_assumptions
from companion.table.desk import Desk, Held
from companion.table.timeline import UNLIT, Entry, Move, Source, Timeline

HOUSEKEEPING = frozenset({"drank", "settle", "join", "sit_out", "leave", "adjust"})
"""Actions that belong to no turn."""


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
    left_out: tuple[tuple[Move, str], ...] = ()
    """Recorded moves that no longer fit, and why."""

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
        desk, seq = replace(self.desk, turn_seq=self.seq + 1), self.seq + 1
        return replace(self, timeline=self.timeline.after(entry), desk=desk, seq=seq, entries=(*self.entries, entry))

    def playing(self, move: Move) -> Sitting:
        """Plays a move and all that the table assumes for it as one entry, so that one undo takes them all back."""
        before = self.game
        after = self.entering(Entry("play", before.length, with_assumptions(before, move)))
        do, same_turn = move.action.do, after.game.turn == before.turn
        spent = do in ("call", "bank", "pass") or (do == "flip" and before.waiting != "flip")
        desk = replace(
            self.desk,
            notice=None,
            next_call=self.desk.next_call if same_turn and not spent else UNLIT,
            turn_seq=self.desk.turn_seq if same_turn and do in HOUSEKEEPING else after.seq,
        )
        return after.at(desk).telling(*after.game.events)

    def holding_again(self, flips: list[Move]) -> Sitting:
        """Puts cards that the game no longer counts back in front of those that wait."""
        again = tuple(Held(move.id, move.card, move.by, pictured=self.is_pictured(move)) for move in flips)
        return self.at(replace(self.desk, held=again + self.desk.held))

    def is_pictured(self, move: Move) -> bool:
        trace = self.desk.trace(move.id)
        return trace.pictured if trace else move.by is Source.CAMERA
