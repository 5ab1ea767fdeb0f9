"""The Pi's header through the real gpiozero and lgpio's real Python, with only the latter's C library faked."""

import sys
from contextlib import closing

import pytest

from companion.hardware import GpioSettings
from companion.hardware.board import Board
from companion.hardware.cues import Light
from companion.hardware.pins import NoPins, NotAPi, pi_pin_factory

CANNOT_OPEN_CHIP, BAD_PWM_FREQUENCY, BAD_PWM_DUTY = -78, -102, -103  # from lgpio.h
OUTPUT_MODE = 1 << 1


class Chips:
    """Like the C functions, these take numbers alone, and fail by returning a negative one."""

    def __init__(self, labels):
        self.labels, self.modes, self.levels, self.tones = labels, {}, {}, {}

    def _gpiochip_open(self, chip):
        return chip if self.labels[chip] else CANNOT_OPEN_CHIP

    def _gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def _gpio_claim_input(self, handle, flags, gpio):
        self.modes[gpio], self.levels[gpio] = int(flags), 1
        return 0

    def _gpio_claim_output(self, handle, flags, gpio, level):
        self.modes[gpio] = int(flags) | OUTPUT_MODE
        return self._gpio_write(handle, gpio, level)

    def _gpio_write(self, handle, gpio, level):
        self.levels[gpio] = int(level)
        return 0

    def _tx_pwm(self, handle, gpio, hertz, duty, offset, cycles):
        self.tones[gpio] = (hertz, duty)
        return BAD_PWM_FREQUENCY if hertz > 10_000 else 0 if 0 <= duty <= 100 else BAD_PWM_DUTY

    def _gpio_get_mode(self, handle, gpio):
        return self.modes[gpio]

    def _gpio_read(self, handle, gpio):
        return self.levels[gpio]

    def _gpiochip_close(self, *numbers):
        return 0 * sum(numbers)

    _gpio_free = _gpio_claim_alert = _gpio_set_debounce_micros = _gpiochip_close


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # lgpio makes a pipe there
    lgpio = pytest.importorskip("lgpio")
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)

    def with_chips(labels):
        chips = Chips(labels)
        for function in (name for name in vars(Chips) if name.startswith(("_gpio", "_tx"))):
            monkeypatch.setattr(lgpio._lgpio, function, getattr(chips, function))
        (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        return pi_pin_factory(tmp_path / "model", tmp_path), chips

    return with_chips


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 1: "gpio-brcmstb@107d508520", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
    ],
)
def test_the_header_is_found_by_its_label(pi, labels, chip):
    with closing(pi(labels)[0]) as factory:
        assert factory.chip == chip


@pytest.mark.slow
def test_lights_a_tone_and_a_press_all_go_through_lgpio(pi):
    (factory, chips), presses = pi({0: "pinctrl-rp1"}), []
    with closing(Board(GpioSettings(buzzer_kind="passive"), factory, presses.append)) as board:
        board.output(Light.RED, 440)
        assert (chips.levels[17], chips.levels[27], chips.tones[22]) == (0, 1, (440, 50))
        (higher,) = (alert for alert in sys.modules["lgpio"]._notify_thread.callbacks if alert.gpio == 5)
        higher.func(0, 5, 0, 10**9)
    assert (presses, chips.tones[22]) == (["higher"], (0, 0))


def test_a_user_who_may_not_open_the_pins_is_told_the_group(pi):
    with pytest.raises(NoPins, match="gpio group"):
        pi({0: None})


def test_a_laptop_is_not_a_pi(tmp_path):
    with pytest.raises(NotAPi):
        pi_pin_factory(tmp_path / "model", tmp_path)
