"""A Pi's header, on gpiozero's mock pins."""

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.hardware import GpioSettings, TableHardware
from tests.waiting import Clock, eventually

PI_4 = "c03111"


class Breadboard(MockFactory):
    def __init__(self, **settings):
        super().__init__(revision=PI_4, pin_class=MockPWMPin)
        self.settings = GpioSettings(**settings)
        self.ticks = Clock()
        self.wires = {part: self.pin(pin) for part, pin in self.settings.pins.items()}

    def close(self):
        """Leaves the pins to be looked at."""

    def hardware(self, table, **options):
        options = {"serial": "none", "patience_s": 30} | options
        return TableHardware(table, gpio=self.settings, open_pins=lambda: self, **options)

    def press(self, button):
        self.ticks.now += 1
        self.wires[button].drive_low()
        self.wires[button].drive_high()

    def hold(self, button, until):
        self.wires[button].drive_low()
        assert eventually(until)
        self.wires[button].drive_high()

    def pulses(self, part):
        """How often it has come on since `forget`."""
        return sum(bool(state.state) for state in self.wires[part].states[1:])

    def is_on(self, part):
        return bool(self.wires[part].state)

    def forget(self):
        for wire in self.wires.values():
            wire.clear_states()
