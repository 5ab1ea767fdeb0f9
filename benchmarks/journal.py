"""Whether a long game or a long history slows the table: `python -m benchmarks.journal`."""

from __future__ import annotations

import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from benchmarks.report import Report, reporting
from benchmarks.served import Served, playing, serving
from benchmarks.timing import milliseconds
from companion.ports import Sighting
from companion.table import Table
from companion.table.game.live_game import CardImage
from companion.table.storage.database import Database
from companion.table.storage.images import MOST_BYTES, write_images

NAMES = [f"Player {number}" for number in range(40)]
PICTURE_BYTES = 8_000
WINDOW = 200
MOST_HISTORY_MS = 200
MOST_START_UP_SECONDS = 2
NOISE = 1.25
"""A late action counts as being as quick as an early one within this ratio."""
COPIED = {
    "entries": "seq, kind, keep, moves",
    "results": "seat, name, folded_name, won, drinks, score",
    "pages": "page",
}


def play_one(table: Table, chance: random.Random) -> None:
    """Does what the game waits for; a card comes by camera, with its picture."""
    state = playing(table)
    if state["waiting"] == "flip":
        card = chance.choice(state["legal"]["flip"]["cards"])
        table.see(Sighting(str(state["seq"]), card, {card: 0.99}, picture=chance.randbytes(PICTURE_BYTES)))
    elif state["waiting"] == "call":
        table.act({"do": "call", "call": state["safe_call"] or "higher", "id": state["seq"]})
    else:
        table.act({"do": state["waiting"]})


def time_an_undo(table: Table) -> float:
    elapsed = milliseconds(table.act, {"do": "undo"})
    if playing(table)["held"]:
        table.act({"do": "discard"})
    return elapsed


def long_game(report: Report, folder: Path, length: int) -> None:
    """A new game and a long one take turns, so that a busy moment slows both alike."""
    chance = random.Random(1)
    with Table(folder / "short") as short, Table(folder / "long") as long:
        for table in (short, long):
            table.start({"mode": "party", "players": NAMES[:6]})
        while long.state()["seq"] <= length:
            play_one(long, chance)
        actions = [[milliseconds(play_one, table, chance) for table in (short, long)] for _ in range(WINDOW)]
        undos = [[time_an_undo(table) for table in (short, long)] for _ in range(WINDOW)]
    for what, pairs in (("Action", actions), ("Undo", undos)):
        early, late = (statistics.median(times) for times in zip(*pairs, strict=True))
        note = f"{late:.2f} ms over {early:.2f} ms"
        report.at_most(f"{what}, after {length:,} over at the start", late / early, NOISE, "×", note)
    with start_up(report, folder / "long", f"Start-up, resuming {length:,} actions") as served:
        if served.json("/api/state")["read_only"] is not None:
            raise click.ClickException("The long game was not resumed.")


def long_history(report: Report, folder: Path, games: int) -> None:
    chance = random.Random(2)
    with Table(folder) as table:
        for _ in range(20):
            table.start({"mode": "party", "players": chance.sample(NAMES, 4)})
            while playing(table)["cards_left"]:
                play_one(table, chance)
            table.act({"do": "finish"})
        table.start({"mode": "party", "players": NAMES[:4]})
    multiply(folder, games)
    with start_up(report, folder, f"Start-up, with {games:,} games") as served:
        if served.json("/api/history")["total"] != games:
            raise click.ClickException("The history does not hold the games that were stored.")
        for what, path in (("The history", "/api/history"), ("One game", "/api/history/7")):
            elapsed = statistics.median(milliseconds(served.json, path) for _ in range(5))
            report.at_most(f"{what}, of {games:,} games", elapsed, MOST_HISTORY_MS, "ms")


def multiply(folder: Path, games: int) -> None:
    """Copies the finished games' rows, pictures up to their cap: playing each game would take an hour."""
    with closing(Database(folder)) as database, database.transaction() as sql:
        (played,) = sql.execute("SELECT count(*) FROM pages").fetchone()
        for copy in range(games - played):
            names = {"new": played + 2 + copy, "old": copy % played + 1}
            sql.execute(
                "INSERT INTO games SELECT :new, night, started, mode, over, setup, played FROM games WHERE game = :old",
                names,
            )
            for table, columns in COPIED.items():
                sql.execute(f"INSERT INTO {table} SELECT :new, {columns} FROM {table} WHERE game = :old", names)
        picture = bytes(PICTURE_BYTES)
        images = (
            CardImage("copy", Sighting(f"copy {n}", None, picture=picture)) for n in range(MOST_BYTES // PICTURE_BYTES)
        )
        write_images(sql, 1, images)


@contextmanager
def start_up(report: Report, folder: Path, what: str) -> Iterator[Served]:
    launched = time.perf_counter()
    with serving(folder) as served:
        served.json("/api/state")
        note = "companion serve with its camera, to the first answer"
        report.at_most(what, time.perf_counter() - launched, MOST_START_UP_SECONDS, "s", note)
        yield served


@click.command()
@click.option("--actions", default=2_000, show_default=True, help="The long game's length.")
@click.option("--games", default=5_000, show_default=True, help="Stored games, of a whole deck each.")
def main(actions: int, games: int) -> None:
    with reporting() as report, tempfile.TemporaryDirectory() as scratch:
        long_game(report, Path(scratch), actions)
        long_history(report, Path(scratch) / "history", games)


if __name__ == "__main__":
    main()
