"""The small trained layers on top of the encoder.

They use only what NumPy's arrays and PyTorch's tensors share, so that training and extraction run the same code.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extraction.extractors.local.learned.windows import WE, Window

# An array here, and a tensor in training.
Matrix = Any
Indexes = NDArray[np.int64]

# In the order of the trained weights.
PREDICATES = (
    *("owner", "source-of-truth", "consumes", "produces", "supplies-to", "part-of", "measured-by", "governed-by"),
    *("influences", "target", "cadence", "states", "definition", "decision", "task"),
)
# A formula is a flagged definition, a due date is part of a task, and a question is only ever a lead.
GIVES = {*PREDICATES, "formula", "due", "question"}
TYPES = ("role", "business", "tool", "artifact", "metric", "process", "state", "decision", "term")
FLAGS = ("minor", "hedged", "negated", "up", "down", "formula")
OUTCOMES = ("decision", "task", "question")
LONGEST_SPAN = 64
_STEPS = np.array([-32, -16, -8, -4, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48])
DISTANCES = len(_STEPS) + 12


class Part(IntEnum):
    SUBJECT = 0
    OBJECT = 1
    # What a handoff hands over, or when a task is due.
    DETAIL = 2
    # The team that "we" stands for.
    TEAM = 3


class Ask(IntEnum):
    """What is asked about the span that starts at a word. The first three ask where another span starts."""

    PARTNER = 0
    DETAIL = 1
    TEAM = 2
    END = 3
    TRAITS = 4


def role(predicate: str, part: Part) -> int:
    return PREDICATES.index(predicate) * len(Part) + part


class Heads:
    """Scores for one window, from the encoder's vector for each token. All are logits."""

    def __init__(self, weights: Mapping[str, Matrix], window: Window, vectors: Matrix) -> None:
        self.weights = weights
        first, last = np.array(window.tokens).T
        self.words = (vectors[first] + vectors[last]) / 2
        self.lines = np.array(window.lines)

    def starts(self) -> Matrix:
        """For each word and role: does a fact's subject or object start here, in the line that states the fact?"""
        return self._layer("starts.out", self._layer("starts", self.words).clip(min=0))

    def outcomes(self, line: int) -> Matrix:
        """Does this line of a meeting settle something, give a task, or leave a question open?"""
        mean = self.words[np.flatnonzero(self.lines == line)].mean(0)
        return self._layer("outcomes.out", self._layer("outcomes", mean).clip(min=0))

    def point(self, ask: Ask, at: Indexes, roles: Indexes) -> Matrix:
        """For each span that starts at one of these words, a score for every word of the window."""
        query, name = self._query(ask, at, roles), "end" if ask == Ask.END else "other"
        likeness = self._layer(f"{name}.query", query) @ self._layer(f"{name}.key", self.words).T / 12
        return likeness + self._layer(f"{name}.distance", query)[np.arange(len(at))[:, None], self._distances(at)]

    def may_end(self, at: Indexes) -> NDArray[np.bool_]:
        """A span ends in its own line."""
        ahead = np.arange(len(self.lines)) - at[:, None]
        within: NDArray[np.bool_] = (ahead >= 0) & (ahead < LONGEST_SPAN) & (self.lines == self.lines[at, None])
        return within

    def flags(self, at: Indexes, roles: Indexes) -> Matrix:
        return self._layer("flags", self._query(Ask.TRAITS, at, roles))

    def types(self, at: Indexes, ends: Indexes, roles: Indexes) -> Matrix:
        hidden = self._query(Ask.TRAITS, at, roles) + self._layer("types", self.words[ends]).clip(min=0)
        return self._layer("types.out", hidden)

    def _query(self, ask: Ask, at: Indexes, roles: Indexes) -> Matrix:
        asked = self.weights["roles"][roles] + self.weights["asks"][int(ask)]
        return (self._layer("query", self.words[at]) + asked).clip(min=0)

    def _distances(self, at: Indexes) -> Indexes:
        """Within a line they count words, and beyond it lines."""
        in_words = np.searchsorted(_STEPS, np.arange(len(self.lines)) - at[:, None])
        in_lines = (self.lines - self.lines[at, None]).clip(-6, 2)
        distances: Indexes = np.where(in_lines == 0, in_words, len(_STEPS) + 7 + in_lines)
        distances[:, : WE + 1] = DISTANCES - 2, DISTANCES - 1
        return distances

    def _layer(self, name: str, inputs: Matrix) -> Matrix:
        return inputs @ self.weights[f"{name}.w"] + self.weights[f"{name}.b"]
