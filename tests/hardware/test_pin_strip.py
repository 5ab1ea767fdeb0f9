"""The strip on the Pi's pins, through lgpio's real Python. Below it, a WS2812 times the pulses on the wire."""

import re
from contextlib import closing

import pytest

from companion.hardware import GpioSettings, cues
from companion.hardware.strips.spi import PinStrip
from testbed.waiting import eventually

SPI_OPEN_FAILED, SPI_TRANSFER_FAILED = -22, -45  # from lgpio.h
BUFFER = 4096


class Wire:
    def __init__(self):
        self.enabled, self.colours = False, None

    def _spi_open(self, device, channel, hertz, flags):
        self.tick = 1e6 / hertz
        return 7 if self.enabled and (device, channel, flags) == (0, 0, 0) else SPI_OPEN_FAILED

    def _spi_close(self, handle):
        return 0

    def _spi_write(self, handle, data):
        if handle != 7 or len(data) > BUFFER:
            return SPI_TRANSFER_FAILED
        levels = "".join(f"{byte:08b}" for byte in bytes(data))
        highs = [len(pulse) * self.tick for pulse in re.findall("1+", levels)]
        # Microseconds, from the WS2812B's data sheet.
        assert levels.index("1") * self.tick > 280 and all(0.22 < high < 0.38 or 0.58 < high < 1 for high in highs)
        sent = int("".join(str(int(high > 0.5)) for high in highs), 2).to_bytes(len(highs) // 8)
        self.colours = list(zip(sent[1::3], sent[0::3], sent[2::3], strict=True))
        return len(data)


@pytest.fixture
def wire(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # lgpio makes a pipe there
    lgpio, wire = pytest.importorskip("lgpio"), Wire()
    for function in ("_spi_open", "_spi_write", "_spi_close"):
        monkeypatch.setattr(lgpio._lgpio, function, getattr(wire, function))
    return wire


def test_the_longest_strip_waits_for_spi_shows_the_pile_a_cue_and_the_ladder_and_ends_dark(wire):
    with closing(PinStrip(GpioSettings(strip_leds=160).strip_leds)) as strip:
        assert eventually(lambda: "raspi-config" in str(strip.health().message))
        wire.enabled = True
        strip.show(("pile", 17))
        assert eventually(lambda: wire.colours == [(63, 40, 0)] * 10 + [(63, 63, 63)] * 150)
        assert eventually(lambda: strip.health().working)
        strip.play(cues.TRIALS["red"])
        assert eventually(lambda: wire.colours == [(63, 0, 0)] * 160)
        strip.play(cues.NOTHING)
        strip.show(("ladder", 1, 4))
        assert eventually(lambda: wire.colours == [(63, 40, 0)] * 40 + [(4, 4, 4)] * 120)
    assert wire.colours == [(0, 0, 0)] * 160


def test_no_other_part_may_use_its_pins():
    assert GpioSettings(red=10).pins["red"] == 10
    with pytest.raises(ValueError, match="GPIO 10 for both the strip's SPI and red"):
        GpioSettings(red=10, strip_leds=16)
