"""The fonts, decks and photographs that scenes are drawn with. They are inputs to training, and none is shipped."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.engine.cards import RANKS
from companion.vision.geometry import Image
from training.render.gathering import gather
from training.render.paint import Mask

FACE_PIXELS = (160, 224)
Font = Mapping[str, Mask]


@dataclass(frozen=True)
class Sheet:
    """A packaged deck."""

    faces: dict[str, Image]
    extras: list[Image]  # two jokers and a back


@dataclass(frozen=True)
class Art:
    """With nothing in it, the renderer draws only what its own code can."""

    fonts: tuple[Font, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    photos: tuple[Image, ...] = ()


def load_art(cache: Path, collection: str) -> Art:
    """One of `gathering.COLLECTIONS`. Once gathered, its folder serves on a machine without the packages."""
    folder = cache / collection
    if not folder.exists():
        gather(collection, folder)
    return Art(
        tuple(dict(np.load(path)) for path in sorted(folder.glob("*.npz"))),
        tuple(_sheet(path) for path in sorted(folder.glob("*.png"))),
        tuple(np.asarray(cv2.imread(str(path))) for path in sorted(folder.glob("*.jpg"))),
    )


def _sheet(raster: Path) -> Sheet:
    pixels = np.asarray(cv2.imread(str(raster), cv2.IMREAD_UNCHANGED))
    alpha = pixels[..., 3:] / 255
    on_white = (pixels[..., :3] * alpha + 255 * (1 - alpha)).astype(np.uint8)
    height, width = pixels.shape[0] / 5, pixels.shape[1] / 13

    def cell(row: int, column: int) -> Image:
        # The inset drops the drawn outline, which real cards lack.
        rows = slice(round(row * height) + 3, round((row + 1) * height) - 3)
        columns = slice(round(column * width) + 3, round((column + 1) * width) - 3)
        return np.asarray(cv2.resize(on_white[rows, columns], FACE_PIXELS, interpolation=cv2.INTER_AREA))

    faces = {rank + suit: cell(y, x) for y, suit in enumerate("CDHS") for x, rank in enumerate(RANKS)}
    return Sheet(faces, [cell(4, column) for column in range(3)])
