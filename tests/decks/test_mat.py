from dataclasses import replace

import numpy as np
import pytest

from companion.vision.markers.mat import ACTIVE_PLACE, active_place
from tests.decks.scenes import DIM_AND_TILTED, Lens, Tabletop, joined_mat

CORNERS = [(22, 22), (358, 22), (358, 232), (22, 232)]


def assert_found(table, lens, within_px=3):
    assert active_place(lens.shoot(table)) == pytest.approx(lens.pixels(ACTIVE_PLACE), abs=within_px)


@pytest.mark.parametrize(
    "lens",
    [
        DIM_AND_TILTED,
        replace(DIM_AND_TILTED, turn=200, span=560, tilt=45),
        Lens(turn=90, span=600),
        Lens(size=(640, 480), span=520),
        Lens(size=(1920, 1080), span=560, blur=2),
    ],
)
def test_the_active_place_is_found_from_any_side(printed_mat, lens):
    assert_found(Tabletop(printed_mat), lens)


def test_a_black_and_white_mat_on_letter_paper_is_the_same_mat():
    assert_found(Tabletop(joined_mat("letter", grey=True)), DIM_AND_TILTED)


def test_sheets_taped_askew_still_serve(printed_mat):
    left, right = np.hsplit(printed_mat, 2)
    assert_found(Tabletop(np.hstack([left, np.roll(right, (9, -9), axis=(0, 1))])), DIM_AND_TILTED, within_px=10)


@pytest.mark.parametrize("hidden", [(0,), (0, 1), (1, 2), (2, 3), (0, 2)])
def test_two_corners_are_enough(printed_mat, cards, hidden):
    table = Tabletop(printed_mat)
    for corner in hidden:
        table.lay(cards[corner], CORNERS[corner])
    assert_found(table, DIM_AND_TILTED, within_px=40)  # 20 mm, where the discards are 54 mm away


def test_one_corner_or_cards_alone_are_no_mat(printed_mat, cards):
    for table in (Tabletop(printed_mat), Tabletop()):
        for card, place in zip(cards, CORNERS[:3], strict=False):
            table.lay(card, place)
        assert active_place(DIM_AND_TILTED.shoot(table)) is None


def test_sheets_laid_the_wrong_way_round_are_no_mat(printed_mat):
    left, right = np.hsplit(printed_mat, 2)
    assert active_place(Lens().shoot(Tabletop(np.hstack([right, left])))) is None
