"""`companion serve` on webcams that stand below the real OpenCV."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from companion.vision.sources import CameraSettings
from companion.vision.sources.webcam import BACKENDS, requests_in_order
from testbed.servers import Command
from testbed.waiting import eventually
from testbed.webcams import CAN_BUILD, Usb, build_driver
from tests.vision.clips import deal, empty, laid, settled

C270 = "C270 HD WEBCAM"


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    if not CAN_BUILD:
        pytest.skip("the fake webcam needs Linux and a C compiler")
    return build_driver(tmp_path_factory.mktemp("driver"))


@pytest.fixture
def usb(tmp_path, driver):
    return Usb(tmp_path / "usb", driver)


@contextmanager
def serving(usb, *arguments):
    command = Command("serve", "--data", usb.root / "data", *arguments, env=usb.environment)
    try:
        yield command, command.client()
    finally:
        command.kill()


def camera_says(host, words):
    return eventually(lambda: words in (camera := host.get("/api/camera").ok)["message"] and camera)


@pytest.mark.slow
def test_with_default_settings_a_deal_is_scored_through_an_unplugging(usb):
    usb.plug("Integrated Camera", settled("plain", 1), built_in=True)
    webcam, cards = usb.plug(C270, empty("fast")), laid("fast")
    with serving(usb) as (command, host):
        camera_says(host, f"Watching {C270}")
        host.start("Ana", "Ben", table={"calls": "ask"})
        for number, card in enumerate(cards):
            if number == 4:
                webcam.unplug()
                assert not camera_says(host, f"{C270} isn't plugged in")["working"]
                webcam = usb.plug(C270, settled("fast", 3), number=6)
                eventually(lambda: host.get("/api/camera").ok["card"] == cards[3])
            if number:
                host.play("higher")
            deal(webcam, "fast", number)
            eventually(lambda card=card: host.get("/api/state").ok["showing"] == card)
        state = host.get("/api/state").ok
    assert cards == ["6H", "10D", "2C", "KS", "8C", "AH", "9D", "JS"]
    assert (state["cards_left"], state["question"]) == (44, None)
    assert [player["owed"] for player in state["players"]] == [3, 2]
    assert "Corrupt JPEG" not in command.output
    assert "Traceback" not in command.output


@pytest.mark.slow
def test_cameras_are_listed_by_name_without_metadata_nodes_or_a_pis_codecs(usb):
    usb.plug("Integrated Camera", empty("plain"), built_in=True)
    usb.add_node("video19", "rpivid", "of:NcodecT(null)Craspberrypi,rpivid-vid-decoder")
    first = usb.plug(C270, empty("plain"))
    usb.plug(C270, empty("plain"), number=10)
    with serving(usb, "--camera", "none") as (_, host):
        listed = [(camera["source"], camera["name"]) for camera in host.get("/api/camera").ok["cameras"]]
        assert listed == [("2", C270), ("10", f"{C270} (2)"), ("0", "Integrated Camera")]
        host.post("/api/camera/source", {"source": "2"})
        camera_says(host, f"Watching {C270}.")
        first.unplug()
        camera_says(host, "isn't plugged in")  # and its twin is not taken for it


@pytest.mark.slow
def test_a_webcam_is_held_once_it_is_sharp_and_handed_back_automatic(usb):
    webcam = usb.plug(C270, cv2.GaussianBlur(settled("plain", 1), (0, 0), 4))
    (usb.root / "sixty.toml").write_text("camera.mains = 60")
    with serving(usb, "--settings", usb.root / "sixty.toml") as (command, host):
        camera_says(host, "Watching")
        eventually(lambda: webcam.control("auto_exposure") == 1 and webcam.control("auto_colour") == 0)
        assert (webcam.control("autofocus"), webcam.control("mains")) == (1, 2)
        webcam.show(settled("plain", 1))
        eventually(lambda: webcam.control("autofocus") == 0)
        host.start()
        eventually(lambda: webcam.control("autofocus") == 1)
        command.process.terminate()
        command.status()
    assert [webcam.control(name) for name in ("autofocus", "auto_colour", "auto_exposure")] == [1, 1, 3]


@pytest.mark.slow
def test_a_webcam_that_is_missing_forbidden_busy_or_garbled_is_told_apart(usb):
    script = """
import sys
from contextlib import closing
from companion.vision.sources import SourceError, open_source
for spec in sys.argv[1:]:
    try:
        with closing(open_source(spec, paced=True)) as source:
            next(source.frames())
    except SourceError as error:
        print(error.message.code)
"""
    for mishap in ("forbidden", "busy"):
        (usb.plug(mishap, empty("plain")).folder / mishap).touch()
    usb.plug("garbled", empty("plain")).send(b"\xff\xd8 not a picture")
    words = [sys.executable, "-c", script, "8", "0", "2", "4"]
    told = subprocess.run(words, env=usb.environment, capture_output=True, text=True, check=True)
    assert told.stdout.split() == ["camera_unplugged", "webcam_forbidden", "webcam_busy", "webcam_no_picture"]
    assert told.stderr == ""


@pytest.mark.slow
def test_a_program_that_is_held_up_gets_ten_of_the_frames_that_it_missed(usb):
    script = """
from companion.ports import FoundCamera
from companion.vision.sources import CameraSettings
from companion.vision.sources.webcam import Webcam
webcam = Webcam(FoundCamera("0", "held up"), CameraSettings())
for _ in range(12):
    webcam.read()
input("reading\\n")
print(*(round(webcam.read().image.mean()) for _ in range(11)))
"""
    picture = empty("plain")
    webcam = usb.plug(C270, np.full_like(picture, 50))
    words, pipe = [sys.executable, "-c", script], subprocess.PIPE
    with subprocess.Popen(words, env=usb.environment, stdin=pipe, stdout=pipe, text=True) as program:
        assert program.stdout.readline() == "reading\n"
        time.sleep(1)  # every buffer is filled
        webcam.show(np.full_like(picture, 200))
        assert program.communicate("\n")[0].split() == ["50"] * 10 + ["200"]


@pytest.mark.slow
def test_a_program_that_never_closes_its_webcam_still_ends_cleanly(usb):
    usb.plug(C270, empty("plain"))
    script = "from companion.vision.sources import *; frames = open_source('0', paced=True).frames(); next(frames)"
    ended = subprocess.run([sys.executable, "-c", script], env=usb.environment, capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.slow
def test_the_commands_leave_no_idle_threads_in_the_numerical_libraries():
    script = """
import companion.cli, cv2, numpy, psutil
picture = numpy.ones((720, 1280), numpy.float32)
cv2.GaussianBlur(picture, (9, 9), 0) @ picture.T
print(psutil.Process().num_threads())
"""
    if sys.platform != "linux":
        pytest.skip("other systems keep threads of their own")
    unset = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], text=True, env=unset).strip() == "1"


@pytest.mark.skipif(sys.platform not in BACKENDS, reason="OpenCV chooses for itself here")
def test_this_systems_opencv_has_the_backend_that_webcams_are_opened_with():
    assert cv2.videoio_registry.hasBackend(BACKENDS[sys.platform])


def test_windows_is_asked_through_directshow_with_the_encoding_last():
    asked = [name for name, _ in requests_in_order(CameraSettings(), "win32")]
    assert (BACKENDS["win32"], asked[0], asked[-1]) == (cv2.CAP_DSHOW, cv2.CAP_PROP_FPS, cv2.CAP_PROP_FOURCC)
