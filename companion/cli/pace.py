"""This module times this machine at the work that watching a pile takes."""

from __future__ import annotations

import time
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import cv2

from companion.cli.commands.demo import RECORDING
from companion.vision.reading.reader import CardReader
from companion.vision.sources import CameraSettings, open_source
from companion.vision.sources.frame import JpegFrame
from companion.vision.tracking.watcher import Watcher

CARDS_TIMED = 2
ONE_FRAME_IN = 2
"""The rest are skipped, so that a Pi is done in a few seconds."""


class MachinePace(NamedTuple):
    frames_share: float
    """Looking at every frame takes this share of one core."""
    card_s: float
    """Reading one card takes this many seconds."""


def measure_pace(settings: CameraSettings) -> MachinePace:
    """Watches the demo's first cards, as a webcam with these settings would send them."""
    watcher, noticing, reading, cards = Watcher(CardReader()), list[float](), 0.0, 0
    with closing(open_source(str(RECORDING), paced=False)) as demo:
        for frame in islice(demo.frames(), 0, None, ONE_FRAME_IN):
            scale = (settings.width * settings.height / frame.image[..., 0].size) ** 0.5
            jpeg = cv2.imencode(".jpg", cv2.resize(frame.image, None, fx=scale, fy=scale))[1].tobytes()
            began = time.perf_counter()
            moment, noticed = watcher.notice(JpegFrame(jpeg, frame.at)), time.perf_counter()
            laid = watcher.read(moment) if moment else []
            noticing.append(noticed - began)
            reading += (time.perf_counter() - noticed) * (cards > 0)  # the first card also teaches the camera's angle
            if (cards := cards + len(laid)) > CARDS_TIMED:
                break
    return MachinePace(settings.rate * sum(noticing) / len(noticing), reading / CARDS_TIMED)
