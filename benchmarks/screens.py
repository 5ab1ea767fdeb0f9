"""How soon an action reaches 60 screens while the camera runs, alone and among hundreds of stalled connections."""

from __future__ import annotations

import time
from contextlib import ExitStack, closing

from benchmarks.report import Report, reporting
from benchmarks.served import MOST_MEGABYTES, Screens, Served, State, serving
from benchmarks.timing import percentile
from companion.web.server.streams import MOST_STREAMS, SAFE_SECONDS

SCREENS = 60
ACTIONS = 200
PAUSE_SECONDS = 0.07
TARGET_MS = 100
MOST_THREADS = 39
EACH_KIND = 150
# Connections that say nothing, stop in their headers, stop in their body, and never read their answer.
STALLS = (
    b"",
    b"GET /api/state HTTP/1.1\r\nHost: loc",
    b"POST /api/actions HTTP/1.1\r\nHost: localhost\r\nContent-Length: 500\r\n\r\n{",
    b"GET /fonts/josefin-sans.ttf HTTP/1.1\r\nHost: localhost\r\n\r\n",
)


def next_action(state: State) -> State:
    """Calls and takes the call back, while the camera plays the cards."""
    if state["held"]:
        return {"do": "call", "call": "higher"} if state["question"]["about"] == "call" else {"do": "discard"}
    if state["call"]:
        return {"do": "undo"}
    return {"do": "call", "call": "higher"} if "call" in state["legal"] else {"do": "flip", "card": "7C"}


def measure(report: Report, what: str, served: Served, screens: Screens) -> None:
    served.json("/api/game", {"mode": "party", "players": [f"Player {n}" for n in range(12)]})
    delays: list[float] = []
    while len(delays) < ACTIONS:
        time.sleep(PAUSE_SECONDS)
        state = served.json("/api/state")
        posted = time.perf_counter()
        if answer := served.act(next_action(state), state):
            delays.append((screens.reached_all(answer["seq"]) - posted) * 1000)
    if not any(line["by"] == "camera" for line in served.json("/api/log")["log"]):
        raise SystemExit("The camera played no card, so this measured too little.")
    report.at_most(what, percentile(95, delays), TARGET_MS, "ms", "95th percentile")


def main() -> None:
    with reporting() as report, serving() as served, ExitStack() as connections:
        with closing(Screens(served, SCREENS)) as screens:
            measure(report, f"To {SCREENS} screens", served, screens)

            for first_words in STALLS * EACH_KIND:
                connections.enter_context(served.connect(first_words))
            for _ in range(MOST_STREAMS - SCREENS):
                connections.enter_context(served.open_stream())
            crowd = len(STALLS) * EACH_KIND + MOST_STREAMS - SCREENS
            measure(report, f"Among {crowd} stalled connections", served, screens)
            report.at_most("The server's memory", served.megabytes, MOST_MEGABYTES, "MB")
            report.at_most("Its threads", served.process.num_threads(), MOST_THREADS)

        for _ in range(EACH_KIND):
            connections.enter_context(served.open_stream())
        time.sleep(SAFE_SECONDS + 1)
        seq, opened = served.json("/api/state")["seq"], time.perf_counter()
        with closing(Screens(served, 1)) as newcomer:
            waited = (newcomer.reached_all(seq) - opened) * 1000
        report.at_most("A new screen's first state, with every stream abandoned", waited, TARGET_MS, "ms")


if __name__ == "__main__":
    main()
