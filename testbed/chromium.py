"""Real Chromium, in which the table has a name that isn't loopback."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import cv2
from playwright.sync_api import Browser, sync_playwright

from companion.vision.geometry import Image
from testbed.servers import NAME

FAKE_DEVICES = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    args = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server", *flags]
    with sync_playwright() as driver, driver.chromium.launch(executable_path=find_chromium(), args=args) as browser:
        yield browser


class FileCamera:
    """A video of one frame, which Chromium reads afresh thirty times a second."""

    def __init__(self, path: Path, picture: Image) -> None:
        self.path = path
        self._header = b"YUV4MPEG2 W%d H%d F30:1 Ip C420\nFRAME\n" % (picture.shape[1], picture.shape[0])
        path.touch()
        self.show(picture)

    def show(self, picture: Image) -> None:
        with self.path.open("r+b") as file:
            file.write(self._header + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())

    def chromium(self) -> AbstractContextManager[Browser]:
        return chromium(*FAKE_DEVICES, f"--use-file-for-fake-video-capture={self.path}")
