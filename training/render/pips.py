"""The four suit signs, and where a number card carries them."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from companion.engine.cards import SUITS
from training.render.art import Art, Sheet
from training.render.paint import Field, Mask, arc, box, fill, trimmed

SIZE = 96


def _curve(*controls: tuple[float, float]) -> Field:
    t = np.linspace(0, 1, 14)[:, None]
    a, b, c, d = np.array(controls)
    return np.asarray((1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d)


def _mirrored(*right_halves: Field) -> Mask:
    canvas = np.zeros((SIZE + 20, SIZE + 20), np.uint8)
    for half in right_halves:
        for side in (1, -1):
            fill(canvas, (half * (side, 1) + (0.5, 0)) * SIZE + 10, (255,))
    return trimmed(canvas)


def _heart(rng: Random) -> Field:
    cleft, widest = rng.uniform(0.12, 0.32), rng.uniform(0.2, 0.36)
    lobe = _curve((0, cleft), (rng.uniform(0, 0.12), -0.09), (0.5, -0.08), (0.5, widest))
    flank = _curve((0.5, widest), (0.5, widest + 0.22), (rng.uniform(0.08, 0.3), rng.uniform(0.64, 0.8)), (0, 1))
    return np.vstack([lobe, flank])


def _stem(rng: Random) -> Field:
    neck, foot = rng.uniform(0.015, 0.05), rng.uniform(0.1, 0.25)
    return np.vstack([[(0, 0.4)], _curve((neck, 0.4), (neck, 0.75), (neck + 0.02, 0.92), (foot, 1)), [(0, 1)]])


def _drawn(rng: Random) -> dict[str, Mask]:
    hollow, leaf = rng.uniform(-0.01, 0.07), rng.uniform(0.2, 0.255)
    side = _curve((0, 0), (0.17 - hollow, 0.17 + hollow), (0.33 - hollow, 0.33 + hollow), (0.5, 0.5))
    level = rng.uniform(0.55, 0.63)
    core = arc(0, 0.5, *[rng.uniform(0.07, 0.14)] * 2)
    return {
        "S": _mirrored(_heart(rng) * (1, -(blade := rng.uniform(0.78, 0.88))) + (0, blade), _stem(rng)),
        "H": _mirrored(_heart(rng)),
        "D": _mirrored(np.vstack([side, side[::-1] * (1, -1) + (0, 1)])),
        "C": _mirrored(arc(0, leaf, leaf, leaf), arc(0.5 - leaf, level, leaf, leaf), core, _stem(rng)),
    }


def _borrowed(sheet: Sheet, suit: str) -> Mask | None:
    """The middle pip of a packaged deck's five."""
    ink = ~sheet.faces["5" + suit].min(axis=2)
    _, parts = cv2.connectedComponents((ink > 90).astype(np.uint8))
    middle = parts[parts.shape[0] // 2, parts.shape[1] // 2]
    if not middle:
        return None
    pip = trimmed((parts == middle).astype(np.uint8) * 255)
    return cv2.GaussianBlur(cv2.resize(pip, (SIZE, SIZE)), (0, 0), 1.5)


def pip_set(rng: Random, art: Art) -> dict[str, Mask]:
    pips = _drawn(rng)
    if art.sheets and rng.random() < 0.4:
        sheet = rng.choice(art.sheets)
        pips |= {suit: pip for suit in SUITS if (pip := _borrowed(sheet, suit)) is not None}
    return pips


def _star(rng: Random) -> list[Field]:
    points = rng.choice((3, 5, 5, 5, 6, 8))
    turns = np.arange(2 * points) * np.pi / points
    reach = np.tile([0.5, rng.uniform(0.16, 0.3)], points)
    return [np.stack([np.sin(turns) * reach, 0.5 - np.cos(turns) * reach], axis=1)]


def _coin(rng: Random) -> list[Field]:
    outer, hole = arc(0, 0.5, 0.5, 0.5, square=rng.choice((1, 1, 0.4))), rng.choice((0, rng.uniform(0.15, 0.38)))
    return [np.vstack([outer, arc(0, 0.5, hole, hole)])]


def _turned_on_a_lathe(rng: Random) -> list[Field]:
    """A cup, bell, pagoda or acorn."""
    levels = np.linspace(0, 1, rng.randint(4, 9))
    widths = [rng.choice((rng.uniform(0.04, 0.15), rng.uniform(0.25, 0.5))) for _ in levels]
    widths[0] = rng.uniform(0.25, 0.5)  # with a point on top it might be a spade or a diamond
    return [np.vstack([[(0, 0)], np.stack([widths, levels], axis=1), [(0, 1)]])]


def _staff(rng: Random) -> list[Field]:
    """A sword, cudgel or cross."""
    top, foot, level, reach = rng.uniform(0.02, 0.16), rng.uniform(0.04, 0.1), rng.uniform(0.25, 0.8), rng.random() / 2
    return [np.array([(0, 0), (top, 0.06), (foot, 1), (0, 1)]), box(0, level - 0.06, reach, level + 0.06)]


def unknown_pips(rng: Random) -> dict[str, Mask]:
    """The signs of other games and of Latin and German suits, which must be asked about."""
    pips = {}
    for suit in SUITS:
        pip = _mirrored(*rng.choices((_star, _coin, _turned_on_a_lathe, _staff), (3, 2, 3, 3))[0](rng))
        room = max(0, round(pip.shape[0] * 0.8 - pip.shape[1]) // 2)
        pip = np.pad(pip, ((0, 0), (room, room)))
        if rng.random() < 0.3:
            pip = np.pad(pip, 25)
            turn = cv2.getRotationMatrix2D((pip.shape[1] / 2, pip.shape[0] / 2), rng.uniform(-60, 60), 1)
            pip = trimmed(cv2.warpAffine(pip, turn, pip.shape[::-1]))
        pips[suit] = pip
    return pips


def pip_places(count: int, diamond_eight: bool) -> list[tuple[float, float]]:
    """From -1 to 1, across and down."""
    rows = {4: (-1, 1), 5: (-1, 1), 6: (-1, 0, 1), 7: (-1, 0, 1), 8: (-1, 0, 1)}
    middles = {2: (-1, 1), 3: (-1, 0, 1), 5: (0,), 7: (-0.5,), 8: (-0.5, 0.5), 9: (0,), 10: (-0.67, 0.67)}
    if count > 8 or (count == 8 and not diamond_eight):
        sides = [(x, y) for x in (-1.0, 1.0) for y in (-1, -0.33, 0.33, 1)]
        return sides + [(0.0, y) for y in (middles[count] if count > 8 else ())]
    return [(x, y) for x in (-1.0, 1.0) for y in rows.get(count, ())] + [(0.0, y) for y in middles.get(count, ())]
