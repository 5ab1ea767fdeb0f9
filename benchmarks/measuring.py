"""What the recogniser is measured on: the demo, and real photographs and clips that are kept outside the project."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from pathlib import Path

from companion.vision.reading.nets import MODELS
from companion.vision.sources import Frame, open_source

SHARED = Path(__file__).parents[2] / "shared"
Row = dict[str, str]


def demo_frames() -> Iterator[Frame]:
    return open_source(str(MODELS.parents[1] / "demo.mp4"), paced=False).frames()


def labels(folder: str) -> list[Row]:
    """The rows of a folder's labels, with each `file` as a whole path."""
    path = SHARED / folder / "labels.csv"
    if not path.exists():
        raise SystemExit(f"This needs the measuring data, and there is no {path}.")
    with path.open(encoding="utf-8") as file:
        return [row | {"file": str(path.parent / row["file"])} for row in csv.DictReader(file)]
