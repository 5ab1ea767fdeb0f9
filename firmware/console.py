"""The console's one loop. Nothing in it waits, so a press is seen while a cue plays and a tag is read."""

import time

import wiring
from buttons import Button
from display import Display
from link import Link
from pn532 import Reader

TICK_MS = 2
UNDO_HOLD_MS = 800


class Console:
    def __init__(self) -> None:
        self._display = Display()
        self._link = Link(self._display)
        self._reader = Reader()
        self._buttons = {
            name: Button(pin, UNDO_HOLD_MS if name == "undo" else 0) for name, pin in wiring.BUTTONS.items()
        }

    def run(self) -> None:
        try:
            while True:
                self._link.wait(TICK_MS)
                self._tick(time.ticks_ms())  # type: ignore[arg-type]  # ticks are ints, but opaque in the stubs
        finally:
            self._display.switch_off()

    def _tick(self, now: int) -> None:
        self._link.listen(now)
        for name, button in self._buttons.items():
            if button.was_pressed(now):
                self._link.report("press", name, now)
        tag = self._reader.new_tag(now)
        if tag:
            self._link.report("tag", tag, now)
        self._link.speak(self._reader.answering, now)
        self._display.update(now)
