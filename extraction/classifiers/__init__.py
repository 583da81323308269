"""Three small classifiers over MiniLM's vectors, trained by training/train.py. Each returns its classes' probabilities.

`name` says what type of card a phrase looks like. `sentence` says whether one announces a decision, defines a term or
instructs a machine. `relation` says what a sentence states of two of its phrases.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from extraction.classifiers.embeddings import Vectors, encoder

WEIGHTS = Path(__file__).with_name("weights.npz")
WINDOW = 4
Span = tuple[int, int]


def is_available() -> bool:
    return encoder() is not None


def name(text: str) -> dict[str, float]:
    """Empty without the sentence model, as the others are."""
    return _of_text("name", text) if is_available() else {}


def sentence(text: str) -> dict[str, float]:
    return _of_text("sentence", text) if is_available() else {}


def relations(words: Sequence[str], pairs: Sequence[tuple[Span, Span]]) -> list[dict[str, float]]:
    """A class ends in > if the pair's first phrase is its subject, and in < if the second is."""
    model = encoder()
    if model is None:
        return [{} for _ in pairs]
    vectors = model.encode(words)
    return [_classify("relation", pair_features(vectors, *pair)) for pair in pairs]


def text_features(text: str) -> Vectors:
    model = encoder()
    assert model is not None
    vectors = model.encode(re.findall(r"\w+|[^\w\s]", text) or [""])
    return np.concatenate([_mean(vectors), _mean(vectors[-2:])])


def pair_features(vectors: Vectors, first: Span, second: Span) -> Vectors:
    before, after = vectors[max(0, first[0] - WINDOW) : first[0]], vectors[second[1] : second[1] + WINDOW]
    parts = (before, vectors[slice(*first)], vectors[first[1] : second[0]], vectors[slice(*second)], after)
    return np.concatenate([*map(_mean, parts), np.array([(second[0] - first[1]) / 5], np.float32)])


@lru_cache(maxsize=2000)
def _of_text(head: str, text: str) -> dict[str, float]:
    return _classify(head, text_features(text))


def _mean(vectors: Vectors) -> Vectors:
    mean: Vectors = vectors.sum(axis=0) / max(len(vectors), 1)
    return mean


def _classify(head: str, features: Vectors) -> dict[str, float]:
    weights = _weights()
    hidden = np.maximum(features @ weights[f"{head}.w1"] + weights[f"{head}.b1"], 0)
    scores = hidden @ weights[f"{head}.w2"] + weights[f"{head}.b2"]
    odds = np.exp(scores - scores.max())
    return dict(zip(weights[f"{head}.classes"].tolist(), (odds / odds.sum()).tolist(), strict=True))


@cache
def _weights() -> dict[str, Vectors]:
    with np.load(WEIGHTS) as file:
        return {key: each if key.endswith("classes") else each.astype(np.float32) for key, each in file.items()}
