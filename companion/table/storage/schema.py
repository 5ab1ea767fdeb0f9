"""The stored format. A released migration is never edited: add another, and the version follows."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from companion import engine
from companion.engine.fields import name_key
from companion.table.storage import transcript

Migration = str | Callable[[Connection], None]
"""An SQL script, or a function that is called inside a transaction."""


def _mend_results(sql: Connection) -> None:
    """Format 2: names that look alike share a key, unplayed games are marked, and Numbers is reviewed again."""
    for (name,) in sql.execute("SELECT DISTINCT name FROM results").fetchall():
        sql.execute("UPDATE results SET folded_name = ? WHERE name = ?", (name_key(name), name))
    sql.execute("ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 1")
    games = sql.execute("SELECT game, mode, setup, page FROM games LEFT JOIN pages USING (game)").fetchall()
    for game, mode, setup, stored in games:
        # One game that can't be read stays as it is, and must not keep the others from opening.
        with suppress(engine.Refusal, ValueError, LookupError, zlib.error):
            moves = transcript.standing_moves(sql, game)
            sql.execute("UPDATE games SET played = ? WHERE game = ?", (transcript.was_played(moves), game))
            if stored and (page := json.loads(zlib.decompress(stored)))["review"]:
                page["review"]["course_unit"] = page["review"]["unit"]
                if mode == "numbers":
                    lines = transcript.game_file(json.loads(setup), moves).splitlines()
                    page["review"] = engine.review(engine.read_game(lines))
                sql.execute("REPLACE INTO pages VALUES (?, ?)", (game, zlib.compress(json.dumps(page).encode())))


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
    _mend_results,
)
