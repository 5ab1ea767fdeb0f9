"""MicroPython runs this file when the Pico is powered."""

import sys
import time

import machine
from console import Console

try:
    Console().run()
except Exception as error:  # noqa: BLE001
    # Nobody at the table can mend a fault, so start again. The pause leaves time to load a new program.
    sys.print_exception(error)
    time.sleep(2)
    machine.reset()
