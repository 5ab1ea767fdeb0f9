"""Deals that are rendered as the test runs, where a recording would blur the few pixels that matter."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.vision.geometry import Picture
from companion.vision.tracking.footprint import Footprint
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


def test_a_card_under_the_hand_that_laid_it_is_not_taken_for_its_bare_place():
    frames = []
    stage = Stage(1, frames.append, 10)
    under, card = Card(stage.deck.card("2H"), PILE, 0), Card(stage.deck.card("JC"), PILE, 0)
    for cards in ([under, card], [under, replace(card, at=PILE - 22j)]):
        stage.cards = cards
        stage.wait(0)
    laid, nudged = (reader().cards_in(frame)[0].patch for frame in (frames[0], frames[-1]))
    held = cv2.fillConvexPoly(frames[0].copy(), laid.part(0.3, 0.5, 1, 1).corners.astype(np.int32), (60, 70, 90))
    assert Footprint(Picture(frames[0]), laid, [Picture(held)]).is_filled(Picture(frames[-1]), nudged) is False
