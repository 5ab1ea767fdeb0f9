"""The printed metrics cards: what the camera looks for on them, and their reader."""

from companion.vision.markers.codes import DeckCodes
from companion.vision.markers.reader import MarkerReader

__all__ = ["DeckCodes", "MarkerReader"]
