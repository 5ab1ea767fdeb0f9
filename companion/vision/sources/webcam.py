"""This module opens USB and built-in webcams."""

from __future__ import annotations

import os
import struct
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import cv2

from companion.engine.messages import Message
from companion.ports import FoundCamera
from companion.vision.sources.capture import MJPG, open_capture
from companion.vision.sources.clock import CaptureClock
from companion.vision.sources.frame import BrokenFrame, CameraSettings, Frame, JpegFrame, NoCamera, SourceError

# OpenCV's headless wheels for Windows have DirectShow, and no Media Foundation.
BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
MOST_BROKEN_FRAMES = 30
# Video4Linux
V4L2_DEVICES = Path("/sys/class/video4linux")
MOST_BUFFERS = 10  # OpenCV's limit. The driver goes on filling them while this program is held up.
MANUAL_EXPOSURE, AUTO_EXPOSURE = 1, 3
SET_CONTROL, POWER_LINE_FREQUENCY, POWER_LINES = 0xC008561C, 0x00980918, {50: 1, 60: 2}
# macOS's AVAuthorizationStatus
NOT_ASKED, ALLOWED = 0, 3


class Webcam:
    focused = None

    def __init__(self, camera: FoundCamera, settings: CameraSettings) -> None:
        self.name = camera.name
        # Elsewhere OpenCV can switch automatic exposure off, but not reliably on again.
        self.steady = settings.steady and sys.platform == "linux"
        if sys.platform == "linux":
            _avoid_flicker(camera, settings.mains)
        elif sys.platform == "darwin":
            _ask_macos()
        self._capture = open_capture(int(camera.source), BACKENDS.get(sys.platform, cv2.CAP_ANY))
        if not self._capture.isOpened():
            raise SourceError(
                "webcam_busy",
                "{name} can't be opened. Plug it in, and close any other program that uses it.",
                name=self.name,
            )
        for name, value in requests_in_order(settings, sys.platform):
            self._capture.set(name, value)
        self._times = CaptureClock()
        self._gives_jpegs = (
            sys.platform == "linux"
            and self._capture.get(cv2.CAP_PROP_FOURCC) == MJPG
            and self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        )
        self._make_automatic()  # a program that was killed may have left it held

    def read(self) -> Frame:
        for _ in range(MOST_BROKEN_FRAMES):
            taken, frame = self._capture.read()
            if not taken:
                break
            at = self._times.arrived(self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            with suppress(BrokenFrame):
                return JpegFrame(frame.tobytes(), at) if self._gives_jpegs else Frame(frame, at)
        raise SourceError(
            "webcam_no_picture",
            "{name} gives no picture. Check its cable, and that no other program uses it.",
            name=self.name,
        )

    def hold_focus(self, held: bool) -> None:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, int(not held))

    def hold_exposure(self, held: bool) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_WB, int(not held))
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL_EXPOSURE if held else AUTO_EXPOSURE)

    def release(self) -> None:
        self._make_automatic()  # a webcam keeps its settings for the next program
        self._capture.release()

    def _make_automatic(self) -> None:
        if self.steady:
            self.hold_focus(False)
            self.hold_exposure(False)


def requests_in_order(settings: CameraSettings, platform: str) -> list[tuple[int, int]]:
    """Lists what a webcam is asked for. It must be MJPG: uncompressed, most give only 10 frames a second at 720p."""
    encoding, rate = (cv2.CAP_PROP_FOURCC, MJPG), (cv2.CAP_PROP_FPS, settings.rate)
    size = (cv2.CAP_PROP_FRAME_WIDTH, settings.width), (cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
    buffers = [(cv2.CAP_PROP_BUFFERSIZE, MOST_BUFFERS)] if platform == "linux" else []
    # DirectShow starts afresh at each request, and forgets the encoding. Elsewhere the rates on offer depend on it.
    return [rate, *size, encoding] if platform == "win32" else [*buffers, encoding, *size, rate]


def unplugged(name: str) -> Message:
    return Message("camera_unplugged", "{name} isn't plugged in. Plug it in, or choose another camera.", name=name)


def find_webcams() -> list[FoundCamera]:
    """Lists the connected webcams. On Linux, those that were plugged in come before a laptop's own."""
    if sys.platform != "linux":
        listed = import_module("cv2_enumerate_cameras").enumerate_cameras(BACKENDS.get(sys.platform, cv2.CAP_ANY))
        return [FoundCamera(str(camera.index), camera.name) for camera in listed]
    nodes = [node for node in video_nodes() if node.name.startswith("video") and _is_webcam(node)]
    nodes.sort(key=lambda node: (attribute(node, "device/../removable") == "fixed", len(node.name), node.name))
    # The kernel's own name is cut short, and often says everything twice.
    return [
        FoundCamera(node.name.removeprefix("video"), attribute(node, "device/../product") or attribute(node, "name"))
        for node in nodes
    ]


def video_nodes() -> list[Path]:
    try:
        return list(V4L2_DEVICES.iterdir())
    except OSError:
        return []


def attribute(node: Path, name: str) -> str:
    try:
        return (node / name).read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""


def _is_webcam(node: Path) -> bool:
    """Tells a webcam, even a virtual one with no bus, from a Pi's codecs and a webcam's own metadata node."""
    return attribute(node, "index") == "0" and attribute(node, "device/modalias").partition(":")[0] in ("usb", "")


def _avoid_flicker(camera: FoundCamera, mains: int) -> None:
    """Sets the mains frequency, which OpenCV can't, and says why a camera won't open, which OpenCV doesn't."""
    try:
        device = os.open(f"/dev/video{camera.source}", os.O_RDWR)
    except PermissionError as error:
        raise SourceError(
            "webcam_forbidden",
            "This user may not open {name}. Join the video group, and log in again.",
            name=camera.name,
        ) from error
    except OSError as error:
        raise NoCamera(unplugged(camera.name)) from error
    with suppress(OSError):  # not every webcam has the control
        import_module("fcntl").ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE_FREQUENCY, POWER_LINES[mains]))
    os.close(device)


def _ask_macos() -> None:
    """Asks for leave to use the camera. OpenCV can ask only on the main thread, and can't recognise a refusal."""
    framework = import_module("AVFoundation")
    status = framework.AVCaptureDevice.authorizationStatusForMediaType_(framework.AVMediaTypeVideo)
    if status == NOT_ASKED:
        framework.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            framework.AVMediaTypeVideo, lambda _: None
        )
        raise SourceError("macos_asking", "macOS is asking whether the camera may be used. Choose Allow.")
    if status != ALLOWED:
        raise SourceError(
            "macos_denied",
            "macOS doesn't let this program use the camera. Switch your terminal on in System Settings, "
            "under Privacy & Security and then Camera, and start the table again.",
        )
