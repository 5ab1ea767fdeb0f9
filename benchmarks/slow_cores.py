"""Whether `companion serve` scores a brisk deal on cores as slow as a Pi 4's, from a webcam and from a phone.

The whole server runs on two cores, with three screens' streams open, and is stopped for all but a tenth of the time.
The webcam stands below OpenCV. The phone is Chromium, which is not slowed. It needs Linux, and an idle machine.
"""

from __future__ import annotations

import csv
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import cv2
import psutil

from benchmarks.measuring import Row
from benchmarks.phone import call_on_a_seven, follow, frames
from benchmarks.report import Report, reporting
from benchmarks.served import Screens, Served, serving
from benchmarks.timing import percentile
from companion.vision.geometry import Image
from companion.vision.sources.frame import JpegFrame
from companion.worker import start_thread
from testbed.chromium import FileCamera
from testbed.waiting import comes_true, eventually
from testbed.webcams import Usb, build_driver

OWN_CLIP = Path(__file__).parents[1] / "tests/fixtures/clips/fast.mp4"
LONGER_SIDE, QUALITY = 1280, 85
CORES, SCREENS = 2, 3
RUNS_FOR_S = 0.003
LOWEST_PRIORITY = 19
LEAD_IN_S, RUN_ON_S, CATCH_UP_S = 3.0, 2.0, 20.0

Camera = tuple[Served, Callable[[bytes], None]]
"""A running table, and the way to put a JPEG before its camera."""


@dataclass
class Outcome:
    dealt: int
    lost: int
    extra: int
    late_s: list[float]
    """For each card that counted, the seconds from the hand's leaving until a screen had it."""
    core_share: float
    longest_stop_s: float


@contextmanager
def webcam(folder: Path, first: Image) -> Iterator[Camera]:
    usb = Usb(folder / "usb", build_driver(folder))
    plugged = usb.plug("Webcam", first)
    with serving(None, "--camera", "0", environment=usb.environment) as served:
        yield served, plugged.send


@contextmanager
def phone(folder: Path, first: Image) -> Iterator[Camera]:
    lens = FileCamera(folder / "camera.y4m", first)
    with serving(None, "--camera", "phone") as served, lens.chromium() as browser:
        follow(browser, served.json("/api/access")["camera"]["link"]).get_by_role("button", name="Start").click()
        _give_way_to(served.process)
        yield served, lambda jpeg: lens.show(JpegFrame(jpeg, 0).image)


def _give_way_to(server: psutil.Process) -> None:
    """A real phone has cores of its own, so Chromium must not take the server's few milliseconds."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            for thread in process.threads() if process != server else ():
                os.setpriority(os.PRIO_PROCESS, thread.id, LOWEST_PRIORITY)


@contextmanager
def slowed(process: psutil.Process, times: float) -> Iterator[list[float]]:
    """Gives the length of each stop. A hiccup of this machine's own is multiplied too, and makes a long one."""
    cores, ended, stops = sorted(os.sched_getaffinity(0))[:CORES], threading.Event(), [0.0]
    for thread in process.threads():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(thread.id, cores)

    def stop_and_go() -> None:
        while times > 1 and not ended.is_set():
            began = time.monotonic()
            time.sleep(RUNS_FOR_S)
            process.suspend()
            stops.append((time.monotonic() - began) * (times - 1))
            time.sleep(stops[-1])
            process.resume()

    with ExitStack() as stack:
        for core in cores:  # a core that has nothing to do sleeps, and then wastes much of its 3 ms in waking
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
            os.sched_setaffinity(busy.pid, [core])
            os.sched_setscheduler(busy.pid, os.SCHED_IDLE, os.sched_param(0))
        stack.callback(start_thread("slowing", stop_and_go).join)
        stack.callback(ended.set)
        yield stops


def play_along(served: Served, shown_at: dict[str, float]) -> None:
    """Watches a screen as a player does, noting when each card first shows, and calling where the table can't."""
    with closing(served.open_stream()) as stream, suppress(OSError):
        for line in stream.makefile("rb"):
            if line.startswith(b"data:") and (state := json.loads(line[5:])).get("showing"):
                shown_at.setdefault(state["showing"], time.monotonic())
                if "call" in state["legal"] and not state["assumed_call"]:
                    call_on_a_seven(served)


def film(clip: Row) -> list[tuple[float, bytes]]:
    def jpeg(image: Image) -> bytes:
        scale = LONGER_SIDE / max(image.shape)
        picture = cv2.resize(image, None, fx=scale, fy=scale)
        return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes()

    return [(frame.at, jpeg(frame.image)) for frame in frames(clip)]


def deal(clip: Row, camera: Callable[[Path, Image], AbstractContextManager[Camera]], slower: float) -> Outcome:
    dealt, pictures, shown_at = clip["cards"].split(), film(clip), dict[str, float]()
    with TemporaryDirectory() as folder, camera(Path(folder), JpegFrame(pictures[0][1], 0).image) as (served, show):
        eventually(lambda: served.json("/api/camera")["working"])
        served.json("/api/game", {"mode": "party", "players": ["Ana", "Ben"], "table": {"calls": "safe"}})
        start_thread("player", lambda: play_along(served, shown_at))
        with closing(Screens(served, SCREENS - 1)), slowed(served.process, slower) as stops:
            time.sleep(LEAD_IN_S)
            began, used, stalled = time.monotonic(), sum(served.process.cpu_times()[:2]), 0.0
            for at, jpeg in pictures:
                time.sleep(max(0.0, began + at - time.monotonic()))
                show(jpeg)
                stalled = max(stalled, time.monotonic() - began - at)
            share = (sum(served.process.cpu_times()[:2]) - used) / (time.monotonic() - began)
            comes_true(lambda: dealt[-1] in shown_at, CATCH_UP_S)
            time.sleep(RUN_ON_S)
        counted = [line["action"]["card"] for line in served.json("/api/log")["log"] if line["action"]["do"] == "flip"]
        state = served.json("/api/state")
    right = sum(run.size for run in SequenceMatcher(a=dealt, b=counted, autojunk=False).get_matching_blocks())
    if counted != dealt:
        print(f"{Path(clip['file']).name}\n  dealt:   {' '.join(dealt)}\n  counted: {' '.join(counted)}")
        print(f"  unscored: {state['unscored']}; still asking: {state['question'] and state['question']['about']}")
        print(f"  the clip itself was shown up to {stalled:.2f} s late, and the longest stop was {max(stops):.2f} s")
    gone_at = zip(dealt, map(float, clip["seconds"].split()), strict=True)
    late = [shown_at[card] - began - at for card, at in gone_at if card in shown_at]
    return Outcome(len(dealt), len(dealt) - right, len(counted) - right, late, share, max(stops))


def labelled(clip: Path) -> Row:
    with (clip.parent / "labels.csv").open(encoding="utf-8") as file:
        rows = {row["file"]: row for row in csv.DictReader(file)}
    if clip.name not in rows:
        raise click.ClickException(f"The labels.csv beside {clip} has no row for it.")
    return rows[clip.name] | {"file": str(clip)}


def summarise(report: Report, name: str, outcomes: list[Outcome]) -> None:
    dealt, late = sum(each.dealt for each in outcomes), [late for each in outcomes for late in each.late_s]
    report.at_most(f"{name}: cards lost, of {dealt}", sum(each.lost for each in outcomes), 0)
    report.at_most(f"{name}: cards doubled or wrong", sum(each.extra for each in outcomes), 0)
    if len(late) > 1:
        note = f"95th percentile; median {percentile(50, late):.2f}"
        report.figure(f"{name}: the hand's leaving to a screen", percentile(95, late), "s", note)
    share = sum(each.core_share for each in outcomes) / len(outcomes)
    report.figure(f"{name}: the server's share of one real core", 100 * share, "%")
    report.figure(f"{name}: the server's longest stop", max(each.longest_stop_s for each in outcomes), "s")


@click.command()
@click.option("--slower", default=10.0, show_default=True, help="How many times slower the cores are made.")
@click.option("--only", type=click.Choice(["webcam", "phone"]), help="Try one camera, and not both.")
@click.argument("clips", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(slower: float, only: str | None, clips: tuple[Path, ...]) -> None:
    """Deal CLIPS, each of one deck and with a labels.csv beside it, or else the tests' own fast deal."""
    with reporting() as report:
        for name, camera in (("webcam", webcam), ("phone", phone)):
            if only in (None, name):
                outcomes = [deal(labelled(clip), camera, slower) for clip in clips or [OWN_CLIP]]
                summarise(report, name.capitalize(), outcomes)


if __name__ == "__main__":
    main()
