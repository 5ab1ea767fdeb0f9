import cv2
import numpy as np
import pytest

from companion.vision.geometry import Patch, Picture
from companion.vision.tracking.snapshot import is_face
from tests.vision.clips import reader, settled


@pytest.mark.parametrize("blur", [1, 7, 14])
def test_a_face_is_one_however_blurred(blur):
    image = settled("plain", 0)
    assert is_face(Picture(cv2.GaussianBlur(image, (0, 0), blur)), reader().cards_in(image)[0].patch)


def test_a_shadow_on_a_white_table_is_no_face():
    table, place = np.full((480, 640, 3), 230, np.uint8), Patch.around(320 + 240j, 100, 140j)
    table[:, 345:] = 175
    assert not is_face(Picture(cv2.GaussianBlur(table, (0, 0), 5)), place, white=230)
