"""Rendered scenes, kept on disk in seeded shards so that every net and every run can share them."""

from __future__ import annotations

import pickle
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from tqdm import tqdm

from training.render.art import Art, load_art
from training.render.scenes import Scene, scenes

SHARD = 1000
CARD_LENGTHS = {"near": (112.0, 176.0), "far": (30.0, 290.0), "held-out": (112.0, 176.0)}


@cache
def _art(work: Path, held_out: bool) -> Art:
    return load_art(work / "art", held_out=held_out)


def shard(work: Path, kind: str, seed: int, number: int) -> list[Scene]:
    path = work / "scenes" / f"{kind}-{seed}-{number}.pickle"
    if not path.exists():
        stream = scenes(Random(path.stem), _art(work, kind == "held-out"), CARD_LENGTHS[kind])
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(pickle.dumps(list(islice(stream, SHARD))))
        partial.replace(path)
    rendered: list[Scene] = pickle.loads(path.read_bytes())
    return rendered


def pool(work: Path, kind: str, seed: int, count: int) -> list[Scene]:
    numbers = tqdm(range(count // SHARD), f"{kind} scenes", disable=None)
    return [scene for number in numbers for scene in shard(work, kind, seed, number)]
