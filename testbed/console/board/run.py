"""Runs under MicroPython: puts the fake board in place, then starts the unchanged firmware."""

import sys

import fake_machine
import fake_neopixel

sys.modules["machine"] = fake_machine
sys.modules["neopixel"] = fake_neopixel
sys.path.insert(0, sys.argv[1])
__import__("main")
