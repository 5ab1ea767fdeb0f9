"""From the printed pages, through a video of them being dealt, to a finished game."""

from itertools import cycle, groupby

import cv2
import numpy as np
import pytest

from companion.decks import built_in_deck, resolve_deck
from companion.table import Table
from companion.vision.markers import MarkerReader
from companion.vision.sources.video import VideoFile
from companion.vision.tracking.watcher import Watcher
from testbed.printed_kit import DIM_AND_TILTED, DISCARDS, Tabletop, cut_cards, toss

pytestmark = pytest.mark.slow

RATE = 10
RESTING_FRAMES = 4
FRAMES_A_DEAL = 2 + RESTING_FRAMES


def deal(table, card, place, turn):
    """What the camera sees of one card: on its way, under the fingers, then left alone."""
    on_its_way = np.add(place, (-35, 30))
    yield cv2.blur(DIM_AND_TILTED.focus(table.copy().lay(card, on_its_way, turn - 20).reach(on_its_way + 20)), (9, 3))
    yield DIM_AND_TILTED.focus(table.lay(card, place, turn).copy().reach(np.add(place, 20)))
    yield from [DIM_AND_TILTED.focus(table)] * RESTING_FRAMES


def with_grain(frames, rng):
    grains = cycle([DIM_AND_TILTED.noise(rng) for _ in range(7)])
    return (cv2.add(frame, next(grains), dtype=cv2.CV_8U) for frame in frames)


def dealt(order, cards, printed_mat, rng):
    table = Tabletop(printed_mat)
    yield from [DIM_AND_TILTED.focus(table)] * FRAMES_A_DEAL
    for number, index in enumerate(order):
        if number % 20 == 19:  # a card from deep in the pile turns up among the discards
            table.lay(cards[order[number - 15]], DISCARDS, rng.uniform(-15, 15))
        yield from deal(table, cards[index], *toss(rng))


def film(path, frames):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, DIM_AND_TILTED.size)
    for frame in frames:
        video.write(frame)
    video.release()
    return VideoFile(path, paced=False)


def call_rightly(table, showing, coming):
    (player,) = table.state()["players"]
    if player["streak"] == 6:
        table.act({"do": "bank"})
    table.act({"do": "call", "call": "higher" if coming > showing else "lower", "repeat_wager": True})


def test_a_printed_deck_dealt_on_the_printed_mat_plays_a_gauntlet(countries, cards, printed_mat, tmp_path):
    rng = np.random.default_rng(7)
    order = rng.permutation(100).tolist()
    codes, values = [f"M{index + 1}" for index in order], [countries.cards[index].value for index in order]
    video = film(tmp_path / "gauntlet.avi", with_grain(dealt(order, cards, printed_mat, rng), rng))
    watcher, named = Watcher(MarkerReader(countries.cards)), []

    with Table(tmp_path / "data") as table:
        table.start(resolve_deck({"mode": "gauntlet", "players": ["Ana"], "deck": "countries"}))
        for number, frames in groupby(video.frames(), lambda frame: round(frame.at * RATE) // FRAMES_A_DEAL - 1):
            if number > 0:
                call_rightly(table, *values[number - 1 : number + 1])
            for frame in frames:
                for sighting in watcher.see(frame.image, frame.at):
                    named.append((number, sighting.card))
                    table.see(sighting)
            if number >= 0 and table.state()["showing"] != codes[number]:
                table.act({"do": "flip", "card": codes[number]})
        flips = [line for line in table.history.log() if line["action"]["do"] == "flip"]
        state = table.state()
    video.close()

    assert [(number, card) for number, card in named if card not in (None, codes[number])] == []
    assert [line["action"]["card"] for line in flips] == codes
    assert sum(line["by"] == "camera" for line in flips) >= 99
    assert (state["over"], state["winners"], state["held"]) == (True, ["Ana"], [])


def test_the_table_hears_of_a_stranger_and_of_a_ruined_marker_but_not_of_a_discard(countries, cards, printed_mat):
    ruined = cards[1].copy()
    ruined[110:150, 70:120] = 255 - ruined[110:150, 70:120]
    stranger = cut_cards(built_in_deck("summits"))[0]
    rng, table = np.random.default_rng(3), Tabletop(printed_mat)
    frames = [DIM_AND_TILTED.focus(table)] * FRAMES_A_DEAL
    for card, place in [(cards[0], None), (cards[5], DISCARDS), (stranger, None), (ruined, None), (cards[2], None)]:
        frames += deal(table, card, *((place, 0) if place else toss(rng)))
        frames += frames[-1:] * 4  # long enough to give up on a clear view

    watcher = Watcher(MarkerReader(countries.cards))
    seen = [each for tick, frame in enumerate(with_grain(frames, rng)) for each in watcher.see(frame, tick / RATE)]

    assert [(each.card, each.arrival) for each in seen] == [
        ("M1", "laid"),
        (None, "foreign"),
        (None, "laid"),
        ("M3", "laid"),
    ]
