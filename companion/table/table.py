"""The table applies inputs to the live game one at a time, stores each, then tells the listeners."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from sqlite3 import Connection
from typing import Self

from companion import engine
from companion.engine import Event, IllegalAction, Setup
from companion.engine.events import Cue, EventKind
from companion.engine.messages import Message
from companion.ports import Lesson, Sighting, Word
from companion.table.errors import StorageError
from companion.table.game import corrections, quiz
from companion.table.game.live_game import LiveGame
from companion.table.game.options import Options
from companion.table.game.playing_on import play_on
from companion.table.game.screen_cards import deal_on_screen
from companion.table.inputs import actions, hearing, seats, sightings
from companion.table.inputs.commands import Correct, NewNight, Rematch, Request, parse_command, parse_game
from companion.table.storage.folder import open_folder
from companion.table.storage.journal import CurrentGame
from companion.table.updates.adviser import Adviser
from companion.table.updates.broadcast import Broadcast, Feed, Update
from companion.table.updates.state import Happened, State, table_state
from companion.worker import Worker, logging_faults

TICK_SECONDS = 1.0
"""The table retries a failed disk, and looks at a heard pass or bank, this often."""


class Table:
    """Runs one table. Inputs call `start`, `act`, `see` and `hear`, and outputs call `listen`, from any thread.

    `clock` is monotonic; `now` only dates games and ends nights.
    """

    def __init__(
        self,
        folder: Path,
        *,
        clock: Callable[[], float] = time.monotonic,
        now: Callable[[], float] = time.time,
        chance: Random | None = None,
    ) -> None:
        self._clock = clock
        self._chance = chance or SystemRandom()
        self._lock = threading.Lock()
        self._unstored: deque[tuple[Sighting, float]] = deque()
        self._database, self._journal, self.history, self.store = open_folder(folder, now)
        self.storage = self._database
        self._adviser = Adviser(self._republish)
        with self._lock:
            self._broadcast = Broadcast(self._state({"id": self.current.seq, "events": []}), self.current.live)
        self._ticking = Worker("table", self._tick, every=TICK_SECONDS)

    def start(self, posted: object) -> State:
        setup, options, request = parse_game(posted)
        with self._lock:
            if not self._journal.has_answered(request.id):
                self._store_sightings()
                self._check_seq(request)
                self._begin(setup, options, request)
            return self.state()

    def act(
        self, posted: object, *, seat: str | None = None, line_up: Callable[[list[str]], list[str]] = list
    ) -> State:
        """Applies a posted action. `seat` is a guest's player, or None for the host. `line_up` seats a rematch."""
        command, request = parse_command(posted)
        with self._lock:
            if self._journal.has_answered(request.id):
                return self.state()
            self._store_sightings()
            live, state = self._journal.current.playable(), self.state()
            if seat is not None:
                seats.check_seat(live, command, seat)
            self._check_seq(request)
            match command:
                case Correct(dry_run=True) if state["mode"] is not None:
                    replayed, misfits = corrections.replay(live, actions.fair(live, command.correction))
                    return {
                        **state,
                        "dry_run": {
                            "misfits": misfits,
                            "state": quiz.without_answers(engine.state(replayed.game), live),
                        },
                    }
                case Rematch():
                    self._begin(seats.rematch(corrections.abandon(live).game, line_up), live.options, request)
                case NewNight():
                    self._journal.begin_night(request.id)
                case _:
                    self._commit(deal_on_screen(actions.act(live, command, self._clock()), self._chance), request.id)
            return self.state()

    def see(self, sighting: Sighting) -> None:
        """Takes in a card. It can't be asked to come again, so if the disk refuses it, it waits to be stored."""
        if len(self._unstored) < sightings.MOST_HELD:
            self._unstored.append((sighting, self._clock()))
        with self._lock, suppress(StorageError):
            self._store_sightings()

    def hear(self, word: Word) -> None:
        """Takes in a spoken word. If the disk refuses it, it is dropped, and its card is then asked about."""
        with self._lock, suppress(StorageError):
            self._store_sightings()
            self._decide(lambda live: hearing.hear(live, word, self._clock()))

    def forget_heard(self) -> None:
        """Drops the spoken words that wait, when listening stops."""
        with self._lock, suppress(StorageError):
            self._decide(lambda live: live.but(heard={}) if live.heard else live)

    @property
    def current(self) -> CurrentGame:
        """Gives the game as it is stored."""
        return self._journal.current

    def delete_game(self, game: int) -> None:
        with self._lock:
            self._journal.delete(game)
            self._publish()

    def rewrite(self, change: Callable[[Connection], None]) -> None:
        """Changes what is stored, as when a name is erased, and reads the game on the table afresh."""
        with self._lock:
            self._journal.rewrite(change)
            self._publish()

    def state(self) -> State:
        """Gives the latest state. All callers share it, so none may change it."""
        return self.latest().state

    def latest(self) -> Update:
        """Gives the latest state together with the game that it shows."""
        return self._broadcast.latest

    def feed(self) -> Feed:
        """Gives a feed of the state now and every update after it, to be read at the caller's own pace."""
        return self._broadcast.feed()

    def listen(self, listener: Callable[[Update], None]) -> Feed:
        """Hands the state now, and every update after it, to the listener on a thread of its own."""
        return self._broadcast.listen(listener)

    def close(self) -> None:
        self._ticking.stop()
        self._adviser.stop()
        self._broadcast.close()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_seq(self, request: Request) -> None:
        state = self.state()
        if request.seq not in (None, state["seq"]) or request.turn_seq not in (None, state.get("turn_seq")):
            raise IllegalAction("stale", "The game has moved on since that was tapped, so it was not counted.")

    def _begin(self, setup: Setup, options: Options, request: Request) -> None:
        self._decide(corrections.abandon)
        self._journal.begin(setup, options, request.id, self.history.page_of_current())
        told = Message("new_game", "A new {mode} game: {players}.", mode=setup.mode, players=setup.players)
        self._publish((Event(EventKind.NEW_GAME, told),))
        self._deal_first_card()

    def _deal_first_card(self) -> None:
        self._decide(lambda live: live if live.game.length else deal_on_screen(live, self._chance))

    def _store_sightings(self) -> None:
        """Stores the cards that are waiting for the disk, oldest first."""
        while self._unstored:
            with logging_faults("Taking in a card", StorageError):
                self._decide(lambda live: _take_in(live, *self._unstored[0]))
            self._unstored.popleft()

    def _decide(self, decision: Callable[[LiveGame], LiveGame]) -> None:
        live = self._journal.current.live
        if live and (decided := decision(live)) is not live:
            self._commit(decided, None)

    def _commit(self, decided: LiveGame, request: str | None) -> None:
        lessons = self._journal.store(decided, request)
        self._publish(decided.events, lessons)

    def _state(self, happened: Happened) -> State:
        current = self._journal.current
        return table_state(current, self._adviser.analysis(current.live), happened)

    def _publish(self, events: tuple[Event, ...] = (), lessons: tuple[Lesson, ...] = ()) -> None:
        before, seq = self.state(), self._journal.current.seq
        happened: Happened = {"id": seq, "events": [event.to_json() for event in events]}
        state = self._state(before["happened"] if seq == before["seq"] else happened)
        self._broadcast.publish(Update(state, events + _ask_events(before, state), lessons, self.current.live))

    def _republish(self) -> None:
        with self._lock:
            self._publish()

    def _tick(self) -> None:
        self._database.probe()
        with self._lock, suppress(StorageError):
            self._store_sightings()
            self._deal_first_card()  # if the power or the disk failed just as the game began
            self._decide(lambda live: hearing.play_unopposed(live, self._clock()))


def _take_in(live: LiveGame, sighting: Sighting, now: float) -> LiveGame:
    """Takes in a sighting, and plays on only if it is a new card, which shows that nobody is answering."""
    seen = sightings.see(live, sighting, now)
    return play_on(seen) if len(seen.held) > len(live.held) else seen


def _ask_events(before: State, now: State) -> tuple[Event, ...]:
    """Gives an event for a question that is new, and again whenever another card is laid behind it."""
    was, asked = before["question"], now["question"]
    if asked is None or now["mode"] is None:
        return ()
    same = was and all(was[field] == asked[field] for field in ("about", "why", "held"))
    if same and before["mode"] is not None and len(now["held"]) <= len(before["held"]):
        return ()
    return (
        Event(EventKind.ASK, Message("ask", "{question}", question=asked["text"]), card=asked["card"], cue=Cue.ASK),
    )
