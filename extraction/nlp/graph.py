"""Builds an ONNX graph of an encoder's layers from the publisher's weights, with adapters merged in, in 8 bits."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from extraction.nlp.checkpoints import Checkpoint, Floats

WIDTH, HEADS = 768, 12
# The four matrices of a layer, and the publisher's names for their parts.
PROJECTIONS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
# Each side of zero. With more, processors that have AVX2 but not VNNI overflow.
STEPS = 63
SMOOTHING = 0.5
_MICROSOFT = "com.microsoft"


def build(pretrained: Checkpoint, adapters: Mapping[str, Floats], target: Path) -> None:
    """The graph ends with the last layer that has adapters. It takes one text's token ids, and gives their vectors."""
    layers = 1 + max(int(name.partition(".")[0]) for name in adapters)
    graph = _Graph(pretrained, adapters)
    hidden = graph.embeddings("ids")
    for layer in range(layers):
        hidden = graph.layer(layer, hidden)
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])]
    outputs = [helper.make_tensor_value_info(hidden, TensorProto.FLOAT, [1, "tokens", WIDTH])]
    operators = [helper.make_opsetid("", 20), helper.make_opsetid(_MICROSOFT, 1)]
    whole = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    onnx.save(helper.make_model(whole, opset_imports=operators, ir_version=9), target)


class _Graph:
    def __init__(self, pretrained: Checkpoint, adapters: Mapping[str, Floats]) -> None:
        self.pretrained, self.adapters = pretrained, adapters
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self, ids: str) -> str:
        table = self._constant(self.pretrained.weight("embeddings.word_embeddings.weight").astype(np.float16))
        words = self._node("Cast", self._node("Gather", table, ids), to=TensorProto.FLOAT)
        places = self.pretrained.positions()
        length = self._node("Shape", ids, start=1)
        positions = self._node("Slice", self._constant(places), self._constant(np.array([0])), length)
        return self._norm("embeddings.LayerNorm", words, positions)

    def layer(self, layer: int, hidden: str) -> str:
        prefix = f"encoder.layer.{layer}"
        parts = [f"{layer}.{name}" for name in ("query", "key", "value")]
        self.nodes.append(
            helper.make_node("Split", [self._project(layer, "attend", hidden)], parts, axis=2, num_outputs=3)
        )
        attended = self._node("MultiHeadAttention", *parts, domain=_MICROSOFT, num_heads=HEADS)
        hidden = self._norm(f"{prefix}.attention.output.LayerNorm", hidden, self._project(layer, "mix", attended))
        widened = self._node("Gelu", self._project(layer, "widen", hidden))
        return self._norm(f"{prefix}.output.LayerNorm", hidden, self._project(layer, "narrow", widened))

    def _project(self, layer: int, name: str, inputs: str) -> str:
        parts = [f"encoder.layer.{layer}.{part}" for part in PROJECTIONS[name]]
        weight = np.concatenate([self.pretrained.weight(f"{part}.weight") for part in parts])
        bias = np.concatenate([self.pretrained.weight(f"{part}.bias") for part in parts])
        if f"{layer}.{name}.up" in self.adapters:
            weight += (self.adapters[f"{layer}.{name}.down"] @ self.adapters[f"{layer}.{name}.up"]).T
        # A few activations are huge, and would leave no steps for the rest. The weights take part of that.
        spread = self.adapters[f"{layer}.{name}.range"].clip(min=0.01) ** SMOOTHING
        inputs, weight = self._node("Mul", inputs, self._constant(1 / spread)), (weight * spread).T
        scales = np.abs(weight).max(axis=0) / STEPS
        steps, scale = self._constant(np.rint(weight / scales).astype(np.int8)), self._constant(scales)
        return self._node("DynamicQuantizeMatMul", inputs, steps, scale, "", self._constant(bias), domain=_MICROSOFT)

    def _norm(self, name: str, one: str, other: str) -> str:
        scale, shift = (self._constant(self.pretrained.weight(f"{name}.{kind}")) for kind in ("weight", "bias"))
        return self._node("LayerNormalization", self._node("Add", one, other), scale, shift)

    def _constant(self, array: NDArray[np.generic]) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant {len(self.constants)}"))
        return self.constants[-1].name

    def _node(self, operator: str, *inputs: str, domain: str = "", **attributes: int) -> str:
        output = f"node {len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], None, None, domain, None, **attributes))
        return output
