"""The way in for a stranger: the manual's links, and the script that sets a clone up."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from tests.vision.clips import laid, settled

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        file, _, heading = target.partition("#")
        yield (page.parent / file if file else page), heading


def headings(page):
    titles = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_its_file_and_heading():
    broken = [
        f"{page.name}: {file.name}#{heading}"
        for page in PAGES
        for file, heading in links(page)
        if not file.exists() or (heading and heading not in headings(file))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    assert set(MANUAL) <= {index, *(file for file, _ in links(index))}


@pytest.mark.slow
def test_the_recipe_for_reading_cards_runs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "reference" / "python.md").read_text(encoding="utf-8")
    (recipe,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("table.jpg", settled("row", 1))
    exec(recipe, {})
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == laid("row")[:2]
    assert cv2.inRange(cv2.imread("marked.jpg"), (0, 220, 0), (50, 255, 50)).any()


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_an_old_python_is_refused_before_it_spoils_the_venv(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 6)")
    environment = {**os.environ, "PYTHON": sys.executable, "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(["sh", "scripts/setup"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Python 3.11 or later" in done.stderr
    assert not (tmp_path / ".venv").exists()
