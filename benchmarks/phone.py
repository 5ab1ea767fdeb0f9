"""A phone as the camera: from a card at rest in its picture to the verdict painted, and what it sends.

`companion serve` and Chromium, over https on loopback. A dealing clip of the measuring data is written, frame by frame,
to the file that Chromium takes for its camera. The clock starts as a frame is written, and stops in the first task
after the board has drawn the verdict.
"""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.measuring import Row, labels
from benchmarks.report import reporting
from benchmarks.served import Served, serving
from benchmarks.timing import percentile
from companion.vision.geometry import Image
from companion.vision.reading.reader import CardReader
from companion.vision.sources import Frame, open_source
from companion.worker import Worker
from testbed.chromium import FileCamera

CLIP = "plain-wood.mp4"
STILL_SECONDS, STILL_NOISE = 10, 8
HEADER_BYTES = 1000
"""Added to each frame, for HTTP and TLS."""
AT_REST = 0.97
"""The share of a card's ink that is where it will stay. A finger may still be on the card."""

COUNT_BYTES = """window.sent = [];
const realFetch = fetch;
window.fetch = (url, options) => (sent.push([Date.now() / 1000, options?.body?.size ?? 0]), realFetch(url, options));"""
WATCH_VERDICTS = """() => {
    window.painted = {};
    new MutationObserver(() => {
        const step = document.querySelector(".verdict").dataset.step;
        requestAnimationFrame(() => setTimeout(() => (painted[step] ??= Date.now() / 1000)));
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def frames(clip: Row) -> Iterator[Frame]:
    return open_source(clip["file"], paced=False).frames()


def times_at_rest(clip: Row) -> list[tuple[float, float]]:
    """For each card, the clip's times at which it comes to rest, and at which the hand has left the picture."""
    reader, recent = CardReader(), deque[Frame](maxlen=40)
    found: list[tuple[float, float]] = []
    hand_gone = [float(at) for at in clip["seconds"].split()]
    for frame in frames(clip):
        recent.appendleft(frame)
        if len(found) < len(hand_gone) and frame.at >= hand_gone[len(found)]:
            last, card = frame.image[:, :, 1].astype(int), np.zeros(frame.image.shape[:2], np.uint8)
            cv2.fillConvexPoly(card, reader.cards_in(frame.image)[0].corners.astype(np.int32), (1,))
            inside = cv2.erode(card, np.ones((15, 15), np.uint8)) > 0
            ink = inside & (last < 0.6 * np.percentile(last[inside], 90))
            alike = np.minimum.accumulate([np.mean(abs(each.image[:, :, 1][ink] - last[ink]) < 40) for each in recent])
            found.append((recent[int(sum(alike >= AT_REST)) - 1].at, frame.at))
    return found


def follow(browser: Browser, link: str, script: str = "") -> Page:
    page = browser.new_page(ignore_https_errors=True, viewport={"width": 1024, "height": 768})
    page.add_init_script(script)
    page.goto(link)
    page.get_by_role("button", name="Continue").click()
    return page


def megabits(phone: Page, since: float, seconds: float) -> float:
    sent = [size + HEADER_BYTES for at, size in phone.evaluate("sent") if since <= at < since + seconds]
    return float(8 * sum(sent) / seconds / 1e6)


def deal(camera: FileCamera, clip: Row) -> tuple[dict[float, float], Image]:
    """When each of the clip's times was shown, and its last picture."""
    shown, began = {}, time.time()
    for frame in frames(clip):
        time.sleep(max(0.0, began + frame.at - time.time()))
        shown[frame.at] = time.time()
        camera.show(frame.image)
    return shown, frame.image


def call_on_a_seven(served: Served) -> None:
    """It has no obvious call for the table to assume."""
    state = served.json("/api/state")
    if "call" in state["legal"] and not state["assumed_call"]:
        served.json("/api/actions", {"do": "call", "call": "higher"})


def lie_still(camera: FileCamera, picture: Image) -> float:
    """With a dim room's noise. Gives the time at which the measured seconds began."""
    chance, began = np.random.default_rng(0), time.time() + 2
    noisy = [np.clip(chance.normal(picture, STILL_NOISE), 0, 255).astype(np.uint8) for _ in range(7)]
    while time.time() < began + STILL_SECONDS:
        camera.show(noisy[chance.integers(len(noisy))])
        time.sleep(0.05)
    return began


def main() -> None:
    clip = next(row for row in labels("deals") if Path(row["file"]).name == CLIP)
    at_rest = times_at_rest(clip)
    with reporting() as report, TemporaryDirectory() as folder, serving() as served:
        camera, links = FileCamera(Path(folder, "camera.y4m"), next(frames(clip)).image), served.json("/api/access")
        with camera.chromium() as browser:
            phone = follow(browser, links["camera"]["link"], COUNT_BYTES)
            phone.get_by_role("button", name="Start").click()
            phone.get_by_text("Watching").wait_for()
            served.json("/api/game", {"mode": "party", "players": ["Ana", "Ben"], "table": {"calls": "safe"}})
            board = follow(browser, links["host"]["link"])
            board.wait_for_selector(".verdict", state="attached")
            board.evaluate(WATCH_VERDICTS)
            player = Worker("player", lambda: call_on_a_seven(served), every=0.3)
            shown, last = deal(camera, clip)
            player.stop()
            still = megabits(phone, lie_still(camera, last), STILL_SECONDS)
            busiest = max(megabits(phone, since, 2) for since in list(shown.values())[::20])
            painted = board.evaluate("painted")
        flips = [line for line in served.json("/api/log")["log"] if line["action"]["do"] == "flip"]
        if [line["action"]["card"] for line in flips] != clip["cards"].split():
            question = served.json("/api/state")["question"]
            raise SystemExit(f"The {len(flips)} cards counted were not those dealt. The table asks: {question}")
        # The first card has no verdict, and the last ends the game.
        verdicts = list(zip(flips, at_rest, strict=True))[1:-1]
        rested, gone = (
            [1000 * (painted[str(line["step"])] - shown[times[which]]) for line, times in verdicts] for which in (0, 1)
        )
        note = f"95th percentile; median {np.median(rested):.0f}"
        report.at_most("A card at rest to its verdict painted", percentile(95, rested), 400, "ms", note)
        report.at_most("The same from when the hand has gone", percentile(95, gone), 400, "ms")
        report.at_most("Sent for a still table", still, 2, "Mbit/s")
        report.at_most("Sent in the deal's busiest two seconds", busiest, 10, "Mbit/s")


if __name__ == "__main__":
    main()
