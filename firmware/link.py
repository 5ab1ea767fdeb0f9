"""The console's end of the protocol in docs/reference/console-protocol.md."""

import select
import sys
from binascii import crc32
from time import ticks_diff

import micropython
from display import SCENE, Display

GREETING = "hello higher-or-lower 1"
GREET_MS = 500
HOST_GONE_MS = 2000
RESEND_MS = 40
GIVE_UP_MS = 750
MOST_WAITING = 8
LONGEST_LINE = 200
CTRL_C = 3


class Link:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._line: bytes | None = None
        self._session: str | None = None
        self._host_ms = self._beat_at = self._last_stamp = 0
        self._last_cue: str | None = None
        self._waiting: list[tuple[str, int, str, int]] = []  # word, stamp, value, and when it happened
        self._greeted_at: int | None = None
        self._sent_at: int | None = None

    def wait(self, ms: int) -> None:
        """Rests until the host speaks, or for this long."""
        self._readable.poll(ms)

    def listen(self, now: int) -> None:
        for _ in range(LONGEST_LINE):  # a flood must not keep the buttons waiting
            if not self._readable.poll(0):
                break
            self._take(sys.stdin.buffer.read(1), now)
        if self._session and ticks_diff(now, self._beat_at) > HOST_GONE_MS:
            self._begin(None)

    def report(self, word: str, value: str, now: int) -> None:
        """Queues a press or a tag, stamped with the host's time. With no host it is dropped."""
        if self._session and len(self._waiting) < MOST_WAITING:
            self._last_stamp = max(self._last_stamp + 1, self._host_ms + ticks_diff(now, self._beat_at))
            self._waiting.append((word, self._last_stamp, value, now))

    def speak(self, reader_answers: bool, now: int) -> None:
        while self._waiting and ticks_diff(now, self._waiting[0][3]) > GIVE_UP_MS:
            self._next_report()
        if self._waiting and (self._sent_at is None or ticks_diff(now, self._sent_at) >= RESEND_MS):
            word, stamp, value, _ = self._waiting[0]
            self._send(f"{word} {self._session} {stamp} {value}")
            self._sent_at = now
        if self._greeted_at is None or ticks_diff(now, self._greeted_at) >= GREET_MS:
            reader = "reader" if reader_answers else "-"
            self._send(f"{GREETING} {self._session or '-'} {reader}")
            self._greeted_at = now

    def _send(self, text: str) -> None:
        if self._writable.poll(0):  # a host that has stopped reading must not stop the console
            print(f"${text}*{crc32(text.encode()):08x}")

    def _take(self, byte: bytes, now: int) -> None:
        if byte == b"$":
            self._line = b""
        elif self._line is not None and byte in (b"\r", b"\n"):
            text, checksum, self._line = self._line[:-9], self._line[-9:], None
            if checksum == f"*{crc32(text):08x}".encode():
                try:
                    self._obey(text.decode().split(), now)
                except (ValueError, IndexError):
                    return  # a line from a later version, perhaps
        elif self._line is not None:
            self._line = self._line + byte if len(self._line) < LONGEST_LINE else None

    def _obey(self, words: list[str], now: int) -> None:
        word = words[0]
        if word == "who":
            self._greeted_at = None
        elif word == "beat":
            self._host_ms, self._beat_at = int(words[2]), now
            if words[1] != self._session:
                self._begin(words[1])
        elif words[1] != self._session:
            return
        elif word == "ack" and self._waiting and self._waiting[0][1] == int(words[2]):
            self._next_report()
        elif word == "show":
            self._display.show(words[2], [int(number) for number in words[3:]])
        elif word == "cue" and words[2] != self._last_cue:
            self._display.play([_step(step) for step in words[4:]], int(words[3]), now)
            self._last_cue = words[2]

    def _begin(self, session: str | None) -> None:
        """Nothing from before a reconnection may reach the host after it."""
        self._session, self._last_stamp, self._last_cue = session, 0, None
        self._waiting, self._sent_at, self._greeted_at = [], None, None
        if session is None:
            self._display.show("waiting", [])
        # In play a stray Ctrl-C must not stop the program. With no host, mpremote needs it to.
        micropython.kbd_intr(-1 if session else CTRL_C)

    def _next_report(self) -> None:
        self._waiting.pop(0)
        self._sent_at = None


def _step(text: str) -> tuple[int, int, int]:
    colour, hertz, ms = text.split(",")
    return SCENE if colour == "-" else int(colour, 16), int(hertz), int(ms)
