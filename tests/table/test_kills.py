"""Pulling the plug: a process is killed at random moments while it plays a known evening."""

import multiprocessing
import random
import time

import pytest

from companion.engine.cards import CODES
from companion.ports import Sighting
from companion.table import Table

pytestmark = pytest.mark.slow

KILLS = 100
INPUTS_PER_LIFE = 6
VOLATILE = ("happened", "advice", "review")


def give(table, given):
    if isinstance(given, Sighting):
        table.see(given)
    else:
        (table.start if "mode" in given else table.act)(given)


def lasting(state):
    return {field: value for field, value in state.items() if field not in VOLATILE}


def next_input(state, number, chance):
    """Cards early and doubtful, calls, undos, corrections and new games."""
    if state["mode"] is None or state["cards_left"] < 40:
        calls = chance.choice(["ask", "safe"])
        return {"mode": "party", "players": ["Ana", "Ben"], "table": {"calls": calls}, "id": number}
    card = chance.choice(sorted({*CODES} - {*state["gone"], *(held["card"] for held in state["held"])}))
    options = [Sighting(str(number), card if chance.random() < 0.8 else None, {card: 0.6}, picture=bytes(9000))]
    if state["question"]:
        options += [state["question"]["choices"][0]["action"] | {"id": number}] * 4
    elif "call" in state["legal"]:
        options.append({"do": "call", "call": "higher", "id": number})
    if state["fixes"] and chance.random() < 0.3:
        options += [{"do": "undo", "id": number}, state["fixes"][0]["action"] | {"id": number}]
    return chance.choice(options)


def live_and_wait_to_die(folder, inputs, answers):
    answers.send("starting")
    table = Table(folder)
    for given in inputs:
        give(table, given)
        answers.send("answered")
    time.sleep(600)


def answers_before_death(processes, folder, inputs, chance, longest_wait):
    answers, theirs = processes.Pipe(duplex=False)
    victim = processes.Process(target=live_and_wait_to_die, args=(folder, inputs, theirs))
    victim.start()
    theirs.close()
    heard = [answers.recv() for _ in range(chance.randint(1, len(inputs)))]
    time.sleep(chance.uniform(0, longest_wait))
    victim.kill()
    victim.join()
    while True:
        try:
            heard.append(answers.recv())
        except EOFError:
            return heard.count("answered")


def test_a_hundred_kills_lose_and_double_nothing(tmp_path):
    chance, inputs = random.Random(8), []
    began = time.monotonic()
    with Table(tmp_path / "undisturbed") as table:
        states = [lasting(table.state())]
        for number in range(KILLS * INPUTS_PER_LIFE):
            inputs.append(next_input(table.state(), number, chance))
            give(table, inputs[-1])
            states.append(lasting(table.state()))
    two_inputs = 2 * (time.monotonic() - began) / len(inputs)

    # A fork server saves each life the import, where the system has one.
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forks else "spawn")
    processes.set_forkserver_preload(["companion.table", "pytest"])
    done = 0
    for _ in range(KILLS):
        retried = max(done - 1, 0)  # as if the last answer had not arrived
        life = inputs[retried : retried + INPUTS_PER_LIFE]
        done = max(done, retried + answers_before_death(processes, tmp_path / "killed", life, chance, two_inputs))
        with Table(tmp_path / "killed") as table:
            # What was answered is there. The input in hand is there wholly, or not at all.
            assert lasting(table.state()) in states[done : done + 2]
    assert done > KILLS
