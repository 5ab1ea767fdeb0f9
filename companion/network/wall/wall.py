"""Follows every table on a broker. Whatever arrives is checked, and what fails is dropped."""

from __future__ import annotations

import json
import logging
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from paho.mqtt.client import MQTTMessage
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from companion.engine import IllegalAction, Refusal
from companion.engine.fields import MAX_NAME, name_key
from companion.files import write_privately
from companion.network.broker import Broker, Connection
from companion.network.messages import ONLINE, Final, PlayerRecord, Records, Results, Summary, table_name, topic
from companion.network.wall.night import Leader, Night, Person, SeatedFinal
from companion.ports import Health, HealthJson
from companion.table.storage.journal import NIGHT_ENDS_AFTER_SECONDS
from companion.worker import Worker

log = logging.getLogger(__name__)

MOST_TABLES = 500
LARGEST_MESSAGE = 1024 * 1024
QUIET_AFTER_SECONDS = 300
SHOW_AFTER_SECONDS, SAVE_AFTER_SECONDS = 0.05, 0.5
"""What arrives within these is shown, and stored, together."""
RESULT = re.compile("result/([0-9a-z]{1,32})")
SUMMARY, RESULTS = TypeAdapter(Summary), TypeAdapter(Results)
NOT_HEARD: Summary = {"mode": None, "turn": None, "showing": None, "pile": None, "players": []}


class WallTable(Summary):
    name: str
    online: bool
    quiet: bool


class WallRecord(PlayerRecord):
    table: str


class WallState(TypedDict):
    tables: list[WallTable]
    leaderboard: list[Leader]
    biggest_miss: WallRecord | None
    biggest_loss: WallRecord | None
    longest_streak: WallRecord | None
    final: SeatedFinal | None
    health: list[HealthJson]


class Wall:
    """Any thread may call it."""

    def __init__(self, folder: Path, broker: Broker, now: Callable[[], float] = time.time) -> None:
        self._file, self._now = folder / "night.json", now
        self._lock = threading.RLock()
        self._night = _load(self._file)
        self._online = set[str]()
        self._states: dict[str, tuple[Summary, float]] = {}
        self._totals: tuple[list[Leader], list[tuple[str, Records]]] | None = None
        self._listener: Callable[[], None] = lambda: None
        self._showing = Worker("wall", lambda: self._listener(), every=1, delay=SHOW_AFTER_SECONDS)
        self._saving = Worker("wall-storage", self._save, delay=SAVE_AFTER_SECONDS)
        topics = [topic("+", kind) for kind in ("status", "state", "result/+")]
        self._connection = Connection(
            broker, topics=topics, on_change=self._forget_who_is_online, on_message=self._take
        )
        self._connection.start()

    def listen(self, listener: Callable[[], None]) -> None:
        """It is called whenever the state may have changed."""
        self._listener = listener

    def close(self) -> None:
        self._connection.close()
        self._showing.stop()
        self._saving.stop()
        self._save()

    def state(self) -> WallState:
        with self._lock:
            if self._totals is None:
                self._totals = self._night.leaderboard(), list(self._night.games())
            leaderboard, finished = self._totals
            tables = [self._table(name) for name in sorted(self._night.tables, key=_naturally)]
            playing = [(each["name"], each) for each in tables if each["online"] and not each.get("over")]
            return {
                "tables": tables,
                "leaderboard": leaderboard,
                "biggest_miss": _best("biggest_miss", [*finished, *playing]),
                "biggest_loss": _best("biggest_loss", [*finished, *playing]),
                "longest_streak": _best("longest_streak", [*finished, *playing]),
                "final": self._night.final,
                "health": [self.health().to_json()],
            }

    def health(self) -> Health:
        return self._connection.health()

    def csv(self) -> str:
        with self._lock:
            return self._night.csv()

    def join(self, people: list[Person]) -> None:
        with self._lock:
            if not set(people) <= {row["person"] for row in self._night.leaderboard()}:
                raise IllegalAction("not_on_the_wall", "One of those players is no longer on the leaderboard.")
            self._night.join(people)
            self._changed()

    def split(self, person: Person) -> None:
        with self._lock:
            self._night.split(person)
            self._changed()

    def seat_final(self, table: str, mode: Literal["tournament", "duel", "party"], seats: int) -> None:
        """A table that takes input starts it. At any other, the host types the names that the wall shows."""
        with self._lock:
            leaderboard, seats = self._night.leaderboard(), 2 if mode == "duel" else seats
            if table not in self._online:
                raise IllegalAction("table_offline", "That table is not online.")
            if self._table(table)["mode"] and not self._table(table).get("over"):
                raise IllegalAction("table_busy", "A game is going on at that table. End it first.")
            if len(leaderboard) < seats:
                raise IllegalAction("too_few_finalists", "The leaderboard has too few players for that final.")
            names = self._final_names(table, leaderboard[:seats])
            final: Final = {"mode": mode, "players": names}
            for leader, name in zip(leaderboard, names, strict=False):
                self._night.join([leader["person"], (table, name_key(name))])
            self._night.final = {**final, "table": table}
            self._connection.publish(topic(table, "final"), json.dumps(final))
            self._changed()

    def begin_night(self) -> None:
        """The night that ends is kept as a CSV file."""
        with self._lock:
            if self._night.leaderboard():
                stamp = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(self._night.played_at or self._now()))
                names = (self._file.with_name(f"night-{stamp}{f'-{n}' * bool(n)}.csv") for n in count())
                write_privately(next(path for path in names if not path.exists()), self.csv().encode("utf-8-sig"))
            self._night = self._night.next(set(self._online))
            self._changed()

    def _final_names(self, table: str, finalists: list[Leader]) -> list[str]:
        """Nobody takes the name of another finalist, or of someone else who has played at that table."""
        first = {person: group[0] for group in self._night.joined for person in group}
        played = (name_key(each["name"]) for at, game in self._night.games() if at == table for each in game["players"])
        owners = {
            key: first.get((table, key), (table, key)) for key in [*played, *(key for at, key in first if at == table)]
        }
        names = []
        for leader in finalists:
            endings = (f" {number}" * (number > 1) for number in count(1))
            choices = (leader["name"][: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
            names.append(
                next(
                    name for name in choices if owners.setdefault(name_key(name), leader["person"]) == leader["person"]
                )
            )
        return names

    def _table(self, name: str) -> WallTable:
        summary, heard_at = self._states.get(name, (NOT_HEARD, self._now()))
        online = name in self._online
        return {
            **summary,
            "name": name,
            "online": online,
            "quiet": not online or self._now() - heard_at > QUIET_AFTER_SECONDS,
        }

    def _forget_who_is_online(self, _connected: bool) -> None:
        with self._lock:
            self._online.clear()
        self._showing.wake()

    def _take(self, message: MQTTMessage) -> None:
        with self._lock, suppress(Refusal, ValueError):
            _, table, kind = message.topic.split("/", 2)
            if table != table_name(table) or len(message.payload) > LARGEST_MESSAGE:
                return
            if kind == "status":
                self._take_status(table, online=message.payload == ONLINE.encode())
            elif kind == "state":
                self._take_state(table, SUMMARY.validate_json(message.payload), kept=message.retain)
            elif result := RESULT.fullmatch(kind):
                self._take_results(table, result[1], RESULTS.validate_json(message.payload), kept=message.retain)
        self._showing.wake()

    def _take_status(self, table: str, *, online: bool) -> None:
        if not online:
            self._online.discard(table)
        elif table in self._night.tables or len(self._night.tables) < MOST_TABLES:
            self._online.add(table)
            self._night.tables.add(table)
            self._saving.wake()

    def _take_state(self, table: str, summary: Summary, *, kept: bool) -> None:
        before, heard_at = self._states.get(table, (None, self._now()))
        if before is None and len(self._states) >= MOST_TABLES:
            return
        played = before is not None and before != summary and not kept
        self._states[table] = summary, self._now() if played else heard_at
        if played:
            self._note_play()

    def _take_results(self, table: str, folder: str, results: Results, *, kept: bool) -> None:
        known = self._night.histories.get(f"{table}/{folder}")
        if known is None and len(self._night.histories) >= 2 * MOST_TABLES:
            return
        newest = max((game["game"] for game in results["games"]), default=-1)
        if newest >= results["tonight_from"] and not (
            known and any(game["game"] >= newest for game in known.results["games"])
        ):
            self._note_play()
        if self._night.take(table, folder, results, kept=kept):
            self._changed()

    def _note_play(self) -> None:
        if self._night.played_at and self._now() - self._night.played_at > NIGHT_ENDS_AFTER_SECONDS:
            self.begin_night()
        self._night.played_at = self._now()

    def _changed(self) -> None:
        self._totals = None
        self._saving.wake()
        self._showing.wake()

    def _save(self) -> None:
        with self._lock:
            stored = self._night.model_dump_json().encode()
        try:
            write_privately(self._file, stored)
        except OSError as error:
            log.warning("%s can't be written: %s. The wall goes on from memory.", self._file, error.strerror)


def _load(file: Path) -> Night:
    try:
        return Night.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return Night()
    except (ValidationError, Refusal):
        aside = file.replace(file.with_name(f"damaged-{time.time_ns()}.json"))
        log.warning("The wall's night can't be read, and is now %s. The tables will send their results again.", aside)
        return Night()


def _naturally(name: str) -> str:
    """Puts "Table 2" before "Table 10"."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(MAX_NAME), name_key(name))


def _best(
    kind: Literal["biggest_miss", "biggest_loss", "longest_streak"], games: list[tuple[str, Records]]
) -> WallRecord | None:
    found: list[WallRecord] = [{**record, "table": table} for table, game in games if (record := game.get(kind))]
    return max(found, key=lambda record: record["amount"], default=None)
