"""What `read`, `watch` and `record` share."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from companion.ports import Arrival, Sighting
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.reading.reader import CardReader
from companion.vision.sources import Frame, SourceError, open_source
from companion.vision.tracking.watcher import Watcher

learnt_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use the deck that the table with this data folder has learnt.",
)


def card_reader(data: Path | None) -> CardReader:
    cv2.setNumThreads(1)  # its work here is too small to share out
    return CardReader(DeckMemory(data))


def watch_aloud(spec: str, data: Path | None, *, as_json: bool) -> Iterator[tuple[Frame, list[Sighting]]]:
    """Each frame with its sightings, having printed each card the first time that it was seen."""
    printed: set[str] = set()
    try:
        with closing(open_source(spec, paced=False)) as source:
            watcher, started = Watcher(card_reader(data)), 0.0 if source.rate else None
            for frame in tqdm(source.frames(), total=source.frame_count, unit=" frames", leave=False, disable=None):
                started = frame.at if started is None else started
                sightings = watcher.see(frame.image, frame.at)
                for sighting in sightings:
                    if sighting.placement not in printed:
                        printed.add(sighting.placement)
                        with tqdm.external_write_mode():
                            click.echo(_line(sighting, frame.at - started, as_json))
                yield frame, sightings
    except SourceError as error:
        raise click.ClickException(str(error)) from error


def _line(sighting: Sighting, at: float, as_json: bool) -> str:
    card = None if sighting.arrival is Arrival.MAYBE_LAID else sighting.card
    confidence = max(sighting.likelihoods.values(), default=0.0)
    if as_json:
        return json.dumps({"t": round(at, 3), "card": card, "confidence": round(confidence, 4)})
    return f"{at:7.2f} s  {f'{card} ({confidence:.1%})' if card else 'a card, but not sure which'}"
