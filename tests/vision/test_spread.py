import json
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import companion
from companion.cli.main import main
from companion.vision.geometry import Patch
from companion.vision.reading.detection import Detection
from companion.vision.reading.spread import uncovered_cards
from tests.vision.clips import empty, laid, settled


def names(picture):
    return [found.card for found in companion.read_cards(picture)]


def test_cards_side_by_side_are_listed_from_left_to_right():
    row = settled("row", 1)
    assert names(row) == laid("row")[:2]
    assert names(row[::-1, ::-1]) == laid("row")[1::-1]


def test_a_pile_gives_only_its_top_card_and_an_empty_table_nothing():
    assert names(settled("plain", 9)) == [laid("plain")[9]]
    assert names(empty("plain")) == []


@pytest.mark.slow
def test_a_crowded_spread_is_read_whole():
    piles = [settled("plain", number)[50:390, 220:560] for number in range(10)] * 2
    spread = np.vstack([np.hstack(piles[start : start + 5]) for start in range(0, 20, 5)])
    assert sorted(names(spread)) == sorted(laid("plain")[:10] * 2)


@pytest.mark.slow
def test_the_command_gives_what_python_gets_in_the_upright_pictures_pixels(tmp_path):
    upright, path = settled("row", 1), tmp_path / "on its side.jpg"
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright[..., ::-1])).save(path, exif=exif, quality=95)
    line = json.loads(CliRunner().invoke(main, ["read", "--all", "--json", str(path)]).stdout)
    assert (list(line), line["file"]) == (["file", "cards", "ms"], str(path))
    for printed, from_file, from_array in zip(
        line["cards"], companion.read_cards(path), companion.read_cards(upright), strict=True
    ):
        assert (printed["card"], printed["confidence"]) == (from_array.card, from_file.confidence)
        outlines = (Patch.fitted(np.array(corners)) for corners in (printed["corners"], from_array.corners))
        assert Patch.gap_to(*outlines) < 0.05
    said = CliRunner().invoke(main, ["read", "--all", str(path)]).stdout
    assert re.findall(r"(\w+) \(", said) == laid("row")[:2]


@pytest.mark.slow
def test_a_picture_that_is_opened_smaller_gives_corners_at_its_full_size(tmp_path):
    pile = settled("plain", 0)
    Image.fromarray(pile[..., ::-1]).resize((5120, 3840)).save(tmp_path / "large.jpg")
    (small,), (large,) = companion.read_cards(pile), companion.read_cards(tmp_path / "large.jpg")
    assert np.mean(large.corners, 0) == pytest.approx(np.mean(small.corners, 0) * 8, rel=0.02)


@pytest.mark.parametrize(("beneath", "expected"), [(0.7, ["4H"]), (0.98, [None])])
def test_of_two_cards_that_overlap_only_one_is_listed(beneath, expected):
    corners = Patch(0j, 70, 100j).corners
    found = [Detection(corners, {"4H": 1}, 0.99), Detection(corners + 30, {"9S": 1}, beneath)]
    assert [each.card for each in uncovered_cards(found)] == expected


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("gone.jpg", "gone.jpg can't be read"),
        (None, "this is NoneType"),
        (np.zeros((40, 40), np.uint8), r"not \(40, 40\)"),
        (np.zeros((40, 40, 3)), "float64"),
        (np.zeros((0, 40, 3), np.uint8), r"not \(0, 40, 3\)"),
    ],
)
def test_what_is_no_picture_is_refused_with_the_reason(picture, reason):
    with pytest.raises(ValueError, match=reason):
        companion.read_cards(picture)


def test_importing_the_package_loads_no_opencv():
    subprocess.run([sys.executable, "-c", "import companion, sys; sys.exit('cv2' in sys.modules)"], check=True)
