"""From a card's being handed to the table, and stored, to the packet at a WLED lamp: `python -m benchmarks.lamps`."""

from __future__ import annotations

import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.report import reporting
from benchmarks.timing import percentile
from companion.hardware import GpioSettings, TableHardware
from companion.table import Table
from testbed.waiting import eventually
from testbed.wled import Wled

ROUNDS = 60
REST_SECONDS = 0.7
"""So that the limit on flashes delays none."""


def times_shown(lamp: Wled, colour: tuple[int, ...]) -> list[float]:
    return [at for at, frame in lamp.frames if frame[-1] == colour]


def main() -> None:
    delays = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Table(Path(folder)) as table,
        closing(Wled(count=300)) as lamp,
        TableHardware(table, gpio=GpioSettings(enabled=False), serial="none", lamps=[lamp.address]),
    ):
        for number in range(ROUNDS):
            card, colour = (("KS", (0, 153, 0)), ("2S", (153, 0, 0)))[number % 2]
            table.start({"mode": "party", "players": ["Ana", "Ben"]})
            table.act({"do": "flip", "card": "7H"})
            table.act({"do": "call", "call": "higher"})
            time.sleep(REST_SECONDS)
            lamp.frames.clear()
            began = time.monotonic()
            table.act({"do": "flip", "card": card})
            shown = eventually(partial(times_shown, lamp, colour))
            delays.append(1000 * (shown[0] - began))
    with reporting() as report:
        report.at_most("From a verdict to its packet, 95th percentile", percentile(95, delays), 20, "ms")


if __name__ == "__main__":
    main()
