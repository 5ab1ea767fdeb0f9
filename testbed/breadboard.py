"""A Pi's header, on gpiozero's mock pins."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.hardware import GpioSettings, TableHardware
from companion.table import Table
from testbed.waiting import Clock, eventually

PI_4 = "c03111"


class Breadboard(MockFactory):  # type: ignore[misc]
    def __init__(self, **settings: Any) -> None:
        super().__init__(revision=PI_4, pin_class=MockPWMPin)
        self.settings = GpioSettings(**settings)
        self.ticks = Clock()
        self.wires = {part: self.pin(pin) for part, pin in self.settings.pins.items()}

    def close(self) -> None:
        """Leaves the pins to be looked at."""

    def hardware(self, table: Table, **options: Any) -> TableHardware:
        options = {"serial": "none", "patience_s": 30, **options}
        return TableHardware(table, gpio=self.settings, open_pins=lambda: self, **options)

    def press(self, button: str) -> None:
        self.ticks.now += 1
        self.wires[button].drive_low()
        self.wires[button].drive_high()

    def hold(self, button: str, until: Callable[[], object]) -> None:
        self.wires[button].drive_low()
        assert eventually(until)
        self.wires[button].drive_high()

    def pulses(self, part: str) -> int:
        """How often it has come on since `forget`."""
        return sum(bool(state.state) for state in self.wires[part].states[1:])

    def is_on(self, part: str) -> bool:
        return bool(self.wires[part].state)

    def forget(self) -> None:
        for wire in self.wires.values():
            wire.clear_states()
