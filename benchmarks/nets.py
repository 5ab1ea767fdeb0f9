"""Other ways to run the nets, and other sizes to show them."""

from __future__ import annotations

import statistics
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.measuring import demo_frames, labels
from benchmarks.report import Report
from benchmarks.spoiling import small, tilted
from benchmarks.timing import milliseconds
from companion.vision.geometry import Image
from companion.vision.reading import layout, locate, reader
from companion.vision.reading.detection import top_card
from companion.vision.reading.nets import MODELS, Net
from training.outcomes import outcome

INPUTS = {"finder": (160, 128), "locator": (128, 128), "face": layout.FACE_SIZE, "index": layout.INDEX_SIZE}
SIZES = ((reader, "SEARCH_PIXELS", (100, 120, 140, 180)), (locate, "WINDOW_PIXELS", (96, 112, 128, 160)))
"""The face and index nets end in dense layers, so another size for those means training them again."""


def runtimes(report: Report) -> None:
    # Imported after the product, which turns onnxruntime's telemetry off.
    from onnxruntime import quantization

    class Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
        def __init__(self, blob: Image) -> None:
            self._left = [{"pixels": blob}]

        def get_next(self) -> dict[str, Image] | None:
            return self._left.pop() if self._left else None

    def time(what: str, work: Callable[..., object], *arguments: object) -> None:
        report.figure(what, statistics.median(milliseconds(work, *arguments) for _ in range(200)), "ms")

    def forward(net: cv2.dnn.Net, blob: Image) -> None:
        net.setInput(blob)
        net.forward()

    for name, size in INPUTS.items():
        path, image = MODELS / f"{name}.onnx", cv2.resize(next(demo_frames()).image, size)
        blob = cv2.dnn.blobFromImage(image)
        time(f"The {name} net under onnxruntime", Net(path), [image])
        with tempfile.TemporaryDirectory() as folder:
            quantization.quantize_static(path, int8 := Path(folder) / "int8.onnx", Samples(blob))
            time("  in int8", Net(int8), [image])
        time("  under cv2.dnn", forward, cv2.dnn.readNetFromONNX(str(path)), blob)


def sizes(report: Report) -> None:
    """Each photograph as taken, tilted and small. The sizes take turns, so that a busy moment favours none."""
    cards, choices = reader.CardReader(), [(module, name, size) for module, name, sizes in SIZES for size in sizes]
    times: dict[object, list[float]] = {choice: [] for choice in choices}
    counts = {choice: Counter[str]() for choice in choices}
    for row in [row for row in labels("photos") if row["kind"] in ("single", "pile")][::2]:
        photo = np.asarray(cv2.imread(row["file"]))
        spoilt = [
            spoil(photo, seen.patch, Random(0)) for seen in cards.cards_in(photo)[:1] for spoil in (tilted, small)
        ]
        for choice in choices:
            with patch.object(*choice):
                times[choice].append(milliseconds(cards.cards_in, photo))
                counts[choice].update(outcome(row["cards"], top_card(cards.cards_in(x))[0]) for x in (photo, *spoilt))
    for choice, count in counts.items():
        note = f"{count['right']} of {count.total()} right, {count['wrong']} wrong"
        report.figure(f"A picture with {choice[1]} at {choice[2]}", statistics.median(times[choice]), "ms", note)
