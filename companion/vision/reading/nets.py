"""This module runs the trained nets."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.vision.geometry import Image
from companion.vision.reading.layout import packed

MODELS = Path(__file__).parent / "models"
Scores = NDArray[Any]


class Net:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # One thread leaves the other cores to the server, and nets this small gain little from more.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])

    def __call__(self, *images: Image, both_ends: bool = False) -> Scores:
        return self.answers([packed(image, both_ends) for image in images])

    def answers(self, packed_images: Sequence[Image]) -> Scores:
        return np.asarray(self._session.run(["answer"], {"pixels": np.array(packed_images)})[0])


def places(heads: Mapping[str, int]) -> dict[str, slice]:
    """Gives where each head's scores lie in a classifier's answer, and where the "rest" does."""
    ends = list(accumulate(heads.values(), initial=0))
    return dict(zip([*heads, "rest"], map(slice, ends, [*ends[1:], None]), strict=True))


def odds(scores: Sequence[float]) -> float:
    """Gives the logarithm of the odds on the second of two answers."""
    return scores[1] - scores[0]


def chances(scores: Sequence[float]) -> list[float]:
    """Gives the softmax of one head. For so few numbers plain Python is several times as fast as numpy."""
    most = max(scores)
    raised = [math.exp(score - most) for score in scores]
    total = sum(raised)
    return [each / total for each in raised]


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def softmax(scores: Scores) -> Scores:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
