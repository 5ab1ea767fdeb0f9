"""The console: its real firmware under MicroPython, on a stand-in `board/`."""
