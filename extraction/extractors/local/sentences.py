"""Cuts segments into sentences, and tidies each so that speech reads like writing. Quotes keep the original words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from extraction.extractors.interface import Quote
from extraction.extractors.local.words import either, finder
from extraction.nlp.language import english
from extraction.segments import Segment

if TYPE_CHECKING:
    from spacy.tokens import Doc

# [PERSON_2] is parsed as Alex2, because the parser knows what to do with a name.
PERSON = re.compile(r"\bAlex(\d+)\b")
_END = re.compile(
    r"(?<!\b[ap]\.m)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bInc)(?<!\bapprox)[.!?…]+[\"')”’]*(?:\s+|$)"
    r"|(?<=[a-z]{2})\.(?=[A-Z][a-z])|(?<=[ap]\.m)\.\s+(?=[A-Z])|;\s+|\n+"
)
_TIDY = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"[’‘]", "'"),
        (r"\[PERSON_(\d+)\]", r"Alex\1"),
        (r"\s*\([^()]{0,80}\)|[“”\"]|\*\*|~~[^~]*~~", ""),
        (r"\s+[–—]\s+|—|\s--\s", " - "),
        (rf",?\s*\b(?-i:{either('fillers')}|U[mh])\b,?", ""),
        (r", (?:though|however),", ","),
        (r"^(?:it )?turn(?:s|ed) out,? (?:that )?", ""),
        (rf", {either('asides')},", ""),
        (rf", {either('other_names')} [^,]{{1,40}},", ""),
        (r"\b(\w+(?: \w+)?),? \1\b", r"\1"),
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|could|would|should|must)n'?t\b", r"\1 not"),
        (r"\b(that|who|what|there|it)'?s (?=got|been)", r"\1 has "),
        (r"\b(that|who|what|where|there|here|how)'?s\b|\b(it|he|she)'s\b", r"\1\2 is"),
        (r"'s (?=(?:part of|the|an?|not|been|got|still|now|always|just|owned|in|under)\b)(?<!let's )", " is "),
        (r"\blet's\b", "let us"),
        (r"\bi'?m\b", "I am"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"(?<=s)'(?= )", "'s"),
        (r"\s+", " "),
    ]
]
_ASKS = re.compile(
    r"(?:[^,]{1,30}, )?(?:(?:so|and|but|also|ok|okay|sorry|wait|hey|btw|quick one),? )*"
    r"(?:(?:who|whose|which one|how often|how many|how much)\b|(?:what|where|why|how|when) (?:is|are|do|does|did)\b"
    r"|(?:do|does|did|is|are|can|could|should|would|shall) (?:we|you|they|i|it|that|the|anyone|anybody)\b)",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Sentence:
    # Its place among all the sentences, and that of its segment.
    number: int
    index: int
    segment: Segment
    start: int
    end: int

    @property
    def original(self) -> str:
        return self.segment.text[self.start : self.end]

    @cached_property
    def text(self) -> str:
        parts = re.split(r"(`[^`]+`)", self.original)
        for pattern, replacement in _TIDY:
            # Code stays exact.
            parts[::2] = [pattern.sub(replacement, part) for part in parts[::2]]
        return "".join(parts).strip(" ,")

    @cached_property
    def doc(self) -> "Doc":
        """Parsed only when asked for, and most sentences never are."""
        return english()(self.text, disable=["ner", "lemmatizer"])

    @property
    def is_question(self) -> bool:
        # A statement with a rising voice is a guess, and is read as one.
        if (
            self.text.endswith("?")
            and not _ASKS.match(self.text)
            and finder("hedges").search(self.text[:60] + self.text[-12:])
        ):
            return bool(re.search(r"\b(?:who|what|which|where|how|whose)\b", self.text, re.IGNORECASE))
        return self.text.endswith("?") or (not self.text.endswith((".", "!")) and bool(_ASKS.match(self.text)))


def with_tokens(text: str) -> str:
    return PERSON.sub(r"[PERSON_\1]", text)


def sentences_of(segments: Sequence[Segment]) -> list[Sentence]:
    prose = ((at, each) for at, each in enumerate(segments) if each.kind not in ("code", "header", "row"))
    spans = ((at, each, start, end) for at, each in prose for start, end in _spans(each.text))
    return [Sentence(number, *span) for number, span in enumerate(spans)]


def sentence_at(segments: Sequence[Segment], index: int, offset: int) -> Sentence:
    """The sentence that holds this character. A table's row counts as one."""
    segment = segments[index]
    spans = [(0, len(segment.text))] if segment.cells else list(_spans(segment.text))
    return Sentence(-1, index, segment, *next((span for span in spans if offset < span[1]), spans[-1]))


def quote(first: Sentence, last: Sentence, segments: Sequence[Segment]) -> Quote:
    texts = [each.text for each in segments[first.index : last.index + 1]]
    texts[-1] = texts[-1][: last.end]
    return Quote(first.index, last.index, " ".join(texts)[first.start :], first.start)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in (*(match.end() for match in _END.finditer(text)), len(text)):
        if piece := text[start:end].rstrip():
            yield start, start + len(piece)
        start = end
