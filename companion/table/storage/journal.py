"""Writing the live game down before anyone hears of it, and picking it up again."""

from __future__ import annotations

import json
from collections.abc import Callable
from datetime import UTC, datetime
from sqlite3 import Connection, Row

from pydantic import TypeAdapter

from companion import engine
from companion.engine import Refusal, Setup
from companion.table.desk import Desk
from companion.table.errors import NotFound
from companion.table.live import Live, NoGame, Playing, ReadOnly
from companion.table.options import Options
from companion.table.sitting import Sitting
from companion.table.storage.database import Database, decoding
from companion.table.storage.history import LARGEST_NUMBER, NIGHT_ENDS_AFTER_SECONDS, History, write_page, write_result
from companion.table.storage.sightings import Sightings
from companion.table.timeline import Entry, Move, Timeline

REQUESTS_REMEMBERED = 20_000
DESK = TypeAdapter(Desk)


class Journal:
    """`live` is always the game as stored: it moves on only once a commit has succeeded."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self.sightings = Sightings(database)
        self.history = History(database, self.sightings, lambda: self.live, now)
        self.live = self._read()

    def has_answered(self, request: str | None) -> bool:
        if request is None:
            return False
        with self._database.glancing() as sql:
            return sql.execute("SELECT 1 FROM requests WHERE id = ?", (request,)).fetchone() is not None

    def begin(self, setup: Setup, options: Options, request: str | None) -> None:
        ending = self.live
        page = None if isinstance(ending, NoGame) else self.history.page_of(ending)
        # The camera hears of the new game a moment later, and may yet report the old one's last card again.
        desk = Desk(
            options, turn_seq=ending.seq + 1, met=ending.sitting.desk.met if isinstance(ending, Playing) else ()
        )
        started = datetime.fromtimestamp(self._now(), UTC).isoformat(timespec="seconds")
        with self._database.transaction() as sql:
            if page and not isinstance(ending, NoGame):
                write_result(sql, ending.number, ending.rules_state)
                write_page(sql, ending.number, page)
            self._end_quiet_night(sql)
            (number,) = sql.execute(
                "INSERT INTO games (night, started, mode, setup) SELECT night, ?, ?, ? FROM live RETURNING game",
                (started, setup.mode, json.dumps(setup.to_json())),
            ).fetchall()[0]
            playing = Playing.of(number, Sitting(Timeline.of(setup), desk, ending.seq + 1))
            self._write_live(sql, playing, request)
        self.live = playing

    def store(self, changes: Sitting, request: str | None) -> None:
        playing = Playing.of(self.live.playable().number, changes.stored())
        first = changes.seq - len(changes.entries) + 1
        entries = [
            (playing.number, seq, entry.kind, entry.keep, json.dumps([move.to_json() for move in entry.moves]))
            for seq, entry in enumerate(changes.entries, first)
        ]
        with self._database.transaction() as sql:
            if self._end_quiet_night(sql):
                _carry_into_tonight(sql, playing.number)
            sql.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entries)
            self.sightings.file(sql, playing.number, changes.filings)
            write_result(sql, playing.number, playing.rules_state if changes.game.over else None)
            self._write_live(sql, playing, request)
        self.live = playing

    def begin_night(self, request: str | None) -> None:
        with self._database.transaction() as sql:
            sql.execute("UPDATE live SET night = night + 1")
            _carry_into_tonight(sql, self.live.number)
            _remember(sql, request)

    def delete(self, game: int) -> None:
        left = NoGame(self.live.seq + 1, self.live.state["last_setup"]) if game == self.live.number else self.live
        with self._database.deleting() as sql:
            if not 0 < game <= LARGEST_NUMBER or not sql.execute("DELETE FROM games WHERE game = ?", (game,)).rowcount:
                raise NotFound("no_such_game", "There is no game {game}.", game=game)
            sql.execute("UPDATE live SET seq = ?, desk = '{}', state = '{}' WHERE game IS NULL", (left.seq,))
        self.live = left

    def _end_quiet_night(self, sql: Connection) -> bool:
        since = self._now() - NIGHT_ENDS_AFTER_SECONDS
        return bool(sql.execute("UPDATE live SET night = night + 1 WHERE active < ?", (since,)).rowcount)

    def _write_live(self, sql: Connection, playing: Playing, request: str | None) -> None:
        desk, state = DESK.dump_json(playing.sitting.desk).decode(), json.dumps(playing.rules_state)
        sql.execute(
            "UPDATE live SET game = ?, seq = ?, active = ?, last_setup = ?, desk = ?, state = ?",
            (playing.number, playing.seq, self._now(), json.dumps(playing.state["last_setup"]), desk, state),
        )
        _remember(sql, request)

    def _read(self) -> Live:
        with self._database.reading() as sql:
            live = sql.execute("SELECT * FROM live LEFT JOIN games USING (game)").fetchone()
            rows = sql.execute("SELECT * FROM entries WHERE game = ? ORDER BY seq", (live["game"],)).fetchall()
        with decoding():
            last_setup, last_state = json.loads(live["last_setup"]), json.loads(live["state"])
            desk = DESK.validate_json(live["desk"]).restarted()
        if live["game"] is None:
            return NoGame(live["seq"], last_setup)
        try:
            with decoding():
                setup, entries = engine.parse_setup(json.loads(live["setup"])), [_entry(row) for row in rows]
            timeline = Timeline.of(setup, entries)
        except Refusal as refusal:
            return ReadOnly(live["game"], live["seq"], last_state, last_setup, str(refusal))
        return Playing.of(live["game"], Sitting(timeline, desk, live["seq"]))


def _carry_into_tonight(sql: Connection, game: int | None) -> None:
    sql.execute("UPDATE games SET night = (SELECT night FROM live) WHERE game = ? AND NOT over", (game,))


def _entry(row: Row) -> Entry:
    return Entry(row["kind"], row["keep"], tuple(map(Move.from_json, json.loads(row["moves"]))))


def _remember(sql: Connection, request: str | None) -> None:
    if request is not None:
        sql.execute("INSERT INTO requests (id) VALUES (?)", (request,))
        sql.execute(
            "DELETE FROM requests WHERE number <= (SELECT max(number) FROM requests) - ?", (REQUESTS_REMEMBERED,)
        )
