"""A WS2812 strip that tells the test what it shows."""

from fake_machine import Pin, tell


class NeoPixel:
    def __init__(self, pin: Pin, length: int) -> None:
        self.pin, self.lights = pin, [bytes(3)] * length

    def __setitem__(self, light: int, colour: tuple[int, ...]) -> None:
        self.lights[light] = bytes(colour)

    def write(self) -> None:
        tell("strip", self.pin.number, *(light.hex() for light in self.lights))
