"""The kit's typeface, and fitting words into a space. Sizes are in millimetres."""

from __future__ import annotations

import io
import re
import textwrap
from functools import cache

import fontpkg
from fontTools.ttLib import TTFont as FontFile
from fontTools.varLib.instancer import instantiateVariableFont
from reportlab.lib.textsplit import wordSplit
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import Font, registerFont
from reportlab.pdfbase.ttfonts import TTFont

FAMILY = "Josefin Sans"
CHINESE = re.compile("[\u3000-\u9fff]")
REGULAR = 400
BOLD = 600
CAP_HEIGHT = 0.7
LEADING = 1.12
SHRINK = 0.96
UNBROKEN_SHARE = 0.55
"""How far "Ben Nevis, United Kingdom" may shrink to keep a line for each half."""


@cache
def font(weight: int) -> TTFont:
    """The family comes as one variable font, of which a PDF can hold only a fixed weight."""
    name = f"JosefinSans-{weight}"
    variable = FontFile(fontpkg.path(FAMILY), recalcTimestamp=False)
    for unused in ("GDEF", "GPOS", "GSUB", "HVAR", "STAT"):  # the slowest tables to fix, and ReportLab reads none
        del variable[unused]
    instantiateVariableFont(variable, {"wght": weight}, inplace=True)
    variable["name"].setName(name, 6, 3, 1, 0x409)  # ReportLab tells fonts apart by this, the PostScript name
    fixed = io.BytesIO()
    variable.save(fixed)
    fixed.seek(0)
    loaded = TTFont(name, fixed)
    registerFont(loaded)
    return loaded


def font_for(text: str, weight: int) -> Font | TTFont:
    """Chinese is set in a standard font that the PDF's reader supplies."""
    return _chinese() if CHINESE.search(text) else font(weight)


@cache
def _chinese() -> Font:
    registerFont(loaded := UnicodeCIDFont("STSong-Light"))
    return loaded


def unprintable(text: str) -> str:
    """Its characters that the typeface lacks."""
    return "".join(dict.fromkeys(letter for letter in text if ord(letter) not in font(BOLD).face.charToGlyph))


def width_of(text: str, size: float, weight: int = BOLD, spacing: float = 0) -> float:
    return float(font_for(text, weight).stringWidth(text, size)) + spacing * size * max(len(text) - 1, 0)


def size_for(text: str, width: float, largest: float, spacing: float = 0) -> float:
    return largest * width / max(width, width_of(text, largest, BOLD, spacing))


def wrapped(text: str, size: float, width: float, weight: int = BOLD) -> list[str]:
    if CHINESE.search(text):
        return [line for _, line in wordSplit(text, width - size, _chinese().fontName, size)]
    return list(simpleSplit(text, font(weight).fontName, size, width))


def fitted(text: str, width: float, height: float, largest: float, smallest: float) -> tuple[list[str], float]:
    """The text as lines, at the largest size that fits the space."""
    phrases = text.replace(", ", ",\n") if text.count(", ") == 1 else text
    size = min(size_for(phrase, width, largest) for phrase in phrases.split("\n"))
    if "\n" in phrases and size >= largest * UNBROKEN_SHARE:
        return phrases.split("\n"), size
    size = largest
    while size >= smallest:
        lines = wrapped(phrases, size, width)
        if len(lines) * size * LEADING <= height and all(width_of(line, size) <= width for line in lines):
            return lines, size
        size *= SHRINK
    # Only breaking a word will do.
    most_lines = int(height / (smallest * LEADING))
    lines = textwrap.wrap(text, -(-len(text) // most_lines), drop_whitespace=False)
    size = min(height / (len(lines) * LEADING), *(size_for(line, width, largest) for line in lines))
    return [line.strip() for line in lines], size
