"""MiniLM, which gives a sentence a vector. Without it, fewer instructions to an assistant are noticed."""

import os
import re
import time
from functools import lru_cache
from pathlib import Path

import numpy as np

from extraction.nlp.downloads import HubFile, Pretrained, Waiting, cache_folder
from extraction.nlp.encoder import Floats, Session, Tokenizer
from ontology.errors import Refusal

_REPOSITORY, _REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
MINILM = Pretrained(
    name="all-MiniLM-L6-v2",
    about="the sentence model",
    megabytes=24,
    setting="FACTDESK_SENTENCE_MODEL",
    files=(
        HubFile(
            _REPOSITORY, _REVISION, "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
        ),
        HubFile(
            _REPOSITORY,
            _REVISION,
            "onnx/model_quantized.onnx",
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
    ),
)
MISSING = (
    "The sentence model could not be fetched, so only the plainest instructions to an assistant were looked for. "
    "`factdesk models` fetches it, or says how to bring it by hand."
)
MOST_PIECES, RETRY_SECONDS = 160, 600
_OPENING, _CLOSING = 101, 102


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        self._session, self._tokenizer = Session(folder / "onnx/model_quantized.onnx", 1), Tokenizer(folder)

    def vector(self, text: str) -> Floats:
        pieces = [piece for word in re.findall(r"\w+|[^\w\s]", text) for piece in self._tokenizer.pieces(word)]
        ids = np.array([[_OPENING, *pieces[:MOST_PIECES], _CLOSING]])
        tokens = self._session.run(input_ids=ids, attention_mask=np.ones_like(ids), token_type_ids=np.zeros_like(ids))
        # How a sentence opens says most about whom it addresses.
        return np.concatenate([tokens.mean(axis=0), tokens[1:4].mean(axis=0)])


def load(waiting: Waiting = lambda what: None) -> SentenceModel | None:
    """After a failed download, runs go on without it for a while, so that each need not wait for the next failure."""
    failed = cache_folder() / "sentence-model.failed"
    is_at_hand = os.environ.get(MINILM.setting) or (cache_folder() / MINILM.name).exists()
    if not is_at_hand and failed.exists() and time.time() - failed.stat().st_mtime < RETRY_SECONDS:
        return None
    try:
        return _loaded(MINILM.folder(waiting))
    except Refusal:
        failed.touch()
        return None


_loaded = lru_cache(maxsize=1)(SentenceModel)
