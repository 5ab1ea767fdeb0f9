"""Run by test_storage.py with the path of a small, empty disk."""

import sys
from contextlib import suppress
from pathlib import Path

import pytest

from companion.engine.cards import CODES
from companion.ports import Sighting
from companion.table import StorageError
from testbed.waiting import eventually
from tests.table.evening import Evening

disk = Path(sys.argv[1])
evening = Evening(disk / "data")


def fill_up():
    with suppress(OSError), (disk / "clutter").open("ab") as clutter:
        clutter.write(bytes(9_000_000))


for game in range(3):
    evening.start()
    for card in CODES:
        evening.table.see(Sighting(f"{game} {card}", card, picture=bytes(25_000)))
        evening.post("higher" if evening.state["cards_left"] else "")
evening.restart()
before = evening.start(story="4H higher")
fill_up()

with pytest.raises(StorageError, match="disk is full"):
    evening.post("undo")
evening.lay("JS")
assert evening.state["seq"] == before["seq"]

(disk / "clutter").unlink()
eventually(lambda: evening.state["showing"] == "JS" and evening.table.storage.health().working)
evening.restart()
assert evening.counted == ["4H", "JS"]

for game in (1, 2):
    fill_up()
    evening.table.delete_game(game)
    evening.post("higher undo")

evening.table.close()
fill_up()
evening.restart()
evening.table.delete_game(3)
assert (evening.table.history.overview()["total"], evening.counted) == (0, ["4H", "JS"])
print("refused, recovered, deleted and reopened")
