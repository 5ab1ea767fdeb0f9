import sys

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from companion.vision.pictures import PictureError, load_picture, open_picture
from companion.vision.reading.detection import top_card
from companion.vision.reading.reader import CardReader
from tests.vision.clips import settled

needs_heic = pytest.mark.skipif(sys.version_info >= (3, 15), reason="the decoder is not built for this Python")


def gradient():
    rows, columns = np.mgrid[:48, :64]
    return Image.fromarray(np.dstack([rows * 5, columns * 3, rows + columns]).astype(np.uint8))


@pytest.mark.parametrize("suffix", ["jpg", "tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright(tmp_path, suffix, orientation):
    path, picture = tmp_path / f"a.{suffix}", gradient()
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    picture.save(path, exif=picture.getexif())
    upright = np.asarray(ImageOps.exif_transpose(picture))[..., ::-1]
    assert cv2.absdiff(load_picture(path), upright).max() < 10


@needs_heic
def test_a_heic_is_read_upright_and_in_its_colours(fixtures):
    image = load_picture(fixtures / "pictures" / "7D-turned.heic")
    assert cv2.absdiff(image, settled("plain", 2)).mean() < 5
    assert top_card(CardReader().cards_in(image))[0] == "7D"


@needs_heic
def test_a_heic_that_was_cut_short_is_refused(fixtures, tmp_path):
    (tmp_path / "cut.heic").write_bytes((fixtures / "pictures" / "7D-turned.heic").read_bytes()[:900])
    with pytest.raises(PictureError, match="can't be read"):
        load_picture(tmp_path / "cut.heic")


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_200_megapixel_jpeg_is_reduced_as_it_is_read_with_no_warning(tmp_path):
    Image.new("L", (16320, 12240), 200).save(tmp_path / "vast.jpg")
    picture = open_picture(tmp_path / "vast.jpg")
    assert (picture.image.shape, picture.reduction, picture.image[0, 0, 0]) == ((3060, 4080, 3), 4, 200)


@pytest.mark.filterwarnings("error")
def test_damaged_metadata_gives_no_warning(tmp_path):
    gradient().save(tmp_path / "a.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0\xff\xff")
    assert load_picture(tmp_path / "a.jpg").shape == (48, 64, 3)
