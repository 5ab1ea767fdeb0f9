"""Runs the trained nets."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.vision.geometry import Image

MODELS = Path(__file__).parent / "models"
Scores = NDArray[Any]


class Net:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # One thread leaves the other cores to the server, and nets this small gain little from more.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])

    def __call__(self, images: Sequence[Image]) -> Scores:
        pixels = np.array(images).transpose(0, 3, 1, 2).astype(np.float32, order="C")
        return np.asarray(self._session.run(None, {"pixels": pixels})[0])


def parts(answer: Scores, heads: Mapping[str, int]) -> dict[str, Scores]:
    """A classifier's answer, split into each head's scores and the "rest"."""
    split, start = {}, 0
    for name, size in heads.items():
        split[name], start = answer[..., start : start + size], start + size
    return split | {"rest": answer[..., start:]}


def odds(scores: Scores) -> Scores:
    """The logarithm of the odds on the second of two answers."""
    return np.asarray(scores[..., 1] - scores[..., 0])


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def softmax(scores: Scores) -> Scores:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
