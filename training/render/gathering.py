"""Takes the art out of Debian's packages, as plain pictures."""

from __future__ import annotations

import shutil
import string
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.render.paint import Mask, trimmed

SHEETS = Path("/usr/share/aisleriot/cards")
PHOTOS = Path("/usr/share/backgrounds")
FONTS = Path("/usr/share/fonts")
PHOTO_PIXELS = 640
CHARACTERS = string.ascii_uppercase + string.digits + "aeinorstД"
MISSING = "\U0010fff0"
"""No font has it, so it shows what a font draws for a character that it lacks."""
SLANTED_OR_FAINT = ("Italic", "italic", "Oblique", "Thin", "Hair", "ExtraLight", "I.otf", "It.otf", "Math")


@dataclass(frozen=True)
class Collection:
    """Names and patterns of files, with spaces between."""

    decks: str
    fonts: str = ""
    photos: str = ""


COLLECTIONS = {
    "training": Collection(
        "ancient_french anglo anglo_modern anglo_modern_4_color anglo_poker atlasnye bellot berlin dondorf gnomangelo "
        "neoclassical orell ornamental paris plastic rheinland simplistic tango",
        "*/roboto/unhinted/Roboto*-*.ttf */roboto*/**/RobotoSlab-* */open-sans/* */charis/* */cmu/cmun[rbs][mxs].ttf "
        "*/league-spartan/* */linux-libertine/Lin*_R*.otf */dejavu/DejaVuS* */urw-base35/[CNPU]*.otf */freefont/*.ttf "
        "*/liberation2/* */quicksand/* */comfortaa/* */dosis/* */b612/* */fonts-oldstandard/* */adf/* "
        "*/averia-gwf/* */bebas-neue/*-[BR]* */comic-neue/*-[BR]* */courier-prime/* "
        "fonts-go/Go-[BMR]* */league-mono/*-Condensed[BMS]* */lobstertwo/* */national-park/*-[HR]* */ocr-b/OCRB.otf "
        "*/paratype/PT?[57][57]F.ttf */routed-gothic/* */vollkorn/* */yanone-kaffeesatz/*-[BMRS]* */essays1743/*",
        "mate/nature/*.jpg *_by_*.jpg",
    ),
    "held-out": Collection(
        "lattmann tigullio", "*/lato/* */cabin/* */cantarell/* */crosextra/Caladea*", "mate/nature/*.jpg"
    ),
    "cyrillic": Collection("slavic_costumes"),
}


def gather(name: str, folder: Path) -> None:
    collection, partial = COLLECTIONS[name], folder.with_suffix(".part")
    fonts, photos = _found(FONTS, collection.fonts), _found(PHOTOS, collection.photos)
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    for sheet in _found(SHEETS, " ".join(f"{deck}.svgz" for deck in collection.decks.split())):
        subprocess.run(["rsvg-convert", "-w", "2340", sheet, "-o", partial / f"{sheet.stem}.png"], check=True)
    for font in fonts:
        if font.suffix in (".ttf", ".otf") and not any(word in font.name for word in SLANTED_OR_FAINT):
            np.savez_compressed(partial / f"{font.stem}.npz", allow_pickle=False, **_glyphs(font))
    for photo in photos:
        pixels = np.asarray(cv2.imread(str(photo)))
        scale = PHOTO_PIXELS / min(pixels.shape[:2])
        small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cv2.imwrite(str(partial / photo.name), small, (cv2.IMWRITE_JPEG_QUALITY, 88))
    partial.rename(folder)


def _found(root: Path, patterns: str) -> list[Path]:
    matches = {pattern: list(root.glob(pattern)) for pattern in patterns.split()}
    if missing := [pattern for pattern, paths in matches.items() if not paths]:
        raise SystemExit(f"{root / missing[0]} is missing: install the packages in training/packages.txt.")
    return sorted({path for paths in matches.values() for path in paths})


def _glyphs(path: Path) -> dict[str, Mask]:
    font, glyphs = ImageFont.truetype(path, 90), {}
    for character in MISSING + CHARACTERS:
        canvas = Image.new("L", (160, 170))
        ImageDraw.Draw(canvas).text((20, 10), character, 255, font)
        glyphs[character] = trimmed(np.array(canvas))
    missing = glyphs.pop(MISSING)
    return {
        character: glyph for character, glyph in glyphs.items() if glyph.size and not np.array_equal(glyph, missing)
    }
