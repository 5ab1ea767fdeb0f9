"""A push button between a pin and ground."""

from time import ticks_diff

from machine import Pin

PRESS_MS = 3  # longer than a spike picked up by the wire
RELEASE_MS = 40  # longer than a contact bounces


class Button:
    def __init__(self, pin: int, hold_ms: int) -> None:
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        self._hold_ms = max(hold_ms, PRESS_MS)
        self._down: bool | None = None
        self._since = 0
        self._armed = False  # a button that is down at power-up is stuck, not pressed

    def was_pressed(self, now: int) -> bool:
        """True once for each press."""
        down = not self._pin.value()
        if down != self._down:
            self._down, self._since = down, now
        steady_ms = ticks_diff(now, self._since)
        if not down and steady_ms >= RELEASE_MS:
            self._armed = True
        elif down and self._armed and steady_ms >= self._hold_ms:
            self._armed = False
            return True
        return False
