from collections import Counter
from itertools import islice

import cv2
import numpy as np
import pytest

from companion.engine.cards import CODES
from companion.ports import Arrival
from companion.vision.reading.nets import MODELS
from companion.vision.sources import open_source
from companion.vision.tracking.judge import WEIGHTS, PileJudge
from companion.vision.tracking.watcher import Watcher
from tests.vision.clips import empty, frames, hand_gone, laid, reader, settled, story, watch, watch_stills

pytestmark = pytest.mark.slow


def each_laid_once(name):
    return [(card, Arrival.LAID) for card in laid(name)]


def test_each_card_of_a_deal_is_reported_once_as_the_hand_leaves_it():
    sightings = watch("plain")
    assert story(sightings) == each_laid_once("plain")
    assert all(-0.5 < at - gone < 0.25 for (_, at), gone in zip(sightings, hand_gone("plain"), strict=True))
    assert len({sighting.placement for sighting, _ in sightings}) == len(sightings)
    assert all(sighting.picture.startswith(b"\xff\xd8") for sighting, _ in sightings)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("hands", id="hands that pass, linger, and hold a card over the pile"),
        pytest.param("nudges", id="nudging, squaring and sweeping"),
        pytest.param("twins", id="a card on its twin"),
        pytest.param("row", id="cards in a row, with twins"),
        pytest.param("discards", id="cards moved to a face-up discard pile"),
        pytest.param("lights", id="lamps, flashes, a glass, chips and a knocked camera"),
        pytest.param("fast", id="fast dealing"),
        pytest.param("handheld", id="a hand-held camera at 10 frames a second"),
    ],
)
def test_every_card_counts_exactly_once(name):
    assert story(watch(name)) == each_laid_once(name)


def test_a_joker_or_a_back_on_the_pile_is_asked_about_and_never_named():
    assert [card for card, _ in story(watch("others"))] == ["5D", None, "JH", None, "AD"]


def test_fast_dealing_works_at_a_third_of_the_frame_rate():
    assert story(watch("fast", every=3)) == each_laid_once("fast")


def test_a_twin_counts_though_no_frame_shows_it_arriving():
    stills = [empty("twins"), *(settled("twins", number) for number in range(len(laid("twins"))))]
    assert story(watch_stills(stills)) == each_laid_once("twins")


def test_a_doubtful_twin_is_asked_about_though_the_next_card_covers_it_at_once(monkeypatch):
    watcher = Watcher(reader())
    monkeypatch.setattr(PileJudge, "_added", lambda *_: -WEIGHTS.second_copy)
    first, twin, third = (settled("twins", number) for number in range(3))
    shown = [empty("twins")] * 10 + [first] * 10 + [twin] * 3 + [third] * 10
    seen = [(each.card, each.arrival) for frame, image in enumerate(shown) for each in watcher.see(image, frame / 10)]
    assert seen == [("9H", Arrival.LAID), ("9H", Arrival.MAYBE_LAID), ("AC", Arrival.LAID)]


@pytest.mark.parametrize("name", ["nudges", "lights"])
def test_a_card_or_camera_that_moved_unseen_is_no_twin(name):
    shots = [frame.image for frame in frames(name)]
    still = [after for before, after in zip(shots, shots[4:], strict=False) if cv2.absdiff(before, after).max() < 40]
    assert story(watch_stills(still[::8])) == each_laid_once(name)


def test_the_copy_of_a_card_in_a_row_that_was_cleared_is_asked_about():
    further_down = empty("row").copy()
    further_down[200:440, 175:350] = settled("row", 0)[50:290, 175:350]
    stills = [empty("row"), settled("row", 0), settled("row", 1), empty("row"), further_down]
    assert story(watch_stills(stills)) == [("2D", Arrival.LAID), ("JC", Arrival.LAID), ("2D", Arrival.MAYBE_LAID)]


def test_a_row_that_was_only_hidden_is_no_news():
    stills = [empty("row"), settled("row", 0), settled("row", 1), empty("row") // 8, settled("row", 1)]
    assert story(watch_stills(stills)) == [("2D", Arrival.LAID), ("JC", Arrival.LAID)]


def test_a_card_that_is_there_at_the_start_is_reported_as_lying():
    assert story(watch("lying")) == [("9D", Arrival.LYING), *each_laid_once("lying")]


def test_an_unreadable_card_is_asked_about_and_not_guessed():
    assert story(watch("doubtful")) == [("5S", Arrival.LAID), (None, Arrival.LAID), ("3C", Arrival.LAID)]


def test_a_card_lifted_and_put_back_counts_nothing_and_one_taken_off_uncovers_the_last():
    sightings = watch("lifted")
    assert story(sightings) == [
        ("7S", Arrival.LAID),
        ("QD", Arrival.LAID),
        ("4C", Arrival.LAID),
        ("QD", Arrival.UNCOVERED),
        ("KS", Arrival.LAID),
    ]
    assert sightings[3][0].placement == sightings[1][0].placement


def test_only_cards_in_the_marked_area_count():
    watcher = Watcher(reader())
    watcher.area = np.float32([(340, 60), (480, 60), (480, 260), (340, 260)])
    assert story(watch("row", watcher)) == [("JC", Arrival.LAID)]


def test_a_clearer_view_names_the_same_placement():
    clear = settled("plain", 0)
    blurs = (cv2.GaussianBlur(clear, (0, 0), blur) for blur in np.arange(5, 12, 0.5))
    doubtful = next(each for each in blurs if reader().cards_in(each)[0].likelihoods["4H"] < 0.85)
    sightings = [each for each, _ in watch_stills([empty("plain"), doubtful, doubtful, clear, clear])]
    assert [sighting.card for sighting in sightings] == [None, "4H"]
    assert sightings[0].placement == sightings[1].placement


def test_a_still_table_is_left_unread():
    class Counting:
        looks = 0

        def cards_in(self, *arguments):
            self.looks += 1
            return reader().cards_in(*arguments)

    counting, noise = Counting(), np.random.default_rng(0)
    watcher, image = Watcher(counting), settled("plain", 3)
    for frame in range(60):
        if frame == 10:
            counting.looks = 0
        watcher.see((image + noise.normal(0, 4, image.shape)).clip(0, 255).astype(np.uint8), frame / 10)
    assert watcher.newest.detection.best == "9C"
    assert counting.looks == 0


def test_the_demo_deals_each_card_of_a_deck_once():
    watcher, demo = Watcher(reader()), open_source(str(MODELS.parents[1] / "demo.mp4"), paced=False)
    reported = [each.card for frame in islice(demo.frames(), 0, None, 2) for each in watcher.see(frame.image, frame.at)]
    assert Counter(reported) == Counter(CODES)
