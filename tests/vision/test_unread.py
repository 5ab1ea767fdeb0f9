"""Cards that the reader can't outline, in real pictures from which its readings have been taken out."""

from dataclasses import replace

import numpy as np
import pytest

from companion.vision.geometry import Picture
from companion.vision.reading.nets import MODELS
from companion.vision.sources import Frame
from companion.vision.tracking.cards import Scene
from companion.vision.tracking.changes import ChangeReader
from companion.vision.tracking.noticer import Moment
from companion.vision.tracking.unread import UnreadCards
from companion.vision.tracking.watcher import Watcher
from tests.vision.clips import empty, reader, settled


def hands_on_unread_cards(**misread):
    """The second card lies on the first. The reader finds nothing, or else the first card, misread so."""
    watcher, nothing = Watcher(reader()), np.zeros((90, 160), np.uint8)
    for frame, image in enumerate([empty("plain")] * 5 + [settled("plain", 0)] * 5):
        watcher.see(image, frame / 10)
    image, top = settled("plain", 1), watcher.newest.detection
    scene = Scene(Picture(image), [], [replace(top, **misread)] if misread else [])
    moment = Moment(Frame(image, 2), True, False, (), nothing, nothing, nothing, (), 0)
    changes = ChangeReader(reader(), MODELS, lambda picture: picture)
    return [each.handled for each in UnreadCards(scene, moment, watcher.pile, watcher.view, changes).find()]


def test_a_card_that_no_net_outlines_is_still_found():
    assert hands_on_unread_cards() == [0]


@pytest.mark.parametrize(("handled", "hands"), [(0.9, [0]), (0.99, [1])])
def test_what_lies_on_the_top_card_is_taken_for_a_hand_only_if_the_net_is_very_sure(handled, hands):
    assert hands_on_unread_cards(uncovered=0.3, handled=handled) == hands
