"""Fuzzes both ends of the serial protocol: `python -m tests.firmware.fuzz SECONDS`."""

import random
import re
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from zlib import crc32

from companion.hardware.console.lines import line
from companion.hardware.console.session import LATE_MS, Session
from companion.table import Button
from tests.firmware.bench import Pico
from tests.waiting import Clock, eventually

ODD_WORDS = [
    b"",
    b"-",
    b"-1",
    b"0",
    b"9" * 60,
    b"-" + b"9" * 20,
    b"1_0",
    b"0x10",
    b"1e9",
    b"\xff\xfe",
    "٣".encode(),
    b"*",
]
TO_FIRMWARE = [
    b"who",
    b"beat ab 1000",
    b"ack ab 1000",
    b"show ab pile 3",
    b"show ab ladder 2 6",
    b"cue ab 1 2 ff0000,440,5 -,0,5",
    b"cue ab 2 1 00ff00,0,20",
]


def mangled(chance, texts):
    """Mostly with a true checksum, so that it gets past the framing to what lies behind."""
    parts = re.split(rb"([ ,])", chance.choice(texts))
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(parts))
        parts[at] = chance.choice(
            [*ODD_WORDS, chance.randbytes(3), chance.choice(parts), b"%d" % chance.randrange(6000)]
        )
    text = b"".join(parts[: chance.choice([len(parts), chance.randrange(len(parts) + 1), len(parts)])])
    whole = b"$%s*%08x\n" % (text, crc32(text))
    at = chance.randrange(len(whole))
    return chance.choice([whole] * 6 + [whole[:at], whole[:at] + chance.randbytes(chance.randrange(300)) + whole[at:]])


def fuzz_host(seed, lines):
    chance, clock = random.Random(seed), Clock()
    session, counted = Session(clock), [0]
    began, name = clock.now, session.name.encode()
    for _ in range(lines):
        clock.now += 0.125
        now_ms = round((clock.now - began) * 1000)
        stamp = now_ms - chance.randrange(2 * LATE_MS)
        hello = b"hello higher-or-lower 1 %s reader" % name
        data = mangled(chance, [hello, b"press %s %d pass" % (name, stamp), b"tag %s %d 04a1b2c3" % (name, stamp)])
        at = chance.randrange(len(data) + 1)
        for acknowledgement, what in [*session.hear(data[:at]), *session.hear(data[at:])]:
            if what is not None:
                counted.append(int(acknowledgement.split(b"*")[0].split()[-1]))
                assert counted[-1] > counted[-2], "counted twice"
                assert now_ms - counted[-1] <= LATE_MS, "counted late"
                assert isinstance(what, Button) or bytes.fromhex(what)
    return len(counted) - 1


def fuzz_firmware(pico, seed, batches):
    chance = random.Random(seed)
    for batch in range(batches):
        data = line("beat", "ab", 0) + b"".join(mangled(chance, TO_FIRMWARE) for _ in range(20))
        pico.to_host.clear()
        pico.send_to_firmware(data + line("beat", f"batch{batch}", 0))
        assert eventually(lambda: b" batch%d " % batch in pico.to_host or b"Traceback" in pico.to_host), data  # noqa: B023
        assert b"Traceback" not in pico.to_host, (pico.to_host.decode(errors="replace"), data)


def main(seconds):
    deadline = time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder, Pico(Path(folder)) as pico:
        for seed in count():
            fuzz_host(seed, 2000)
            fuzz_firmware(pico, seed, 50)
            if time.monotonic() > deadline:
                print(f"No fault in {(seed + 1) * 2000} lines to the host and {(seed + 1) * 1000} to the firmware.")
                return


if __name__ == "__main__":
    main(float(sys.argv[1]))
