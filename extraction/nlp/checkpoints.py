"""A publisher's weights, under one set of names. The encoders differ in little else."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]
_DISTILLED = {
    "encoder.layer": "transformer.layer",
    "attention.self.query": "attention.q_lin",
    "attention.self.key": "attention.k_lin",
    "attention.self.value": "attention.v_lin",
    "attention.output.dense": "attention.out_lin",
    "attention.output.LayerNorm": "sa_layer_norm",
    "intermediate.dense": "ffn.lin1",
    "output.dense": "ffn.lin2",
    "output.LayerNorm": "output_layer_norm",
}


@dataclass(frozen=True)
class Checkpoint:
    """RoBERTa's, whose names the others take."""

    folder: Path

    def weight(self, name: str) -> Floats:
        return self.stored(f"roberta.{name}")

    def positions(self) -> Floats:
        """What is added to the first token of a text, to the second, and so on."""
        # RoBERTa counts positions from 2.
        places = self.weight("embeddings.position_embeddings.weight")[2:]
        return places + self.weight("embeddings.token_type_embeddings.weight")

    def stored(self, name: str) -> Floats:
        # Opened each time, so that the half gigabyte is never in memory at once.
        with safe_open(self.folder / "model.safetensors", "numpy") as file:
            weight: Floats = file.get_tensor(name)
        return weight


class DistilBert(Checkpoint):
    def weight(self, name: str) -> Floats:
        for ours, theirs in _DISTILLED.items():
            name = name.replace(ours, theirs)
        return self.stored(f"distilbert.{name}")

    def positions(self) -> Floats:
        return self.weight("embeddings.position_embeddings.weight")
