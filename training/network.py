"""The encoder and its heads in PyTorch. The publisher's weights are frozen, and the top layers get adapters."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from extraction.extractors.local.learned import heads
from extraction.nlp.checkpoints import Checkpoint
from extraction.nlp.graph import HEADS, PROJECTIONS, WIDTH

RANK, HIDDEN, KEY = 32, 384, 192
# Where the processor has them, 16-bit numbers multiply several times as fast. Elsewhere they are several times slower.
_HAS_16_BITS = torch.cpu._is_amx_tile_supported() or torch.cpu._is_avx512_bf16_supported()
NUMBERS = torch.bfloat16 if _HAS_16_BITS else torch.float32


class Network(nn.Module):
    def __init__(
        self, pretrained: Checkpoint, heads: dict[str, Tensor], layers: int, frozen: int, rank: int = RANK
    ) -> None:
        super().__init__()
        self.layers, self.frozen = layers, frozen
        self.base = cache(lambda name: torch.from_numpy(pretrained.weight(name)))
        self.positions = torch.from_numpy(pretrained.positions())
        self.matrices: dict[str, tuple[Tensor, Tensor]] = {}
        self.adapters: dict[str, Tensor] = {}
        self.ranges: dict[str, Tensor] = {}
        for layer in range(layers):
            for name, parts in PROJECTIONS.items():
                weight, bias = (
                    torch.cat([self.base(f"encoder.layer.{layer}.{part}.{kind}") for part in parts])
                    for kind in ("weight", "bias")
                )
                self.matrices[f"{layer}.{name}"] = weight.to(NUMBERS), bias.to(NUMBERS)
                if layer >= frozen:
                    self.adapters[f"{layer}.{name}.down"] = torch.randn(weight.shape[1], rank) / weight.shape[1] ** 0.5
                    self.adapters[f"{layer}.{name}.up"] = torch.zeros(rank, weight.shape[0])
        self.heads = heads
        for each in (*self.adapters.values(), *self.heads.values()):
            each.requires_grad_()

    @torch.no_grad()
    def lower(self, ids: list[int]) -> Tensor:
        """What the frozen layers make of one window. It never changes, so it is worth keeping."""
        placed = self.base("embeddings.word_embeddings.weight")[ids] + self.positions[: len(ids)]
        embedded = self._norm("embeddings.LayerNorm", placed.to(NUMBERS))
        return self._through(range(self.frozen), [embedded])[0, : len(ids)]

    def upper(self, windows: list[Tensor]) -> Tensor:
        return functional.dropout(self._through(range(self.frozen, self.layers), windows).float(), 0.1, self.training)

    @torch.no_grad()
    def measure(self, windows: list[list[int]]) -> None:
        """Notes how large each input of each matrix gets, which the 8-bit graph needs to know."""
        self.eval()
        self.ranges = {name: torch.zeros(weight.shape[1]) for name, (weight, _) in self.matrices.items()}
        for ids in windows:
            self.upper([self.lower(ids)])

    def weights(self) -> dict[str, np.ndarray]:
        changes = self.adapters | {f"{name}.range": each for name, each in self.ranges.items()}
        named = {f"encoder.{name}": each for name, each in changes.items()} | self.heads
        return {name: each.detach().half().numpy() for name, each in named.items()}

    @torch.no_grad()
    def restore(self, weights: Mapping[str, np.ndarray]) -> None:
        for name, parameter in self.adapters.items():
            parameter.copy_(torch.from_numpy(weights[f"encoder.{name}"]))
        for name, parameter in self.heads.items():
            parameter.copy_(torch.from_numpy(weights[name]))

    def _through(self, layers: range, windows: list[Tensor]) -> Tensor:
        # Rounding the length up lets the processor's kernels be reused.
        length = -(-max(map(len, windows)) // 16) * 16
        hidden = torch.stack([functional.pad(each, (0, 0, 0, length - len(each))) for each in windows])
        padding = torch.arange(length) >= torch.tensor([len(each) for each in windows])[:, None]
        for layer in layers:
            hidden = self._layer(layer, hidden, (padding[:, None, None] * -1e4).to(NUMBERS))
        return hidden

    def _layer(self, layer: int, hidden: Tensor, mask: Tensor) -> Tensor:
        count, length, _ = hidden.shape
        query, key, value = (
            self._project(layer, "attend", hidden).view(count, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        )
        # On a processor this learns twice as fast as PyTorch's fused attention.
        attention = ((query / 8) @ key.contiguous().transpose(2, 3)).add_(mask).softmax(-1)
        attended = (attention @ value.contiguous()).transpose(1, 2).flatten(2)
        prefix = f"encoder.layer.{layer}"
        hidden = self._norm(f"{prefix}.attention.output.LayerNorm", hidden + self._project(layer, "mix", attended))
        widened = functional.gelu(self._project(layer, "widen", hidden))
        return self._norm(f"{prefix}.output.LayerNorm", hidden + self._project(layer, "narrow", widened))

    def _project(self, layer: int, name: str, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, 1)
        if self.ranges:
            self.ranges[f"{layer}.{name}"].clamp_(min=rows.abs().amax(0).float())
        projected = functional.linear(rows, *self.matrices[f"{layer}.{name}"])
        if layer >= self.frozen:
            down, up = (self.adapters[f"{layer}.{name}.{each}"].to(NUMBERS) for each in ("down", "up"))
            projected = projected.addmm_(functional.dropout(rows @ down, 0.1, self.training), up)
        return projected.unflatten(0, inputs.shape[:2])

    def _norm(self, name: str, hidden: Tensor) -> Tensor:
        return functional.layer_norm(hidden, (WIDTH,), self.base(f"{name}.weight"), self.base(f"{name}.bias"))


def span_heads() -> dict[str, Tensor]:
    roles = len(heads.PREDICATES) * len(heads.Part)
    sizes = {
        "starts": (WIDTH, HIDDEN),
        "starts.out": (HIDDEN, roles),
        "outcomes": (WIDTH, KEY),
        "outcomes.out": (KEY, len(heads.OUTCOMES)),
        "query": (WIDTH, HIDDEN),
        "flags": (HIDDEN, len(heads.FLAGS)),
        "types": (WIDTH, HIDDEN),
        "types.out": (HIDDEN, len(heads.TYPES)),
    }
    for pointer in ("other", "end"):
        sizes |= {f"{pointer}.query": (HIDDEN, KEY), f"{pointer}.key": (WIDTH, KEY)}
        sizes[f"{pointer}.distance"] = (HIDDEN, heads.DISTANCES)
    weights = {"roles": torch.randn(roles, HIDDEN) * 0.4, "asks": torch.randn(len(heads.Ask), HIDDEN) * 0.4}
    for name, (inputs, outputs) in sizes.items():
        weights[f"{name}.w"], weights[f"{name}.b"] = torch.randn(inputs, outputs) / inputs**0.5, torch.zeros(outputs)
    # Few words start a fact, and few lines settle anything.
    weights["starts.out.b"] -= 7
    weights["outcomes.out.b"] -= 3
    return weights
