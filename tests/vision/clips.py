"""The recordings in tests/fixtures/clips, and watching them."""

import csv
import time
from functools import cache
from itertools import islice
from pathlib import Path

from companion.vision.reading.reader import CardReader
from companion.vision.sources import open_source
from companion.vision.tracking.watcher import Watcher

CLIPS = Path(__file__).parent.parent / "fixtures" / "clips"
with (CLIPS / "labels.csv").open(encoding="utf-8") as labels:
    LABELS = {row["kind"]: row for row in csv.DictReader(labels)}


@cache
def reader():
    return CardReader()


def frames(name):
    return open_source(str(CLIPS / f"{name}.mp4"), paced=False).frames()


def laid(name):
    return LABELS[name]["cards"].split()


def hand_gone(name):
    return [float(at) for at in LABELS[name]["seconds"].split()]


@cache
def settled(name, number):
    """The picture once the hand has left this card, counting from 0."""
    return next(frame.image for frame in frames(name) if frame.at > hand_gone(name)[number] + 0.3)


def deal(camera, clip, number):
    """Shows the clip at its own pace, from the card before until the hand has left this one."""
    start, end = [0.0, *hand_gone(clip)][number : number + 2]
    began = time.monotonic()
    for frame in frames(clip):
        if start + 0.2 < frame.at <= end + 0.2:
            time.sleep(max(0.0, frame.at - start - 0.2 - (time.monotonic() - began)))
            camera.show(frame.image)


@cache
def watch(name, watcher=None, every=1):
    """Each sighting, with its time."""
    watcher = watcher or Watcher(reader())
    shown = islice(frames(name), 0, None, every)
    return [(sighting, frame.at) for frame in shown for sighting in watcher.see(frame.image, frame.at)]


def watch_stills(pictures):
    """Each picture for a second, with no frame showing how the table came to look so."""
    watcher, shown = Watcher(reader()), [picture for picture in pictures for _ in range(10)]
    return [(each, frame / 10) for frame, image in enumerate(shown) for each in watcher.see(image, frame / 10)]


def empty(name):
    return next(frames(name)).image


def story(sightings):
    return [(sighting.card, sighting.arrival) for sighting, _ in sightings]
