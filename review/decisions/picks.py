"""Reads a choice of candidates: `2`, `1,3-5`, `all` or `all except 4`."""

import re
from collections.abc import Container, Mapping, Sequence

from extraction.candidates import visible
from extraction.models import Candidate, Run
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Verdict
from review.decisions.authority import may_decide
from review.decisions.marks import Mark

_PART = re.compile(r"#?([0-9]{1,9})(?:-#?([0-9]{1,9}))?")


def marks(
    access: Access,
    run: Run,
    choices: Mapping[Verdict, str],
    reason: str,
    seen: int | None,
    *,
    not_routine: Container[int] = (),
) -> list[Mark]:
    """A candidate that one verdict names by number is left out of another's `all`. So is one that is `not_routine`."""
    candidates = list(visible(access).filter(run=run).select_related("run__source"))
    named = {candidate for text in choices.values() for candidate in pick(text, candidates, [])}
    routine = []
    for candidate in candidates:
        is_taken = candidate in named or candidate.pk in not_routine
        if candidate.is_routine and may_decide(access, candidate) and not is_taken:
            routine.append(candidate)
    result = []
    for verdict, text in choices.items():
        picked = pick(text, candidates, [] if verdict.settles else routine)
        result += [Mark(candidate.pk, verdict, reason, seen) for candidate in picked]
    return result


def pick(text: str, candidates: Sequence[Candidate], routine: Sequence[Candidate]) -> list[Candidate]:
    """`all` stands for `routine`. A range skips the candidates in it that the person cannot see."""
    by_number = {candidate.number: candidate for candidate in candidates}
    wanted, _, unwanted = text.lower().partition("except")
    numbers = _numbers(wanted, by_number, routine) - _numbers(unwanted, by_number, routine)
    return [by_number[number] for number in sorted(numbers)]


def _numbers(text: str, by_number: Mapping[int, Candidate], routine: Sequence[Candidate]) -> set[int]:
    parts = re.sub(r"\s*[-–—]\s*", "-", text).replace(",", " ").replace(";", " ").split()
    numbers: set[int] = set()
    for part in parts:
        if part == "all":
            numbers.update(candidate.number for candidate in routine)
            continue
        if not (match := _PART.fullmatch(part)):
            raise Refusal(f"“{part[:20]}” is not a choice. Write numbers and ranges, such as 1,3-5, or write all.")
        first, last = int(match[1]), int(match[2] or match[1])
        if first > last:
            raise Refusal(f"The range {part} runs backwards.")
        if unknown := [number for number in (first, last) if number not in by_number]:
            raise Refusal(f"This run has no candidate {unknown[0]}.")
        numbers.update(number for number in by_number if first <= number <= last)
    return numbers
