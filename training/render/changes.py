"""A pile before its top card came, with that card, and after something more has happened to it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from companion.engine.cards import CODES
from companion.vision.geometry import Image, Patch, Points
from companion.vision.tracking.comparison import Change
from training.render import decoys, hands, optics, tables
from training.render.art import Art
from training.render.decks import Deck
from training.render.paint import lay, smeared
from training.render.scenes import BOW, CARD_THICKNESS, camera, project

SIDE = 256
MIDDLE = SIDE * (0.5 + 0.5j)
PILES_PER_DECK, EVENTS_PER_PILE = 4, 8
EVENTS = {
    "nothing": (Change.SAME, 9),
    "nudge": (Change.SAME, 18),
    "square": (Change.SAME, 5),
    "sweep": (Change.SAME, 4),
    "put back": (Change.SAME, 5),
    "clear": (Change.SAME, 8),
    "twin": (Change.ADDED, 26),
    "another": (Change.ADDED, 6),
    "coming": (Change.ADDED, 16),
    "lifted": (Change.REMOVED, 11),
    "gone": (Change.REMOVED, 11),
}
"""What each event amounts to, and how often it happens."""


@dataclass(frozen=True, eq=False)
class Card:
    face: Image
    at: complex
    turn: float
    bow: tuple[float, ...]
    """How far each corner is off the table, in card lengths."""
    height: float = 0.0
    flat: float = 1.0
    """How much of its width shows as it turns over."""
    shoved_from: Card | None = None


class Shot(NamedTuple):
    image: Image
    outlines: dict[Card, Points]
    """Bottom card first."""
    hand: Image


class Event(NamedTuple):
    without: Shot | None
    before: Shot
    now: Shot
    top: Card
    change: Change


def _between(rng: Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def _any_way(rng: Random, reach: float) -> complex:
    return cmath.rect(reach, rng.uniform(0, math.tau))


class _Table:
    """One table, pile and camera. The top card lies upright in the middle."""

    def __init__(self, rng: Random, art: Art, aspect: float, faces: Sequence[Image], back: Image) -> None:
        self._rng, self._aspect, self._faces, self._back = rng, aspect, faces, back
        self._length, roll = rng.uniform(92, 112), rng.uniform(0, math.tau)
        self._cloth, self._hand = tables.table_top(rng, art, (SIDE, SIDE)), hands.hand(rng)
        tables.clutter(rng, art, self._cloth, self._length)
        # The watcher straightens a low view, but heights and lost sharpness remain.
        lean = rng.choice((0, rng.uniform(0, 0.6), rng.uniform(0.6, 1.15)))
        self._view = camera(min(lean, rng.uniform(0, 0.6)), roll, 4, self._length, MIDDLE)
        self._up = cmath.rect(self._length * math.tan(lean), roll - math.pi / 2)
        self._shadow = rng.choice((rng.uniform(0.02, 0.15), rng.uniform(0.1, 0.6)))
        self._fall = _any_way(rng, self._length * rng.uniform(0, 0.012))
        self._lamp, self._lens, self._grey = rng.getrandbits(32), rng.getrandbits(32), rng.random() < 0.08
        self._scatter, self._heading = _between(rng, 0.018, 0.25), rng.gauss(-roll, 0.08)
        self.pile = [self._laid(rng.choice(faces)) for _ in range(rng.choice((0, 1, 1, 2, 3, 5, 7, 10)))]
        self.pile.append(replace(self._laid(rng.choice(faces)), at=0j, turn=self._heading))
        if rng.random() < 0.4:
            stock = replace(self._laid(back), at=_any_way(rng, rng.uniform(1, 1.5)))
            lay(self._cloth, back, self._outline(stock, 10), self._shadow, self._fall * 3)
        self._beneath = self._drawn(self._cloth.copy(), self.pile[:-2], 0)

    def _laid(self, face: Image) -> Card:
        rng, scatter = self._rng, self._scatter * self._rng.choice((1, 1, 1, 0.5, 2))
        turn = rng.gauss(self._heading, scatter * rng.uniform(1, 4)) + math.pi * (rng.random() < 0.25)
        at = complex(rng.gauss(0, scatter), rng.gauss(0, scatter))
        return Card(face, at, turn, tuple(rng.uniform(0, BOW) for _ in range(4)))

    def _shoved(self, card: Card, reach: float) -> Card:
        step, twist = _any_way(self._rng, reach), self._rng.gauss(0, 1.2 * reach)
        return replace(card, at=card.at + step, turn=card.turn + twist, shoved_from=card)

    def _dragged(self, pile: Sequence[Card]) -> list[Card]:
        """What lands on a card, or slides over it, often takes it along a little."""
        reach = self._rng.choices((0, self._rng.uniform(0, 0.02), self._rng.uniform(0, 0.09)), (5, 4, 1))[0]
        return [*pile[:-1], self._shoved(pile[-1], reach)] if pile and reach else list(pile)

    def _in_the_air(self, card: Card, reach: float) -> Card:
        rng = self._rng
        face = cv2.resize(card.face, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        face = smeared(face, rng.choice((0.5, rng.uniform(1, 14))), rng.uniform(0, math.pi))
        return replace(
            card,
            face=cv2.transform(face, np.diag([rng.uniform(0.55, 1.08)] * 3 + [1])),
            at=_any_way(rng, reach),
            turn=card.turn + rng.gauss(0, 0.4),
            height=rng.uniform(0.03, 0.3),
            flat=rng.choice((1, rng.uniform(0.2, 1))),
            shoved_from=card,
        )

    def coming(self, reach: float) -> Card:
        face = self._rng.choice((self.pile[-1].face, self.pile[-1].face, self._back))
        return self._in_the_air(self._laid(face), reach)

    def after(self, event: str) -> list[Card]:
        rng, (*under, top) = self._rng, self.pile
        match event:
            case "nudge":
                return [*self._dragged(under), self._shoved(top, _between(rng, 0.008, 0.3))]
            case "square":
                neat = self._shoved(top, _between(rng, 0.01, 0.2))
                squared = (self._shoved(replace(each, at=neat.at, turn=neat.turn), 0.02) for each in under)
                return [*squared, neat]
            case "sweep":
                moved = self._shoved(top, _between(rng, 0.01, 0.3))
                twist = moved.turn - top.turn
                turned = cmath.rect(1, twist)
                return [
                    *(replace(each, at=each.at * turned + moved.at, turn=each.turn + twist) for each in under),
                    moved,
                ]
            case "put back":
                return [*self._dragged(under), replace(self._laid(top.face), shoved_from=top)]
            case "clear":  # the top card is slid aside, and the rest may be taken away
                rest = rng.choice((under, [], self.after("sweep")[:-1], self.after("square")[:-1]))
                slid = replace(self._shoved(top, 0.15), at=_any_way(rng, rng.uniform(0.1, 1.05)))
                return [*rest, slid]
            case "twin" | "another":
                return [*self._dragged(self.pile), self._laid(top.face if event == "twin" else rng.choice(self._faces))]
            case "coming":
                return [*self.pile, self.coming(rng.uniform(0.1, 1.1))]
            case "lifted":
                return [*self._dragged(under), self._in_the_air(top, rng.uniform(0.05, 1))]
            case "gone":
                return self._dragged(under[: len(under) - rng.choices((0, 1, 3), (6, 2, 2))[0]] or under[:1])
        return self.pile

    def without_top(self) -> list[Card]:
        """The pile may have been tidied since, or a card may have come unseen."""
        pile = self.after(self._rng.choices(("nothing", "square", "sweep"), (86, 7, 7))[0])
        return self._dragged(pile[: -self._rng.choices((1, 2), (95, 5))[0]])

    def _outline(self, card: Card, layer: int) -> Points:
        corners = project(self._view, (card.at, card.turn), self._aspect * card.flat, 1 + card.height)
        rises = [self._up * (CARD_THICKNESS * layer + bow) for bow in card.bow]
        return np.asarray(corners + np.array([(rise.real, rise.imag) for rise in rises], np.float32))

    def _drawn(self, image: Image, cards: Sequence[Card], first: int) -> Image:
        for layer, card in enumerate(cards[first:], first):
            lift = 0.5 + 60 * card.bow[0] + 60 * card.height
            lay(image, card.face, self._outline(card, layer), self._shadow, self._fall * lift, 0.5 * lift)
        return image

    def shot(self, cards: Sequence[Card], hand: float, nearest: float = 0.35) -> Shot:
        """`hand` is the chance that one shows, and its fingertips stop at least `nearest` short of the top's middle."""
        rng, first = self._rng, max(0, len(self.pile) - 2)
        as_drawn = list(cards[:first]) == self.pile[:first]
        image = self._drawn((self._beneath if as_drawn else self._cloth).copy(), cards, first * as_drawn)
        outlines, mask = {card: self._outline(card, layer) for layer, card in enumerate(cards)}, np.zeros_like(image)
        if rng.random() < 0.05:
            place = MIDDLE + _any_way(rng, self._length)
            tables.chip(rng, image, place.real, place.imag, self._length * rng.uniform(0.2, 0.4))
        if rng.random() < hand:
            way, centre = rng.uniform(0, math.tau), Patch.fitted(outlines[cards[-1]]).centre if cards else MIDDLE
            tips = centre + 1j * cmath.exp(1j * way) * self._length * rng.uniform(nearest, 0.8)
            reach = hands.reaching(tips + _any_way(rng, 0.2 * self._length), way, self._length * rng.uniform(0.8, 1.4))
            lay(image, self._hand, reach, rng.uniform(0, 0.6), self._fall * rng.uniform(3, 30), rng.uniform(2, 6))
            lay(mask, self._hand[..., [3, 3, 3, 3]].copy(), reach)
        return Shot(self._filmed(image), outlines, mask[..., 0])

    def _filmed(self, image: Image) -> Image:
        """The light, the focus and the camera's place are mostly, but not always, what they were."""
        rng = self._rng
        shake = rng.choices((0.15, 1, 4), (80, 17, 3))[0]
        matrix = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.gauss(0, shake / 3), 1 + rng.gauss(0, shake / 300))
        matrix[:, 2] = np.add(matrix[:, 2], (rng.gauss(0, shake), rng.gauss(0, shake)))
        image = cv2.warpAffine(image, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
        if abs(self._up) > self._length:
            image = smeared(image, abs(self._up) / self._length * 0.7, cmath.phase(self._up))
        lamp, lens = (Random(seed) if rng.random() < 0.9 else rng for seed in (self._lamp, self._lens))
        if self._grey:  # night vision
            image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2BGR)
        lit = optics.sensor_noise(rng, optics.light(lamp, image), rng.uniform(0.5, 3))
        return np.asarray(cv2.imdecode(np.frombuffer(optics.photograph(lens, lit, self._length), np.uint8), 1))


def events(rng: Random, art: Art) -> Iterator[Event]:
    """Endless events, each at a pile that has been seen twice before."""
    while True:
        deck = Deck(rng, art, (160, 224))
        faces, back = [deck.card(code) for code in rng.sample(CODES, 6)], decoys.back(rng, art, deck.stock.size)
        for _ in range(PILES_PER_DECK):
            table = _Table(rng, art, deck.stock.aspect, faces, deck.stock.cut(back))
            # In a brisk deal, the next card is on its way already.
            pile = [*table.pile, table.coming(rng.uniform(0.9, 1.3))] if rng.random() < 0.08 else table.pile
            without, before = table.shot(table.without_top(), 0.1), table.shot(pile, 0.2)
            for event in rng.choices(list(EVENTS), [often for _, often in EVENTS.values()], k=EVENTS_PER_PILE):
                hand = 0.85 if event in ("nothing", "coming", "lifted") else 0.3
                now = table.shot(table.after(event), hand, rng.choice((-0.7, 0)))
                yield Event(without if rng.random() < 0.7 else None, before, now, table.pile[-1], EVENTS[event][0])
