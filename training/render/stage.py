"""A table under a video camera, and the things that people do at it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image, Patch
from training.render import decoys, hands, optics, tables
from training.render.art import Art
from training.render.decks import Deck
from training.render.paint import arc, fill, lay, smeared, stroke
from training.render.scenes import camera

SIZE = (640, 480)
LENGTH = 190
PILE, STOCK = 390 + 220j, 95 + 235j
OFF_STAGE = 330 + 640j


@dataclass(frozen=True, eq=False)
class Card:
    face: Image
    at: complex
    turn: float
    height: float = 0.0
    """How much larger it looks for being in the air."""
    flat: float = 1.0
    """How much of its width shows as it turns over."""

    def toward(self, other: Card, share: float) -> Card:
        at, turn = self.at + (other.at - self.at) * share, self.turn + (other.turn - self.turn) * share
        return replace(self, at=at, turn=turn, height=self.height + (other.height - self.height) * share)


class Stage:
    """Each verb plays out in time, handing its frames to `film`. Every face is drawn by this project's own code."""

    def __init__(self, seed: int, film: Callable[[Image], object], rate: int, *, wood: bool = False) -> None:
        self.rng, self.rate, self._film = Random(seed), rate, film
        self.deck = Deck(self.rng, Art(), (240, 336), "standard")
        self.table = tables.wood(self.rng, SIZE) if wood else tables.cloth(self.rng, SIZE, (58, 104, 28), 0.02)
        self.back = self.deck.stock.cut(decoys.back(self.rng, Art(), (240, 336)))
        self.cards: list[Card] = []
        self.laid: list[tuple[str, float]] = []
        self.at_start = ""
        self.pace, self.scatter, self.shake, self.noise = 1.0, 1.0, 0.0, 2.0
        self.tilt, self.exposure, self.jostle = 0.0, 0.0, 0.0
        """The camera's lean in radians, the seconds over which a moving card blurs, and how far a landing shoves."""
        self.lamp: tuple[float, ...] = (0.9, 0.95, 1.0)
        self._hand, self._fingers, self._knocked, self._frames = hands.hand(self.rng), OFF_STAGE, 0j, 0
        self._fingers_were = self._fingers
        self._faces: dict[str, Image] = {}  # a twin looks just like its copy
        self._drawn: tuple[list[Card], Image] | None = None
        self._put(self.table, Card(self.back, STOCK, 0.05))

    @property
    def seconds(self) -> float:
        return self._frames / self.rate

    def _put(self, image: Image, card: Card) -> None:
        down = cmath.rect(LENGTH * (1 + card.height), card.turn + math.pi / 2)
        corners = Patch.around(card.at, down * -1j * self.deck.stock.aspect * card.flat, down).corners
        lay(image, card.face, corners, 0.35, (1 + 1j) * (1 + 50 * card.height), 1 + 25 * card.height)

    def _blurred(self, card: Card) -> Card:
        step = (self._fingers - self._fingers_were) * self.rate * self.exposure * card.face.shape[0] / LENGTH
        if abs(step) < 2:
            return card
        return replace(card, face=smeared(card.face, min(abs(step) / 2, 20), cmath.phase(step) - card.turn))

    def _shoot(self, *in_the_air: Card) -> None:
        if self._drawn is None or self._drawn[0] != self.cards:
            self._drawn = (list(self.cards), self.table.copy())
            for card in self.cards:
                self._put(self._drawn[1], card)
        image, t = self._drawn[1].copy(), self.seconds
        for card in in_the_air:
            self._put(image, self._blurred(card))
        self._fingers_were = self._fingers
        lay(image, self._hand, hands.reaching(self._fingers, 0.25, LENGTH), 0.3, 6 + 6j, 5)
        if drift := self._knocked + self.shake * complex(math.sin(2.3 * t) + math.sin(7 * t) / 3, math.sin(3.1 * t)):
            matrix = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), drift.real / 8, 1)
            matrix[:, 2] = np.add(matrix[:, 2], (drift.real, drift.imag))
            image = cv2.warpAffine(image, matrix, SIZE, borderMode=cv2.BORDER_REPLICATE)
        if self.tilt:
            to_table = np.array([[1, 0, -PILE.real], [0, 1, -PILE.imag], [0, 0, LENGTH]])
            view = camera(self.tilt, 0, 4, LENGTH, PILE) @ to_table
            image = cv2.warpPerspective(image, view, SIZE, borderMode=cv2.BORDER_REPLICATE)
        image = cv2.transform(image, np.diag(self.lamp))
        self._film(optics.sensor_noise(self.rng, image, self.noise) if self.noise else image)
        self._frames += 1

    def _over(self, seconds: float) -> Iterator[float]:
        """How far along a smooth movement is, at each of its frames."""
        count = max(1, round(seconds * self.pace * self.rate))
        return ((1 - math.cos(math.pi * (frame + 1) / count)) / 2 for frame in range(count))

    def _carry(self, card: Card, to: Card, seconds: float) -> None:
        for share in self._over(seconds):
            self._fingers = (now := card.toward(to, share)).at + 35j
            self._shoot(now)

    def somewhere_on_the_pile(self, face: Image, at: complex = PILE) -> Card:
        offset = complex(self.rng.gauss(0, 14), self.rng.gauss(0, 14))
        return Card(face, at + offset * self.scatter, self.rng.gauss(0, 0.3) * self.scatter)

    def start_with(self, code: str) -> None:
        self.at_start = code
        self.cards.append(self.somewhere_on_the_pile(self.deck.card(code)))

    def wait(self, seconds: float) -> None:
        for _ in self._over(seconds):
            self._shoot()

    def reach(self, to: complex, seconds: float = 0.3) -> None:
        start = self._fingers
        for share in self._over(seconds):
            self._fingers = start + (to - start) * share
            self._shoot()

    def leave(self) -> None:
        self.reach(OFF_STAGE)

    def draw(self, card: Card, hold: float = 0) -> Card:
        """Turns a card over from the stock, and carries it to just above its place."""
        self.reach(STOCK + 35j)
        start, above = Card(card.face, STOCK, 0.05), replace(card, height=0.12)
        for share in self._over(0.45):
            now, flat = start.toward(above, share), -math.cos(math.pi * min(1, 1.6 * share))
            self._fingers = now.at + 35j
            self._shoot(replace(now, face=card.face if flat > 0 else self.back, flat=max(abs(flat), 0.05)))
        for _ in range(round(hold / 0.3)):
            wavered = replace(above, at=card.at + cmath.rect(5, self.rng.uniform(0, math.tau)))
            self._carry(above, wavered, 0.3)
            above = wavered
        return above

    def put_down(self, held: Card, card: Card, code: str | None, linger: float = 0.15) -> None:
        self._carry(held, card, 0.15)
        if self.jostle and self.cards:
            shove = cmath.rect(self.rng.uniform(0, self.jostle), self.rng.uniform(0, math.tau))
            self.cards[-1] = replace(self.cards[-1], at=self.cards[-1].at + shove)
        self.cards.append(card)
        self.wait(linger)
        self.leave()
        if code:
            self.laid.append((code, round(self.seconds, 2)))
        self.wait(1.1)

    def deal(self, codes: str, at: complex = PILE, hold: float = 0, linger: float = 0.15) -> None:
        for code in codes.split():
            card = self.somewhere_on_the_pile(self._faces.setdefault(code, self.deck.card(code)), at)
            self.put_down(self.draw(card, hold), card, code, linger)

    def carry_off(self, held: Card) -> Card:
        self._carry(held, away := replace(held, at=OFF_STAGE, height=0.15), 0.5)
        self.wait(1.2)
        return away

    def pick_up(self, layer: int = -1) -> Card:
        self.reach(self.cards[layer].at + 35j)
        return self.cards.pop(layer)

    def bring(self, held: Card, to: Card) -> None:
        self._carry(held, above := replace(to, height=0.1), 0.5)
        self.put_down(above, to, None)

    def slide(self, move: Callable[[int, Card], Card]) -> None:
        """Pushes each card, bottom first, to where `move` says."""
        self.reach(self.cards[-1].at + 45j)
        paths = [(card, move(layer, card)) for layer, card in enumerate(self.cards)]
        for share in self._over(0.5):
            self.cards = [start.toward(end, share) for start, end in paths]
            self._fingers = self.cards[-1].at + 45j
            self._shoot()
        self.leave()
        self.wait(0.8)

    def knock_camera(self, by: complex) -> None:
        for share in (1.4, 0.7, 1.1, 1):
            self._knocked = by * share
            self._shoot()
        self.wait(0.8)

    def set_down_glass_and_chips(self) -> None:
        fill(self.table, arc(580, 400, 52, 52), (60, 170, 215))
        stroke(self.table, arc(580, 400, 54, 54), (225, 230, 230), 5)
        for step in range(3):
            tables.chip(self.rng, self.table, 560 + 14 * step, 60 + 9 * step, 36)
        self._drawn = None
        self.wait(0.8)
