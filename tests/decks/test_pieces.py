import math
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.decks.printing import PIECES, pieces_pdf, stand
from companion.vision.markers.mat import ACTIVE_PLACE
from testbed.printed_kit import PX_PER_MM, pages
from tests.decks.test_printing import PAPER_MM, texts


def words(name):
    return Counter(" ".join(texts(pieces_pdf(name))).split())


def test_there_are_a_hundred_chips_twenty_tokens_and_a_marker():
    counts = words("tokens")
    assert [counts[worth] for worth in ("10", "50", "100", "500")] == [40, 30, 20, 10]
    assert [counts[name] for name in ("INSURANCE", "SWAP", "DEALER")] == [13, 7, 1]


def test_six_dashboards_each_have_every_place():
    printed = "".join(texts(pieces_pdf("dashboards"))).replace(" ", "")
    assert [printed.count(label) for label in ("BANKROLL", "LOCKEDPOINTS", "32×", "INSURANCE", "SWAP")] == [
        6,
        6,
        6,
        12,
        6,
    ]


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPER_MM)
@pytest.mark.parametrize("name", PIECES)
def test_each_piece_is_printed_clear_of_a_printers_margins(tmp_path, name, paper):
    arguments = ["print", name, "--paper", paper, "--language", "de", str(tmp_path / "out.pdf")]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    for page in pages((tmp_path / "out.pdf").read_bytes()):
        inked, margin = page.min(axis=2) < 250, 4 * PX_PER_MM
        assert inked[margin:-margin, margin:-margin].sum() == inked.sum() > 0


def printed_height():
    *_, legs = pages(pieces_pdf("stand"))
    return np.ptp(np.flatnonzero(legs.min(axis=(1, 2)) < 250)) / PX_PER_MM


@pytest.mark.slow
@pytest.mark.parametrize("camera", stand.FIELDS_OF_VIEW)
def test_from_the_printed_legs_the_piles_place_is_in_the_picture_either_way_round(camera):
    a_whole_deck = 52 * 0.3
    reach = [
        (printed_height() - a_whole_deck) * math.tan(math.radians(each / 2)) for each in stand.FIELDS_OF_VIEW[camera]
    ]
    corners = abs(ACTIVE_PLACE - ACTIVE_PLACE.mean(axis=0))
    assert (corners < reach).all() and (corners < reach[::-1]).all()


def test_no_leg_stands_on_the_piles_place_and_the_window_hides_none_of_it():
    width, length = np.ptp(ACTIVE_PLACE, axis=0)
    assert stand.TRAY[1] - 2 * stand.LEG_SIDE > length
    lens_above_the_tray = 10
    assert stand.WINDOW / lens_above_the_tray > width / stand.HEIGHT
