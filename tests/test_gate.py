"""The scored gate: a change to the watcher or the nets must not lose, double or misname more cards than this."""

from collections import Counter
from pathlib import Path
from shutil import which

import pytest

from training.gate import TIMINGS, film_deal, frames_of, reported, scored
from training.render.art import load_art
from training.render.gathering import SHEETS

SEEDS = range(101, 105)
MOST_FAULTS, MOST_QUESTIONS = 1, 6
"""Of 160 cards: four deals at four timings. One fault is allowed, since processors round the nets differently."""


def test_each_kind_of_fault_is_counted():
    laid = ["2C", "3C", "4C", "5C", "6C", "7C", "8C"]
    outcomes = scored(laid, ["2C", "2C", "3C", None, "5C", "7C", "8H"])
    assert outcomes == {"right": 4, "doubled": 1, "asked": 1, "lost": 1, "wrong": 1}


@pytest.fixture(scope="module")
def art(request):
    if not (which("rsvg-convert") and Path(SHEETS).exists()):
        pytest.skip("needs the held-out art's Debian packages, which .ci/run lists")
    return load_art(request.config.cache.mkdir("art"), "held-out")


@pytest.mark.slow
def test_rowdy_deals_of_art_that_training_never_saw_score_well_at_every_frame_timing(art):
    total = Counter()
    for deal in (film_deal(art, seed) for seed in SEEDS):
        for timing in TIMINGS:
            total += scored([code for code, _ in deal.laid], reported(frames_of(deal, timing)))
    assert total["lost"] + total["doubled"] + total["wrong"] <= MOST_FAULTS, total
    assert total["asked"] + total["asked needlessly"] <= MOST_QUESTIONS, total
