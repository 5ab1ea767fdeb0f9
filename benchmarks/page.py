"""From a card's recognition to its verdict on the screen, and the weight of the page's first load.

A real server and real Chromium. A card is handed to the table just as the camera hands it over, and the clock stops
in the first task after the browser has drawn the frame with the verdict. The display's own delay is left out.
"""

from __future__ import annotations

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.report import reporting
from benchmarks.served import playing
from benchmarks.timing import percentile
from companion.ports import Sighting
from companion.table import Table
from testbed.chromium import chromium
from testbed.servers import NAME, running

CARDS = 100
PAUSE_MS = 350
TARGET_MS = 100
TARGET_KB = 400

WATCH_VERDICT = """() => {
    window.painted = new Promise((resolve) => {
        const step = () => document.querySelector(".verdict").dataset.step;
        const before = step();
        const observer = new MutationObserver(() => {
            if (step() === before) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(document.body, {subtree: true, childList: true, attributes: true});
    });
}"""
LOADED_BYTES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def open_board(browser: Browser, link: str) -> Page:
    page = browser.new_page(ignore_https_errors=True, viewport={"width": 1024, "height": 768})
    page.goto(link)
    page.wait_for_selector(".board")
    page.evaluate("document.fonts.ready.then(() => true)")
    return page


def delays_ms(table: Table, page: Page) -> list[float]:
    chance = random.Random(1)
    delays = []
    for placement in range(CARDS):
        if not playing(table)["cards_left"]:
            table.act({"do": "reshuffle"})
        table.act({"do": "call", "call": chance.choice(["higher", "lower"])})
        card = chance.choice(playing(table)["legal"]["flip"]["cards"])
        page.wait_for_timeout(PAUSE_MS)
        page.evaluate(WATCH_VERDICT)
        recognised = time.time()
        table.see(Sighting(str(placement), card, {card: 1.0}))
        delays.append(page.evaluate("painted") - recognised * 1000)
    return delays


def main() -> None:
    with reporting() as report, TemporaryDirectory() as folder, running(Path(folder)) as site, chromium() as browser:
        table = site.table
        table.start({"mode": "party", "players": [f"Player {n}" for n in range(12)], "table": {"advice": True}})
        table.act({"do": "flip", "card": "8H"})
        page = open_board(browser, f"https://{NAME}:{site.https_port}/?code={site.codes.host}")
        report.at_most("The first load, font included", page.evaluate(LOADED_BYTES) / 1000, TARGET_KB, "KB")
        slow = percentile(95, delays_ms(table, page))
        report.at_most("Recognition to verdict painted", slow, TARGET_MS, "ms", "95th percentile")


if __name__ == "__main__":
    main()
