"""The pictures on court cards and ornate aces."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image
from training.render.art import Sheet
from training.render.paint import Colour, Mask, arc, blank, box, fill, near, stamp, stroke

ROBES = ((40, 35, 200), (40, 190, 235), (140, 70, 30), (35, 30, 30), (235, 240, 240), (70, 120, 40))


def drawn_court(rng: Random, size: tuple[int, int], paper: Colour) -> Image:
    """A crowned figure in a patterned robe, the same at both ends."""
    width, height = 180, 300
    robes = [near(rng, colour, 14) for colour in ROBES[: rng.randint(4, 6)]]
    line = rng.choice(robes[2:4])
    cloth = blank(width, height, robes[0])
    for _ in range(rng.randint(14, 30)):
        x, y, slope = rng.uniform(0, width), rng.uniform(70, 160), rng.uniform(-60, 60)
        band = np.linspace((x - slope, y - 50), (x + slope, y + 50), 9)
        wide = rng.uniform(6, 22)
        stroke(cloth, band, line, wide + 3)
        stroke(cloth, band, rng.choice(robes), wide)
        trim = rng.choice(robes)
        for dot in band[:: rng.choice((1, 2, 9))]:
            fill(cloth, arc(dot[0], dot[1], wide / 4, wide / 4), trim)
    picture, robe = blank(width, height, paper), np.zeros((height, width), np.uint8)
    head = rng.uniform(85, 108)
    fill(robe, arc(head, 152, rng.uniform(85, 115), rng.uniform(60, 75), square=0.7), (255,))
    picture[robe > 0] = cloth[robe > 0]
    fill(picture, arc(head, 66, 31, 32), rng.choice(robes[1:4]))
    fill(picture, arc(head - 3, 62, 20, 27), paper)
    crown = [(head - 26, 40), *((head - 36 + 12 * i, 22 if i % 2 else 5) for i in range(7)), (head + 26, 40)]
    fill(picture, crown, robes[1])
    staff = [(width - 16, 14), (width - 20, 130)]
    for mark in (arc(head - 3, 62, 20, 27), [*crown, crown[0]], arc(head - 4, 70, 7, 7, 30, 150), staff):
        stroke(picture, mark, line, 2)
    for eye in (-12, 5):
        fill(picture, arc(head + eye, 56, 4, 2.5), line)
    picture[height // 2 :] = picture[: height // 2][::-1, ::-1]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def borrowed_court(rng: Random, sheet: Sheet, suit: str, size: tuple[int, int], paper: Colour) -> Image:
    """Any of the suit's three figures, so that the nets must read the rank from the index."""
    face = sheet.faces[rng.choice("JQK") + suit]
    height, width = face.shape[:2]
    figure = face[round(height * 0.09) : round(height * 0.91), round(width * 0.19) : round(width * 0.81)]
    figure = cv2.resize(figure[:, :: rng.choice((1, -1))], size, interpolation=cv2.INTER_AREA)
    if max(paper) < 100:  # black cards have their pictures in light lines
        return cv2.add(cv2.bitwise_not(figure) // rng.randint(1, 3), blank(*size, paper))
    return cv2.transform(figure, np.diag(paper) / 255)


def ornament(rng: Random, pip: Mask) -> Mask:
    """A big ace's pip, engraved with scrolls."""
    engraved = np.pad(cv2.resize(pip, (120, 140)), 20)
    for _ in range(rng.randint(5, 40)):
        x, y, radius, start = rng.uniform(0, 55), rng.uniform(30, 150), rng.uniform(3, 22), rng.uniform(0, 360)
        tone = (rng.choice((0, 0, 0, 255)),)
        for side in (1, -1):
            stroke(engraved, arc(x, y, radius, radius, start, start + 260) * (side, 1) + (80, 0), tone, 2)
    return engraved


def barcode(rng: Random, face: Image, ink: Colour) -> None:
    bars = np.array([[rng.choice((0, 255)) for _ in range(30)]] * 2, np.uint8)
    stamp(face, bars, (0.5, 0.5), (rng.uniform(0.2, 0.4), rng.uniform(0.1, 0.25)), ink)


def frame(face: Image, inset: tuple[float, float], ink: Colour) -> None:
    height, width = face.shape[:2]
    stroke(face, box(inset[0], inset[1], 1 - inset[0], 1 - inset[1]) * (width, height), ink, height / 260)
