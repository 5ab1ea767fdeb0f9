"""Still scenes of cards on a table, with the truth about each card."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from companion.engine.cards import CODES
from companion.vision.geometry import Image, Patch, Points
from companion.vision.reading.layout import INDEX_AT
from training.render import decoys, hands, optics, tables
from training.render.art import Art
from training.render.decks import Deck
from training.render.paint import Colour, Field, fill, lay, smeared

SIDE = 288
SCENES_PER_DECK = 10
NEAR, FAR = (112.0, 176.0), (30.0, 290.0)
Place = tuple[complex, float]
"""A card's centre, in card lengths, and its turn in radians."""
Face = tuple[str | None, Image]
"""A card's code, `NO_INDEX`, or None for a decoy; and its picture."""
NO_INDEX = "?"
NOVELTY_DECKS, LONG_DECKS = 0.05, 0.06
TILTS = {(0, 15): 34, (15, 35): 17, (35, 54): 24, (54, 71): 25}
"""Degrees from overhead, and how often."""
ON_A_SHEET = 0.15
CARD_THICKNESS, BOW = 0.004, 0.012
ARRANGEMENTS = {
    "empty": 4,
    "single": 9,
    "loose": 28,
    "tidy": 8,
    "fan": 10,
    "cascade": 8,
    "crossed": 14,
    "touching": 14,
    "row": 4,
    "grid": 3,
}

_GRID = np.array([(u, v) for u in np.linspace(0.02, 0.98, 12) for v in np.linspace(0.02, 0.98, 16)])
_INDEX = np.array([(INDEX_AT[0] + u, INDEX_AT[1] + v) for u in (-0.05, 0, 0.05) for v in (-0.04, 0, 0.04)])
_SIGN = np.array([(u, v) for u in (0.06, 0.11, 0.16) for v in (0.17, 0.21, 0.25)])
_PROBES = np.vstack([[INDEX_AT], 1 - np.array([INDEX_AT]), _INDEX, 1 - _INDEX, _SIGN, 1 - _SIGN, _GRID])
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(frozen=True)
class End:
    """One end of a card: its index's place with the two edges there, and how much of it shows."""

    point: complex
    across: complex
    down: complex
    rank_shows: float
    sign_shows: float


@dataclass(frozen=True)
class Laid:
    code: str | None  # None for a decoy
    corners: Points
    ends: tuple[End, End]
    covered: float  # the share under other cards
    handled: float  # the share under a hand
    outside: float  # the share out of the picture
    in_flight: bool = False
    no_index: bool = False  # a face that has no code, but must be noticed

    @property
    def is_face(self) -> bool:
        return self.code is not None or self.no_index


@dataclass(frozen=True)
class Style:
    """What the labels need to know of a scene's deck."""

    mirrored: bool
    four_indices: bool
    unknown_signs: bool
    unknown_letters: bool
    letters: Mapping[str, str]
    suit_beside: bool


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    cards: list[Laid]
    length: float
    style: Style

    def image(self) -> Image:
        return _decoded(self.jpeg)


@lru_cache(maxsize=128)
def _decoded(jpeg: bytes) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def _just_touching(rng: Random) -> Place:
    """Where a card hides only a corner or an edge of one that lies upright at 0."""
    beneath, turn = Patch.around(0j, 0.7, 1j), rng.gauss(0, 0.5)
    way, share = rng.choice((rng.gauss(-0.3, 0.4), rng.uniform(0, math.tau))), rng.uniform(0.015, 0.12)
    places = (cmath.rect(reach, way) for reach in np.arange(1.3, 0, -0.02))
    down = cmath.rect(1, turn + math.pi / 2)
    return next(at for at in places if beneath.share_under(Patch.around(at, down * -0.7j, down)) > share), turn


def _arrange(rng: Random) -> list[Place]:
    """Bottom card first."""
    kind = rng.choices(list(ARRANGEMENTS), list(ARRANGEMENTS.values()))[0]

    def scattered(count: int, spread: float, twist: float) -> list[Place]:
        return [(complex(rng.gauss(0, spread), rng.gauss(0, spread)), rng.gauss(0, twist)) for _ in range(count)]

    if kind in ("empty", "single"):
        return scattered(kind == "single", 0, 0)
    if kind == "loose":
        return scattered(rng.choice((2, 2, 3, 4, 6, 9, 14)), rng.uniform(0.04, 0.28), rng.choice((0.15, 0.4, 1.5)))
    if kind == "tidy":
        return scattered(rng.randint(2, 7), rng.uniform(0.008, 0.05), rng.uniform(0.01, 0.1))
    if kind == "fan":
        step, pivot = rng.uniform(0.05, 0.55) * rng.choice((1, 1, 1, -1)), complex(-0.2, rng.uniform(0.2, 0.9))
        return [(pivot - pivot * cmath.exp(1j * step * i), step * i) for i in range(rng.randint(2, 6))]
    if kind == "cascade":
        step = rng.choice((rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.5), rng.uniform(0.01, 0.1)))
        slide = cmath.rect(step, rng.choice((0, 0, math.pi / 2, rng.uniform(0, math.tau))))
        run = scattered(rng.randint(2, 6 if step > 0.2 else 12), step * 0.08, min(0.06, step / 2))
        return [(slide * i + at, turn) for i, (at, turn) in enumerate(run)]
    if kind == "row":
        gap = rng.uniform(0.75, 1.15)
        return [(gap * i + at, turn) for i, (at, turn) in enumerate(scattered(rng.randint(2, 4), 0.03, 0.08))]
    if kind == "grid":
        across, down = rng.uniform(0.74, 0.95), rng.uniform(1.04, 1.25)
        cells = [complex(across * x, down * y) for x in (-2, 2, -1, 1, 0) for y in (-1, 1, 0)]
        return [(cell + at, turn) for cell, (at, turn) in zip(cells, scattered(15, 0.012, 0.03), strict=True)]
    if kind == "touching":
        return [(0j, 0), _just_touching(rng)]
    # The top card leaves both indices of the one beneath in view: the case that fools a reader of corners.
    corner = cmath.rect(rng.uniform(0.3, 0.95), rng.gauss(-0.7, 0.3)) * rng.choice((1, -1))
    top = rng.choice(((corner, rng.gauss(0, 0.8)), (scattered(1, 0.08, 0)[0][0], rng.uniform(0.35, 1.6))))
    return [*scattered(rng.choice((0, 0, 1, 4)), 0.15, 0.8), (0j, 0), top]


def camera(tilt: float, roll: float, distance: float, length: float, centre: complex) -> Field:
    """The homography from the table, in card lengths, to the picture."""
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    cos, sin = length * math.cos(roll), length * math.sin(roll)
    return np.asarray(np.array([[cos, -sin, centre.real], [sin, cos, centre.imag], [0, 0, 1]]) @ lean)


def project(view: Field, place: Place, aspect: float, size: float = 1) -> Points:
    turn = cmath.exp(1j * place[1]) * size
    corners = Patch.around(place[0], aspect * turn, 1j * turn).corners
    return np.asarray(cv2.perspectiveTransform(corners[None], view)[0], np.float32)


def _truth(code: str | None, corners: Points, layer: int, owners: Image, hand: Image) -> Laid:
    points = cv2.perspectiveTransform(_PROBES[None], cv2.getPerspectiveTransform(_UNIT, corners))[0]
    inside = ((points >= 0) & (points < SIDE)).all(axis=1)
    x, y = points.clip(0, SIDE - 1).astype(int).T
    covered, handled = inside & (owners[y, x] > layer), inside & (hand[y, x] > 127)
    shows = (inside & ~covered & ~handled)[2:38].reshape(4, 9).mean(axis=1)
    a, b, c, d = (complex(*corner) for corner in corners)
    ends = (
        End(complex(*points[0]), b - a, d - a, shows[0], shows[2]),
        End(complex(*points[1]), d - c, b - c, shows[1], shows[3]),
    )
    card = Laid(code, corners, ends, covered[38:].mean(), handled[38:].mean(), 1 - inside[38:].mean())
    return replace(card, code=None, no_index=True) if code == NO_INDEX else card


def _viewpoint(rng: Random, length: float) -> tuple[Field, complex]:
    """The homography, and the step in the picture for one card length above the table."""
    wander = max(14, (SIDE - length * 1.3) / 4) if length < 100 else 14
    centre = complex(rng.gauss(SIDE / 2, wander), rng.gauss(SIDE / 2, wander))
    tilt = math.radians(rng.uniform(*rng.choices(list(TILTS), list(TILTS.values()))[0]))
    roll, scale = rng.uniform(0, math.tau), length / math.cos(tilt) ** (0.5 if tilt < 0.95 else 0.25)
    view = camera(tilt, roll, rng.uniform(2.5, 7) + 1.5 * (tilt > 0.95), scale, centre)
    return view, cmath.rect(scale * math.sin(tilt), roll - math.pi / 2)


def without_index(rng: Random, art: Art, deck: Deck) -> Image:
    kind = rng.random()
    if kind < 0.25:
        return deck.stock.cut(decoys.joker(rng, art, deck.stock.size))
    return deck.novelty(None) if kind < 0.55 and art.photos else deck.card(rng.choice(CODES), indexed=False)


def _deal(rng: Random, art: Art, deck: Deck, faces: Sequence[Face]) -> list[tuple[Place, Face]]:
    """Bottom card first, with the top one near the middle."""
    places, heading = _arrange(rng), rng.uniform(0, math.tau)
    middle = (places[-1][0] + rng.choice(places[-2:])[0] * (lean := rng.uniform(0, 2))) / (1 + lean) if places else 0
    places = [((at - middle) * cmath.exp(1j * heading), turn + heading) for at, turn in places]
    dealt = rng.choices(faces, k=len(places))
    if places and rng.random() < 0.18:
        odd: Face = (
            (None, decoys.decoy(rng, art, deck.stock))
            if rng.random() < 0.5
            else (NO_INDEX, without_index(rng, art, deck))
        )
        dealt = rng.choice(([*dealt[1:], odd], [odd] * len(dealt), [odd, *dealt[1:]]))
    if rng.random() < 0.12:
        places.insert(0, (cmath.rect(rng.uniform(1, 1.8), rng.uniform(0, math.tau)), rng.uniform(0, math.pi)))
        dealt.insert(0, (None, deck.stock.cut(decoys.back(rng, art, deck.stock.size))))
    return list(zip(places, dealt, strict=True))


def _stack_under(rng: Random, image: Image, outline: Points, up: complex, paper: Colour) -> None:
    """The edges of a deep pile, which a low camera sees under the cards."""
    for depth in np.arange(rng.uniform(0.02, 0.15), 0, -0.012):
        drop = -up * depth + complex(rng.gauss(0, 1), rng.gauss(0, 1))
        tone = rng.uniform(0.55, 0.95)
        fill(image, np.add(outline, (drop.real, drop.imag)), tuple(part * tone for part in paper))


def _lay_sheet(rng: Random, art: Art, image: Image, view: Field, length: float) -> None:
    long, aspect, detail = rng.uniform(1.9, 4.2), rng.uniform(0.6, 0.9), min(length, 110)
    place = complex(rng.gauss(0, 0.08), rng.gauss(0, 0.08)) * long, rng.uniform(0, math.pi)
    paper = tables.sheet(rng, art, (round(long * aspect * detail), round(long * detail)), detail)
    lay(image, paper, project(view, place, aspect, long))


def _lay_hand(rng: Random, image: Image, hand: Image, reach: Field, fall: complex, length: float) -> Image:
    """Gives its mask."""
    mask = np.zeros_like(image)
    lay(image, hand, reach, rng.uniform(0, 0.5), fall * 6, length * 0.025)
    lay(mask, hand[..., [3, 3, 3, 3]].copy(), reach)
    return mask[..., 0]


def _fingertip_on(rng: Random, card: Patch, length: float) -> Field:
    """A pointing hand's corners, with its finger on the card's edge or on an index."""
    anywhere = (rng.uniform(0.05, 0.95), rng.uniform(0.05, 0.95))
    tip = card.at(*rng.choice((anywhere, (rng.gauss(0.15, 0.08), rng.gauss(0.15, 0.08)))))
    way = cmath.phase(tip - card.centre) - math.pi / 2 + rng.gauss(0, 0.7)
    return hands.reaching(tip, way, length * rng.uniform(0.9, 1.6))


def _scene(rng: Random, art: Art, deck: Deck, faces: Sequence[Face], both: Sequence[Image], length: float) -> Scene:
    image, owners = tables.table_top(rng, art, (SIDE, SIDE)), np.zeros((SIDE, SIDE), np.uint8)
    tables.clutter(rng, art, image, length)
    (view, up), dealt = _viewpoint(rng, length), _deal(rng, art, deck, faces)
    if rng.random() < ON_A_SHEET:
        _lay_sheet(rng, art, image, view, length)
    shadow = rng.choice((rng.uniform(0.02, 0.15), rng.uniform(0.1, 0.6)))
    fall = cmath.rect(length * rng.uniform(0, 0.012), rng.uniform(0, math.tau))
    codes, outlines = [code for _, (code, _) in dealt], []
    for layer, ((at, turn), (_, face)) in enumerate(dealt):
        # No card lies quite flat.
        bowed = [
            (step.real, step.imag) for step in (up * (CARD_THICKNESS * layer + rng.uniform(0, BOW)) for _ in _UNIT)
        ]
        outlines.append(project(view, (at, turn + rng.choice((0, math.pi))), deck.stock.aspect) + np.array(bowed, "f"))
        if layer == 0 and rng.random() < 0.25:
            _stack_under(rng, image, outlines[0], up, deck.paper)
        lift = rng.choice((1, 1, rng.uniform(0.3, 2.5)))
        lay(image, face, outlines[-1], shadow, fall * lift, max(0.5, length * 0.006 * lift), fine=0.27)
        cv2.fillConvexPoly(owners, outlines[-1].round().astype(np.int32), (layer,))
    flying = bool(dealt) and rng.random() < 0.06
    if flying:
        place = (cmath.rect(rng.uniform(0.1, 0.8), rng.uniform(0, math.tau)), rng.uniform(0, math.pi))
        outlines.append(project(view, place, deck.stock.aspect * rng.uniform(0.4, 1), rng.uniform(1, 1.25)))
        face = cv2.resize(rng.choice((dealt[-1][1], rng.choice(faces)))[1], None, fx=0.4, fy=0.4)
        lay(image, smeared(face, rng.uniform(2.5, 8), rng.uniform(0, math.pi)), outlines[-1], 0.3, fall * 8, 4)
        cv2.fillConvexPoly(owners, outlines[-1].round().astype(np.int32), (len(dealt),))
        codes.append(None)
    if outlines and rng.random() < 0.15:
        image = optics.gloss(rng, image, outlines)
    hand_mask: Image = np.zeros_like(owners)
    if rng.random() < (0.6 if flying else 0.17):
        way, centre = rng.uniform(0, math.tau), complex(*view[:2, 2])
        tips = centre + 1j * cmath.exp(1j * way) * length * rng.uniform(-0.35, 0.9) + rng.gauss(0, 0.2) * length
        reach = hands.reaching(tips, way, length * rng.uniform(0.8, 1.25))
        hand_mask = _lay_hand(rng, image, both[0], reach, fall, length)
    elif outlines and rng.random() < 0.12:
        hand_mask = _lay_hand(rng, image, both[1], _fingertip_on(rng, Patch.fitted(outlines[-1]), length), fall, length)
    cards = [_truth(codes[i], corners, i, owners, hand_mask) for i, corners in enumerate(outlines)]
    if flying:
        cards[-1] = replace(cards[-1], in_flight=True)
    style = Style(
        deck.mirrored,
        deck.four_indices,
        deck.unknown_signs,
        deck.lettering.unknown,
        deck.lettering.names,
        deck.suit_beside,
    )
    return Scene(optics.photograph(rng, optics.light(rng, image), length), cards, length, style)


def scenes(rng: Random, art: Art, *lengths: tuple[float, float]) -> Iterator[Scene]:
    """Endless scenes, each with its cards in one of these ranges of length, in pixels."""
    while True:
        deck, hand = Deck(rng, art), (hands.hand(rng), hands.hand(rng, pointing=True))
        # Only its lettered cards teach a language.
        lettered = [code for code in CODES if code[:-1] in deck.lettering.names] * 2
        draw = deck.novelty if art.photos and rng.random() < NOVELTY_DECKS else deck.card
        if rng.random() < LONG_DECKS:  # as for French tarot
            deck.stock.aspect = rng.uniform(0.52, 0.62)
        faces = [(code, draw(code)) for code in rng.sample([*CODES, *lettered], 13)]
        for _ in range(SCENES_PER_DECK):
            yield _scene(rng, art, deck, faces, hand, math.exp(rng.uniform(*map(math.log, rng.choice(lengths)))))
