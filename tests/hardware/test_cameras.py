"""Live cameras, with only the driver faked."""

import os
import queue
import sys
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import psutil
import pytest

from companion.vision.sources import CameraSettings, SourceError, choice, open_source, pi, webcam
from companion.vision.sources.live import LiveSource
from companion.vision.sources.pi import PiCamera
from companion.vision.sources.steady import Steadied
from tests.waiting import Clock, eventually

TABLE = np.random.default_rng(0).integers(40, 120, (48, 64, 3)).astype(np.uint8)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Video4Linux and rpicam-vid are Linux's")


class Driver:
    """Gives the pictures that are put in it, and waits when there are none."""

    name = "The camera"

    def __init__(self):
        self.pictures = queue.Queue()
        self.released = False

    def read(self):
        picture = self.pictures.get()
        if picture is None:
            raise SourceError("The camera was unplugged.")
        return picture

    def release(self):
        self.released = True


def test_a_slow_reader_gets_the_newest_frame_and_then_the_failure():
    driver = Driver()
    source = LiveSource(driver)
    for picture in ("old", "older news", "newest", None):
        driver.pictures.put(picture)
    assert eventually(lambda: driver.released)
    frames = source.frames()
    assert next(frames).image == "newest"
    with pytest.raises(SourceError, match="unplugged"):
        next(frames)


def test_a_camera_that_hangs_is_reported_and_let_go_when_it_wakes():
    driver = Driver()
    with closing(LiveSource(driver, hang_s=0.05)) as source, pytest.raises(SourceError, match="stopped sending"):
        next(source.frames())
    driver.pictures.put(TABLE)
    assert eventually(lambda: driver.released)


class Room:
    name = "The camera"

    def __init__(self, held_gain=1.0):
        self.clock, self.switches = Clock(), []
        self.camera = Steadied(self, self.clock)
        self._held_gain, self._gain = held_gain, 1.0

    def show(self, picture, seconds):
        self._picture = picture
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.camera.read()

    def read(self):
        return (self._picture * self._gain).astype(np.uint8)

    def hold(self):
        self.switches.append("hold")
        self._gain = self._held_gain

    def follow(self):
        self.switches.append("follow")
        self._gain = 1.0


def test_settings_are_held_through_cards_sleeves_and_flashes():
    room, with_cards = Room(), TABLE.copy()
    with_cards[:, :25] = 250
    for picture, seconds in [(TABLE, 5), (with_cards, 20), (TABLE // 4, 2), (TABLE, 1), (TABLE * 2, 2), (TABLE, 5)]:
        room.show(picture, seconds)
    assert room.switches == ["hold"]


@pytest.mark.parametrize("change", [0.4, 1.8, (0.5, 1, 1.2)], ids=["dimmed", "brightened", "coloured"])
def test_settings_follow_a_room_that_really_changes(change):
    room = Room()
    room.show(TABLE, 5)
    room.show(TABLE * np.array(change), 20)
    assert room.switches == ["hold", "follow", "hold"]


def test_a_webcam_that_goes_dark_when_held_is_left_to_itself():
    room = Room(held_gain=0.3)
    room.show(TABLE, 60)
    assert room.switches == ["hold", "follow", "hold", "follow"]


class Picamera2:
    """As much of picamera2's interface as is used. Like it, this refuses a control that the camera lacks."""

    cameras = ({"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"},)
    focuses = True

    def __init__(self):
        self.camera_controls = {"ExposureTime", "AnalogueGain", "ColourGains", "AwbEnable"}
        self.camera_controls |= {"AfMode", "AfRange", "LensPosition"} if self.focuses else set()
        self.controls, self.calls, self.hung = {}, [], False
        type(self).opened = self

    @classmethod
    def global_camera_info(cls):
        return cls.cameras

    def create_video_configuration(self, *, main, controls, queue):
        return main

    def configure(self, configuration):
        self.configuration = configuration

    def set_controls(self, controls):
        if unknown := set(controls) - self.camera_controls:
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.controls |= controls

    def capture_arrays(self, names, wait):
        if self.hung:
            raise TimeoutError
        return [TABLE], {"ExposureTime": 9000, "AnalogueGain": 4.0, "ColourGains": (2, 1.5), "LensPosition": 2.5}

    def __getattr__(self, name):
        assert name in ("start", "cancel_all_and_flush", "close")
        return lambda: self.calls.append(name)


def picamera2(**traits):
    return SimpleNamespace(Picamera2=type("Picamera2", (Picamera2,), traits))


@pytest.mark.parametrize("focuses", [True, False])
def test_the_pi_camera_holds_what_it_settled_on_and_can_let_go(focuses):
    module = picamera2(focuses=focuses)
    camera, driver = PiCamera(module, CameraSettings(width=640, height=480)), module.Picamera2.opened
    assert driver.configuration == {"size": (640, 480), "format": "RGB888"}
    camera.read()
    camera.hold()
    assert [driver.controls[name] for name in ("ExposureTime", "AnalogueGain", "ColourGains")] == [9000, 4, (2, 1.5)]
    assert (driver.controls.get("AfMode"), driver.controls.get("LensPosition")) == (
        (0, 2.5) if focuses else (None, None)
    )
    camera.follow()
    assert (driver.controls["ExposureTime"], driver.controls["AnalogueGain"]) == (0, 0)


def test_a_pi_camera_that_times_out_is_flushed_before_it_is_closed(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", module := picamera2())
    with closing(open_source("pi", paced=True)) as source, pytest.raises(SourceError, match="ribbon cable"):
        module.Picamera2.opened.hung = True
        list(source.frames())
    assert eventually(lambda: module.Picamera2.opened.calls == ["start", "cancel_all_and_flush", "close"])


@pytest.fixture
def usb(monkeypatch):
    """A Pi with no camera module, on which only /dev/video9 can be opened."""
    monkeypatch.setitem(sys.modules, "picamera2", picamera2(cameras=[{"Id": "/base/scb/pcie/usb@0,0-1.1"}]))
    properties = {}

    def open_capture(number, backend):
        opened = {"isOpened": lambda: number == 9, "read": lambda: (True, TABLE), "release": lambda: None}
        return SimpleNamespace(**opened, set=properties.__setitem__)

    monkeypatch.setattr(webcam, "open_capture", open_capture)
    return properties


def test_auto_finds_the_webcam_that_opens(usb, monkeypatch):
    monkeypatch.setattr(choice, "webcam_numbers", lambda: [8, 9])
    with closing(open_source("auto", paced=True)) as source:
        assert (source.name, next(source.frames()).image is TABLE) == ("Webcam 9", True)
    assert usb[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


def test_auto_says_when_there_is_no_camera(usb, monkeypatch):
    monkeypatch.setattr(choice, "webcam_numbers", lambda: [8])
    with pytest.raises(SourceError, match="No camera was found"):
        open_source("auto", paced=True)


def test_a_held_webcam_is_handed_back_automatic(usb):
    camera = webcam.Webcam(9, CameraSettings())
    camera.hold()
    assert (usb[cv2.CAP_PROP_AUTO_EXPOSURE], usb[cv2.CAP_PROP_AUTOFOCUS]) == (1, False)
    camera.release()
    assert (usb[cv2.CAP_PROP_AUTO_EXPOSURE], usb[cv2.CAP_PROP_AUTOFOCUS]) == (3, True)


@linux_only
def test_a_pis_codecs_are_not_taken_for_webcams(tmp_path):
    for node, bus in {"video19": "platform", "video8": "usb", "video10": "usb"}.items():
        (tmp_path / node / "device").mkdir(parents=True)
        (tmp_path / node / "device" / "subsystem").symlink_to(tmp_path / "bus" / bus)
    assert webcam.webcam_numbers(tmp_path) == [8, 10]


@pytest.fixture
def rpicam_vid(tmp_path, monkeypatch):
    """Installs a script of that name, on a Pi without picamera2."""

    def install(script):
        program = tmp_path / "rpicam-vid"
        program.write_text(f"#!/bin/sh\ncd {tmp_path}\n{script}\n")
        program.chmod(0o755)

    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    cv2.imwrite(str(tmp_path / "frame.jpg"), TABLE)
    return install


@linux_only
def test_without_picamera2_the_pi_camera_is_read_through_rpicam_vid(rpicam_vid):
    rpicam_vid("while cat frame.jpg; do sleep 0.03; done")
    with closing(open_source("pi", paced=True)) as source:
        assert next(source.frames()).image.shape == TABLE.shape


@linux_only
@pytest.mark.parametrize("script", ["exit 1", "exec sleep 600"], ids=["fails", "hangs"])
def test_an_rpicam_vid_that_gives_no_picture_is_given_up(rpicam_vid, monkeypatch, script):
    monkeypatch.setattr(pi, "PROGRAM_TIMEOUT_S", 0.2)
    rpicam_vid(script)
    with pytest.raises(SourceError, match="gives no picture"):
        open_source("pi", paced=True)


@linux_only
def test_an_rpicam_vid_that_falls_silent_is_stopped_so_that_the_camera_is_free(rpicam_vid, monkeypatch, tmp_path):
    rpicam_vid("echo $$ > pid; while [ ! -e loose ]; do cat frame.jpg; sleep 0.03; done; exec sleep 600")
    with closing(open_source("pi", paced=True)) as source:
        monkeypatch.setattr(pi, "PROGRAM_TIMEOUT_S", 0.2)
        (tmp_path / "loose").touch()
        with pytest.raises(SourceError):
            list(source.frames())
    assert eventually(lambda: not psutil.pid_exists(int((tmp_path / "pid").read_text())))
