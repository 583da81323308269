"""MiniLM, run through ONNX on this machine. The model is fetched once, and Factdesk works less well without it."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from platformdirs import user_cache_path

Vectors = NDArray[np.float32]
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The classifiers were trained on exactly these.
FILES = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
MISSING = (
    "The sentence model could not be fetched, so only rules were used and less was found. "
    "Check the connection, or set FACTDESK_SENTENCE_MODEL."
)
MOST_PIECES, RETRY_SECONDS = 160, 600
_OPENING, _CLOSING = 101, 102


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Workers are the unit of parallelism.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "onnx/model_quantized.onnx", options)
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def encode(self, words: Sequence[str]) -> Vectors:
        """A vector for each word in its sentence. Sentences go one at a time, since a batch would shift the result."""
        pieces = [self._pieces(word) for word in words]
        ids = np.array([[_OPENING, *[piece for some in pieces for piece in some][:MOST_PIECES], _CLOSING]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        hidden, at = self._session.run(None, inputs)[0][0], 1
        vectors = np.zeros((len(words), hidden.shape[1]), np.float32)
        for row, some in enumerate(pieces):
            if some and at + len(some) < len(hidden):
                vectors[row] = hidden[at : at + len(some)].mean(axis=0)
            at += len(some)
        return vectors

    def _split(self, word: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(word, add_special_tokens=False).ids)


_found: dict[str, Encoder] = {}


def encoder() -> Encoder | None:
    # It is asked for thousands of times in a run, and looking on the disk each time took a tenth of that.
    chosen = os.environ.get("FACTDESK_SENTENCE_MODEL", "")
    if chosen not in _found and (folder := model_folder()):
        _found[chosen] = Encoder(folder)
    return _found.get(chosen)


def model_folder() -> Path | None:
    if chosen := os.environ.get("FACTDESK_SENTENCE_MODEL"):
        return Path(chosen) if all((Path(chosen) / name).is_file() for name in FILES) else None
    cache_folder = user_cache_path("factdesk", ensure_exists=True)
    target, failed = cache_folder / "all-MiniLM-L6-v2", cache_folder / "sentence-model.failed"
    if target.exists():
        return target
    with FileLock(cache_folder / "sentence-model.lock"):
        if not target.exists() and not (failed.exists() and time.time() - failed.stat().st_mtime < RETRY_SECONDS):
            print("Fetching the sentence model all-MiniLM-L6-v2 (23 MB), once.", file=sys.stderr)
            try:
                _fetch(target)
            except Exception as error:  # The hub's client raises those of several libraries.
                print(
                    f"It could not be fetched ({type(error).__name__}). Factdesk goes on with rules only.",
                    file=sys.stderr,
                )
                failed.touch()
    return target if target.exists() else None


def _fetch(target: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch) / "model"
        for name, digest in FILES.items():
            path = Path(hf_hub_download(REPOSITORY, name, local_dir=folder, token=False))
            if hashlib.sha256(path.read_bytes()).hexdigest() != digest:
                raise ValueError("The file does not match its checksum.")
        shutil.rmtree(folder / ".cache", ignore_errors=True)
        folder.rename(target)
