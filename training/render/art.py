"""Fonts, decks and photographs from Debian's packages. They are inputs to training, and none is shipped."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.engine.cards import RANKS
from companion.vision.seen import Image

FACE_PIXELS = (160, 224)
SHEETS = Path("/usr/share/aisleriot/cards")
PHOTOS = Path("/usr/share/backgrounds/mate")
FONTS = Path("/usr/share/fonts")

TRAINING_DECKS = (
    "ancient_french anglo anglo_modern anglo_modern_4_color anglo_poker atlasnye bellot berlin dondorf gnomangelo "
    "neoclassical orell ornamental paris plastic rheinland simplistic tango"
)
TRAINING_FONTS = (
    "truetype/roboto/unhinted/Roboto*-*.ttf",
    "*/roboto*/**/RobotoSlab-*",
    "truetype/open-sans/*.ttf",
    "truetype/charis/*.ttf",
    "truetype/cmu/cmun[rbs][mxs].ttf",
    "*/league-spartan/*",
    "opentype/linux-libertine/Lin*_R*.otf",
    "truetype/dejavu/DejaVuS*.ttf",
    "opentype/urw-base35/[CNPU]*.otf",
    "truetype/freefont/*.ttf",
    "truetype/liberation2/*.ttf",
    "*/quicksand/*",
    "*/comfortaa/*",
    "*/dosis/*",
    "*/b612/*",
    "*/fonts-oldstandard/*",
)
HELD_OUT_DECKS = "lattmann tigullio"
HELD_OUT_FONTS = ("truetype/lato/*.ttf", "*/cabin/*", "*/cantarell/*", "truetype/crosextra/Caladea*")
SLANTED_OR_FAINT = ("Italic", "Oblique", "Thin", "Hair", "ExtraLight", "I.otf")


@dataclass(frozen=True)
class Sheet:
    """A packaged deck."""

    faces: dict[str, Image]
    extras: list[Image]  # two jokers and a back


@dataclass(frozen=True)
class Art:
    """With nothing in it, the renderer draws only what its own code can."""

    fonts: tuple[Path, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    photos: tuple[Image, ...] = ()


def load_art(cache: Path, *, held_out: bool = False) -> Art:
    patterns, decks = (HELD_OUT_FONTS, HELD_OUT_DECKS) if held_out else (TRAINING_FONTS, TRAINING_DECKS)
    fonts = {font for pattern in patterns for font in FONTS.glob(pattern) if font.suffix in (".ttf", ".otf")}
    upright = sorted(font for font in fonts if not any(word in font.name for word in SLANTED_OR_FAINT))
    photos = [cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_2) for path in sorted(PHOTOS.glob("nature/*.jpg"))]
    if not upright or not photos:
        raise SystemExit("The training art is missing: install the packages in training/packages.txt.")
    sheets = tuple(load_sheet(name, cache) for name in decks.split())
    return Art(tuple(upright), sheets, tuple(photo for photo in photos if photo is not None))


def load_sheet(name: str, cache: Path) -> Sheet:
    raster = cache / f"{name}.png"
    if not raster.exists():
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run(["rsvg-convert", "-w", "2340", SHEETS / f"{name}.svgz", "-o", raster], check=True)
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
