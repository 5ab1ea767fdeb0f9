"""The one way in. Inputs are taken one at a time: decide, store, and only then tell."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from companion import engine
from companion.engine import Event, IllegalAction, Refusal, Setup
from companion.ports import Camera, CardRecord, Health, Learner, Part, Sighting
from companion.table import acting, arrivals, mistakes, seats
from companion.table.adviser import Adviser
from companion.table.attachments import Attachments
from companion.table.commands import (
    Button,
    Command,
    Correct,
    Envelope,
    NewNight,
    Press,
    Rematch,
    parse_command,
    parse_game,
)
from companion.table.errors import StorageError
from companion.table.feeds import Broadcast, Feed, Update, guarded
from companion.table.live import NoGame, Playing, ReadOnly
from companion.table.options import Options
from companion.table.sitting import Lesson, Sitting
from companion.table.storage.folder import open_folder
from companion.table.worker import Worker

Json = dict[str, Any]

ROUNDS_SECONDS = 1.0
"""How often the parts' health is read, and a failed disk is tried again."""


class Table:
    """Any method may be called from any thread. `clock` is monotonic; `now` only dates games and ends nights."""

    def __init__(
        self, folder: Path, *, clock: Callable[[], float] = time.monotonic, now: Callable[[], float] = time.time
    ) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._unstored: deque[tuple[Sighting, float, bool]] = deque()
        self._camera_was_away = True
        self._database, self._journal, self.store = open_folder(folder, now)
        self.history = self._journal.history
        self._parts = Attachments(self._journal.sightings)
        self._monitored: list[Part] = []
        self._broadcast = Broadcast()
        self._adviser = Adviser(self._republish)
        self._republish()
        self.monitor(self._database)
        self._caretaker = Worker("table-caretaker", self._make_rounds, every=ROUNDS_SECONDS)

    def start(self, posted: object) -> Json:
        setup, options, envelope = parse_game(posted)
        with self._turn():
            if not self._journal.has_answered(envelope.id):
                self._store_sightings()
                self._begin(setup, options, envelope)
            return self.state()

    def act(self, posted: object, *, seat: str | None = None) -> Json:
        """`seat` is the name of a guest's player; the host has none."""
        return self._act(*parse_command(posted), seat)

    def press(self, button: Button) -> bool:
        """Whether it did anything."""
        with suppress(Refusal, StorageError):
            self._act(Press(button=button), Envelope(), None)
            return True
        return False

    def see(self, sighting: Sighting) -> None:
        """A card can't be asked to come again, so one that the disk refuses waits until it can be stored."""
        after_a_gap = False
        if not sighting.by_tag:
            after_a_gap, self._camera_was_away = self._camera_was_away, False
        if len(self._unstored) < arrivals.MOST_HELD:
            self._unstored.append((sighting, self._clock(), after_a_gap))
        self._catch_up()

    def delete_game(self, game: int) -> None:
        # Not a `_turn`: making room on a full disk must not wait for cards that need that room.
        with self._lock:
            self._journal.delete(game)
            self._publish()

    def state(self) -> Json:
        """Shared between all callers, so none may change it."""
        return self._broadcast.state

    def feed(self) -> Feed:
        return self._broadcast.feed()

    def listen(self, listener: Callable[[Update], None]) -> Feed:
        return self._broadcast.listen(listener)

    def log(self) -> list[Json]:
        live = self._journal.live
        return [] if isinstance(live, NoGame) else self.history.log_of(live)

    def export(self) -> str:
        live = self._journal.live
        if isinstance(live, ReadOnly):
            return self.history.game_file(live.number)
        return engine.write_game(live.playable().sitting.game)

    def picture(self, card_id: str) -> bytes:
        return self._journal.sightings.picture(card_id)

    def card_records(self) -> list[CardRecord]:
        return self._journal.sightings.records({held["id"]: held["card"] for held in self.state().get("held", ())})

    def report(self, health: Health) -> None:
        if health.part == "camera" and not health.working:
            self._camera_was_away = True
        self._broadcast.report(health)

    def monitor(self, part: Part) -> None:
        self._monitored.append(part)
        self._read_health(part)

    def attach_camera(self, camera: Camera) -> None:
        self._parts.camera = camera
        self.monitor(camera)
        self._parts.follow(self._journal.live)

    def attach_tags(self, learner: Learner) -> None:
        self._parts.tags = learner

    def close(self) -> None:
        self._caretaker.stop()
        self._adviser.stop()
        self._broadcast.close()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _turn(self) -> Iterator[list[Lesson]]:
        """One input's turn. Parts are called once the lock is free."""
        lessons: list[Lesson] = []
        with self._lock:
            try:
                yield lessons
            finally:
                self.report(self._database.health())
        self._parts.follow(self._journal.live)
        self._parts.teach(lessons)

    def _act(self, command: Command, envelope: Envelope, seat: str | None) -> Json:
        with self._turn() as lessons:
            if self._journal.has_answered(envelope.id):
                return self.state()
            self._store_sightings()
            sitting = self._journal.live.playable().sitting
            if seat is not None:
                seats.check_seat(sitting.game, command, seat)
            self._check_seq(envelope)
            match command:
                case Correct(dry_run=True):
                    return self.state() | {"dry_run": mistakes.dry_run(sitting, command)}
                case Rematch():
                    self._begin(seats.rematch(sitting.game), sitting.desk.options, envelope)
                case NewNight():
                    self._journal.begin_night(envelope.id)
                case _:
                    decided = acting.act(sitting, command, self._clock())
                    self._commit(decided, envelope.id)
                    lessons += decided.lessons
            return self.state()

    def _check_seq(self, envelope: Envelope) -> None:
        if envelope.seq not in (None, self._journal.live.seq) or envelope.turn_seq not in (
            None,
            self.state().get("turn_seq"),
        ):
            raise IllegalAction("The game has moved on since that was tapped, so it was not counted.")

    def _begin(self, setup: Setup, options: Options, envelope: Envelope) -> None:
        self._check_seq(envelope)
        self._journal.begin(setup, options, envelope.id)
        self._publish(Event("new_game", f"A new {setup.mode} game: {', '.join(setup.players)}."))

    def _catch_up(self) -> None:
        with self._lock:
            with suppress(StorageError):
                self._store_sightings()
            self.report(self._database.health())

    def _store_sightings(self) -> None:
        """Cards that came first go first."""
        while self._unstored:
            live, (sighting, at, after_a_gap) = self._journal.live, self._unstored[0]
            if isinstance(live, Playing):
                with guarded("Taking in a card", StorageError):
                    decided = arrivals.see(live.sitting, sighting, at, after_a_gap=after_a_gap)
                    if decided is not live.sitting:
                        self._commit(decided, None)
            self._unstored.popleft()

    def _commit(self, decided: Sitting, request: str | None) -> None:
        self._journal.store(decided, request)
        self._publish(*decided.events)

    def _publish(self, *events: Event) -> None:
        live = self._journal.live
        self._broadcast.publish(live.state | self._adviser.on(live), events)

    def _republish(self) -> None:
        with self._lock:
            self._publish()

    def _make_rounds(self) -> None:
        self._database.probe()
        self._catch_up()
        for part in list(self._monitored):
            self._read_health(part)

    def _read_health(self, part: Part) -> None:
        with guarded(part):
            self.report(part.health())
