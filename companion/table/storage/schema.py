"""The stored format. A released migration is never edited: add another, and the version follows."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from companion import engine
from companion.engine.fields import name_key
from companion.engine.game_file import game_file
from companion.engine.setup import MODES
from companion.table.storage import transcript

Migration = str | Callable[[Connection], None]
"""An SQL script, or a function that is called inside a transaction."""


_RENAMED = {
    "trail": "recent",
    "met": "sighting_ids",
    "glimpse": "seen_while_paused",
    "offer": "confirm",
    "witnesses": "reported_by",
}


def _to_format_2(sql: Connection) -> None:
    """Names that look alike share a key, unplayed games are marked, and stored JSON gets today's fields."""
    for (name,) in sql.execute("SELECT DISTINCT name FROM results").fetchall():
        sql.execute("UPDATE results SET folded_name = ? WHERE name = ?", (name_key(name), name))
    sql.execute("ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 1")
    sql.execute("ALTER TABLE live RENAME COLUMN desk TO pending")
    # What can't be read stays as it is, and must not keep the rest from opening.
    unreadable = suppress(ValueError, LookupError, TypeError, zlib.error)
    with unreadable:
        pending, state = sql.execute("SELECT pending, state FROM live").fetchone()
        pending = json.loads(pending, object_hook=lambda old: {_RENAMED.get(key, key): old[key] for key in old})
        sql.execute("UPDATE live SET pending = ?", (json.dumps(pending),))
        for column, options in (("pending", "$.options"), ("last_setup", "$.table")):
            added = f"json_insert({column}, '{options}.cards', 'real', '{options}.guest_cards', json('false'))"
            sql.execute(f"UPDATE live SET {column} = {added} WHERE json_valid({column})")
        sql.execute("UPDATE live SET state = ?", (json.dumps(_with_mode(json.loads(state))),))
    games = sql.execute("SELECT game, setup, page FROM games LEFT JOIN pages USING (game)").fetchall()
    for game, setup, stored in games:
        with unreadable:
            moves = transcript.standing_moves(sql, game)
            sql.execute("UPDATE games SET played = ? WHERE game = ?", (transcript.was_played(moves), game))
            page = json.loads(zlib.decompress(stored))
            page["state"] = _with_mode(page["state"])
            if page["review"]:
                page["review"]["course_unit"] = page["review"]["unit"]
            if page["review"] and page["state"]["mode"] == "numbers":  # its hits were counted as right
                with suppress(engine.Refusal):
                    lines = game_file(json.loads(setup), [move["action"] for move in moves]).split("\n")
                    page["review"] = engine.review(engine.read_game(lines))
            sql.execute("REPLACE INTO pages VALUES (?, ?)", (game, zlib.compress(json.dumps(page).encode())))


def _with_mode(state: dict[str, Any]) -> dict[str, Any]:
    mode = MODES[state["mode"]]
    return state | {"scoring": mode.scoring, "gauge": mode.gauge, "controls": []}


MIGRATIONS: tuple[Migration, ...] = (
    """
    CREATE TABLE games (
        game INTEGER PRIMARY KEY AUTOINCREMENT,
        night INTEGER NOT NULL,
        started TEXT NOT NULL,
        mode TEXT NOT NULL,
        over INTEGER NOT NULL DEFAULT 0,
        setup TEXT NOT NULL
    );
    CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        kind TEXT NOT NULL,
        keep INTEGER NOT NULL,
        moves TEXT NOT NULL,
        PRIMARY KEY (game, seq)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL,
        won INTEGER NOT NULL,
        drinks INTEGER,
        score INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE pages (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        page BLOB NOT NULL
    );
    CREATE TABLE live (
        game INTEGER REFERENCES games ON DELETE SET NULL,
        seq INTEGER NOT NULL,
        night INTEGER NOT NULL,
        active REAL,
        last_setup TEXT NOT NULL,
        desk TEXT NOT NULL,
        state TEXT NOT NULL
    );
    INSERT INTO live VALUES (NULL, 0, 1, NULL, 'null', '{}', '{}');
    CREATE TABLE requests (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE
    );
    CREATE TABLE sightings (
        reach INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        card_id TEXT NOT NULL,
        placement TEXT NOT NULL UNIQUE,
        by_tag INTEGER NOT NULL,
        look BLOB,
        picture BLOB
    );
    CREATE INDEX sightings_by_card ON sightings (card_id);
    CREATE INDEX sightings_by_game ON sightings (game);
    CREATE TABLE store (
        key TEXT PRIMARY KEY,
        value TEXT NOT NULL
    );
    """,
    _to_format_2,
)
