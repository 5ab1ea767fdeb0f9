"""Run by test_storage.py with the path of a small, empty disk."""

import sys
from contextlib import suppress
from pathlib import Path

import pytest

from companion.table import StorageError
from tests.table.evening import Evening
from tests.waiting import eventually

disk = Path(sys.argv[1])
evening = Evening(disk / "data")
before = evening.start(story="4H higher")
with suppress(OSError):
    (disk / "clutter").write_bytes(bytes(3_000_000))

with pytest.raises(StorageError, match="disk is full"):
    evening.post("undo")
evening.lay("JS")
assert evening.state["seq"] == before["seq"]

(disk / "clutter").unlink()
eventually(lambda: evening.state["showing"] == "JS" and all(part["working"] for part in evening.state["health"]))
evening.restart()
assert evening.counted == ["4H", "JS"]
print("refused, recovered and reopened")
