"""The recogniser's speed, size and memory, on one core: `python -m benchmarks.vision [--hour] [--runtimes]`.

Where ../shared is present it reads the photographs there, and times the general detector in the same run.
"""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import click
import cv2
import numpy as np
import psutil

from benchmarks.timing import milliseconds
from companion.vision import layout
from companion.vision.nets import MODELS, Net
from companion.vision.patch import Image
from companion.vision.reader import CardReader
from companion.vision.sources import Frame, open_source
from companion.vision.watcher import Watcher

SHARED = Path(__file__).parents[2] / "shared"
DEMO = MODELS.parent / "demo.mp4"
INPUTS = {"finder": (160, 128), "locator": (128, 128), "face": layout.FACE_SIZE, "index": layout.INDEX_SIZE}


def demo_frames() -> Iterator[Frame]:
    return open_source(str(DEMO), paced=False).frames()


def pictures() -> Iterator[Image]:
    if photos := sorted(SHARED.glob("photos/*/*.jpg")):
        return (np.asarray(cv2.imread(str(photo))) for photo in photos)
    return (frame.image for frame in islice(demo_frames(), 0, None, 10))


def reading(reader: CardReader) -> None:
    times = [milliseconds(partial(reader.cards_in, picture)) for picture in pictures()]
    median = statistics.median(times)
    print(
        f"A picture: median {median:.1f} ms, mean {np.mean(times):.1f}, 95th percentile {np.percentile(times, 95):.1f}"
    )
    if (baseline := SHARED / "tools" / "baseline.py").exists():
        detector = float(subprocess.run([sys.executable, baseline], capture_output=True, check=True).stdout)
        print(f"A general detector: {detector:.1f} ms, {detector / median:.1f} times the median (target: 15)")


def still_table(reader: CardReader) -> None:
    table = cv2.resize(next(frame.image for frame in demo_frames() if frame.at > 10), (1280, 960))
    grain = np.random.default_rng(0).normal(0, 3, (4, *table.shape))
    shots, watcher = list((table + grain).clip(0, 255).astype(np.uint8)), Watcher(reader)
    times = [milliseconds(partial(watcher.see, shots[frame % 4], frame / 10)) for frame in range(1000)]
    print(f"A still table at 1280 × 960: {np.mean(times[50:]):.2f} ms a frame (target: 1)")


def long_game(reader: CardReader, minutes: float) -> None:
    watcher, process = Watcher(reader), psutil.Process()
    played, frames, busy, megabytes = 0.0, 0, 0.0, []
    while played < minutes * 60:
        for frame in demo_frames():
            busy += milliseconds(partial(watcher.see, frame.image, played + frame.at))
            frames += 1
        played += frame.at + 1
        megabytes.append(process.memory_info().rss / 1e6)
    print(f"Dealing: {busy / frames:.1f} ms a frame, {busy / played / 10:.1f}% of a core")
    print(f"Memory over {played / 60:.0f} minutes of video: {megabytes[0]:.0f} to {megabytes[-1]:.0f} MB (target: 250)")


def runtimes() -> None:
    from onnxruntime import quantization

    class Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
        def __init__(self, blob: Image) -> None:
            self._left = [{"pixels": blob}]

        def get_next(self) -> dict[str, Image] | None:
            return self._left.pop() if self._left else None

    def median(work: Callable[[], object]) -> str:
        return f"{statistics.median(milliseconds(work) for _ in range(200)):.2f}"

    def forward(net: cv2.dnn.Net, blob: Image) -> None:
        net.setInput(blob)
        net.forward()

    for name, size in INPUTS.items():
        path, image = MODELS / f"{name}.onnx", cv2.resize(next(demo_frames()).image, size)
        blob = cv2.dnn.blobFromImage(image)
        with tempfile.TemporaryDirectory() as folder:
            quantization.quantize_static(path, int8 := Path(folder) / "int8.onnx", Samples(blob))
            floats, whole = (median(partial(Net(model), [image])) for model in (path, int8))
        opencv = median(partial(forward, cv2.dnn.readNetFromONNX(str(path)), blob))
        print(f"{name} at {size[0]} × {size[1]}, ms: onnxruntime {floats}, in int8 {whole}, cv2.dnn {opencv}")


@click.command()
@click.option("--hour", is_flag=True, help="Watch an hour of video, not one deck.")
@click.option("--runtimes", "compare", is_flag=True, help="Also time each net in int8 and under cv2.dnn.")
def main(hour: bool, compare: bool) -> None:
    cv2.setNumThreads(1)
    reader = CardReader()
    print(f"The models: {sum(path.stat().st_size for path in MODELS.glob('*.onnx')) / 1e6:.1f} MB (target: 5)")
    long_game(reader, 60 if hour else 1)
    reading(reader)
    still_table(reader)
    if compare:
        runtimes()


if __name__ == "__main__":
    main()
