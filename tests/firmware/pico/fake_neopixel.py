"""A WS2812 strip that tells the test what it shows."""

from fake_machine import tell


class NeoPixel:
    def __init__(self, pin, length):
        self.pin, self.lights = pin, [bytes(3)] * length

    def __setitem__(self, light, colour):
        self.lights[light] = bytes(colour)

    def write(self):
        tell("strip", self.pin.number, *(light.hex() for light in self.lights))
