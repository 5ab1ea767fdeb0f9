"""`python -m training.quantise` turns trained nets into the 8-bit ones that ship."""

from __future__ import annotations

from pathlib import Path

import click
import numpy as np
import onnx
import torch
from onnxruntime import quantization

from companion.vision.geometry import Image
from companion.vision.reading.nets import MODELS
from training.blend import blended
from training.packing import pack_first_layer
from training.recipes import RECIPES
from training.render.art import load_art
from training.supply import Store, lots

LOTS, EXAMPLES = 3, 600


class _Examples(quantization.CalibrationDataReader):  # type: ignore[misc]
    """They show how large each layer's values grow."""

    def __init__(self, images: Image) -> None:
        self._left = ({"pixels": image[None]} for image in images)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._left, None)


def quantise(trained: Path, target: Path, images: Image) -> None:
    nodes = onnx.load(trained).graph.node
    second = [number for number, node in enumerate(nodes) if node.op_type == "Conv"][1]
    quantization.quantize_static(
        trained,
        target,
        _Examples(images),
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "MatMul"],
        # The first layer is rewritten below, and the last must be exact.
        nodes_to_exclude=[node.name for number, node in enumerate(nodes) if number < second or "head" in node.name],
        # The pairing that x86 has instructions for. Seven bits of weight keep its older ones from overflowing.
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        reduce_range=True,
        per_channel=True,
        extra_options={"OpTypesToExcludeOutputQuantization": ["MatMul"]},
    )
    model = onnx.load(target)
    pack_first_layer(model)
    onnx.save(model, target)


@click.command(context_settings={"show_default": True})
@click.option("--work", default="build/training", type=click.Path(exists=True, path_type=Path))
@click.option("--blend", is_flag=True, help="First blend each net with the product's, which it must have begun as.")
def main(work: Path, blend: bool) -> None:
    """Writes each net of WORK/models into WORK/quantised."""
    rendered = list(lots(RECIPES, load_art(work / "art", "training"), 0, range(LOTS), 0))
    (work / "quantised").mkdir(exist_ok=True)
    for trained in (work / "models").glob("*.onnx"):
        first, *others = (lot[trained.stem] for lot in rendered)
        store = Store(RECIPES[trained.stem], first, np.random.default_rng(0), torch.device("cpu"))
        for examples in others:
            store.add(examples)
        target = work / "quantised" / trained.name
        onnx.save(blended(trained, MODELS / trained.name) if blend else onnx.load(trained), target)
        quantise(target, target, store.draw(EXAMPLES)[0].numpy())


if __name__ == "__main__":
    main()
