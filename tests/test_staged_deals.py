"""Deals that are rendered as the test runs, where a recording would blur the few pixels that matter."""

from dataclasses import replace

import pytest

from companion.vision.tracking.watcher import Watcher
from tests.vision.clips import reader
from training.render.stage import PILE, Card, Stage

pytestmark = pytest.mark.slow


def test_nudging_a_twin_off_its_copy_makes_no_third():
    watcher, reported = Watcher(reader()), []
    stage = Stage(1, lambda frame: reported.extend(each.card for each in watcher.see(frame, stage.seconds)), 10)
    first = Card(stage.deck.card("10S"), PILE, 0)
    twin = replace(first, at=PILE + 45)
    # The pile is squared before the nudge, so that the copy comes into view just where the twin lay.
    for cards in ([], [first], [first, twin], [first, first], [first, replace(first, at=PILE + 40j)]):
        stage.cards = cards
        stage.wait(1)
    assert reported == ["10S", "10S"]
