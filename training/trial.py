"""`python -m training.trial` measures the recogniser on fonts and decks that training never saw."""

from __future__ import annotations

import cmath
import math
from collections import Counter, deque
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import click
import cv2
import numpy as np

from companion.engine.cards import CODES
from companion.ports import Arrival, Sighting
from companion.vision.geometry import Image
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.reading.detection import top_card
from companion.vision.reading.locate import Basis
from companion.vision.reading.nets import MODELS
from companion.vision.reading.reader import CardReader
from companion.vision.tracking.watcher import Watcher
from training.held_out import held_out_scenes
from training.outcomes import outcome
from training.render.art import Art, load_art
from training.render.decks import Deck
from training.render.stage import PILE, Stage
from training.weights import logistic_fit, readings

BANDS = (0.0, 0.5, 0.7, 0.9, 0.99, 1.01)
CARDS_A_DEAL = 10


@click.group(context_settings={"show_default": True})
@click.option("--models", default=MODELS, type=click.Path(exists=True, path_type=Path), show_default="the product's")
@click.option("--work", default="build/training", type=click.Path(path_type=Path))
@click.pass_context
def main(context: click.Context, models: Path, work: Path) -> None:
    cv2.setNumThreads(1)
    context.obj = (models, work)


@main.command()
@click.option("--scenes", default=2000, help="In whole thousands.")
@click.pass_obj
def stills(settings: tuple[Path, Path], scenes: int) -> None:
    """Harsh still scenes with one whole top card, or none: how often it is right, and how well calibrated."""
    reader, work = CardReader(models=settings[0]), settings[1]
    outcomes: Counter[str] = Counter()
    guesses: list[tuple[float, bool]] = []
    for scene in held_out_scenes(work, 0, scenes):
        tops = [card for card in scene.cards if card.code and card.covered == 0]
        if len(tops) > 1 or any(card.handled or card.outside for card in tops):
            continue
        found = reader.cards_in(scene.image())
        named, confidence = top_card(found)
        if tops:
            outcomes[outcome(tops[0].code, named)] += 1
        else:
            outcomes["no top card, " + ("named" if named else "quiet")] += 1
        if found:
            guesses.append((confidence, bool(tops) and found[0].best == tops[0].code))
    click.echo(dict(sorted(outcomes.items())))
    for low, high in pairwise(BANDS):
        if band := [guess for guess in guesses if low <= guess[0] < high]:
            said, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            click.echo(f"confidence from {low:.2f}: {len(band):4} guesses, said {said:.1%}, right {right:.1%}")


@main.command()
@click.option("--scenes", default=3000, help="In whole thousands.")
@click.pass_obj
def weights(settings: tuple[Path, Path], scenes: int) -> None:
    """Fits OUTLINED_WEIGHTS and LOCATED_WEIGHTS to these nets, on other scenes than those of `stills`."""
    models, work = settings
    found = list(readings(models, held_out_scenes(work, 1, scenes)))
    for name, outlined in (("OUTLINED_WEIGHTS", True), ("LOCATED_WEIGHTS", False)):
        rows = [(each.clues, truth) for each, truth in found if (each.candidate.basis is Basis.OUTLINE) == outlined]
        clues, on_top = map(np.array, zip(*rows, strict=True))
        fitted = logistic_fit(clues, on_top).round(2).tolist()
        click.echo(f"{name}: {fitted} from {len(rows)} candidates, {on_top.sum()} on top")


def _misbehave(stage: Stage) -> str:
    rng, top = stage.rng, len(stage.cards) - 1
    push, twist = cmath.rect(rng.uniform(3, 35), rng.uniform(0, math.tau)), rng.gauss(0, 0.15)
    mischief = rng.choice(("nothing", "nothing", "nudge", "square", "sweep", "lift", "pass", "knock", "lamp", "tease"))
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


def _rowdy_deal(reader: CardReader, art: Art, seed: int) -> tuple[list[str], list[str], list[str]]:
    """The cards laid, the cards reported, and what happened."""
    watcher, rate = Watcher(reader), (10, 15)[seed % 2]
    reported: dict[str, Sighting] = {}

    def film(frame: Image) -> None:
        for sighting in watcher.see(frame, stage.seconds):
            if sighting.arrival is Arrival.LAID or sighting.placement not in reported:  # a clearer view answers
                reported[sighting.placement] = sighting

    stage = Stage(seed, film, rate, wood=seed % 3 == 0)
    rng, story = stage.rng, []
    stage.deck, stage.scatter, stage.shake = Deck(rng, art), rng.choice((0.3, 1, 1.5)), rng.choice((0, 0, 0, 5))
    stage.tilt, stage.jostle = math.radians(rng.choice((0, 20, 45))), rng.choice((0, 0, 3))
    stage.exposure = rng.choice((0, 0.01, 0.03))
    stage.wait(0.5)
    for code in rng.sample(CODES, CARDS_A_DEAL):
        laid = stage.laid[-1][0] if stage.laid and rng.random() < 0.15 else code
        stage.deal(laid, hold=rng.choice((0, 0, 0, 0.9)))
        story += [laid, _misbehave(stage)]
    named = [(each.arrival is not Arrival.MAYBE_LAID and each.card) or "?" for each in reported.values()]
    return [code for code, _ in stage.laid], named, story


@main.command()
@click.option("--first", default=0, help="The first seed.")
@click.option("--count", default=20)
@click.pass_obj
def deals(settings: tuple[Path, Path], first: int, count: int) -> None:
    """Rowdy deals from two decks, a seventh of them twins, with mischief after most cards."""
    reader, work = CardReader(models=settings[0]), settings[1]
    art = load_art(work / "art", "held-out")
    outcomes: Counter[str] = Counter()
    for seed in range(first, first + count):
        laid, named, story = _rowdy_deal(reader, art, seed)
        for _, start, stop, begin, end in SequenceMatcher(a=laid, b=named, autojunk=False).get_opcodes():
            for truth, name in zip(laid[start:stop], named[begin:end], strict=False):
                outcomes[outcome(truth, None if name == "?" else name)] += 1
            surplus = (end - begin) - (stop - start)
            outcomes["phantom" if surplus > 0 else "missed"] += abs(surplus)
        if named != laid:
            click.echo(f"seed {seed}: {' '.join(story)}\n  reported {' '.join(named)}")
    click.echo(dict(+outcomes))


@main.command()
@click.pass_obj
def learning(settings: tuple[Path, Path]) -> None:
    """Deals a deck with Cyrillic indices three times, answering each question and correcting each mistake."""
    models, work = settings
    memory, frames = DeckMemory(None), deque[Image](maxlen=1)
    reader, sheet = CardReader(memory, models), load_art(work / "art", "cyrillic").sheets[0]
    stage = Stage(0, frames.append, 10)
    for deal in (1, 2, 3):
        outcomes: Counter[str] = Counter()
        for code in stage.rng.sample(CODES, len(CODES)):
            stage.cards = [
                *stage.cards[-5:],
                stage.somewhere_on_the_pile(stage.deck.stock.cut(cv2.resize(sheet.faces[code], stage.deck.stock.size))),
            ]
            stage.wait(0)
            found = reader.cards_in(frames[0])
            named = found[0].best if found and found[0].named else None
            outcomes[outcome(code, named)] += 1
            if named != code and found and found[0].look:
                memory.teach(found[0].look, code)
        click.echo(f"deal {deal}: {dict(outcomes)}")


if __name__ == "__main__":
    main()
