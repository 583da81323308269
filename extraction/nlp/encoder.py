"""A pretrained encoder with Factdesk's adapters, run through ONNX on this machine."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from extraction.nlp.checkpoints import Checkpoint
from extraction.nlp.downloads import HubFile, Pretrained, Waiting, cache_folder

Floats = NDArray[np.float32]
ROBERTA = Pretrained(
    name="roberta-base-squad2",
    about="the extraction model",
    megabytes=498,
    setting="FACTDESK_EXTRACTION_MODEL",
    files=(
        # The two share a vocabulary, and only the first has it in this form.
        HubFile(
            "FacebookAI/roberta-base",
            "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
            "tokenizer.json",
            "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        ),
        HubFile(
            "deepset/roberta-base-squad2",
            "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
            "model.safetensors",
            "ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7",
        ),
    ),
)
# Raised whenever graph.py would build another graph from the same weights.
GRAPH_VERSION = 1
MOST_THREADS = 4


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self.pieces = lru_cache(maxsize=50_000)(self._pieces)

    def _pieces(self, word: str) -> tuple[int, ...]:
        return tuple(map(int, self._tokenizer.encode(word, add_special_tokens=False).ids))


class Session:
    def __init__(self, graph: Path, threads: int) -> None:
        import onnxruntime  # Slow to import, and most commands never need it.

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        # An idle thread must leave its core to the other workers.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(graph, options)

    def run(self, **inputs: NDArray[np.int64]) -> Floats:
        vectors: Floats = self._session.run(None, inputs)[0][0]
        return vectors


class Encoder:
    def __init__(
        self, pretrained: Pretrained, kind: type[Checkpoint], weights: Mapping[str, Floats], waiting: Waiting
    ) -> None:
        """Of the trained `weights` it takes the adapters. The rest are its `heads`."""
        self.heads, adapters = dict[str, Floats](), dict[str, Floats]()
        for name, weight in weights.items():
            part = adapters if name.startswith("encoder.") else self.heads
            part[name.removeprefix("encoder.")] = weight.astype(np.float32)
        folder = pretrained.folder(waiting)
        self.pieces = Tokenizer(folder).pieces
        self._graph = _graph(pretrained, kind(folder), adapters, waiting)

    @cached_property
    def _session(self) -> Session:
        return Session(self._graph, min(os.cpu_count() or 1, MOST_THREADS))

    def encode(self, ids: Sequence[int]) -> Floats:
        """A vector for each token. Texts go one at a time, since in 8 bits a batch would shift each other's result."""
        return self._session.run(ids=np.array([ids]))


def _graph(pretrained: Pretrained, checkpoint: Checkpoint, adapters: Mapping[str, Floats], waiting: Waiting) -> Path:
    digest = hashlib.sha256()
    for name in sorted(adapters):
        digest.update(adapters[name].tobytes())
    path = cache_folder() / f"encoder-{GRAPH_VERSION}-{digest.hexdigest()[:16]}.onnx"
    if not path.exists():
        from extraction.nlp import graph

        waiting(f"{pretrained.about}, which is being set up for its first use")
        with FileLock(cache_folder() / "encoder.lock"):
            if not path.exists():
                pretrained.require_whole(checkpoint.folder)
                graph.build(checkpoint, adapters, partial := cache_folder() / "encoder.partial")
                partial.rename(path)
        waiting("")
    return path
