"""GPIO and the serial console: what happened becomes light and sound, and presses and tags become inputs."""

from companion.hardware.pins import GpioSettings
from companion.hardware.systemd import Watchdog
from companion.hardware.table_hardware import TableHardware

__all__ = ["GpioSettings", "TableHardware", "Watchdog"]
