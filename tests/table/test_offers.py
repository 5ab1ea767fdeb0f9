"""Whatever is thrown at the table, all that it offers can be taken, so that screens and buttons need no rule."""

import random
from contextlib import suppress

import pytest

from companion import engine
from companion.engine import IllegalAction
from companion.ports import Arrival, Sighting
from companion.table import Button, Misfit, acting, arrivals
from companion.table.commands import parse_command, parse_game
from companion.table.desk import Desk
from companion.table.live import Playing
from companion.table.sitting import Sitting
from companion.table.storage.journal import DESK
from companion.table.timeline import Timeline
from tests.table.evening import RIVERS, actions

SETUPS = [
    {"mode": "party", "players": ["Ana", "Ben", "Cy"], "rules": {"call_your_count": True, "streak_bonus": True}},
    {"mode": "party", "players": ["Ana", "Ben"], "deck": RIVERS},
    {"mode": "tournament", "players": ["Ana", "Ben", "Cy"], "rules": {"dealer": "draw", "rounds": 2}},
    {"mode": "gauntlet", "players": ["Ana"], "deck": RIVERS},
    {"mode": "duel", "players": ["Ana", "Ben"], "deck": RIVERS},
]
FIELDLESS = actions("pass bank reshuffle settle finish undo pause resume discard dismiss")


def post(sitting, posted, now):
    return acting.act(sitting, parse_command(posted)[0], now)


def accepted(sitting, posted, now):
    try:
        post(sitting, posted, now)
    except Misfit:
        return True
    except IllegalAction:
        return False
    return True


def check_offers(sitting, state, now):
    choices = (state["question"] or {"choices": []})["choices"] + state["fixes"]
    assert [choice["label"] for choice in choices if not accepted(sitting, choice["action"], now)] == []
    assert [button for button in Button if accepted(sitting, {"do": "press", "button": button}, now)] == state[
        "buttons"
    ]
    assert [posted for posted in FIELDLESS if accepted(sitting, posted, now) != (posted["do"] in state["legal"])] == []
    card = next((card for card in sitting.game.cards if sitting.game.copies_left(card)), "AS")
    assert accepted(sitting, {"do": "flip", "card": card}, now + 60) == ("flip" in state["legal"])
    assert bool(state["question"]) >= bool(state["held"] and not state["paused"] and not state["over"])
    return [choice["action"] for choice in choices]


def anything(sitting, chance, number):
    cards = chance.sample(sitting.game.cards, 3)
    return Sighting(
        placement=str(number - chance.choice([0, 0, 0, 1, 2, 5])),
        card=chance.choice([None, *cards]),
        likelihoods=dict(zip(cards, (0.55, 0.4, 0.05), strict=True)),
        arrival=chance.choice([*Arrival, *[Arrival.LAID] * 8]),
        by_tag=chance.random() < 0.2,
    )


@pytest.mark.parametrize("seed", range(10))
def test_all_that_is_offered_is_accepted_and_the_journal_replays(seed):
    chance = random.Random(seed)
    table = {"calls": ["ask", "safe"][seed % 2], "settle_on_miss": chance.random() < 0.5}
    setup, options, _ = parse_game(SETUPS[seed % len(SETUPS)] | {"table": table})
    sitting = Sitting(Timeline.of(setup), Desk(options), 1)
    for now in range(150):
        state = Playing.of(1, sitting).state
        choices = check_offers(sitting, state, now)
        if not choices or chance.random() < 0.3:
            sitting = arrivals.see(sitting, anything(sitting, chance, now), now)
        if state["over"] or state["paused"]:
            choices = actions("resume undo")
        posted = chance.choice(choices if choices and chance.random() < 0.8 else FIELDLESS)
        with suppress(IllegalAction):
            sitting = post(sitting, posted | ({"confirm": True} if posted["do"] == "correct" else {}), now)
        ids = [step.move.id for step in sitting.timeline.backwards()] + [held.id for held in sitting.desk.held]
        assert len(ids) == len(set(ids))
    assert engine.state(Timeline.of(setup, sitting.entries).game) == engine.state(sitting.game)
    assert DESK.validate_json(DESK.dump_json(sitting.desk)) == sitting.desk
