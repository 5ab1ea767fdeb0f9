"""Finding the console, and what goes wrong between it and the host."""

import os
import shutil
import subprocess
import sys

import pytest
from serial.tools.list_ports_common import ListPortInfo

from companion.hardware.console.lines import line
from testbed.console.hands import (
    DARK,
    RED,
    WAITING,
    console_health,
    flashes,
    host,
    let_run,
    linked,
    pile,
    press,
    reports,
    strip,
    tones,
)
from testbed.console.pico import FIRMWARE, Pico, sound
from testbed.waiting import comes_true, eventually
from tests.hardware.games import party, story


def usb(device, vid=0x2E8A, pid=0x0005):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.pid = vid, pid
    return port


class Stranger:
    """Some other device on a serial port."""

    def __init__(self):
        import tty

        self.far_end, self.near_end = os.openpty()
        tty.setraw(self.near_end)
        os.set_blocking(self.far_end, False)
        self.port = os.ttyname(self.near_end)

    def received(self):
        try:
            return os.read(self.far_end, 4096)
        except BlockingIOError:
            return b""


@pytest.fixture
def stranger():
    if sys.platform == "win32":
        pytest.skip("needs a pty")
    stranger = Stranger()
    yield stranger
    os.close(stranger.far_end)
    os.close(stranger.near_end)


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(FIRMWARE.glob("*.py")), ids=lambda file: file.name)
def test_the_firmware_compiles_for_the_pico(file, tmp_path):
    compiled = tmp_path / "compiled.mpy"
    subprocess.run([sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, file], check=True)
    assert compiled.read_bytes().startswith(b"M")


@pytest.mark.slow
def test_the_console_is_found_without_writing_to_any_other_device(table, pico, stranger):
    ports = [usb(stranger.port, vid=0x2341), usb(stranger.port), usb(pico.port)]
    with host(table, "auto", list_ports=lambda: ports) as hardware:
        assert linked(hardware)
        assert pico.port in str(console_health(hardware).message)
    assert stranger.received() == b""


@pytest.mark.slow
def test_a_named_port_is_asked_for_its_greeting_and_sent_nothing_else(table, stranger):
    with host(table, stranger.port) as hardware:
        assert eventually(lambda: "doesn't greet like a console" in str(console_health(hardware).message))
    assert set(stranger.received().splitlines(keepends=True)) == {line("who")}


def test_a_console_of_another_version_is_reported_and_left_alone(table, stranger):
    def greeted():
        os.write(stranger.far_end, line("hello", "higher-or-lower", 2, "-", "-"))
        return comes_true(lambda: "speaks version 2" in str(console_health(hardware).message), 0.2)

    with host(table, "auto", list_ports=lambda: [usb(stranger.port)], patience_s=0) as hardware:
        assert eventually(greeted)
    assert stranger.received() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows words these failures itself")
@pytest.mark.parametrize(("name", "complaint"), [("absent", "no console on"), ("file", "can't be used as a serial")])
def test_a_port_that_is_no_port_is_named(table, tmp_path, name, complaint):
    (tmp_path / "file").write_text("mine")
    with host(table, str(tmp_path / name), patience_s=30) as hardware:
        assert complaint in str(console_health(hardware).message)
    assert (tmp_path / "file").read_text() == "mine"


def test_a_second_table_leaves_the_console_to_the_first(table, pico):
    with host(table, pico.port) as first:
        assert linked(first)
        with host(table, pico.port, patience_s=30) as second:
            assert "Another program" in str(console_health(second).message)


@pytest.mark.slow
def test_a_press_held_up_in_a_buffer_is_not_played_late(table, pico):
    held_up = []

    def hold_presses(data):
        held_up.extend(text for text in data.splitlines(keepends=True) if text.startswith(b"$press"))
        return b"".join(text for text in data.splitlines(keepends=True) if not text.startswith(b"$press"))

    party(table, "9S")
    with host(table, pico.port) as hardware:
        assert linked(hardware)
        let_run(pico, 0.05)
        pico.upstream = hold_presses
        press(pico, "higher")
        let_run(pico, 1.1)
        pico.upstream = sound
        pico.send_to_host(b"".join(held_up))
        press(pico, "lower")
        assert eventually(lambda: table.state()["call"])
    assert held_up
    assert story(table) == "9S lower"


@pytest.mark.slow
def test_a_press_whose_acknowledgements_are_lost_counts_once(table, pico):
    with host(table, pico.port) as hardware:
        assert linked(hardware)
        let_run(pico, 0.05)
        hardware.command({"do": "try", "part": "buttons"})
        pico.downstream = lambda data: data.replace(b"$ack", b"")
        press(pico, "higher", seconds=0.8)
        assert pico.to_host.count(b" higher*") > 2
        assert hardware.status()["trial"] == {"pressed": ["higher"]}


@pytest.mark.slow
def test_a_port_whose_buffer_is_full_holds_nobody_up_and_the_lights_come_back(table, pico):
    party(table, "9S")
    with host(table, pico.port) as hardware:
        assert linked(hardware)
        pico.reading = False
        filler = os.open(pico.port, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
        with pytest.raises(BlockingIOError):
            while True:
                os.write(filler, b"." * 512)
        os.close(filler)
        table.act({"do": "call", "call": "higher"})
        table.act({"do": "flip", "card": "KS"})
        assert eventually(lambda: WAITING in strip(pico) and not console_health(hardware).working)
        pico.reading = True
        assert eventually(lambda: strip(pico) == pile(2))


@pytest.mark.slow
def test_when_the_host_dies_in_mid_cue_the_buzzer_stops_and_presses_are_dropped(pico):
    pico.send_to_firmware(line("beat", "ab", 0) + line("cue", "ab", 1, 1000, "ff0000,440,60000"))
    assert eventually(lambda: tones(pico.buzzer) == [440] and pico.buzzer[-1][1] == 0)
    assert eventually(lambda: strip(pico) == (WAITING, *[DARK] * 15))
    press(pico, "higher")
    pico.send_to_firmware(line("beat", "cd", 0))
    assert eventually(lambda: b" cd " in pico.to_host)
    assert reports(pico, "press") == []


def test_an_active_buzzer_is_switched_on_and_off(tmp_path, micropython):
    firmware = shutil.copytree(FIRMWARE, tmp_path / "firmware")
    with (firmware / "wiring.py").open("a") as wiring:
        wiring.write("BUZZER_IS_PASSIVE = False\n")
    with Pico(tmp_path, firmware) as pico:
        pico.send_to_firmware(line("beat", "ab", 0) + line("cue", "ab", 1, 1, "ff0000,440,500"))
        assert eventually(lambda: [level for _, level in pico.buzzer] == [1, 0])
        assert flashes(pico.strip, RED) == 1


def test_a_pile_longer_than_the_strip_starts_again_in_another_colour(pico):
    pico.send_to_firmware(line("beat", "ab", 0) + line("show", "ab", "pile", 18))
    assert eventually(lambda: ("3f2800",) * 2 + ("3f3f3f",) * 14 in [lights for _, lights in pico.strip])
