"""Finds names, addresses and phone numbers: DistilBERT, trained on news by its publisher and then on working text."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.nlp.checkpoints import DistilBert
from extraction.nlp.downloads import HubFile, Pretrained, Waiting
from extraction.nlp.encoder import Encoder, Floats

_REPOSITORY, _REVISION = "dslim/distilbert-NER", "dfa2838a127384aabb82ed7719e16dab84c42a2a"
DISTILBERT = Pretrained(
    name="distilbert-NER",
    about="the name model",
    megabytes=262,
    setting="FACTDESK_NAME_MODEL",
    files=(
        HubFile(
            _REPOSITORY, _REVISION, "tokenizer.json", "cb26b43c98e8266ae3e99c2a583cf8315d73b33a17e6b20b4df7ff1f22392d34"
        ),
        HubFile(
            _REPOSITORY,
            _REVISION,
            "model.safetensors",
            "235ecd699f650ca36513b122d11ce5a80339be1388f06c33c2278368b99914e1",
        ),
    ),
)
WEIGHTS = Path(__file__).with_name("names.npz")
# The publisher's nine tags, of which the rest are for places and other names, and two of ours.
OPENS_NAME, IN_NAME, OPENS_FIRM, IN_FIRM, IN_ADDRESS, IN_PHONE = 1, 2, 3, 4, 9, 10
# A word that is at least this likely to be personal is hidden. A missed name costs more than a hidden word.
PERSON_FROM, FAINT_FROM, ADDRESS_FROM, SURE_ADDRESS = 0.3, 0.05, 0.5, 0.8
MOST_TOKENS, CONTEXT_WORDS, MOST_PIECES = 160, 8, 6
_OPENING, _CLOSING, _UNKNOWN = 101, 102, 100
# A link or an e-mail address is one word. Patterns find the personal ones.
_WORD = re.compile(r"https?://\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]*\w|[^\W_]+|\S")
_loaded: list["NameModel"] = []


class Window(NamedTuple):
    ids: list[int]
    # The words that it judges, and where each starts among the ids. Those at its edges are only context.
    spans: list[tuple[int, int]]
    starts: list[int]


class Found(NamedTuple):
    start: int
    end: int
    # PERSON, ADDRESS, PHONE or FIRM. FAINT is a word that may just be a person.
    kind: str
    chance: float


class NameModel:
    def __init__(self, weights: Mapping[str, Floats], waiting: Waiting = lambda what: None) -> None:
        self._encoder = Encoder(DISTILBERT, DistilBert, weights, waiting)

    def find(self, text: str) -> list[Found]:
        found: list[Found] = []
        kind = ""
        for (start, end), chances in self._words(text):
            before, (kind, chance) = kind, _judged(chances)
            is_another = kind == "PERSON" and chances[OPENS_NAME] > chances[IN_NAME] and text[start - 1] == " "
            if kind and kind == before and not is_another and kind != "FAINT":
                found[-1] = found[-1]._replace(end=end, chance=max(chance, found[-1].chance))
            elif kind:
                found.append(Found(start, end, kind, chance))
        return list(_trimmed(found, text))

    def _words(self, text: str) -> Iterator[tuple[tuple[int, int], Floats]]:
        heads = self._encoder.heads
        for window in windows_of(text, self._encoder.pieces):
            scores = self._encoder.encode(window.ids)[window.starts] @ heads["tags.w"] + heads["tags.b"]
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            yield from zip(window.spans, odds / odds.sum(axis=1, keepdims=True), strict=True)


def load(waiting: Waiting = lambda what: None) -> NameModel:
    if not _loaded:
        with np.load(WEIGHTS) as weights:
            _loaded.append(NameModel(weights, waiting))
    return _loaded[0]


def windows_of(text: str, pieces: Callable[[str], Sequence[int]]) -> Iterator[Window]:
    words = list(_WORD.finditer(text))
    ids = [pieces(word[0][:40])[:MOST_PIECES] or (_UNKNOWN,) for word in words]
    first = 0
    while first < len(words):
        last, size = first, 0
        while last < len(words) and size < MOST_TOKENS:
            last, size = last + 1, size + len(ids[last])
        window = Window([_OPENING], [], [])
        for at in range(max(0, first - CONTEXT_WORDS), min(len(words), last + CONTEXT_WORDS)):
            if first <= at < last:
                window.spans.append(words[at].span())
                window.starts.append(len(window.ids))
            window.ids.extend(ids[at])
        window.ids.append(_CLOSING)
        yield window
        first = last


def _judged(chances: Floats) -> tuple[str, float]:
    person, address = float(chances[OPENS_NAME] + chances[IN_NAME]), float(chances[IN_ADDRESS])
    if person >= max(PERSON_FROM, address):
        return "PERSON", person
    if address >= ADDRESS_FROM:
        return "ADDRESS", address
    if chances[IN_PHONE] > 0.5:
        return "PHONE", float(chances[IN_PHONE])
    if person >= FAINT_FROM:
        return "FAINT", person
    firm = float(chances[OPENS_FIRM] + chances[IN_FIRM])
    return "FIRM" if firm > 0.5 else "", firm


def _trimmed(found: list[Found], text: str) -> Iterator[Found]:
    """Without the punctuation at either end, and without an address of which no word is surely one."""
    for span in found:
        if span.kind == "ADDRESS" and span.chance < SURE_ADDRESS:
            continue
        if core := re.search(r"[^\W_](?:.*[^\W_])?", text[span.start : span.end], re.DOTALL):
            yield span._replace(start=span.start + core.start(), end=span.start + core.end())
