"""The letters and figures of an index: from a font, or drawn with one pen as card makers draw them."""

from __future__ import annotations

from random import Random
from typing import Any

import cv2
import numpy as np

from companion.engine.cards import RANKS
from training.render.art import Art
from training.render.paint import Mask, arc, stroke, trimmed

Strokes = list[Any]
RUNE_DECKS = 0.03
"""The share of decks lettered in nonsense, from which the nets learn to doubt a sign that they have never met."""
FOREIGN_DECKS = 0.4
LANGUAGES = {
    "French": ("V D R 1", 9),
    "German": ("B D K A", 2),
    "Dutch": ("B Q H A", 2),  # its Queen is a V, which the nets can only read as the French Jack
    "Swedish": ("Kn D K E", 2),
    "Danish": ("B D K Es", 0.5),
    "Icelandic": ("G D K A", 0.5),
    "Finnish": ("11 12 13 1", 1),
    "Polish": ("W D K A", 1),
    "Russian": ("B Д K T", 3),
}
"""The Jack, Queen, King and Ace of each, and how often it is drawn."""
STRANGE_LETTERS = "CFLMNPUXYaenr"


def _figures(square: float, waist: float) -> dict[str, list[Strokes]]:
    """Each figure's usual forms, in a unit box."""

    def bow(y: float, ry: float, start: float, end: float, rx: float = 0.5) -> list[Any]:
        return list(arc(0.5, y, rx, ry, start, end, square))

    low = (1 - waist) / 2
    belly, top = 1 - low, waist / 2
    sixes = [
        [[*bow(0.24, 0.24, 335, 180), (0, belly)], bow(belly, low, 0, 360)],
        [list(arc(0.8, belly, 0.8, belly, 270, 180)), bow(belly, low, 0, 360)],
    ]
    return {
        "0": [[bow(0.5, 0.5, 0, 360)], [[*bow(0.2, 0.2, 180, 360), *bow(0.8, 0.2, 0, 180), (0, 0.2)]]],
        "2": [
            [[*bow(0.25, 0.25, 170, 385), (0, 1), (1, 1)]],
            [[*bow(0.24, 0.24, 170, 400), (0.15, 0.68), (0, 0.82), (0, 1), (1, 1), (1, 0.84)]],
        ],
        "3": [
            [bow(top, top, 195, 450, 0.45), bow(belly, low, 270, 525)],
            [[(0.05, 0), (0.95, 0), (0.4, waist), *bow(belly, low, 270, 525)]],
            [[(0.05, 0.14), (0.05, 0), (0.95, 0), (0.4, waist), *bow(belly, low, 270, 530)]],
        ],
        "4": [
            [[(0.75, 1), (0.75, 0), (0, 0.7), (1, 0.7)]],
            [[(0.75, 1), (0.75, 0), (0, 0.68), (1, 0.68)], [(0.5, 1), (1, 1)]],
        ],
        "5": [[[(0.92, 0), (0.1, 0), (0.05, waist + 0.06), *bow(belly - 0.02, low + 0.02, 225, 520)]]],
        "6": list(sixes),
        "7": [[[(0, 0), (1, 0), (0.35, 1)]], [[(0, 0.17), (0, 0), (1, 0), (0.62, 0.4), (0.45, 0.7), (0.4, 1)]]],
        "8": [[bow(top, top, 0, 360, 0.44), bow(belly, low, 0, 360)]],
        "9": [[1 - np.array(line) for line in six] for six in sixes],
    }


def _letters(square: float, serifs: bool) -> dict[str, list[Strokes]]:
    def feet(*spans: tuple[float, float, float]) -> Strokes:
        return [[(left, y), (right, y)] for left, right, y in spans if serifs]

    ring = arc(0.47, 0.48, 0.44, 0.48, 0, 360, square)
    tall = [*arc(0.47, 0.2, 0.4, 0.2, 180, 360), *arc(0.47, 0.78, 0.4, 0.2, 0, 180), (0.07, 0.2)]
    tails = (
        [(0.55, 0.68), (1, 1.04)],
        [(-0.08, 0.66), (0.3, 0.64), (0.6, 0.78), (0.85, 0.97), (1.08, 0.95)],
        [(0.45, 0.96), (0.6, 1.1), (1, 1.12)],
    )
    legs = [[(0.13, 0), (0.13, 1)], [(0.87, 0), (0.13, 0.62)], [(0.4, 0.4), (0.87, 1)]]
    return {
        "A": [[[(0.1, 1), (0.5, 0), (0.9, 1)], [(0.23, 0.7), (0.77, 0.7)], *feet((-0.05, 0.3, 1), (0.7, 1.05, 1))]],
        "J": [[[(0.78, 0), *arc(0.4, 0.76, 0.38, 0.24, 0, 190, square)], *feet((0.5, 1.05, 0))]],
        "Q": [[bowl, tail] for bowl in (ring, tall) for tail in tails],
        "K": [[*legs, *feet((-0.05, 0.33, 0), (-0.05, 0.33, 1), (0.65, 1.05, 0), (0.65, 1.05, 1))]],
        "1": [[[(0.5, 0), (0.5, 1)]], [[(0.2, 0.2), (0.5, 0), (0.5, 1)], *feet((0.2, 0.8, 1))]],
    }


def _rune(rng: Random) -> Strokes:
    def point() -> tuple[float, float]:
        return rng.choice((0, 0.5, 1, rng.random())), rng.choice((0, 0.5, 1, rng.random()))

    start = rng.uniform(0, 360)
    bow = arc(0.5, rng.choice((0.3, 0.5, 0.7)), 0.5, 0.3, start, start + rng.uniform(120, 360))
    spine = [(rng.choice((0, 0.5, 1)), 0), (rng.choice((0, 0.5, 1)), 1)]
    bar = [(0, point()[1]), (1, point()[1])]
    return [spine, bar, rng.choice((bow, [point(), point()], [point(), point(), point()]))]


def _penned(lines: Strokes, weight: float) -> Mask:
    canvas = np.zeros((130, 110), np.uint8)
    for line in lines:
        stroke(canvas, np.array(line) * (54, 84) + (26, 16), (255,), weight)
    return trimmed(canvas)


class Lettering:
    """One deck's way of writing its ranks."""

    def __init__(self, rng: Random, art: Art) -> None:
        self._font = rng.choice(art.fonts) if art.fonts and rng.random() < 0.62 else None
        square = rng.uniform(0.5, 1)
        forms = _figures(square, rng.uniform(0.38, 0.48)) | _letters(square, rng.random() < 0.7)
        self._strokes = {character: rng.choice(options) for character, options in forms.items()}
        self.unknown = bool(art.fonts) and rng.random() < RUNE_DECKS
        if self.unknown:
            self._font, self._strokes = None, {character: _rune(rng) for character in forms}
        self._weight = rng.uniform(8, 18)
        self._thicken = rng.choice((0, 0, 0, 3, 5))
        self._plain_one = rng.random() < 0.4
        self._gap = rng.randint(5, 16)
        self.names = {"A": "1"} if rng.random() < 0.08 and art.fonts else {}
        if self.unknown and rng.random() < 0.4:
            self._use_font(rng, art, {rank: rng.choice(STRANGE_LETTERS) for rank in RANKS})
        elif art.fonts and not self.unknown and rng.random() < FOREIGN_DECKS:
            letters, shares = zip(*LANGUAGES.values(), strict=True)
            self._use_font(rng, art, dict(zip("JQKA", rng.choices(letters, shares)[0].split(), strict=True)))

    def _use_font(self, rng: Random, art: Art, names: dict[str, str]) -> None:
        needed = set("".join(names.values()))
        self.names, self._font = names, rng.choice([font for font in art.fonts if needed <= font.keys()])

    def replace(self, character: str, strokes: Strokes) -> None:
        self._strokes[character] = strokes

    def rank(self, rank: str) -> Mask:
        name = self.names.get(rank, rank)
        first, last = self._character(name[0]), self._character(name[-1])
        if len(name) == 1:
            return first
        if name[1].islower():
            last = np.pad(last, ((max(0, first.shape[0] - last.shape[0]), 0), (0, 0)))
        elif self._plain_one:
            first = np.full((84, round(self._weight)), 255, np.uint8)
        first = cv2.resize(first, (first.shape[1], last.shape[0]))
        return np.hstack([first, np.zeros((last.shape[0], self._gap), np.uint8), last])

    def _character(self, character: str) -> Mask:
        if self._font is None:
            return _penned(self._strokes[character], self._weight)
        glyph = self._font[character]
        if self._thicken:
            glyph = trimmed(cv2.dilate(np.pad(glyph, 4), np.ones((self._thicken, self._thicken), np.uint8)))
        return glyph


def words(rng: Random, art: Art) -> Mask:
    """A line of meaningless print."""
    text = "".join(rng.choices("ABCDEFGHJKLMNOPQRSTUVY aeinorst 0123456789", k=rng.randint(3, 14))) + "e"
    if art.fonts:
        font = rng.choice(art.fonts)
        gap = np.zeros((60, 8), np.uint8)
        letters = [cv2.resize(font[letter], (40, 60)) if letter != " " else gap for letter in text]
        return np.hstack([part for letter in letters for part in (letter, gap)])
    lettering = Lettering(rng, art)
    return np.hstack([np.pad(cv2.resize(lettering.rank(rng.choice("AJQK2345")), (40, 60)), 4) for _ in text])
