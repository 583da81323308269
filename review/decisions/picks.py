"""Reads a choice of candidates: `2`, `1,3-5` or `all`."""

import re
from collections.abc import Mapping, Sequence

from extraction.candidates import visible
from extraction.models import Candidate, Run
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Verdict
from review.decisions.authority import may_decide
from review.decisions.marks import Mark

_PART = re.compile(r"#?([0-9]{1,9})(?:-#?([0-9]{1,9}))?")


def marks(access: Access, run: Run, choices: Mapping[Verdict, str], reason: str, seen: int | None) -> list[Mark]:
    """A candidate that one verdict names by number is left out of another's `all`."""
    candidates = list(visible(access).filter(run=run).select_related("run__source"))
    named = {each for text in choices.values() for each in pick(text, candidates, [])}
    routine = [each for each in candidates if each.is_routine and may_decide(access, each) and each not in named]
    return [
        Mark(each.pk, verdict, reason, seen)
        for verdict, text in choices.items()
        for each in pick(text, candidates, [] if verdict.settles else routine)
    ]


def pick(text: str, candidates: Sequence[Candidate], routine: Sequence[Candidate]) -> list[Candidate]:
    """`all` stands for `routine`. A range skips the candidates in it that the person cannot see."""
    parts = re.sub(r"\s*[-–—]\s*", "-", text.lower()).replace(",", " ").replace(";", " ").split()
    by_number = {each.number: each for each in candidates}
    numbers: set[int] = set()
    for part in parts:
        if part == "all":
            numbers.update(each.number for each in routine)
            continue
        if not (match := _PART.fullmatch(part)):
            raise Refusal(f"“{part[:20]}” is not a choice. Write numbers and ranges, such as 1,3-5, or write all.")
        first, last = int(match[1]), int(match[2] or match[1])
        if first > last:
            raise Refusal(f"The range {part} runs backwards.")
        if unknown := [number for number in (first, last) if number not in by_number]:
            raise Refusal(f"This run has no candidate {unknown[0]}.")
        numbers.update(number for number in by_number if first <= number <= last)
    return [by_number[number] for number in sorted(numbers)]
