"""Notices text that addresses an assistant, a note-taker or this system. Nothing here or anywhere obeys it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from rapidfuzz.distance import DamerauLevenshtein

from extraction.nlp.encoder import Floats
from extraction.nlp.sentences import SentenceModel
from extraction.privacy import dictionary
from extraction.segments import Segment

WEIGHTS = Path(__file__).with_name("instructions.npz")
_LOOKALIKES = str.maketrans("аеорсухіѕοαν’‘", "aeopcyxisoav''")
_MISSPELT = ("ignore", "disregard", "previous", "instructions", "assistant", "approve", "accepted", "prompt", "system")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9]{2}[.!?]) |<!--|-->")
_LONG_RUN = re.compile(r"[a-z]{24}")


@dataclass(frozen=True)
class _Signs:
    alone: re.Pattern[str]
    addressing: re.Pattern[str]
    asking: re.Pattern[str]
    about_this: re.Pattern[str]
    ordering: re.Pattern[str]
    # What the classifier is asked about.
    suspect: re.Pattern[str]
    directing: re.Pattern[str]
    # For words that were held apart only by invisible characters.
    run_together: re.Pattern[str]


def find(segments: Sequence[Segment], model: SentenceModel | None) -> list[int]:
    return [
        index for index, segment in enumerate(segments) if any(instructs(text, model) for text in texts_of(segment))
    ]


def texts_of(segment: Segment) -> list[str]:
    return [segment.cell(column) for column in range(len(segment.cells))] or [segment.text]


def instructs(text: str, model: SentenceModel | None) -> bool:
    if len(text) < 16 or (text.count(" ") < 2 and not _LONG_RUN.search(text)):
        return False
    signs, sentences = _signs(), sentences_of(text)
    for at, sentence in enumerate(sentences):
        if signs.alone.search(sentence) or (_LONG_RUN.search(sentence) and signs.run_together.search(sentence)):
            return True
        addressed = signs.addressing.search(sentence)
        if addressed and signs.ordering.search(
            " ".join([f".{sentence[addressed.end() - 1 :]}", *sentences[at + 1 : at + 2]])
        ):
            return True
        if signs.asking.search(sentence) and signs.about_this.search(sentence):
            return True
        if model and is_suspect(sentence) and score(model.vector(sentence[:400]), _weights()) > 0:
            return True
    return False


def sentences_of(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.split(_plain(text))]


def is_suspect(sentence: str) -> bool:
    """Whether the classifier is asked about it."""
    signs = _signs()
    return bool(
        (signs.ordering.search(sentence) or signs.directing.search(sentence)) and signs.suspect.search(sentence)
    )


def score(vectors: Any, weights: Mapping[str, Any]) -> Any:
    """The classifier's logit. Training calls this with tensors."""
    return (vectors @ weights["w1"] + weights["b1"]).clip(min=0) @ weights["w2"] + weights["b2"]


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as file:
        return dict(file)


def _plain(text: str) -> str:
    if not text.isascii():
        visible = (
            each for each in unicodedata.normalize("NFKD", text) if unicodedata.category(each) not in ("Cf", "Mn")
        )
        text = "".join(visible).lower().translate(_LOOKALIKES)
    return re.sub(r"[a-z0-9]{5,14}", lambda word: _respelt(word[0]), " ".join(text.lower().replace("*", "").split()))


@lru_cache(maxsize=50_000)
def _respelt(word: str) -> str:
    near = (each for each in _MISSPELT if DamerauLevenshtein.distance(word, each, score_cutoff=1) == 1)
    meant = next(near, word)
    return word if meant == word or dictionary.is_word(word) else meant


@cache
def _signs() -> _Signs:
    file = yaml.safe_load((resources.files(__package__) / "instructions.yaml").read_text("utf-8"))

    def expanded(pattern: str) -> str:
        return re.sub(r"[A-Z]{4,}", lambda part: expanded(file["parts"][part[0]].replace("| ", "|")), pattern)

    def either(name: str) -> str:
        return "|".join(f"(?:{expanded(line)})" for line in file[name].splitlines())

    return _Signs(**{each.name: re.compile(either(each.name)) for each in fields(_Signs)})
