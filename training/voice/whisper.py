"""OpenAI's smallest Whisper, for a sound of a second or so, with its published weights."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from companion.voice.spectrum import CHECKED_FRAMES, FRAME, RATE

REPOSITORY = "openai/whisper-tiny"
BANDS, WIDTH, HEAD_WIDTH, LAYERS = 80, 384, 64, 4
PROMPT = [50258, 50259, 50359, 50363]
"""These tokens ask for a transcript in English, with no times."""
LATER = torch.full((len(PROMPT), len(PROMPT)), -1e4).triu(1)
DECADES = 7
"""Anything this many powers of ten below the loudest band is silence."""


def _filters() -> Tensor:
    """Gives Whisper's bands, which are of equal area, evenly spaced up to 1 kHz and geometrically above."""
    per_mel = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / per_mel, BANDS + 2)
    edges, hertz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * per_mel)), np.fft.rfftfreq(FRAME)
    bands = np.stack([np.interp(hertz * RATE, edges[band : band + 3], (0, 1, 0)) for band in range(BANDS)], 1)
    return torch.tensor(bands / bands.sum(0), dtype=torch.float32)


@cache
def _published() -> dict[str, Tensor]:
    return dict(load_file(hf_hub_download(REPOSITORY, "model.safetensors")))


def _weights(part: str) -> dict[str, Tensor]:
    return {key.removeprefix(f"model.{part}."): value for key, value in _published().items()}


@cache
def beginnings() -> dict[str, int]:
    """Gives the tokens that begin a sentence, by their letters in lower case."""
    tokens = json.loads(Path(hf_hub_download(REPOSITORY, "vocab.json")).read_bytes())
    return {token[1:].lower(): number for token, number in tokens.items() if re.fullmatch("Ġ[A-Z][a-z]*", token)}


@cache
def beginning_of(word: str) -> int:
    """Gives the place in `beginnings` of the longest one that this word has."""
    return list(beginnings()).index(max((each for each in beginnings() if word.startswith(each)), key=len))


class Attention(nn.Module):
    """Here and below, the parts have the names that the published weights give them."""

    def __init__(self) -> None:
        super().__init__()
        self.q_proj, self.v_proj, self.out_proj = (nn.Linear(WIDTH, WIDTH) for _ in range(3))
        self.k_proj = nn.Linear(WIDTH, WIDTH, bias=False)

    def forward(self, asking: Tensor, known: Tensor, barred: Tensor | float = 0) -> Tensor:
        queries, keys, values = (
            each.unflatten(2, (-1, HEAD_WIDTH)).transpose(1, 2)
            for each in (self.q_proj(asking), self.k_proj(known), self.v_proj(known))
        )
        attended = (queries @ keys.transpose(2, 3) / HEAD_WIDTH**0.5 + barred).softmax(3) @ values
        answer: Tensor = self.out_proj(attended.transpose(1, 2).flatten(2))
        return answer


class Layer(nn.Module):
    def __init__(self, *, decoding: bool) -> None:
        super().__init__()
        self.self_attn, self.self_attn_layer_norm = Attention(), nn.LayerNorm(WIDTH)
        if decoding:
            self.encoder_attn, self.encoder_attn_layer_norm = Attention(), nn.LayerNorm(WIDTH)
        self.fc1, self.fc2 = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.final_layer_norm = nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, sound: Tensor | None = None) -> Tensor:
        level = self.self_attn_layer_norm(x)
        x = x + self.self_attn(level, level, 0 if sound is None else LATER)
        if sound is not None:
            x = x + self.encoder_attn(self.encoder_attn_layer_norm(x), sound)
        return torch.add(x, self.fc2(functional.gelu(self.fc1(self.final_layer_norm(x)))))


class OverFrames(nn.Linear):
    """A convolution over three frames, as a product of matrices, which onnxruntime runs fastest in eight bits."""

    def __init__(self, before: int, after: int, stride: int) -> None:
        super().__init__(3 * before, after)
        self._stride = stride

    def forward(self, x: Tensor) -> Tensor:
        padded = functional.pad(x, (0, 0, 1, 1))
        beside = [padded[:, first : first + CHECKED_FRAMES : self._stride] for first in range(3)]
        return functional.gelu(super().forward(torch.cat(beside, 2)))


class Encoder(nn.Module):
    """Describes every other frame of a sound's power, whatever the microphone's gain."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.conv2 = OverFrames(BANDS, WIDTH, 1), OverFrames(WIDTH, WIDTH, 2)
        self.layers = nn.Sequential(*(Layer(decoding=False) for _ in range(LAYERS)))
        self.layer_norm, weights = nn.LayerNorm(WIDTH), _weights("encoder")
        weights |= {f"conv{number}.weight": weights[f"conv{number}.weight"].mT.flatten(1) for number in (1, 2)}
        self.load_state_dict({key: weights[key] for key in self.state_dict()})
        self._filters, self._places = _filters(), weights["embed_positions.weight"][: CHECKED_FRAMES // 2].clone()

    def forward(self, power: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            bands = (power @ self._filters + 1e-12).log10()
            level = (bands - bands.amax((1, 2), keepdim=True)).clamp(min=-DECADES) / 4 + 1.25
        described: Tensor = self.layer_norm(self.layers(self.conv2(self.conv1(level)) + self._places))
        return described


class Decoder(nn.Module):
    """Scores each of `beginnings` as the first token of a transcript. It is never trained."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(decoding=True) for _ in range(LAYERS))
        self.layer_norm, self.tokens = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(beginnings()), bias=False)
        weights = _weights("decoder")
        weights["tokens.weight"] = weights["embed_tokens.weight"][list(beginnings().values())]
        self.load_state_dict({key: weights[key] for key in self.state_dict()})
        self._prompt = weights["embed_tokens.weight"][PROMPT] + weights["embed_positions.weight"][: len(PROMPT)]
        self.requires_grad_(False)

    def forward(self, sound: Tensor) -> Tensor:
        x = self._prompt.expand(sound.shape[0], -1, -1)
        for layer in self.layers:
            x = layer(x, sound)
        scores: Tensor = self.tokens(self.layer_norm(x[:, -1]))
        return scores
