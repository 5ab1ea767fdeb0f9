"""In place of rpicam-vid. It takes the real one's options, with their types (core/options.cpp in rpicam-apps).

Its folder holds listing.txt and frame.jpg. It writes there what it was asked, and falls silent once "loose" appears.
"""

import argparse
import json
import os
import re
import sys
import time
from pathlib import Path


def matching(pattern):
    return lambda text: re.fullmatch(pattern, text)[0]


parser = argparse.ArgumentParser(allow_abbrev=False)
for switch in ("list-cameras", "nopreview", "flush"):
    parser.add_argument(f"--{switch}", action="store_true")
for name, kind in {"width": int, "height": int, "quality": int, "framerate": float, "output": str}.items():
    parser.add_argument(f"--{name}", type=kind)
for name in ("timeout", "flicker-period"):
    parser.add_argument(f"--{name}", type=matching(r"[0-9.]+(min|sec|s|ms|us|ns)?"))
parser.add_argument("--mode", type=matching(r"\d+:\d+(:\d+(:[PU])?)?"))
parser.add_argument("--codec", choices=["h264", "libav", "mjpeg", "yuv420"])
parser.add_argument("--autofocus-mode", choices=["default", "manual", "auto", "continuous"])
parser.add_argument("--autofocus-range", choices=["normal", "macro", "full"])
options = parser.parse_args()

here = Path(sys.argv[0]).parent
if options.list_cameras:
    print((here / "listing.txt").read_text())
    sys.exit()
(here / "asked.json").write_text(json.dumps(vars(options) | {"pid": os.getpid()}))
while True:
    if not (here / "loose").exists():
        sys.stdout.buffer.write((here / "frame.jpg").read_bytes())
        sys.stdout.flush()
    time.sleep(0.03)
