"""How long a picture file takes to open, and how much memory `companion read` needs for a phone's largest."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.measuring import demo_frames
from benchmarks.report import Report, reporting
from companion.vision.pictures import load_picture

MOST_SLOWER_THAN_IMREAD = 1.3
MOST_MEGABYTES = 400
ORDINARY = {"1": (1280, 960), "12": (4032, 3024)}
LARGE = {"48": (8064, 6048), "64": (9248, 6936), "200": (16320, 12240)}
REPEATS = 9


def photograph(path: Path, size: tuple[int, int]) -> None:
    """The demo's first frame, enlarged, with a sensor's grain so that it compresses as a photograph does."""
    image = cv2.resize(next(demo_frames()).image, size)
    grain = np.random.default_rng(0).integers(0, 12, (24, size[0], 3), np.uint8)
    for strip in image.reshape(-1, *grain.shape):
        cv2.add(strip, grain, strip)
    cv2.imwrite(str(path), image, [cv2.IMWRITE_JPEG_QUALITY, 92])


def cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def measure_speed(report: Report, path: Path, megapixels: str) -> None:
    runs = [(cpu_ms(partial(load_picture, path)), cpu_ms(partial(cv2.imread, str(path)))) for _ in range(REPEATS)]
    ours, theirs = map(min, zip(*runs, strict=True))
    what = f"Opening a {megapixels}-megapixel JPEG, over cv2.imread"
    report.at_most(what, ours / theirs, MOST_SLOWER_THAN_IMREAD, "×", f"{ours:.0f} against {theirs:.0f} ms of CPU")


def peak_megabytes(*arguments: str) -> float:
    """Of a Python of its own. Linux starts a child's peak at its parent's, so this process must stay small."""
    with subprocess.Popen([sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(arguments)} failed.")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    cv2.setNumThreads(1)
    with reporting() as report, TemporaryDirectory() as folder, ProcessPoolExecutor(1) as elsewhere:
        path = Path(folder, "photograph.jpg")
        for megapixels, size in LARGE.items():
            elsewhere.submit(photograph, path, size).result()
            peak = peak_megabytes("companion", "read", str(path))
            report.at_most(f"Memory of `read`, {megapixels}-megapixel JPEG", peak, MOST_MEGABYTES, "MB")
        for megapixels, size in ORDINARY.items():
            photograph(path, size)
            measure_speed(report, path, megapixels)


if __name__ == "__main__":
    main()
