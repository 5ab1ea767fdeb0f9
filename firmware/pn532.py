"""A PN532 tag reader on a UART, driven a step at a time so that it holds nothing up."""

from binascii import hexlify
from time import ticks_diff

import wiring
from machine import UART, Pin

WAKE = b"\x55\x55" + bytes(14)
START = b"\x00\xff"
TO_CHIP, FROM_CHIP = 0xD4, 0xD5
SET_UP = (
    b"\x14\x01",  # SAMConfiguration: normal mode
    b"\x02",  # GetFirmwareVersion
    b"\x32\x05\x00\x01\x02",  # RFConfiguration: give a search up, which otherwise never ends
)
SEARCH = b"\x4a\x01\x00"  # InListPassiveTarget: one tag of type A
ANSWER_MS = 500
EMPTY_MS = 700  # a lying tag misses some searches, so only this long without any tag means that it has gone
MOST_REMEMBERED = 8
LONGEST_UID = 10
MOST_UNREAD = 300


class Reader:
    def __init__(self) -> None:
        self._uart = UART(wiring.READER_UART, baudrate=115200, tx=Pin(wiring.READER_TX), rx=Pin(wiring.READER_RX))
        self.answering = False
        self._to_send: list[bytes] = []
        self._asked = SEARCH
        self._asked_at: int | None = None
        self._unread = b""
        self._lying: list[str] = []
        self._empty_since: int | None = None
        self._seen_empty = False  # a tag that is there at power-up was counted before the reset

    def new_tag(self, now: int) -> str | None:
        """A tag's number, once each time that it is brought to the reader."""
        if self._asked_at is not None:
            answer = self._answer()
            if answer is not None:
                searched = self._asked == SEARCH
                self.answering = searched
                self._ask(self._to_send.pop(0) if self._to_send else SEARCH, now)
                return self._found(answer, now) if searched else None
            if ticks_diff(now, self._asked_at) < ANSWER_MS:
                return None
        self.answering, self._empty_since = False, None
        self._uart.write(WAKE)
        self._to_send = list(SET_UP[1:])
        self._ask(SET_UP[0], now)
        return None

    def _found(self, answer: bytes, now: int) -> str | None:
        # The answer holds: how many tags, the tag's index, ATQA (2), SAK, the UID's length, and the UID.
        if len(answer) < 7 or answer[0] == 0:
            if self._empty_since is None:
                self._empty_since = now
            elif ticks_diff(now, self._empty_since) >= EMPTY_MS:
                self._lying, self._seen_empty = [], True
            return None
        self._empty_since = None
        tag = hexlify(answer[6 : 6 + min(answer[5], LONGEST_UID)]).decode()
        is_new = tag not in self._lying
        if is_new:
            self._lying = self._lying[1 - MOST_REMEMBERED :]
            self._lying.append(tag)
        return tag if is_new and self._seen_empty else None

    def _ask(self, command: bytes, now: int) -> None:
        body = bytes([TO_CHIP]) + command
        self._asked, self._asked_at, self._unread = command, now, b""
        self._uart.write(b"\x00" + START + bytes([len(body), -len(body) & 0xFF]) + body + bytes([-sum(body) & 0xFF, 0]))

    def _answer(self) -> bytes | None:
        """The data of a whole, sound answer to what was asked. Acknowledgements and noise are passed over."""
        waiting = self._uart.any()
        if not waiting:
            return None
        unread = self._unread = (self._unread + (self._uart.read(waiting) or b""))[-MOST_UNREAD:]
        expected = bytes([FROM_CHIP, self._asked[0] + 1])
        start = unread.find(START)
        while 0 <= start < len(unread) - 4:
            length, length_check = unread[start + 2], unread[start + 3]
            body = unread[start + 4 : start + 5 + length]  # with its checksum
            whole = (length + length_check) & 0xFF == 0 and len(body) == length + 1
            if whole and sum(body) & 0xFF == 0 and body.startswith(expected):
                return body[2:-1]
            start = unread.find(START, start + 1)
        return None
