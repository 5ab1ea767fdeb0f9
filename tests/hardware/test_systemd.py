import socket
import sys

import pytest

from companion.engine import IllegalAction
from companion.hardware import Watchdog
from companion.hardware.systemd import Power

SERVICE = {"COMPANION_MAY_SHUT_DOWN": "1"}


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_watchdog_tells_systemd_and_outlives_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    watchdog = Watchdog({"NOTIFY_SOCKET": "notify"})
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        watchdog.ready()
        watchdog.alive()
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
    watchdog.alive()


@pytest.mark.slow
def test_only_the_installed_service_shuts_its_machine_down(table, board, tmp_path):
    off = tmp_path / "off"
    command = (sys.executable, "-c", f"open({str(off)!r}, 'w')")
    with board.hardware(table, power=Power({}, command)) as laptop:
        assert laptop.status()["can_shut_down"] is False
        with pytest.raises(IllegalAction, match="Only a Pi"):
            laptop.command({"do": "shut_down"})
    assert not off.exists()
    with board.hardware(table, power=Power(SERVICE, command)) as pi:
        assert pi.command({"do": "shut_down"})["can_shut_down"] is True
    assert off.exists()


def test_a_refused_shut_down_gives_the_reason():
    with pytest.raises(IllegalAction, match="Access denied"):
        Power(SERVICE, (sys.executable, "-c", "raise SystemExit('Access denied')")).switch_off()
