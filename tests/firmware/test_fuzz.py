"""Mangled lines, to both ends of the serial protocol."""

import re
from itertools import count
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.hardware.console.lines import line
from companion.hardware.console.session import LATE_MS, Session
from companion.table import Button
from testbed.waiting import Clock, eventually
from tests.mangling import sometimes, spliced

pytestmark = pytest.mark.slow

ODD_WORDS = (
    st.sampled_from([b"", b"-", b"*", b"9" * 60, b"1_0", b"0x10", b"1e9", "٣".encode()])
    | st.integers().map(b"%d".__mod__)
    | st.binary(max_size=3)
)
TO_FIRMWARE = [b"who", b"beat ab 1000", b"ack ab 1000", b"show ab pile 3", b"show ab ladder 2 6"]
TO_FIRMWARE += [b"cue ab 1 2 ff0000,440,5 -,0,5", b"cue ab 2 1 00ff00,0,20"]


@st.composite
def mangled(draw, texts):
    """Mostly with a true checksum, so that it gets past the framing to what lies behind."""
    parts = re.split(rb"([ ,])", draw(st.sampled_from(texts)))
    for at in draw(st.lists(st.integers(0, len(parts) - 1), max_size=2)):
        parts[at] = draw(ODD_WORDS)
    text = b"".join(parts[: draw(st.none() | st.integers(0, len(parts)))])
    whole = b"$%s*%08x\n" % (text, crc32(text))
    return draw(sometimes(st.just(whole), spliced(whole, st.binary(max_size=300))))


def test_no_mangled_line_makes_the_host_fail_or_count_a_report_twice_or_late():
    reports = []

    @given(st.data())
    def listen(data):
        clock, counted = Clock(), [0]
        session = Session(clock)
        name = session.name.encode()
        for now_ms in range(1000, 2500, 125):
            clock.now = Clock().now + now_ms / 1000
            stamp = now_ms - data.draw(st.integers(0, 2 * LATE_MS))
            texts = [b"press %s %d pass" % (name, stamp), b"tag %s %d 04a1b2c3" % (name, stamp)]
            heard = data.draw(mangled([*texts, b"hello higher-or-lower 1 %s reader" % name]))
            for acknowledgement, what in [*session.hear(heard[:9]), *session.hear(heard[9:])]:
                if what is not None:
                    counted.append(int(acknowledgement.split(b"*")[0].split()[-1]))
                    assert counted[-1] > counted[-2], "counted twice"
                    assert now_ms - counted[-1] <= LATE_MS, "counted late"
                    assert isinstance(what, Button) or bytes.fromhex(what)
                    reports.append(what)

    listen()
    assert len(reports) > 20


def test_no_mangled_line_stops_the_firmware(pico):
    batches = count()

    @given(st.lists(mangled(TO_FIRMWARE), min_size=5, max_size=20))
    def send(lines):
        batch = f"batch{next(batches)}"
        pico.to_host.clear()
        pico.send_to_firmware(line("beat", "ab", 0) + b"".join(lines) + line("beat", batch, 0))
        eventually(lambda: f" {batch} ".encode() in pico.to_host or b"Traceback" in pico.to_host)
        assert b"Traceback" not in pico.to_host, pico.to_host.decode(errors="replace")

    send()
    assert len({lights for _, lights in pico.strip}) > 3
