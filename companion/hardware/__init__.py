"""GPIO and the serial console: what happened becomes light and sound, and presses and tags become inputs."""

from companion.hardware import gpio, pins
from companion.hardware.console import link
from companion.hardware.pins import GpioSettings
from companion.hardware.systemd import Watchdog
from companion.hardware.table_hardware import TableHardware

NOT_FITTED = {message.code for message in (pins.NOT_A_PI, gpio.SWITCHED_OFF, link.NOT_PLUGGED_IN, link.SWITCHED_OFF)}
"""The health codes of a part that is absent, rather than broken."""

__all__ = ["NOT_FITTED", "GpioSettings", "TableHardware", "Watchdog"]
