"""Whether a Pi's processor reads cards as this one does: `python -m benchmarks.arm64`.

The eight-bit nets run on other kernels there. This reads the same pictures here and under qemu, and compares the
answers. It needs Debian's `mmdebstrap` and `qemu-user-static`, and says nothing of a Pi's speed.
"""

from __future__ import annotations

import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import Any

import click
import cv2

from benchmarks.measuring import SHARED, demo_frames
from benchmarks.report import reporting

PROJECT = Path(__file__).parents[1]
PROCESSORS = {"Pi 4": ("cortex-a72", "0xd08", ""), "Pi 5": ("cortex-a76", "0xd0b", "fphp asimdhp asimddp")}
"""Each one's name in qemu, its part number, and the features that it adds."""
PACKAGES = ("numpy==1.24.2", "opencv-python-headless", "onnxruntime", "pydantic", "simplejpeg")
"""Raspberry Pi OS 12 holds numpy at this version."""
MEAN_APART, ODDS_APART = 0.01, 0.5
READ = """
import json, sys, cv2
from companion.vision.reading.detection import top_card
from companion.vision.reading.reader import CardReader
reader = CardReader()
print(json.dumps([top_card(reader.cards_in(cv2.imread(path))) for path in sys.argv[1:]]))
"""
COMPARE = """
import json, sys, cv2
from itertools import pairwise
from companion.vision.geometry import Picture
from companion.vision.reading.nets import MODELS
from companion.vision.reading.reader import CardReader
from companion.vision.tracking.changes import ChangeReader
from companion.vision.tracking.snapshot import Snapshot
reader = CardReader()
changes, pictures = ChangeReader(reader, MODELS, Picture.of), [Picture(cv2.imread(path)) for path in sys.argv[1:]]
pile = reader.cards_in(pictures[-1])[0].corners
print(json.dumps([changes.since(Snapshot(then, pile), now).added for then, now in pairwise(pictures)]))
"""


def build(root: Path) -> None:
    """Unpacks Debian 12's Python for arm64, with the reader's libraries."""
    unpack = ["--variant=extract", "--arch=arm64", "--skip=check/qemu", "--include=python3,libstdc++6"]
    if not (root / "usr").exists():
        subprocess.run(["mmdebstrap", *unpack, "bookworm", root], check=True)
    platforms = ["--platform=manylinux_2_28_aarch64", "--platform=manylinux2014_aarch64", "--python-version=3.11"]
    install = ["install", "--quiet", "--no-compile", "--only-binary=:all:", f"--target={root / 'site'}"]
    subprocess.run([sys.executable, "-m", "pip", *install, *platforms, *PACKAGES], check=True)


def emulated(root: Path, processor: str, part: str, features: str) -> list[str]:
    # onnxruntime chooses its kernels by this file, and crashes on one that describes another kind of processor.
    core = f"Features\t: fp asimd crc32 {features}\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: {part}\n"
    (root / "proc").mkdir(exist_ok=True)
    (root / "proc" / "cpuinfo").write_text("".join(f"processor\t: {number}\n{core}\n" for number in range(4)))
    settings = (f"LD_LIBRARY_PATH={root}/usr/lib/aarch64-linux-gnu", f"PYTHONPATH={root}/site:{PROJECT}")
    options = [word for setting in settings for word in ("-E", setting)]
    return ["qemu-aarch64-static", "-cpu", processor, "-L", str(root), *options, f"{root}/usr/bin/python3"]


def pictures(folder: Path, every: int) -> list[Path]:
    """The measuring data's photographs if they are there, or else frames of the demo."""
    return sorted(SHARED.glob("photos/*/*.jpg"))[::every] or stills(folder, every)


def stills(folder: Path, every: int) -> list[Path]:
    files = []
    for number, frame in enumerate(islice(demo_frames(), 0, None, every)):
        files.append(folder / f"demo-{number}.png")
        cv2.imwrite(str(files[-1]), frame.image)
    return files


def run(python: list[str], program: str, files: list[Path]) -> Any:
    return json.loads(subprocess.check_output([*python, "-c", program, *files]))


@click.command(context_settings={"show_default": True})
@click.option("--work", default="build/arm64", type=click.Path(resolve_path=True, path_type=Path))
@click.option("--every", default=10, help="Take one picture in so many.")
def main(work: Path, every: int) -> None:
    if not (work / "site").exists():
        work.parent.mkdir(parents=True, exist_ok=True)
        build(work)
    files, deal = pictures(work, every), stills(work, every)
    here, added = run([sys.executable], READ, files), run([sys.executable], COMPARE, deal)
    with reporting() as report:
        for name, processor in PROCESSORS.items():
            python = emulated(work, *processor)
            pairs = list(zip(here, run(python, READ, files), strict=True))
            note = f"of {len(pairs)}, with {sum(bool(ours[0]) for ours, _ in pairs)} named here"
            named = [(ours, theirs) for ours, theirs in pairs if ours[0] or theirs[0]]
            others = sum(bool(ours[0] and theirs[0]) and ours[0] != theirs[0] for ours, theirs in named)
            report.at_most(f"{name}: pictures named as another card", others, 0, note=note)
            report.figure(
                f"{name}: named on one processor only", sum(not (ours[0] and theirs[0]) for ours, theirs in named)
            )
            gaps = [abs(ours[1] - theirs[1]) for ours, theirs in named]
            report.at_most(
                f"{name}: mean difference in confidence",
                mean(gaps),
                MEAN_APART,
                note=f"most {max(gaps):.3f}",
            )
            gaps = [abs(ours - theirs) for ours, theirs in zip(added, run(python, COMPARE, deal), strict=True)]
            note = f"of {len(gaps)} pairs of frames; most {max(gaps):.2f}"
            report.at_most(f"{name}: the change net's log odds, mean difference", mean(gaps), ODDS_APART, note=note)


if __name__ == "__main__":
    main()
