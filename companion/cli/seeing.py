"""This module holds what `read`, `watch` and `record` share."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click
from tqdm import tqdm

from companion.ports import Sighting
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.reading.reader import CardReader
from companion.vision.sources import Frame, SourceError, open_source
from companion.vision.watching import LaidCard, watch
from companion.worker import shorten_pauses

learnt_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use the deck that the table with this data folder has learnt.",
)


def card_reader(data: Path | None) -> CardReader:
    return CardReader(DeckMemory(data))


def watch_aloud(spec: str, data: Path | None, *, as_json: bool) -> Iterator[tuple[Frame, list[Sighting]]]:
    """Gives each frame with its sightings, having printed each card that was laid."""
    reader = card_reader(data)  # before the camera opens, so that no frames wait for the nets
    shorten_pauses()
    try:
        with closing(open_source(spec, paced=False)) as source, closing(watch(source, reader)) as watched:
            for frame, sightings, laid in tqdm(
                watched, total=source.frame_count, unit=" frames", leave=False, disable=None
            ):
                if 0 < frame.gap < math.inf:
                    tqdm.write(f"No pictures came for {frame.gap:.1f} s, so cards may have been missed.", sys.stderr)
                for card in laid:
                    with tqdm.external_write_mode():
                        click.echo(json.dumps(asdict(card)) if as_json else _in_words(card))
                yield frame, sightings
    except SourceError as error:
        raise click.ClickException(str(error)) from error


def _in_words(laid: LaidCard) -> str:
    return f"{laid.t:7.2f} s  {f'{laid.card} ({laid.confidence:.1%})' if laid.card else 'a card, but not sure which'}"
