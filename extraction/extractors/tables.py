"""What a table says about the model: the stages that its records move through. It never cites a whole row."""

import re
from collections import Counter
from collections.abc import Iterator

from extraction.extractors.interface import Extraction, Finding, Job, Quote
from extraction.privacy import columns, screen
from extraction.segments import Segment
from ontology.claims import Claim, Ref, Value

MOST_STAGES = 25
_STAGE = re.compile(r"(?P<thing>[a-z ]*?) ?(?:stage|status|phase)(?: name| label)?")
_ID = re.compile(r"(?P<thing>[a-z ]+?) (?:id|name|number)")
# Headings that are about the export, or about something other than the record.
_ASIDE = {"record", "current", "pipeline", "sales", "lifecycle", "external", "row", "company", "account", "owner"}


def extract(job: Job) -> Extraction:
    if "states" not in job.vocabulary.predicates:
        return Extraction(warnings=("This module's vocabulary has no stages, so the table gives no candidates.",))
    starts = [at for at, segment in enumerate(job.segments) if segment.kind == "header"]
    findings = [finding for start in starts for finding in _stages(job.segments, start)]
    note = "No column of stages or statuses was found, so the table says nothing about the model."
    return Extraction(tuple(findings), () if findings else (note,))


def _stages(segments: tuple[Segment, ...], start: int) -> Iterator[Finding]:
    header = segments[start]
    end = next((at for at in range(start + 1, len(segments)) if segments[at].kind != "row"), len(segments))
    headings = [" ".join(columns.heading_words(header.cell(column))) for column in range(len(header.cells))]
    for column, heading in enumerate(headings):
        if not (match := _STAGE.fullmatch(heading)):
            continue
        first_seen, spellings = dict[str, int](), Counter[str]()
        for at in range(start + 1, end):
            if (value := segments[at].cell(column).strip()).lower() not in columns.EMPTY:
                first_seen.setdefault(value, at)
                spellings[value] += 1
        # Of "Closed Won" and "closed won", the commoner stands for both.
        commonest = {value.casefold(): value for value, _ in reversed(spellings.most_common())}
        stages = [value for value in first_seen if commonest[value.casefold()] == value and _is_label(value)]
        if not 2 <= len(stages) <= MOST_STAGES:
            continue
        subject = Ref(_record_kind(match["thing"], headings) or header.cell(column).strip(), "artifact")
        for value in stages:
            row = first_seen[value]
            quote = Quote(row, row, value, segments[row].cell_span(column)[0])
            yield Finding(Claim(subject, "states", Value(value)), quote, "strong", group=f"{start}:{column}")


def _is_label(value: str) -> bool:
    has_letters = any(letter.isalpha() for letter in value)
    return has_letters and len(value.split()) <= 6 and not screen.TOKEN.search(value)


def _record_kind(named_by_column: str, headings: list[str]) -> str:
    """The word before "stage", or else the thing whose id or name the table holds."""
    named = [named_by_column, *(match["thing"] for each in headings if (match := _ID.fullmatch(each)))]
    return next((thing.capitalize() for thing in named[:3] if thing and thing not in _ASIDE), "")
