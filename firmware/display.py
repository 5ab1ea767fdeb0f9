"""The strip and the buzzer: a scene at rest, and the cue that plays over it."""

from time import ticks_diff

import wiring
from machine import PWM, Pin
from neopixel import NeoPixel

DARK, WAITING, GOLD, RUNG_TO_COME = 0x000000, 0x000040, 0xFFA000, 0x101010
SCENE = -1  # in place of a cue's colour, leaves the scene showing
PILE_LAPS = (0xFFFFFF, 0xFFA000, 0xFF4000, 0xFF00FF)  # each time the pile fills the strip, the next colour
LOWEST_HZ, HIGHEST_HZ = 100, 8000
LONGEST_CUE_MS = 6000  # so the buzzer stops, whatever becomes of the host
HALF_DUTY = 32768


class Display:
    def __init__(self) -> None:
        self._strip = NeoPixel(Pin(wiring.STRIP, Pin.OUT), wiring.STRIP_LENGTH)
        self._buzzer = Pin(wiring.BUZZER, Pin.OUT, value=0)
        self._tones = PWM(self._buzzer, freq=1000, duty_u16=0) if wiring.BUZZER_IS_PASSIVE else None
        self._scene: list[int] = []
        self._steps: list[tuple[int, int, int]] = []  # colour, hertz and milliseconds
        self._started = self._round_ms = self._cue_ms = self._hertz = 0
        self._painted: list[int] = []
        self.show("waiting", [])

    def show(self, scene: str, numbers: list[int]) -> None:
        lights = range(wiring.STRIP_LENGTH)
        if scene == "pile":
            self._scene = [_pile_colour(light, numbers[0]) for light in lights]
        elif scene == "ladder":
            self._scene = [_ladder_colour(light, numbers[0], numbers[1]) for light in lights]
        else:
            self._scene = [WAITING if scene == "waiting" and light == 0 else DARK for light in lights]

    def play(self, steps: list[tuple[int, int, int]], times: int, now: int) -> None:
        self._steps, self._started = steps, now
        self._round_ms = sum(step[2] for step in steps)
        self._cue_ms = min(max(self._round_ms, 0) * times, LONGEST_CUE_MS)

    def update(self, now: int) -> None:
        played_ms = ticks_diff(now, self._started)
        if not 0 <= played_ms < self._cue_ms:
            self._cue_ms = 0  # or it would play again when the clock wraps
            self._output(self._scene, 0)
            return
        played_ms %= self._round_ms
        for colour, hertz, ms in self._steps:
            if played_ms < ms:
                self._output(self._scene if colour == SCENE else [colour] * wiring.STRIP_LENGTH, hertz)
                return
            played_ms -= ms

    def switch_off(self) -> None:
        self._output([DARK] * wiring.STRIP_LENGTH, 0)

    def _output(self, colours: list[int], hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            self._sound(hertz)
        if colours != self._painted:
            self._painted = colours
            dimmed = {colour: _dim(colour) for colour in set(colours)}
            for light, colour in enumerate(colours):
                self._strip[light] = dimmed[colour]
            # This masks interrupts for 30 µs a light; meanwhile the reader's answer fits in its UART's FIFO.
            self._strip.write()

    def _sound(self, hertz: int) -> None:
        if self._tones is None:
            self._buzzer.value(1 if hertz else 0)
            return
        if hertz:
            self._tones.freq(min(max(hertz, LOWEST_HZ), HIGHEST_HZ))
        self._tones.duty_u16(HALF_DUTY if hertz else 0)


def _pile_colour(light: int, pile: int) -> int:
    lap = (pile - 1 - light) // wiring.STRIP_LENGTH
    return DARK if lap < 0 else PILE_LAPS[min(lap, len(PILE_LAPS) - 1)]


def _ladder_colour(light: int, climbed: int, rungs: int) -> int:
    return GOLD if light * rungs // wiring.STRIP_LENGTH < climbed else RUNG_TO_COME


def _dim(colour: int) -> tuple[int, ...]:
    return tuple(int((colour >> shift & 0xFF) * wiring.BRIGHTNESS) for shift in (16, 8, 0))
