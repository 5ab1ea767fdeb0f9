import random

import pytest

from companion.cli.demo_players import RESULT_SECONDS, DemoPlayers
from companion.engine.cards import CODES
from companion.ports import Sighting
from companion.table import Table


class Demo:
    def __init__(self, table):
        self.table, self.now = table, 0
        self.players = DemoPlayers(table, lambda: self.now)
        self.wait(0.1)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.players.tick()
            self.now += 0.1
        return self.table.state()

    def deal(self, card, seconds=3.5):
        self.table.see(Sighting(f"at {self.now}", card, {card or "9S": 1.0 if card else 0.5}))
        return self.wait(seconds)


@pytest.fixture
def demo(tmp_path):
    with Table(tmp_path) as table:
        yield Demo(table)


def test_the_players_tap_a_call_that_was_not_heard_sometimes_pass_and_start_over(demo):
    for card in random.Random(1).sample(CODES, 52):
        assert not demo.table.state()["held"]
        state = demo.deal(card)
    assert state["over"]
    assert {"pass", "miss", "right"} <= {event["kind"] for line in demo.table.history.log() for event in line["events"]}
    again = demo.wait(RESULT_SECONDS + 1)
    assert (again["game"], again["cards_left"]) == (state["game"] + 1, 52)


def test_a_recording_that_ends_early_ends_the_game(demo):
    demo.deal("4H")
    demo.players.recording_ended()
    assert demo.wait(3)["over"]
    assert not demo.wait(RESULT_SECONDS + 5)["over"]


def test_neither_an_early_card_nor_a_doubtful_one_stalls_the_demo(demo):
    demo.deal("4H", seconds=0.1)
    demo.deal("KD", seconds=0.1)
    state = demo.deal(None, seconds=5)
    assert (state["showing"], state["held"]) == ("9S", [])


def test_a_card_that_is_already_out_is_never_guessed_at(demo):
    for card in ("4H", "KD", "2S", "4H"):
        state = demo.deal(card)
    assert (state["showing"], state["cards_left"], state["held"]) == ("2S", 49, [])
