"""Webcams to plug into a program of our own, below the real OpenCV. uvc.c is their driver."""

from __future__ import annotations

import os
import shutil
import struct
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import cv2

from companion.vision.geometry import Image

# From linux/v4l2-controls.h, with the values that another program may have left.
CONTROLS = {
    "autofocus": (0x9A090C, 0),
    "auto_exposure": (0x9A0901, 1),
    "auto_colour": (0x98090C, 0),
    "mains": (0x980918, 0),
}
PICTURES_KEPT = 150
CAN_BUILD = sys.platform == "linux" and shutil.which("cc") is not None


def build_driver(folder: Path) -> Path:
    source, driver = Path(__file__).with_name("uvc.c"), folder / "uvc.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-o", driver, source, "-ldl"], check=True)
    return driver


class Usb:
    def __init__(self, root: Path, driver: Path | None) -> None:
        self.root = root
        self.environment = os.environ | {"LD_PRELOAD": str(driver), "FAKE_USB": str(root)}
        for folder in ("sys", "dev", "devices", "unplugged"):
            (root / folder).mkdir(parents=True)
        self.serials = count()

    def plug(self, name: str, picture: Image, *, number: int | None = None, built_in: bool = False) -> Webcam:
        """Like the kernel, this gives it the first two free numbers: one for pictures and one for metadata."""
        if number is None:
            number = next(free for free in count(0, 2) if not (self.root / f"sys/video{free}").exists())
        webcam = Webcam(self, number, self.root / f"unplugged/{next(self.serials)}")
        (webcam.folder / "until").mkdir(parents=True)
        webcam.show(picture)
        for control, value in CONTROLS.values():
            (webcam.folder / f"{control:08x}").write_bytes(struct.pack("i", value))
        webcam.folder = webcam.folder.rename(self.root / f"dev/video{number}")
        (self.root / f"dev/video{number + 1}").mkdir()
        for index in (0, 1):
            usb = {"../product": name, "../removable": "fixed" if built_in else "removable"}
            self.add_node(f"video{number + index}", f"{name}: {name}"[:31], "usb:v046Dp0825", index, usb)
        return webcam

    def add_node(self, node: str, name: str, modalias: str, index: int = 0, more: dict[str, str] | None = None) -> None:
        device = self.root / f"devices/{next(self.serials)}/interface"
        (device / node).mkdir(parents=True)
        (device / node / "device").symlink_to(device)
        for file, text in {f"{node}/name": name, f"{node}/index": index, "modalias": modalias, **(more or {})}.items():
            (device / file).write_text(f"{text}\n")
        (self.root / "sys" / node).symlink_to(device / node)


class Webcam:
    def __init__(self, usb: Usb, number: int, folder: Path) -> None:
        self.usb, self.number, self.folder = usb, number, folder
        self._past: list[str] = []

    def show(self, picture: Image) -> None:
        """As a Logitech C270 does, it pads each JPEG, which libjpeg calls corrupt."""
        jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
        self.send(jpeg[:-2] + b"\x55" * 24 + jpeg[-2:])

    def send(self, data: bytes) -> None:
        (self.folder / "next").write_bytes(data)
        picture, until = self.folder / "picture.jpg", f"until/{time.monotonic_ns() // 1000}"
        if picture.exists():
            (self.folder / until).hardlink_to(picture)
            self._past.append(until)
        (self.folder / "next").replace(picture)
        if len(self._past) > PICTURES_KEPT:
            (self.folder / self._past.pop(0)).unlink()

    def control(self, name: str) -> int:
        return int.from_bytes((self.folder / f"{CONTROLS[name][0]:08x}").read_bytes(), sys.byteorder)

    def unplug(self) -> None:
        for number in (self.number, self.number + 1):
            (self.usb.root / f"sys/video{number}").unlink()
            (self.usb.root / f"dev/video{number}").rename(self.usb.root / f"unplugged/{next(self.usb.serials)}")
