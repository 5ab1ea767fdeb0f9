"""Table tops, and the things that lie about on them."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image
from training.render.art import Art
from training.render.glyphs import words
from training.render.paint import Colour, any_colour, arc, blank, box, clouds, fill, near, shade, stamp, stroke

Size = tuple[int, int]


def photo_part(rng: Random, art: Art, size: Size) -> Image:
    photo = rng.choice(art.photos)
    side = rng.randint(120, min(photo.shape[:2]))
    top, left = rng.randint(0, photo.shape[0] - side), rng.randint(0, photo.shape[1] - side)
    part = cv2.resize(photo[top : top + side, left : left + side], size)
    return np.ascontiguousarray(part[..., rng.sample(range(3), 3)]) if rng.random() < 0.5 else part


def cloth(rng: Random, size: Size, colour: Colour, nap: float) -> Image:
    grain = rng.randint(1, 4)
    fibres = clouds(rng, (size[0] // grain, size[1] // grain), size)
    return shade(blank(*size, colour), 1 + fibres * nap + clouds(rng, (5, 5), size) * 0.03)


def wood(rng: Random, size: Size) -> Image:
    tone = rng.uniform(0.25, 1.3)
    colour = rng.choice(((50, 105, 170), (40, 50, 120), (135, 165, 190), (140, 145, 150)))
    rings = np.sin(clouds(rng, (2, rng.randint(3, 9)), size) * rng.uniform(3, 16))
    streaks = clouds(rng, (rng.randint(3, 16), rng.randint(40, 200)), size)
    gain = 1 + rings * rng.uniform(0, 0.22) + streaks * rng.uniform(0.02, rng.choice((0.15, 0.45)))
    return shade(blank(*size, near(rng, tuple(part * tone for part in colour), 6)), gain)


def patterned(rng: Random, size: Size) -> Image:
    table = cloth(rng, size, any_colour(rng), 0.05)
    step, ink = rng.randint(8, 80), rng.choice((any_colour(rng), (235, 235, 235), (20, 20, 20)))
    width, crossed = step * rng.uniform(0.03, 0.5), rng.random() < 0.6
    for at in range(0, max(size), step):
        stroke(table, [(at, 0), (at, size[1])], ink, width)
        if crossed:
            stroke(table, [(0, at), (size[0], at)], ink, width)
    return table


def table_top(rng: Random, art: Art, size: Size) -> Image:
    kind = rng.choices(("felt", "pale", "dark", "carpet", "wood", "pattern", "photo"), (16, 20, 8, 10, 24, 8, 14))[0]
    if kind == "wood":
        return wood(rng, size)
    if kind == "pattern":
        return patterned(rng, size)
    if kind == "photo" and art.photos:
        return photo_part(rng, art, size)
    if kind == "pale":
        return cloth(rng, size, near(rng, (rng.uniform(170, 250),) * 3, 7), rng.uniform(0, 0.03))
    if kind == "dark":
        return cloth(rng, size, near(rng, (rng.uniform(8, 60),) * 3, 5), rng.uniform(0, 0.15))
    if kind == "carpet":
        return cloth(rng, size, near(rng, (rng.uniform(50, 180),) * 3, 20), rng.uniform(0.1, 0.4))
    return cloth(rng, size, near(rng, rng.choice(((50, 110, 25), (40, 30, 140), any_colour(rng))), 15), 0.04)


def sheet(rng: Random, art: Art, size: Size, card_length: float) -> Image:
    """A mat, menu or napkin, as white as a card, with outlines printed where cards may go."""
    paper, ink = blank(*size, near(rng, (rng.uniform(205, 255),) * 3, 4)), any_colour(rng, 0, 110)
    for _ in range(rng.randint(0, 14)):
        x, y, reach = rng.uniform(0, size[0]), rng.uniform(0, size[1]), card_length * rng.uniform(0.1, 0.3)
        x, y = (size[0] / 2, size[1] / 2) if rng.random() < 0.15 else (x, y)
        colour, kind = rng.choice((ink, any_colour(rng, 60, 210))), rng.randrange(5)
        if kind == 0:
            wide, high = card_length * rng.uniform(0.35, 0.85), card_length * rng.uniform(0.5, 0.8)
            stroke(paper, box(x - wide, y - high, x + wide, y + high), colour, 1)
        elif kind == 1:
            stroke(paper, arc(x, y, reach, reach), colour, 1)
        elif kind == 2:
            for ray in zip(arc(x, y, reach, reach), arc(x, y, 2 * reach, 2 * reach), strict=True):
                stroke(paper, ray, colour, 1)
        elif kind == 3:
            fill(paper, box(x, y, x + reach, y + reach), ink)
        else:
            line, high = words(rng, art), reach * 0.6 / size[1]
            stamp(paper, line, (x / size[0], y / size[1]), (min(1, high * line.shape[1] / line.shape[0]), high), colour)
    return cv2.cvtColor(paper, cv2.COLOR_BGR2BGRA)


def chip(rng: Random, table: Image, x: float, y: float, radius: float) -> None:
    fill(table, arc(x, y, radius, radius), any_colour(rng))
    marks = rng.choice(((240, 240, 240), any_colour(rng)))
    for start in range(0, 360, 60):
        stroke(table, arc(x, y, radius * 0.86, radius * 0.86, start, start + 18), marks, radius * 0.2)
    stroke(table, arc(x, y, radius * 0.55, radius * 0.55), marks, radius * 0.06)


def clutter(rng: Random, art: Art, table: Image, card_length: float) -> None:
    height, width = table.shape[:2]
    for _ in range(rng.choice((0, 0, 1, 2, 4, 9))):
        x, y, reach = rng.uniform(0, width), rng.uniform(0, height), card_length * rng.uniform(0.08, 0.6)
        ink = rng.choice((any_colour(rng), near(rng, (235, 235, 235), 8), (25, 25, 25)))
        kind = rng.randrange(5)
        if kind == 0:
            chip(rng, table, x, y, card_length * rng.uniform(0.15, 0.4))
        elif kind == 1:
            line = words(rng, art)
            high = reach * 0.7 / height
            stamp(table, line, (x / width, y / height), (min(2, high * line.shape[1] / line.shape[0]), high), ink)
        elif kind == 2:
            start = rng.uniform(0, 360)
            stroke(table, arc(x, y, reach * 3, reach * 2, start, start + 150), ink, rng.uniform(1, 8))
        else:
            fill(table, box(x, y, x + reach * rng.uniform(0.7, 3), y + reach), ink)
            for _ in range(rng.randint(0, 5)):
                dot = arc(x + reach * rng.uniform(0.2, 0.7), y + reach * rng.uniform(0.2, 0.8), reach / 9, reach / 9)
                fill(table, dot, any_colour(rng))
