"""What listening costs, and a whole deck with no tap: `python -m benchmarks.voice`."""

from __future__ import annotations

import json
import time

from benchmarks.report import Report, reporting
from benchmarks.served import serving
from companion.cli.commands.demo import CALLS
from companion.voice.microphones import from_file
from companion.voice.spectrum import RATE
from companion.voice.spotter import Spotter


def cost(report: Report) -> list[str]:
    spotter, pieces, began = Spotter(), list(from_file(CALLS, paced=False)), time.process_time()
    calls = [str(each.call) for piece in pieces for each in spotter.hear(piece)]
    report.at_most("Listening, of one core", 100 * (time.process_time() - began) * RATE / sum(map(len, pieces)), 3, "%")
    return calls


def whole_deck(report: Report, spoken: list[str]) -> None:
    with serving(None, "--microphone", str(CALLS)) as served:
        state = served.json("/api/game", {"mode": "party", "players": ["Ana", "Ben"]})
        while state["cards_left"] and not state["question"]:
            time.sleep(0.5)
            state = served.json("/api/state")
        actions = [json.loads(line) for line in served.ask("/api/game.jsonl")[1].splitlines()[1:]]
    calls = [action["call"] for action in actions if action["do"] == "call"]
    report.at_least("Cards counted with no tap", 52 - state["cards_left"], 52)
    report.at_least("Calls played as they were spoken", sum(map(str.__eq__, calls, spoken)), 51)


if __name__ == "__main__":
    with reporting() as report:
        whole_deck(report, cost(report))
