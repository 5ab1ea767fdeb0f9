"""The game on the table, as one value. Every decision takes it and gives the next."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from companion.engine import Event, Game
from companion.engine.messages import Message
from companion.ports import Sighting
from companion.table.game.assumptions import with_assumptions
from companion.table.game.moves import UNLIT, Entry, EntryKind, Move, Origin, add_move
from companion.table.game.pending import HeldCard, Pending

HOUSEKEEPING = frozenset({"drank", "settle", "join", "sit_out", "leave", "adjust"})
"""Actions that belong to no turn."""


class CardImage(NamedTuple):
    """A sighting whose picture and look belong to this card."""

    card_id: str
    sighting: Sighting


class NamedCard(NamedTuple):
    """A person has said which card this was."""

    card_id: str
    card: str


@dataclass(frozen=True)
class LiveGame:
    game: Game
    pending: Pending
    seq: int
    # What the decisions since `stored` leave for the table to store and tell:
    entries: tuple[Entry[Move], ...] = ()
    events: tuple[Event, ...] = ()
    images: tuple[CardImage, ...] = ()
    named: tuple[NamedCard, ...] = ()
    left_out: tuple[tuple[Move, Message], ...] = ()
    """Recorded moves that no longer fit, and why."""

    @property
    def next_id(self) -> str:
        """An id for a move that no machine saw. A sighting's is hexadecimal, so they can't clash."""
        return f"m{self.seq + 1}"

    def stored(self) -> LiveGame:
        return LiveGame(self.game, self.pending, self.seq)

    def with_pending(self, pending: Pending | None = None, **changes: Any) -> LiveGame:
        return replace(self, pending=replace(pending or self.pending, **changes))

    def with_held(self, held: HeldCard, **changes: Any) -> LiveGame:
        return self.with_pending(self.pending.with_held(replace(held, **changes)))

    def tell(self, *events: Event) -> LiveGame:
        return replace(self, events=self.events + events)

    def keep_image(self, card_id: str, sighting: Sighting) -> LiveGame:
        return replace(self, images=(*self.images, CardImage(card_id, sighting)))

    def name_card(self, card_id: str, card: str) -> LiveGame:
        return replace(self, pending=self.pending.rename(card_id, card), named=(*self.named, NamedCard(card_id, card)))

    def enter(self, entry: Entry[Move]) -> LiveGame:
        game, seq = entry.applied_to(self.game, add_move), self.seq + 1
        return replace(self, game=game, seq=seq, entries=(*self.entries, entry)).with_pending(turn_seq=seq, heard={})

    def play(self, move: Move, kind: EntryKind = "play") -> LiveGame:
        """Plays a move and all that the table assumes for it as one entry, so that one undo takes them all back."""
        after = self.enter(Entry(kind, self.game.length, with_assumptions(self.game, move)))
        do, same_turn = move.action.do, after.game.turn == self.game.turn
        called = do in ("call", "bank", "pass") or (do == "flip" and not self.game.flip_due)
        return after.tell(*after.game.events).with_pending(
            notice=None,
            heard=self.pending.heard if same_turn and do in HOUSEKEEPING | {"wager"} else {},
            next_call=self.pending.next_call if same_turn and not called else UNLIT,
            turn_seq=self.pending.turn_seq if same_turn and do in HOUSEKEEPING else after.seq,
        )

    def hold_again(self, flips: list[Move]) -> LiveGame:
        """Puts cards that the game no longer counts back in front of those that wait."""
        again = tuple(HeldCard(move.id, move.card, move.by, pictured=self.is_pictured(move)) for move in flips)
        return self.with_pending(held=again + self.pending.held)

    def is_pictured(self, move: Move) -> bool:
        recent = self.pending.recent_card(move.id)
        return recent.pictured if recent else move.by is Origin.CAMERA
