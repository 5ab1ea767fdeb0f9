"""The real `doctor --try`, asking the real `serve`, which holds the console."""

import subprocess
import sys

import pytest

from testbed.console.hands import GREEN, RED, flashes, press, tones
from testbed.waiting import eventually
from tests.cli.conftest import companion  # noqa: F401

pytestmark = pytest.mark.slow


def test_the_doctor_tries_each_part_of_a_running_table_and_finds_swapped_buttons(companion, pico, tmp_path):  # noqa: F811
    server = companion("serve", "--camera", "none", "--serial", pico.port, "--data", tmp_path / "data")
    server.says("The console is connected")
    host = server.client()
    host.post("/api/game", {"mode": "party", "players": ["Ana", "Ben"]})
    seq = host.post("/api/actions", {"do": "flip", "card": "9S"}).ok["seq"]

    words = [sys.executable, "-m", "companion", "doctor", "--try", "--port", server.link["port"], "--data", tmp_path]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1) as doctor:
        assert eventually(lambda: tones(pico.buzzer) == [440, 880, 1760], 120)
        doctor.stdin.write("y\n")
        assert eventually(lambda: flashes(pico.strip, RED) == flashes(pico.strip, GREEN) == 1)
        doctor.stdin.write("n\n")
        said = ""
        presses = iter([("lower", 0), ("higher", 0), ("pass", 0), ("undo", 0.9)])
        for line in doctor.stdout:
            said += " ".join(line.split()) + "\n"
            if line.startswith(("Press", "Hold")):
                press(pico, *next(presses))

    assert doctor.returncode == 1
    outcomes = ("ok buzzer", "FIX strip", "FIX higher That button is wired as lower", "FIX lower", "ok pass", "ok undo")
    assert [outcome for outcome in outcomes if outcome not in said] == []
    assert host.get("/api/state").ok["seq"] == seq
    assert host.get("/api/hardware").ok["trial"] is None
