"""`python -m training.gate` scores the watcher on rowdy deals of held-out art, at several frame timings."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import cv2

from companion.engine.cards import CODES
from companion.ports import Arrival
from companion.vision.geometry import Image
from companion.vision.reading.nets import MODELS
from companion.vision.reading.reader import CardReader
from companion.vision.sources.frame import Frame, JpegFrame
from companion.vision.tracking.watcher import Watcher
from training.outcomes import outcome
from training.render.art import Art, load_art
from training.render.decks import Deck
from training.render.scenes import NO_INDEX, without_index
from training.render.stage import PILE, Stage

RATE = 15
CARDS_A_DEAL = 10
TIMINGS = {"15 a second": (1, 0.0), "15, uneven": (1, 0.25), "7.5 a second": (2, 0.0), "5 a second": (3, 0.0)}
"""Which frames are shown, as one in so many, and the share of those that are then dropped at random."""
MISCHIEF = ("nothing", "nothing", "nudge", "nudge", "square", "sweep", "lift", "pass", "knock", "lamp", "tease")


class Deal(NamedTuple):
    jpegs: list[bytes]
    laid: list[tuple[str, float]]
    story: list[str]


def _misbehave(stage: Stage) -> str:
    rng, top = stage.rng, len(stage.cards) - 1
    push, twist = cmath.rect(rng.uniform(3, 35), rng.uniform(0, math.tau)), rng.gauss(0, 0.15)
    mischief = rng.choice(MISCHIEF)
    if mischief == "nudge":
        stage.slide(lambda i, card: replace(card, at=card.at + push, turn=card.turn + twist) if i == top else card)
    elif mischief == "square":
        stage.slide(lambda i, card: replace(card, at=PILE + i % 3, turn=twist + 0.01 * (i % 4)))
    elif mischief == "sweep":
        stage.slide(lambda _, card: replace(card, at=card.at + push, turn=card.turn + twist))
    elif mischief == "lift":
        card = stage.pick_up()
        stage.bring(card, replace(card, at=card.at + push / 2, turn=card.turn + twist))
    elif mischief == "pass":
        stage.reach(PILE - 150j + push, 0.5)
        stage.wait(rng.uniform(0, 1))
        stage.leave()
    elif mischief == "knock":
        stage.knock_camera(push)
    elif mischief == "lamp":
        stage.lamp = tuple(rng.uniform(0.5, 1) * part for part in (0.85, 0.95, 1))
    elif mischief == "tease":
        stage.carry_off(stage.draw(stage.somewhere_on_the_pile(stage.deck.card(rng.choice(CODES))), hold=0.9))
    stage.wait(0.4)
    return mischief


def film_deal(art: Art, seed: int, *, jokers: bool = False) -> Deal:
    """Deals from two decks, a seventh of the cards on their twins, with mischief after most cards.

    With `jokers`, a card with no index comes before every second card.
    """
    jpegs, story = list[bytes](), list[str]()

    def film(image: Image) -> None:
        jpegs.append(cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes())

    stage = Stage(seed, film, RATE, wood=seed % 3 == 0)
    rng = stage.rng
    stage.deck, stage.scatter, stage.shake = Deck(rng, art), rng.choice((0.3, 1, 1.5)), rng.choice((0, 0, 0, 5))
    stage.tilt, stage.jostle = math.radians(rng.choice((0, 20, 45))), rng.choice((0, 0, 3))
    stage.exposure, stage.pace = rng.choice((0, 0.01, 0.03)), rng.choice((0.6, 1))
    stage.wait(0.5)
    for number, code in enumerate(rng.sample(CODES, CARDS_A_DEAL)):
        laid = stage.laid[-1][0] if stage.laid and rng.random() < 0.15 else code
        if jokers and number % 2 == seed % 2:
            card = stage.somewhere_on_the_pile(without_index(rng, art, stage.deck))
            stage.put_down(stage.draw(card), card, NO_INDEX)
            story.append(NO_INDEX)
        stage.deal(laid, hold=rng.choice((0, 0, 0, 0.9)))
        story += [laid, _misbehave(stage)]
    return Deal(jpegs, stage.laid, story)


def frames_of(deal: Deal, timing: str) -> Iterator[Frame]:
    (every, dropped), rng = TIMINGS[timing], Random(timing)
    for number in range(0, len(deal.jpegs), every):
        if rng.random() >= dropped:
            yield JpegFrame(deal.jpegs[number], number / RATE + rng.uniform(0, 0.005))


def reported(frames: Iterator[Frame], models: Path = MODELS) -> list[str | None]:
    """Gives each card that the table would end up with, or None where it would ask."""
    watcher, cards = Watcher(CardReader(models=models), models), dict[str, str | None]()
    for moment in filter(None, map(watcher.notice, frames)):
        for seen in watcher.read(moment):
            if seen.arrival is Arrival.LAID or (seen.arrival is not Arrival.UNCOVERED and seen.placement not in cards):
                cards[seen.placement] = None if seen.arrival is Arrival.MAYBE_LAID else seen.card
    return list(cards.values())


def scored(laid: Sequence[str], named: Sequence[str | None]) -> Counter[str]:
    """A question that no card explains is counted apart from a card that is played and was never laid."""
    outcomes: Counter[str] = Counter()
    for _, start, stop, begin, end in SequenceMatcher[str | None](a=laid, b=named, autojunk=False).get_opcodes():
        truths, names = laid[start:stop], sorted(named[begin:end], key=lambda name: name is not None)
        outcomes.update(outcome(truth, name) for truth, name in zip(truths, names, strict=False))
        outcomes.update("doubled" if name else "asked needlessly" for name in names[len(truths) :])
        outcomes["lost"] += max(0, len(truths) - len(names))
    return +outcomes


@click.command(context_settings={"show_default": True})
@click.option("--first", default=0, help="The first seed.")
@click.option("--count", default=20, help="How many deals of ten cards.")
@click.option("--jokers", is_flag=True, help="Add five cards with no index to each deal. Each should be asked about.")
@click.option("--models", default=MODELS, type=click.Path(exists=True, path_type=Path), show_default="the product's")
@click.option("--work", default="build/training", type=click.Path(path_type=Path))
def main(first: int, count: int, jokers: bool, models: Path, work: Path) -> None:
    cv2.setNumThreads(1)
    art = load_art(work / "art", "held-out")
    totals = {timing: Counter[str]() for timing in TIMINGS}
    for seed in range(first, first + count):
        deal = film_deal(art, seed, jokers=jokers)
        laid = [code for code, _ in deal.laid]
        for timing, total in totals.items():
            total += scored(laid, named := reported(frames_of(deal, timing), models))
            if named != [None if code == NO_INDEX else code for code in laid]:
                click.echo(f"seed {seed}, {timing}: {' '.join(deal.story)}")
                click.echo(f"  reported {' '.join(each or '?' for each in named)}")
    for timing, total in totals.items():
        click.echo(f"{timing}: {dict(total)}")


if __name__ == "__main__":
    main()
