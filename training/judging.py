"""Says which of the pairs that were spotted in a text agree with its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from extraction.extractors.local.learned.spans import Pair, Span
from ontology.values.names import words
from training import labels
from training.labels import End, Fact, Labelled
from training.texts import Text

LINE_SLACK = 4
_FILLER = {"the", "a", "an", "our", "of", "for", "team", "department"}


@dataclass(frozen=True)
class Judged:
    labelled: Labelled
    pair: Pair
    # The label that it agrees with, if any.
    fact: Fact | None
    # In a whole meeting only what lies near the minutes' items is labelled, so standing at one counts too.
    is_right: bool


def judge(labelled: Labelled, text: Text, pairs: Iterable[Pair]) -> list[Judged]:
    """A label is taken once, by the likeliest pair."""
    free, judged = sorted(labelled.facts, key=lambda fact: "minor" in fact.flags), []
    for pair in sorted((each for each in pairs if each.is_whole), key=lambda each: -max(each.support)):
        fact = next((each for each in free if _agrees(pair, each, text)), None)
        free = [each for each in free if each is not fact]
        is_right = fact is not None or (labelled.kind == "meeting" and _is_in_the_minutes(pair, labelled, text))
        judged.append(Judged(labelled, pair, fact, is_right))
    return judged


def figures(judged: Sequence[Judged], required: int, least: float) -> str:
    proposed = [each for each in judged if each.pair.chance >= least]
    right = [each for each in proposed if each.is_right]
    found = sum("minor" not in each.fact.flags for each in right if each.fact)
    return (
        f"P {len(right) / max(len(proposed), 1):.2f} of {len(proposed)}, R {found / max(required, 1):.2f} of {required}"
    )


def _is_in_the_minutes(pair: Pair, labelled: Labelled, text: Text) -> bool:
    first, last = text.redacted.segments[pair.anchor.segment].lines or (0, 0)
    return any(first - 1 <= line <= last + 1 for item in labelled.outcomes.get(pair.predicate, ()) for line in item)


def _agrees(pair: Pair, fact: Fact, text: Text) -> bool:
    first, last = text.redacted.segments[pair.anchor.segment].lines or (0, 0)
    if pair.predicate != fact.predicate or first - LINE_SLACK > fact.lines[1] or last + LINE_SLACK < fact.lines[0]:
        return False
    if (pair.flags["negated"] > 0.5) != ("negated" in fact.flags):
        return False
    by_clause = fact.predicate in ("decision", "task")
    return _same(pair.object, fact.object, text) and (by_clause or _same(pair.subject, fact.subject, text))


def _same(span: Span | None, end: End, text: Text) -> bool:
    """They share half of their words."""
    if span is None or span.is_we:
        return span is not None and end.we
    segment = text.redacted.segments[span.segment]
    original = text.original.segments[span.segment].text
    ours = _content(original[segment.original_offset(span.start) : segment.original_offset(span.end, end=True)])
    names = (_content(" ".join(word for word, _, _ in labels.words(text.raw[slice(*name)]))) for name in end.names)
    return any(ours and len(ours & theirs) * 2 >= len(ours | theirs) for theirs in names)


def _content(text: str) -> set[str]:
    return set(words(text)) - _FILLER
