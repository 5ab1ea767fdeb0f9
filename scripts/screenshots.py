"""Takes the manual's screenshots, from a real table in Chromium. Run it as `python scripts/screenshots.py`."""

from __future__ import annotations

import io
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).parent.parent / "docs" / "images"
NAMES = ["Ana", "Ben", "Chloé", "Dev", "Elif", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lena"]
PARTY = "8H higher 2S lower 5D higher 9C lower KH lower 4S higher 10D lower 6C higher JS lower QD"
TOURNAMENT = "4H 20 higher 9S bank 50 lower QD 20 lower 3C higher 8H lower 2D bank 30 higher 7S higher JH"


@contextmanager
def companion(*words: str) -> Iterator[str]:
    """Runs a command that serves the page, and gives its address."""
    command = [sys.executable, "-m", "companion", *words, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout or ())
            yield next(link[0] for link in links if link)
        finally:
            server.terminate()


def action(word: str) -> dict[str, object]:
    if word.isdigit():
        return {"do": "wager", "points": int(word)}
    if word.isupper():
        return {"do": "flip", "card": word}
    return {"do": "call", "call": word} if word in ("higher", "lower") else {"do": word}


def play(page: Page, mode: str, players: int, story: str) -> None:
    page.request.post(f"{page.url}api/game", data={"mode": mode, "players": NAMES[:players]}, fail_on_status_code=True)
    for word in story.split():
        answer = page.request.post(f"{page.url}api/actions", data=action(word), fail_on_status_code=True)
        page.wait_for_selector(f".screen[data-seq='{answer.json()['seq']}']")


def save(page: Page, name: str) -> None:
    # A palette makes the file a third of the size.
    Image.open(io.BytesIO(page.screenshot())).quantize(256).save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    with sync_playwright() as playwright, TemporaryDirectory() as data:
        browser = playwright.chromium.launch(executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")))
        page = browser.new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
        with companion("serve", "--camera", "none", "--serial", "none", "--data", data) as address:
            page.goto(address)
            play(page, "party", 12, PARTY)
            save(page, "party")
            play(page, "tournament", 4, TOURNAMENT)
            save(page, "tournament")
        with companion("demo") as address:
            page.set_viewport_size({"width": 1280, "height": 800})
            page.goto(address)
            page.get_by_role("heading", name=re.compile("drinks [2-9]")).wait_for(timeout=120_000)
            save(page, "scoreboard")


if __name__ == "__main__":
    main()
