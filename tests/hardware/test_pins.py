"""Finding the header's chip, with only lgpio faked."""

import sys
from types import SimpleNamespace

import pytest

from companion.hardware.pins import NoPins, NotAPi, pi_pin_factory


class LgpioError(Exception):
    pass


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def with_chips(labels):
        def open_chip(chip):
            if labels[chip] is None:
                raise LgpioError
            return chip

        (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        lgpio = SimpleNamespace(
            error=LgpioError,
            gpiochip_open=open_chip,
            gpiochip_close=lambda handle: 0,
            gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        )
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))
        return pi_pin_factory(tmp_path / "model", tmp_path)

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
    assert pi(labels) == {"chip": chip}


def test_a_user_who_may_not_open_the_pins_is_told_the_group(pi):
    with pytest.raises(NoPins, match="gpio group"):
        pi({0: None})


def test_a_laptop_is_not_a_pi(tmp_path):
    with pytest.raises(NotAPi):
        pi_pin_factory(tmp_path / "model", tmp_path)
