import cv2
import pytest
from click.testing import CliRunner

from companion.cli.commands import doctor as doctor_module
from companion.cli.pace import MachinePace, measure_pace
from companion.table import Table
from companion.vision.sources import CameraSettings
from companion.vision.tracking.watcher import Watcher
from companion.web.access.codes import Codes
from testbed.servers import free_port, running
from tests.hardware.games import party


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def doctor(tmp_path, port, monkeypatch):
    monkeypatch.setattr(
        doctor_module, "measure_pace", lambda settings: MachinePace(0.1, 0.4)
    )  # the tests' machine is busy
    settings = tmp_path / "doctor.toml"
    settings.write_text(f"server = {{host = '127.0.0.1', port = {port}}}\ngpio.enabled = false\nconsole.port = 'none'")

    def run(*arguments):
        arguments = ["--data", tmp_path / "data", "--settings", settings, *arguments]
        result = CliRunner().invoke(doctor_module.command, list(map(str, arguments)), catch_exceptions=False)
        return result.exit_code, {" ".join(line.split()[:2]): line for line in result.output.splitlines()}

    return run


@pytest.fixture
def view(tmp_path, fixtures):
    """Makes a picture of the nine of diamonds, changed as asked."""

    def changed(change):
        _, picture = cv2.VideoCapture(str(fixtures / "clips" / "lying.mp4")).read()
        cv2.imwrite(str(tmp_path / "view.jpg"), change(picture))
        return tmp_path / "view.jpg"

    return changed


def test_a_sound_table_with_no_optional_parts_has_nothing_to_fix(doctor, view, tmp_path, port):
    status, lines = doctor("--camera", view(lambda picture: picture))
    assert lines["ok link"].endswith(f"http://127.0.0.1:{port}/host#code={Codes(tmp_path / 'data').host}")
    assert (status, "9♦" in lines["ok picture"]) == (0, True)
    assert {"ok camera", "-- gpio", "-- console", "ok storage", "ok port", "ok pace", "ok disk", "Nothing to"} <= set(
        lines
    )


@pytest.mark.parametrize(
    ("timed", "line", "words"),
    [
        (MachinePace(0.1, 0.4), "ok pace", "a card every 0.4 seconds. That is enough"),
        (MachinePace(0.3, 1.26), "ok pace", "a card every 1.3 seconds. Faster cards will count late"),
        (MachinePace(0.9, 0.4), "FIX pace", "90% of a core"),
    ],
)
def test_the_pace_that_the_machine_can_follow_is_said(doctor, monkeypatch, timed, line, words):
    monkeypatch.setattr(doctor_module, "measure_pace", lambda settings: timed)
    assert words in doctor("--camera", "none")[1][line]


@pytest.mark.slow
def test_the_pace_is_timed_on_cards_that_the_watcher_really_counts(monkeypatch):
    seen, read = [], Watcher.read
    monkeypatch.setattr(Watcher, "read", lambda *arguments: seen.append(read(*arguments)) or seen[-1])
    assert min(measure_pace(CameraSettings())) > 0
    assert len({each.card for sightings in seen for each in sightings} - {None}) == 3


def test_a_dark_room_is_named(doctor, view):
    status, lines = doctor("--camera", view(lambda picture: picture // 8))
    assert (status, "Too dark" in lines["FIX picture"]) == (1, True)


def test_each_broken_part_is_named_and_the_rest_are_still_checked(doctor, tmp_path):
    with Table(tmp_path / "data"):
        status, lines = doctor("--camera", tmp_path / "absent.mp4", "--serial", tmp_path / "absent")
    assert status == 1
    assert "does not exist" in lines["FIX camera"]
    assert {"FIX console", "FIX storage", "ok disk", "3 to"} <= set(lines)


def test_a_nearly_full_disk_is_named(doctor, monkeypatch):
    monkeypatch.setattr(doctor_module, "LEAST_FREE_MB", 10**12)
    status, lines = doctor("--camera", "none")
    assert (status, "FIX disk" in lines, "-- camera" in lines) == (1, True, True)


def test_a_running_table_is_asked_and_its_game_left_alone(doctor, tmp_path):
    with running(tmp_path / "data") as site:
        party(site.table, "9S")
        before = site.table.state()["seq"]
        status, lines = doctor("--port", site.port)
        assert site.table.state()["seq"] == before
    assert status == 0
    assert {"Asking the", "-- camera", "ok storage"} <= set(lines)
