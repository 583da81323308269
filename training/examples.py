"""Finds each label in the windows that the extractor will read, and says what the heads should answer there."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from extraction.extractors.local.learned.heads import (
    FLAGS,
    LONGEST_SPAN,
    OUTCOMES,
    PREDICATES,
    TYPES,
    Ask,
    Part,
    role,
)
from extraction.extractors.local.learned.spans import WE_WORDS
from extraction.extractors.local.learned.windows import NOTHING, WE, Tokenize, Window, windows_of
from training import labels
from training.labels import End, Fact, Labelled, Span
from training.texts import Text

# No label says what is right here, so nothing is learned from it.
UNKNOWN = -1.0


@dataclass
class Example:
    labelled: Labelled
    window: Window
    # For each word and role: 1, 0 or UNKNOWN.
    starts: NDArray[np.float32]
    # For each ask, and each word and role that it is asked of, the words that are right.
    pointers: dict[Ask, dict[tuple[int, int], set[int]]] = field(default_factory=lambda: defaultdict(dict))
    flags: dict[tuple[int, int], list[float]] = field(default_factory=dict)
    # By first word, last word and role.
    types: dict[tuple[int, int, int], int] = field(default_factory=dict)
    outcomes: dict[int, list[float]] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not self.flags and not any(1 in marks[:2] for marks in self.outcomes.values())

    def allow(self, ask: Ask, at: int, asked_role: int, words: set[int]) -> None:
        self.pointers[ask].setdefault((at, asked_role), set()).update(words)


def examples_of(labelled: Labelled, text: Text, tokenize: Tokenize) -> Iterator[Example]:
    mentions = Mentions(text)
    for window in windows_of(text.redacted.segments, tokenize):
        starts = np.full((len(window.words), len(PREDICATES) * len(Part)), UNKNOWN, np.float32)
        starts[window.body.start : window.body.stop] = 0
        example = Example(labelled, window, starts)
        shown = {word.segment for word in window.words}
        for fact in labelled.facts:
            if not shown.isdisjoint(own := mentions.segments_at(fact.lines)):
                _teach(example, fact, own, mentions)
        for at in window.body if labelled.outcomes and text.redacted.kind != "document" else ():
            if window.lines[at] not in example.outcomes:
                example.outcomes[window.lines[at]] = _outcomes(labelled, text, window.words[at].segment)
        yield example


class Mentions:
    """Where a label's names stand in the redacted segments."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self._words = [labels.words(each.text) for each in text.original.segments]
        self._by_line: dict[int, set[int]] = defaultdict(set)
        for index, segment in enumerate(text.redacted.segments):
            first, last = segment.lines or (0, -1)
            for line in range(first, last + 1):
                self._by_line[line].add(index)

    def segments_at(self, lines: Span) -> set[int]:
        return {index for line in range(lines[0], lines[1] + 1) for index in self._by_line[line]}

    def of(self, name: Span, window: Window) -> list[Span]:
        """The first and last word of each mention."""
        found = []
        for index in sorted({word.segment for word in window.words} - {-1}):
            segment = self.text.redacted.segments[index]
            for start, end in labels.find(self.text.raw[slice(*name)], self._words[index]):
                start, end = segment.redacted_offset(start), segment.redacted_offset(end, end=True)
                inside = [
                    at for at, w in enumerate(window.words) if w.segment == index and start < w.end and w.start < end
                ]
                if inside and window.words[inside[0]].start <= start:
                    in_line = [at for at in inside[:LONGEST_SPAN] if window.lines[at] == window.lines[inside[0]]]
                    found.append((inside[0], in_line[-1]))
        return found

    def of_we(self, window: Window, own: set[int]) -> list[Span]:
        found = []
        for at, word in enumerate(window.words):
            if word.segment in own and WE_WORDS.fullmatch(
                self.text.redacted.segments[word.segment].text[word.start : word.end]
            ):
                found.append((at, at))
        return found


def _teach(example: Example, fact: Fact, own: set[int], mentions: Mentions) -> None:
    window = example.window
    ends = {Part.SUBJECT: fact.subject, Part.OBJECT: fact.object}
    named = {part: [mentions.of(name, window) for name in end.names] for part, end in ends.items()}
    spans = {part: [mentions.of_we(window, own)] if end.we else named[part] for part, end in ends.items()}
    anchors = _anchors(window, spans, own)
    if fact.predicate == "task":
        # Who does it is often unsaid, so a task is found by its clause alone.
        anchors.pop(Part.SUBJECT, None)
    for part, anchor in anchors.items():
        if anchor[0] not in window.body:
            continue
        other, at, own_role = Part(1 - part), anchor[0], role(fact.predicate, part)
        for first, _ in (span for some in spans[part] for span in some):
            if example.starts[first, own_role] == 0 and window.words[first].segment in own:
                example.starts[first, own_role] = UNKNOWN
        example.starts[at, own_role] = 1
        example.flags[at, own_role] = _flags(fact, example.labelled)
        partners = [span for some in spans[other] for span in some]
        # A party that the line itself names is meant there, whatever the title calls it.
        nearby = [span for span in partners if window.words[span[0]].segment in own]
        partners = nearby or partners
        if fact.predicate != "decision":
            fallback = WE if ends[other].we else NOTHING
            example.allow(Ask.PARTNER, at, own_role, {first for first, _ in partners} or {fallback})
        _teach_spans(example, fact, part, ends[part], [anchor])
        _teach_spans(example, fact, other, ends[other], partners)
        if fact.predicate == "task" or (fact.predicate == "supplies-to" and example.labelled.kind == "written"):
            details = [span for name in fact.detail.names for span in mentions.of(name, window)]
            example.allow(Ask.DETAIL, at, own_role, {first for first, _ in details} or {NOTHING})
            _teach_spans(example, fact, Part.DETAIL, fact.detail, details)
        for speaking in (each for each, end in ends.items() if end.we and example.labelled.kind == "page"):
            teams = [span for some in named[speaking] for span in some]
            example.allow(Ask.TEAM, at, own_role, {first for first, _ in teams} or {NOTHING})
            _teach_spans(example, fact, Part.TEAM, End(), teams)


def _anchors(window: Window, spans: dict[Part, list[list[Span]]], own: set[int]) -> dict[Part, Span]:
    """For each end that the fact's own lines name, the mention of its best name that is nearest the other end."""
    stated: dict[Part, list[Span]] = {}
    for part, names in spans.items():
        for name in names:
            if part not in stated and (here := [span for span in name if window.words[span[0]].segment in own]):
                stated[part] = here
    if len(stated) < 2:
        return {part: here[0] for part, here in stated.items()}
    pairs = [(subject, target) for subject in stated[Part.SUBJECT] for target in stated[Part.OBJECT]]
    subject, target = min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]) or len(window.words))
    return {Part.SUBJECT: subject, Part.OBJECT: target}


def _teach_spans(example: Example, fact: Fact, part: Part, end: End, spans: list[Span]) -> None:
    for first, last in spans[:4]:
        example.allow(Ask.END, first, role(fact.predicate, part), {last})
        if end.type and not end.we:
            example.types[first, last, role(fact.predicate, part)] = TYPES.index(end.type)


def _flags(fact: Fact, labelled: Labelled) -> list[float]:
    unlabelled = () if labelled.kind == "written" else ("up", "down", "formula")
    return [UNKNOWN if flag in unlabelled else float(flag in fact.flags) for flag in FLAGS]


def _outcomes(labelled: Labelled, text: Text, index: int) -> list[float]:
    first, last = text.redacted.segments[index].lines or (0, 0)
    marks = []
    for kind in OUTCOMES:
        lines = [line for item in labelled.outcomes.get(kind, ()) for line in item]
        lines += [fact.lines[0] for fact in labelled.facts if fact.predicate == kind and "minor" not in fact.flags]
        marks.append(float(any(first <= line <= last for line in lines)) if kind in labelled.outcomes else UNKNOWN)
    return marks
