"""Opens a picture file."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from companion.vision.geometry import Image

MOST_PIXELS = 64_000_000


class PictureError(Exception):
    """The message follows the file's name."""


def load_picture(path: Path) -> Image:
    too_large = f"is too large: a picture can have {MOST_PIXELS // 10**6} megapixels at most."
    try:
        with Pillow.open(path) as file:
            if file.width * file.height > MOST_PIXELS:
                raise PictureError(too_large)
            upright = ImageOps.exif_transpose(file) or file
            if upright.mode.startswith("I;16"):  # converting would clip it to white
                upright = Pillow.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            return np.ascontiguousarray(np.asarray(upright.convert("RGB"))[..., ::-1])
    except Pillow.DecompressionBombError as error:
        raise PictureError(too_large) from error
    except UnidentifiedImageError as error:
        raise PictureError("is not a picture, or not a JPEG, PNG, WebP, BMP or TIFF one.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise PictureError(f"can't be read: {getattr(error, 'strerror', None) or error}.") from error
