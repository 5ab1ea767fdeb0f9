"""Scenes of art that training never sees, kept on disk so that every trial meets the same ones."""

from __future__ import annotations

import pickle
from itertools import islice
from pathlib import Path
from random import Random

from training.render.art import load_art
from training.render.scenes import NEAR, Scene, scenes

SHARD = 1000


def _shard(work: Path, seed: int, number: int) -> list[Scene]:
    path = work / "scenes" / f"held-out-{seed}-{number}.pickle"
    if not path.exists():
        stream = scenes(Random(path.stem), load_art(work / "art", "held-out"), NEAR)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(pickle.dumps(list(islice(stream, SHARD))))
        partial.replace(path)
    rendered: list[Scene] = pickle.loads(path.read_bytes())
    return rendered


def held_out_scenes(work: Path, seed: int, count: int) -> list[Scene]:
    return [scene for number in range(count // SHARD) for scene in _shard(work, seed, number)]
