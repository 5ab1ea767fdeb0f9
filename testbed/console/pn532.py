"""The far end of the PN532's wire. Like the chip, it ignores what is malformed or comes before it is woken."""

from __future__ import annotations

from collections.abc import Callable

ACK = bytes.fromhex("0000ff00ff00")


def frame(data: bytes) -> bytes:
    body = b"\xd5" + data
    return b"\x00\x00\xff" + bytes([len(body), -len(body) & 0xFF]) + body + bytes([-sum(body) & 0xFF, 0])


class Pn532:
    def __init__(self) -> None:
        self.tag: str | None = None
        self.connected = True
        self.searches = 0
        self.spoil: Callable[[bytes], bytes] = lambda answer: answer
        self.power_up()

    def power_up(self) -> None:
        self._unread = b""
        self._awake = self._configured = self._gives_up = False

    def hear(self, data: bytes) -> bytes:
        if not self.connected:
            return b""
        self._unread += data
        self._awake |= b"\x55\x55" + bytes(14) in self._unread
        _, found, rest = self._unread.partition(b"\x00\x00\xff")
        if not found or len(rest) < 2 or len(rest) < rest[0] + 4:
            return b""
        length, body, self._unread = rest[0], rest[2 : 3 + rest[0]], rest[4 + rest[0] :]
        if not self._awake or (length + rest[1]) & 0xFF or sum(body) & 0xFF or body[0] != 0xD4:
            return b""
        answer = self._answer(body[1:-1])
        return self.spoil(ACK + (b"" if answer is None else frame(bytes([body[1] + 1]) + answer)))

    def _answer(self, command: bytes) -> bytes | None:
        if command[:2] == b"\x14\x01":
            self._configured = True
        elif not self._configured:
            return None
        elif command == b"\x02":
            return bytes.fromhex("32010607")
        elif command[:2] == b"\x32\x05":
            self._gives_up = command[4] != 0xFF
        elif command == b"\x4a\x01\x00":
            return self._search(self.tag)
        return b""

    def _search(self, tag: str | None) -> bytes | None:
        if tag is None and not self._gives_up:
            return None
        self.searches += 1
        return b"\x00" if tag is None else bytes.fromhex("0101004400") + bytes([len(tag) // 2]) + bytes.fromhex(tag)
