"""From a press to its stored action, and from a card to its light: on mock pins, and on the console's real firmware.

A press is timed from the contact closing, and a light from the card being handed to the table, so both include
a write to disk. Neither includes USB, or a Pico's slower processor.
"""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import Report, reporting
from benchmarks.timing import percentile
from companion.hardware.board import SPIKE_S
from companion.table import Table
from testbed.breadboard import Breadboard
from testbed.console import hands
from testbed.console.pico import MICROPYTHON, Pico
from testbed.waiting import comes_true

TARGET_MS = 20
ROUNDS = 200
REST_S = 0.06
VERDICTS = (("KS", "green"), ("2S", "red"))


@dataclass(frozen=True)
class Rig:
    name: str
    set_button: Callable[[bool], None]
    watch: Callable[[str], Callable[[], float | None]]
    """Starts watching a light, and gives a function that says when it came on."""


def pins_rig(board: Breadboard) -> Rig:
    def set_button(down: bool) -> None:
        board.ticks.now += 1
        if down:
            time.sleep(SPIKE_S)  # lgpio's debouncing, which mock pins leave out
        (board.wires["higher"].drive_low if down else board.wires["higher"].drive_high)()

    def watch(light: str) -> Callable[[], float | None]:
        wire = board.wires[light]
        wire.clear_states()
        since = time.monotonic()
        return lambda: since + wire.states[1].timestamp if len(wire.states) > 1 else None

    return Rig("pins", set_button, watch)


def console_rig(pico: Pico) -> Rig:
    def set_button(down: bool) -> None:
        pico.set_button("higher", down)
        if not down:
            hands.let_run(pico, REST_S)  # or on a busy machine the firmware may never see it come up

    def watch(light: str) -> Callable[[], float | None]:
        pico.strip.clear()
        colour = hands.GREEN if light == "green" else hands.RED
        return lambda: next((at for at, lights in list(pico.strip) if set(lights) == {colour}), None)

    return Rig("console", set_button, watch)


def one_round(table: Table, rig: Rig, card: str, light: str) -> tuple[float, float]:
    time.sleep(REST_S)
    with table.feed() as feed:
        pressed = time.monotonic()
        rig.set_button(True)
        while (update := feed.next(5)) and not update.state.get("call"):
            pass
        stored = time.monotonic()
    rig.set_button(False)
    if update is None:
        raise SystemExit(f"The {rig.name} lost a press. Is the machine too busy to run this?")

    lit_at = rig.watch(light)
    flipped = time.monotonic()
    table.act({"do": "flip", "card": card})
    lit = comes_true(lit_at, 5)
    if lit is None:
        raise SystemExit(f"The {rig.name} lost a light.")
    for _ in range(2):
        table.act({"do": "undo"})
    return (stored - pressed) * 1000, (lit - flipped) * 1000


def measure(report: Report, table: Table, rig: Rig) -> None:
    table.start({"mode": "party", "players": ["Ana", "Ben"]})
    table.act({"do": "flip", "card": "8S"})
    presses, lights = zip(*(one_round(table, rig, *VERDICTS[number % 2]) for number in range(ROUNDS)), strict=True)
    for what, times in (("Press to stored", presses), ("Verdict to light", lights)):
        note = f"95th percentile; median {statistics.median(times):.1f}"
        report.at_most(f"{what}, {rig.name}", percentile(95, times), TARGET_MS, "ms", note)


def main() -> None:
    if MICROPYTHON is None:
        raise SystemExit("This needs MicroPython: micromamba create -y -p .mpy -c conda-forge micropython=1.29")
    # Beside the project, since the usual temporary folder may be in memory, where storing costs nothing.
    with reporting() as report, tempfile.TemporaryDirectory(dir=".") as scratch:
        folder, board = Path(scratch), Breadboard()
        with Table(folder / "first") as table, board.hardware(table):
            measure(report, table, pins_rig(board))
        with Table(folder / "second") as table, Pico(folder) as pico, hands.host(table, pico.port) as hardware:
            hands.linked(hardware)
            measure(report, table, console_rig(pico))


if __name__ == "__main__":
    main()
