"""Our own clips, filmed again through cameras that are low, mirrored, grey, smeared, knocked or in the dark."""

import math
from functools import partial
from itertools import takewhile

import cv2
import numpy as np
import pytest

from companion.ports import Arrival
from companion.vision import advice
from companion.vision.geometry import Region
from companion.vision.tracking.watcher import Watcher
from tests.vision.clips import empty, frames, hand_gone, laid, reader, settled, story, watch_stills

pytestmark = pytest.mark.slow
CARDS = 4


def tilted(degrees, image):
    height, width = image.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    across, down = ((corners - (width / 2, height / 2)) / width).T
    depth = 1.2 - down * math.sin(math.radians(degrees))
    seen = np.c_[across, down * math.cos(math.radians(degrees))] * 1000 / depth[:, None] + (640, 360)
    matrix = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    return cv2.warpPerspective(image, matrix, (1280, 720), borderValue=image[0, -1].tolist())


def blurred(sigma, image):
    return cv2.GaussianBlur(image, (0, 0), sigma)


def grey(image):
    return cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def watch_through(trouble):
    """What each placement was last taken for, and the watcher."""
    watcher, end = Watcher(reader()), hand_gone("plain")[CARDS - 1] + 0.9
    shown = takewhile(lambda frame: frame.at < end, frames("plain"))
    cards = {each.placement: each.card for frame in shown for each in watcher.see(trouble(frame.image), frame.at)}
    return list(cards.values()), watcher


@pytest.mark.parametrize("degrees", [62, 68])
def test_a_low_camera_is_learnt_from_the_cards(degrees):
    cards, watcher = watch_through(partial(tilted, degrees))
    assert cards == laid("plain")[:CARDS]
    assert math.degrees(abs(watcher.view.lean)) == pytest.approx(degrees, abs=6)


@pytest.mark.parametrize("number", range(CARDS))
def test_a_low_camera_finds_a_first_card_on_a_checked_cloth(number):
    image = settled("plain", number)
    y, x = np.indices(image.shape[:2]) // 20
    cloth = np.uint8([(225, 225, 225), (130, 130, 205), (40, 40, 170)])[x % 2 + y % 2]
    corners = reader().cards_in(image)[0].corners.astype(np.int32)
    card = cv2.fillConvexPoly(np.zeros(y.shape, np.uint8), corners, 1) > 0
    cloth[card] = image[card]
    found = reader().cards_in(tilted(62, cloth), Region(0, 0, 1280, 720))
    assert [each.best for each in found if each.named] == [laid("plain")[number]]


def test_a_mirrored_camera_is_learnt_from_the_cards():
    cards, watcher = watch_through(lambda image: cv2.flip(image, 1))
    assert (cards, watcher.view.mirrored) == (laid("plain")[:CARDS], True)


def test_suits_are_told_by_their_shape_under_night_vision():
    assert watch_through(grey)[0] == laid("plain")[:CARDS]


@pytest.mark.parametrize("sigma", [7, 14])
def test_each_card_is_asked_about_through_a_smeared_lens_with_what_to_do(sigma):
    cards, watcher = watch_through(partial(blurred, sigma))
    assert (cards, watcher.advice) == ([None] * CARDS, (advice.BLURRED,))


def test_hunting_focus_makes_no_new_card():
    card = settled("plain", 3)
    stills = [card, *(blurred(sigma, card) for sigma in (2, 5, 8, 3)), card]
    assert story(watch_stills(stills)) == [("9C", Arrival.LYING)]


@pytest.mark.parametrize("dark", [False, True])
def test_a_knock_over_a_row_replays_none_of_it_even_in_a_blackout(dark):
    stills = [empty("row"), *(settled("row", number) for number in range(3))]
    knock = cv2.getRotationMatrix2D((200, 100), 3, 1) + np.array([(0, 0, 25), (0, 0, 30)])
    knocked = cv2.warpAffine(stills[-1], knock, stills[-1].shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    sightings = watch_stills([*stills, *[knocked // 30] * dark, knocked, knocked])
    assert [card for card, _ in story(sightings)] == laid("row")[:3]


def test_a_card_outside_the_marked_area_is_explained():
    watcher = Watcher(reader())
    watcher.area = np.float32([(0, 0), (100, 0), (100, 100)])
    shown = takewhile(lambda frame: frame.at < hand_gone("plain")[0] + 0.5, frames("plain"))
    assert [each for frame in shown for each in watcher.see(frame.image, frame.at)] == []
    assert watcher.advice == (advice.OUTSIDE_AREA,)
