"""How wrong each net is. Every loss comes in named parts, for the log."""

from __future__ import annotations

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional

from companion.vision.reading.layout import FACE_HEADS, INDEX_HEADS
from companion.vision.tracking.comparison import Change
from training.samples import ANY, UNKNOWN

Parts = dict[str, Tensor]


def _heat(scores: Tensor, heat: Tensor) -> Tensor:
    """Focal loss, which spares the cells beside a point."""
    chance, peak = scores.sigmoid(), heat > 0.999
    hits = -functional.logsigmoid(scores) * (1 - chance) ** 2
    false_alarms = -functional.logsigmoid(-scores) * chance**2 * (1 - heat) ** 4
    return torch.where(peak, hits, false_alarms).sum() / peak.sum().clamp(min=1)


def _weighted(errors: Tensor, weight: Tensor) -> Tensor:
    return (errors.mean(1) * weight).sum() / weight.sum().clamp(min=1)


def finder_loss(answer: Tensor, target: Tensor) -> Parts:
    errors, weight = (answer[:, 1:8] - target[:, 1:8]).abs(), target[:, 8]
    return {
        "heat": _heat(answer[:, 0], target[:, 0]),
        "offset": 1.5 * _weighted(errors[:, :2], weight),
        "size": 4 * _weighted(errors[:, 2:3], weight),
        "turn": 3 * _weighted(errors[:, 3:5], weight),
        "skew": 6 * _weighted(errors[:, 5:], weight),
        "on top": 15 * functional.binary_cross_entropy_with_logits(answer[:, 8], (weight > 0).float()),
    }


def locator_loss(answer: Tensor, target: Tensor) -> Parts:
    errors, weight = (answer[:, 1:7] - target[:, 1:7]).abs(), target[:, 8]
    on_top = functional.binary_cross_entropy_with_logits(answer[:, 7:8], target[:, 7:8], reduction="none")
    return {
        "heat": _heat(answer[:, 0], target[:, 0]),
        "offset": _weighted(errors[:, :2], weight),
        "edges": 6 * _weighted(errors[:, 2:], weight),
        "on top": _weighted(on_top, weight),
        "mask": 2 * functional.binary_cross_entropy_with_logits(answer[:, 8], target[:, 9]),
    }


def _choices(answer: Tensor, labels: Tensor, heads: Mapping[str, int]) -> Parts:
    """Each head's cross entropy."""
    parts, sizes = {}, list(heads.values())
    for name, scores, truth in zip(heads, torch.split(answer[:, : sum(sizes)], sizes, 1), labels.long().T, strict=True):
        logs = scores.log_softmax(1)
        said = torch.where(truth == ANY, logs.mean(1), logs.gather(1, truth.clamp(min=0)[:, None])[:, 0])
        parts[name] = -(said * (truth != UNKNOWN)).mean()
    return parts


def index_loss(answer: Tensor, labels: Tensor) -> Parts:
    return _choices(answer, labels, INDEX_HEADS)


def face_loss(answer: Tensor, target: Tensor) -> Parts:
    labels, corners, weight, edges = target.tensor_split((5, 13, 14), 1)
    said_corners, said_edges = answer[:, sum(FACE_HEADS.values()) :].tensor_split((8,), 1)
    parts = _choices(answer, labels, FACE_HEADS)
    return parts | {
        "verdict": 2 * parts["verdict"],
        "corners": 2 * _weighted((said_corners - corners).abs(), weight[:, 0]),
        "edges": 2 * functional.binary_cross_entropy_with_logits(said_edges, edges),
    }


def change_loss(answer: Tensor, target: Tensor) -> Parts:
    maps = functional.binary_cross_entropy_with_logits(answer[:, len(Change) :], target[:, 1:])
    return _choices(answer, target[:, :1], {"change": len(Change)}) | {"maps": 8 * maps}
