"""Puts out the lights and silences the buzzer, after the service has stopped in any way."""

from __future__ import annotations

from pathlib import Path

import click

from companion.cli.settings import data_option, load_settings
from companion.hardware.board import Board
from companion.hardware.pins import NoPins, pi_pin_factory
from companion.hardware.strips.spi import PinStrip


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    gpio = load_settings(None, data).gpio
    if gpio.enabled:
        try:
            Board(gpio, pi_pin_factory(), on_press=lambda _: None).close()
            PinStrip(gpio.strip_leds).close()
        except NoPins as error:
            raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
