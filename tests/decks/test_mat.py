import itertools
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.decks.printing.stand import HEIGHT
from companion.vision.markers.mat import ACTIVE_PLACE, active_place
from companion.vision.reading.detection import top_card
from companion.vision.tracking.watcher import Watcher
from testbed.printed_kit import ACTIVE, DIM_AND_TILTED, PX_PER_MM, Lens, Tabletop, joined_mat, toss
from tests.vision.clips import laid, reader, settled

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


def playing_card(code):
    """Cut from one of the clips, at the size of a real one."""
    picture = settled("plain", laid("plain").index(code))
    corners = np.float32([(0, 0), (63, 0), (63, 88), (0, 88)]) * PX_PER_MM
    straight = cv2.getPerspectiveTransform(reader().cards_in(picture)[0].corners, corners)
    return cv2.warpPerspective(picture, straight, (63 * PX_PER_MM, 88 * PX_PER_MM))


FROM_THE_STAND = Lens(span=2 * HEIGHT * math.tan(math.radians(30)), aim=ACTIVE, size=(1280, 720))


@pytest.mark.slow
@pytest.mark.parametrize("lens", [Lens(), DIM_AND_TILTED, FROM_THE_STAND], ids=["overhead", "dim", "the stand"])
def test_playing_cards_on_the_mat_count_once_and_its_own_print_is_no_card(printed_mat, lens):
    table, watcher, rng, counted = Tabletop(printed_mat), Watcher(reader()), np.random.default_rng(0), []
    assert top_card(reader().cards_in(lens.shoot(table)))[0] is None
    clock = (tenths / 10 for tenths in itertools.count())
    for code in [None, *laid("plain")[:5]]:
        if code:
            table.lay(playing_card(code), *toss(rng))
        picture = lens.shoot(table, rng)
        counted += [seen.card for _ in range(20) for seen in watcher.see(picture, next(clock))]
    assert counted == laid("plain")[:5]


@pytest.mark.slow
def test_a_first_card_is_found_on_any_sheet_of_paper(printed_mat):
    no_markers = printed_mat.copy()
    no_markers[:, : 40 * PX_PER_MM] = no_markers[:, -40 * PX_PER_MM :] = 255
    table = Tabletop(no_markers)
    pictures = [Lens().shoot(table), Lens().shoot(table.lay(playing_card("4H"), turn=15))]
    watcher = Watcher(reader())
    assert [seen.card for step in range(40) for seen in watcher.see(pictures[step // 20], step / 10)] == ["4H"]
