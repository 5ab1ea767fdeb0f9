"""Turns what a person names as the camera into a source."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.vision.sources.frame import CameraSettings, FrameSource, SourceError
from companion.vision.sources.live import Device, LiveSource
from companion.vision.sources.pi import PiCamera, RpicamVid, import_picamera2
from companion.vision.sources.steady import Steadied
from companion.vision.sources.stream import Stream
from companion.vision.sources.video import VideoFile
from companion.vision.sources.webcam import Webcam, webcam_numbers

WEBCAM = re.compile(r"(?:/dev/video)?([0-9]{1,3})")


def is_live(spec: str) -> bool:
    """Whether `spec` names a camera or a stream, rather than a video file."""
    return spec.lower() in ("auto", "pi") or "://" in spec or WEBCAM.fullmatch(spec) is not None


def open_source(spec: str, *, paced: bool, settings: CameraSettings | None = None) -> FrameSource:
    """Opens `auto`, `pi`, a webcam number, a stream URL or a video file, or raises `SourceError`.

    `paced` plays a file at its own pace, from the first call of `frames`.
    """
    if not is_live(spec):
        return VideoFile(Path(spec), paced=paced)
    settings = settings or CameraSettings()
    if "://" in spec:
        return LiveSource(Stream(spec))
    if webcam := WEBCAM.fullmatch(spec):
        return LiveSource(_webcam(int(webcam[1]), settings))
    return LiveSource(_pi_camera(settings) if spec.lower() == "pi" else _any_camera(settings))


def _any_camera(settings: CameraSettings) -> Device:
    openers: list[Callable[[CameraSettings], Device]] = [_pi_camera, *(partial(_webcam, n) for n in webcam_numbers())]
    for opener in openers:
        with suppress(SourceError):
            return opener(settings)
    raise SourceError("No camera was found. Plug in a webcam or a Pi camera, and close any other program that uses it.")


def _pi_camera(settings: CameraSettings) -> Device:
    if picamera2 := import_picamera2():
        camera = PiCamera(picamera2, settings)
        return Steadied(camera) if settings.steady else camera
    if program := shutil.which("rpicam-vid"):
        return RpicamVid(program, settings)
    raise SourceError("The Pi camera needs picamera2. On a Raspberry Pi: sudo apt install python3-picamera2")


def _webcam(number: int, settings: CameraSettings) -> Device:
    webcam = Webcam(number, settings)
    if not (settings.steady and webcam.adjustable):
        return webcam
    webcam.follow()  # a program that was killed may have left it held
    return Steadied(webcam)
