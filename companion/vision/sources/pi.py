"""The Raspberry Pi's camera modules: through picamera2, or through rpicam-vid where that can't be imported."""

from __future__ import annotations

import os
import select
import subprocess
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from companion.vision.geometry import Image
from companion.vision.sources.frame import CameraSettings, SourceError

NAME = "The Pi camera"
RESEAT = "Switch the Pi off, and check the ribbon cable at both ends."
FRAME_TIMEOUT_S = 3.0
PROGRAM_TIMEOUT_S = 10.0  # it has to start, too
HELD_CONTROLS = ("ExposureTime", "AnalogueGain", "ColourGains")
AF_MANUAL, AF_CONTINUOUS, AF_RANGE_FULL = 0, 2, 2  # libcamera's AfModeEnum and AfRangeEnum
JPEG_END = b"\xff\xd9"


def import_picamera2() -> Any | None:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        return import_module("picamera2")
    except (ImportError, ValueError):  # ValueError: it was built for another numpy
        return None


class PiCamera:
    name = NAME

    def __init__(self, picamera2: Any, settings: CameraSettings) -> None:
        # libcamera lists webcams too, last, but can't give us their pictures in this format.
        if all("/usb" in camera["Id"] for camera in picamera2.Picamera2.global_camera_info()):
            raise SourceError(f"No Pi camera is connected. {RESEAT}")
        try:
            self._camera = picamera2.Picamera2()
        except RuntimeError as error:
            raise SourceError(f"{NAME} can't be opened. Close any other program that uses it.") from error
        self._metadata: dict[str, Any] = {}
        self._focuses = "AfMode" in self._camera.camera_controls
        try:
            self._start(settings)
        except RuntimeError as error:
            self._camera.close()
            raise SourceError(f"{NAME} won't start ({error}). {RESEAT}") from error

    def read(self) -> Image:
        try:
            (image,), self._metadata = self._camera.capture_arrays(["main"], wait=FRAME_TIMEOUT_S)
        except TimeoutError as error:
            raise SourceError(f"{NAME} has stopped sending pictures. {RESEAT}") from error
        return np.asarray(image)

    def hold(self) -> None:
        controls = {name: self._metadata[name] for name in HELD_CONTROLS if name in self._metadata}
        if self._focuses and "LensPosition" in self._metadata:
            controls |= {"AfMode": AF_MANUAL, "LensPosition": self._metadata["LensPosition"]}
        self._camera.set_controls(controls)

    def follow(self) -> None:
        controls: dict[str, Any] = {"ExposureTime": 0, "AnalogueGain": 0}  # zero means automatic
        if "AwbEnable" in self._camera.camera_controls:
            controls["AwbEnable"] = True
        if self._focuses:
            controls |= {"AfMode": AF_CONTINUOUS, "AfRange": AF_RANGE_FULL}
        self._camera.set_controls(controls)

    def release(self) -> None:
        self._camera.cancel_all_and_flush()  # or closing would wait for the capture that timed out
        self._camera.close()

    def _start(self, settings: CameraSettings) -> None:
        # libcamera's RGB888 is BGR in memory, as OpenCV wants.
        main = {"size": (settings.width, settings.height), "format": "RGB888"}
        frame_us = round(1e6 / settings.rate)
        controls = {"FrameDurationLimits": (frame_us, frame_us)}
        self._camera.configure(self._camera.create_video_configuration(main=main, controls=controls, queue=False))
        self._camera.start()
        self.follow()


class RpicamVid:
    """It focuses once, and leaves exposure and colour to the camera."""

    name = NAME

    def __init__(self, program: str, settings: CameraSettings) -> None:
        size = f"--width {settings.width} --height {settings.height} --framerate {settings.rate}"
        options = f"--timeout 0 --nopreview --codec mjpeg --quality 90 --autofocus-mode auto --flush --output - {size}"
        self._process = subprocess.Popen(
            [program, *options.split()], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
        )
        self._unread = bytearray()
        try:
            self.read()  # only a picture shows that there is a camera
        except SourceError:
            self.release()
            raise

    def read(self) -> Image:
        pipe = self._process.stdout
        assert pipe is not None
        while True:
            jpeg, whole, rest = self._unread.partition(JPEG_END)
            if whole:
                self._unread = rest
                image = cv2.imdecode(np.frombuffer(jpeg + JPEG_END, np.uint8), cv2.IMREAD_COLOR)
                if image is not None:
                    return image
            # With a loose cable the program lives on in silence, and keeps the camera from the next one.
            elif select.select([pipe], [], [], PROGRAM_TIMEOUT_S)[0] and (more := pipe.read(1 << 18)):
                self._unread += more
            else:
                raise SourceError(f"{NAME} gives no picture. {RESEAT}")

    def release(self) -> None:
        with self._process:
            self._process.kill()
