"""The firmware under real MicroPython, with a cable to a pty that can be cut, held up and corrupted."""

from __future__ import annotations

import os
import select
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from testbed.console.pn532 import Pn532

ROOT = Path(__file__).parents[2]
FIRMWARE = ROOT / "firmware"
MICROPYTHON = shutil.which("micropython", path=ROOT / ".mpy" / "bin") or shutil.which("micropython")
BUTTON_PINS = {"higher": 10, "lower": 11, "pass": 12, "undo": 13}
BUZZER_PIN, STRIP_PIN = "15", "16"
SEARCH_S = 0.015  # about what the chip takes; answering at once would keep a core busy


def sound(data: bytes) -> bytes:
    return data


class Pico:
    """`port` is where the host finds it. `strip` and `buzzer` list every output so far, as (time, value)."""

    def __init__(self, folder: Path, firmware: Path = FIRMWARE) -> None:
        self.port = str(folder / "console")
        self.reader = Pn532()
        self.strip, self.buzzer = list[tuple[float, tuple[str, ...]]](), list[tuple[float, int]]()
        self.from_host, self.to_host = bytearray(), bytearray()
        self.crashed = False
        self.reading = True
        self.upstream = self.downstream = sound
        self._firmware = firmware
        self._lock = threading.RLock()
        self._pty: tuple[int, int] | None = None
        self._process: Any = None
        self._reader_answer: tuple[float, bytes] | None = None
        self._running = True
        self.plug_in()
        self.reset()
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running = False
        self._thread.join()
        self._power_off()
        self.unplug()

    def reset(self) -> None:
        with self._lock:
            self._power_off()
            (pins, self._pins), (self._outputs, outputs) = os.pipe(), os.pipe()
            (uart_in, self._to_uart), (self._from_uart, uart_out) = os.pipe(), os.pipe()
            theirs = (pins, outputs, uart_in, uart_out)
            program = [MICROPYTHON, "-X", "heapsize=190k", Path(__file__).parent / "board" / "run.py", self._firmware]
            self._process = subprocess.Popen(
                list(map(str, [*program, *theirs])),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=theirs,
                bufsize=0,
            )
            os.set_blocking(self._process.stdin.fileno(), False)
            for fd in theirs:
                os.close(fd)
            self._unread_outputs, self._reader_answer = b"", None

    def plug_in(self) -> None:
        import tty  # which Windows lacks

        with self._lock:
            self._pty = os.openpty()
            tty.setraw(self._pty[1])
            os.set_blocking(self._pty[0], False)
            Path(self.port).symlink_to(os.ttyname(self._pty[1]))

    def unplug(self) -> None:
        """Only the data: the firmware runs on, as it would on a powered hub."""
        with self._lock:
            if self._pty:
                Path(self.port).unlink()
                for fd in self._pty:
                    os.close(fd)
                self._pty = None

    def set_button(self, button: str, down: bool) -> None:
        os.write(self._pins, bytes([BUTTON_PINS[button], down]))

    def send_to_host(self, data: bytes) -> None:
        with self._lock, suppress(BlockingIOError):
            if self._pty:
                os.write(self._pty[0], data)

    def send_to_firmware(self, data: bytes) -> None:
        with self._lock, suppress(BrokenPipeError):
            self._process.stdin.write(data)

    def _power_off(self) -> None:
        if self._process:
            with self._process:
                self._process.kill()
            for fd in (self._pins, self._outputs, self._to_uart, self._from_uart):
                os.close(fd)

    def _handlers(self) -> dict[int, Callable[[bytes], None]]:
        handlers = {
            self._process.stdout.fileno(): self._from_firmware,
            self._outputs: self._note_outputs,
            self._from_uart: self._ask_reader,
        }
        return handlers | ({self._pty[0]: self._from_the_host} if self._pty and self.reading else {})

    def _relay(self) -> None:
        while self._running:
            with suppress(OSError, ValueError):  # a reset or an unplugging may close these while we wait
                select.select(list(self._handlers()), [], [], 0.005)
            with self._lock:
                handlers = self._handlers()
                for fd in select.select(list(handlers), [], [], 0)[0]:
                    handlers[fd](os.read(fd, 4096))
                if self._reader_answer and time.monotonic() > self._reader_answer[0]:
                    os.write(self._to_uart, self._reader_answer[1])
                    self._reader_answer = None

    def _from_firmware(self, data: bytes) -> None:
        data = data.replace(b"\n", b"\r\n")  # as the Pico's USB port does
        self.to_host += data
        self.send_to_host(self.upstream(data))

    def _from_the_host(self, data: bytes) -> None:
        self.from_host += data
        self.send_to_firmware(self.downstream(data))

    def _ask_reader(self, data: bytes) -> None:
        if answer := self.reader.hear(data):
            self._reader_answer = (time.monotonic() + SEARCH_S, answer)

    def _note_outputs(self, data: bytes) -> None:
        *lines, self._unread_outputs = (self._unread_outputs + data).split(b"\n")
        for line in lines:
            match line.decode().split():
                case ["strip", pin, *lights] if pin == STRIP_PIN:
                    self.strip.append((time.monotonic(), tuple(lights)))
                case ["buzzer", pin, hertz] if pin == BUZZER_PIN:
                    self.buzzer.append((time.monotonic(), int(hertz)))
                case ["crashed"]:
                    self.crashed = True
