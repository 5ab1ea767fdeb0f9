"""Checks that the installed companion reads a recording's cards, and that every command can be loaded."""

from __future__ import annotations

import csv
import json
import platform
import sys
from pathlib import Path

import cv2
import numpy as np
from click.testing import CliRunner

import companion
from companion.cli.main import main as companion_command

CLIPS = Path(__file__).parents[1] / "tests" / "fixtures" / "clips"
CLIP = "lying.mp4"


def run(*arguments: str) -> str:
    return CliRunner().invoke(companion_command, arguments, catch_exceptions=False).stdout


def main() -> None:
    print(f"{platform.machine()}, Python {platform.python_version()}, OpenCV {cv2.__version__}")
    print(f"numpy {np.__version__} from {np.__path__[0]}\ncompanion from {companion.__path__[0]}")
    run("--help")
    with (CLIPS / "labels.csv").open(newline="") as labels:
        label = next(row for row in csv.DictReader(labels) if row["file"] == CLIP)
    dealt = [*label["at_start"].split(), *label["cards"].split()]
    read = [json.loads(line)["card"] for line in run("watch", "--json", str(CLIPS / CLIP)).splitlines()]
    print(f"dealt {dealt}\nread  {read}")
    sys.exit(0 if read == dealt else 1)


if __name__ == "__main__":
    main()
