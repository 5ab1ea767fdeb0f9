"""Past games. Their results and pages are stored, so that none needs a replay."""

from __future__ import annotations

import csv
import io
import json
import re
import zlib
from collections.abc import Callable
from itertools import groupby
from sqlite3 import Connection, Row
from typing import Any

from companion import engine
from companion.engine.fields import name_key
from companion.table import view
from companion.table.errors import NotFound
from companion.table.live import Live, NoGame, Playing, ReadOnly
from companion.table.storage import transcript
from companion.table.storage.database import Database, decoding
from companion.table.storage.sightings import Sightings

Json = dict[str, Any]

GAMES_LISTED = 50
NIGHT_ENDS_AFTER_SECONDS = 6 * 3600
LARGEST_NUMBER = 2**63 - 1
CSV_COLUMNS = ("game", "night", "started", "mode", "over", "name", "won", "drinks", "score")
# Also after a semicolon, because that is where a spreadsheet in much of Europe splits the line.
FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")

RESULTS = f"SELECT played, {', '.join(CSV_COLUMNS)} FROM results JOIN games USING (game)"


class History:
    def __init__(
        self, database: Database, sightings: Sightings, live: Callable[[], Live], now: Callable[[], float]
    ) -> None:
        self._now = now
        self._live = live
        self._database = database
        self._sightings = sightings

    def overview(self, before: int | None = None) -> Json:
        newest = LARGEST_NUMBER if before is None else max(0, min(before - 1, LARGEST_NUMBER))
        listed = "SELECT DISTINCT game FROM results WHERE game <= ? ORDER BY game DESC LIMIT ?"
        tonight = "night = (SELECT night FROM live WHERE active >= ?)"
        with self._database.reading() as sql:
            rows = sql.execute(f"{RESULTS} WHERE game IN ({listed}) ORDER BY game DESC, seat", (newest, GAMES_LISTED))
            return {
                "games": [_summary(list(players)) for _, players in groupby(rows, lambda row: row["game"])],
                "total": sql.execute("SELECT count(*) FROM results WHERE seat = 0").fetchone()[0],
                "night": _standings(sql, tonight, self._now() - NIGHT_ENDS_AFTER_SECONDS),
                "all_time": _standings(sql, "true"),
            }

    def game(self, game: int) -> Json:
        live = self._live()
        with self._database.reading() as sql:
            summary = _summary(_result(sql, game))
            stored = sql.execute("SELECT page FROM pages WHERE game = ?", (game,)).fetchone()
        if stored is None:  # a game's page is written when the next one starts
            if isinstance(live, NoGame) or live.number != game:
                raise NotFound("game_just_ended", "Game {game} has only just ended. Ask again.", game=game)
            return summary | self.page_of(live)
        with decoding():
            page: Json = json.loads(zlib.decompress(stored["page"]))
        pictured = self._sightings.pictured(game)
        log = [line if line["picture"] in pictured else line | {"picture": None} for line in page["log"]]
        return summary | page | {"log": log}

    def export(self, game: int) -> str:
        with self._database.reading() as sql:
            _result(sql, game)
        return self.game_file(game)

    def game_file(self, game: int) -> str:
        """Of any stored game, whether or not it is in the history yet."""
        with self._database.reading() as sql, decoding():
            stored = sql.execute("SELECT setup FROM games WHERE game = ?", (game,)).fetchone()
            if stored is None:
                raise NotFound("no_such_game", "There is no game {game}.", game=game)
            return transcript.game_file(json.loads(stored["setup"]), transcript.standing_moves(sql, game))

    def csv(self) -> str:
        text = io.StringIO()
        writer = csv.DictWriter(text, CSV_COLUMNS, extrasaction="ignore")
        writer.writeheader()
        with self._database.reading() as sql:
            for row in sql.execute(f"{RESULTS} ORDER BY game, seat"):
                writer.writerow(dict(row) | {"name": FORMULA.sub("'", row["name"])})
        return text.getvalue()

    def log_of(self, live: Playing | ReadOnly) -> list[Json]:
        if isinstance(live, Playing):
            return view.log(live.sitting.timeline, self._sightings.pictured(live.number))
        with self._database.reading() as sql:
            return transcript.bare_log(transcript.standing_moves(sql, live.number))

    def page_of(self, live: Playing | ReadOnly) -> Json:
        review = engine.review(live.sitting.game) if isinstance(live, Playing) else None
        return {"state": live.rules_state | {"legal": {}}, "review": review, "log": self.log_of(live)}


def write_result(sql: Connection, game: int, state: Json | None) -> None:
    """Puts a game in the history, or with no state takes it out, as when its end is undone."""
    sql.execute("DELETE FROM results WHERE game = ?", (game,))
    over = bool(state and state["over"])
    sql.execute("UPDATE games SET over = ? WHERE game = ? AND over != ?", (over, game, over))
    if state is None:
        return
    played = transcript.was_played(transcript.standing_moves(sql, game))
    sql.execute("UPDATE games SET played = ? WHERE game = ?", (played, game))
    for seat, player in enumerate(state["players"]):
        name = player["name"]
        sql.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
            (game, seat, name, name_key(name), name in state["winners"], player.get("drinks"), player.get("score")),
        )


def write_page(sql: Connection, game: int, page: Json) -> None:
    sql.execute("INSERT INTO pages VALUES (?, ?)", (game, zlib.compress(json.dumps(page).encode())))


def _result(sql: Connection, game: int) -> list[Row]:
    rows = sql.execute(f"{RESULTS} WHERE game = ? ORDER BY seat", (min(max(game, 0), LARGEST_NUMBER),)).fetchall()
    if not rows:
        raise NotFound("not_in_history", "There is no game {game} in the history.", game=game)
    return rows


def _summary(players: list[Row]) -> Json:
    return {name: players[0][name] for name in ("game", "night", "started", "mode")} | {
        "over": bool(players[0]["over"]),
        "played": bool(players[0]["played"]),
        "winners": [player["name"] for player in players if player["won"]],
        "players": [
            {"name": player["name"], "won": bool(player["won"]), "drinks": player["drinks"], "score": player["score"]}
            for player in players
        ],
    }


def _standings(sql: Connection, which: str, *parameters: float) -> list[Json]:
    rows = sql.execute(
        "SELECT min(name) AS name, count(*) AS games, sum(won) AS wins, ifnull(sum(drinks), 0) AS drinks,"
        f" max(score) AS best_score FROM results JOIN games USING (game) WHERE played AND {which}"
        " GROUP BY folded_name ORDER BY 3 DESC, 4, 5 DESC, folded_name",
        parameters,
    )
    return [dict(row) for row in rows]
