"""Whether the server's memory, threads and speed stay flat over a six-hour night, played fast with the camera on."""

from __future__ import annotations

import itertools
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import closing

from benchmarks.report import reporting
from benchmarks.served import MOST_MEGABYTES, Screens, Served, State, serving

HOURS = 6
ACTIONS_PER_HOUR = 1440  # a call and a card every five seconds
RECONNECTIONS_PER_HOUR = 12
SCREENS = 8
MOST_GROWTH_MEGABYTES = 15
NAMES = ["Ana", "Ben", "Chloé", "Dev", "李雷", "Femi"]
SETUPS: tuple[State, ...] = (
    {"mode": "party", "players": NAMES, "table": {"advice": True}},
    {"mode": "tournament", "players": NAMES[:4], "table": {"advice": True}},
    {"mode": "party", "players": NAMES},
    {"mode": "gauntlet", "players": NAMES[:1]},
)


def next_action(state: State, chance: random.Random) -> State:
    legal = state["legal"]
    if state["held"]:
        return {"do": "discard"}
    if "undo" in legal and chance.random() < 0.02:
        return {"do": "undo"}
    if state["waiting"] == "flip":
        return {"do": "flip", "card": chance.choice(legal["flip"]["cards"])}
    if state["waiting"] == "reshuffle":
        return {"do": "finish"}
    stops = "pass" in state["buttons"] and chance.random() < 0.3
    return {"do": "press", "button": "pass" if stops else state["safe_call"] or "higher"}


def play(served: Served) -> Iterator[float]:
    """Each action's time to its answer, in milliseconds, game after game."""
    chance = random.Random(1)
    for setup in itertools.cycle(SETUPS):
        state = served.json("/api/game", setup)
        while not state["over"]:
            posted = time.perf_counter()
            answer = served.act(next_action(state, chance), state)
            if answer:
                yield (time.perf_counter() - posted) * 1000
            state = answer or served.json("/api/state")
        served.json("/api/history")


def main() -> None:
    megabytes, threads, medians = [], [], []
    with serving() as served:
        actions = play(served)
        for hour in range(1, HOURS + 1):
            times: list[float] = []
            running = []
            for _ in range(RECONNECTIONS_PER_HOUR):
                with closing(Screens(served, SCREENS)):
                    times += itertools.islice(actions, ACTIONS_PER_HOUR // RECONNECTIONS_PER_HOUR)
                    served.ask("/api/camera/preview.jpg")
                running.append(served.process.num_threads())
            megabytes.append(served.megabytes)
            threads.append(min(running))  # a cue that waits its turn has one for a moment
            medians.append(statistics.median(times))
            print(f"Hour {hour}: {megabytes[-1]:.1f} MB, {threads[-1]} threads, median action {medians[-1]:.1f} ms")
        print(f"{served.json('/api/history')['total']} games")
    with reporting() as report:
        report.at_most("The server's memory, at its hourly highest", max(megabytes), MOST_MEGABYTES, "MB")
        report.at_most("Its growth after the first hour", megabytes[-1] - megabytes[0], MOST_GROWTH_MEGABYTES, "MB")
        report.at_most("Threads gained after the first hour", threads[-1] - threads[0], 0)
        report.at_most("The last hour's median action over the first's", medians[-1] / medians[0], 1.5, "×")


if __name__ == "__main__":
    main()
