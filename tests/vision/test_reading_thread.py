import math
import threading

import numpy as np

from companion.vision.sources import Frame
from companion.vision.tracking.noticer import Moment
from companion.vision.tracking.reading_thread import ReadingThread

PICTURE = np.zeros((10, 10, 3), np.uint8)


def read_late(changes, room, step=1):
    """Holds up the reading until every moment has come. Gives the time and gap of each that was then read."""
    thread, read, begun, go = ReadingThread(room * PICTURE.nbytes), [], threading.Event(), threading.Event()

    def moment(at, changed):
        return Moment(Frame(PICTURE, at), changed, False, (), PICTURE, PICTURE, PICTURE, (), 0)

    thread.put(moment(-1, True), lambda _: (begun.set(), go.wait()))
    begun.wait()
    for at, changed in enumerate(changes):
        thread.put(moment(at * step, changed), lambda each: read.append((each.frame.at, each.gap)))
    go.set()
    thread.close(finish=True)
    return read


def test_a_full_queue_gives_up_second_looks_before_any_change():
    assert read_late([True, False, True, False, True], room=3) == [(0, 0), (2, 0), (4, 0)]


def test_a_change_that_is_lost_counts_as_unseen_time():
    assert read_late([True] * 4, room=2) == [(2, math.inf), (3, 0)]


def test_a_reader_that_is_behind_spares_later_looks_but_never_the_first_after_a_change():
    assert read_late([True, False, False, True], room=9, step=0.25) == [(0, 0), (0.25, 0), (0.75, 0)]
