"""What the columns of a table are, by their headings and what they hold."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from extraction.privacy import columns, screen
from extraction.privacy.column_choices import PERSONAL, Choice, key_within, layout_of
from extraction.segments import Segment, cells_of
from ontology.claims import Json

IDENTIFIER, CATEGORY, NUMBER, DATE, TEXT = "identifier", "category", "number", "date", "text"
KINDS = {
    IDENTIFIER: "Identifier",
    CATEGORY: "Category",
    NUMBER: "Number",
    DATE: "Date",
    TEXT: "Free text",
    PERSONAL: "Personal",
}
SAMPLED = 1000
_IDENTIFIES = re.compile(r"\b(?:id|uuid|guid|key|code|sku|slug|ref|number|no|nr)$|^id\b")
_LISTS = re.compile(r"\b(?:stage|status|state|phase|pipeline|type|category|team|стадия|воронка|статус)(?: name)?\b")
_NOTES = re.compile(r"\b(?:notes?|comments?|description|summary|details|next step|body|text|комментарии|описание)$")
_MONEY = r"(?:[$€£₽¥]|[A-Z]{3})"
_NUMBER = re.compile(
    rf"[-+~(]?(?:{_MONEY} ?)?-?\d[\d ,.'\u00a0\u202f]*(?:[eE][-+]?\d+)?[KMB]? ?(?:%|{_MONEY}|руб\.?)?\)?"
)
_DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}|\d{4}-(?:Q[1-4]|H[12]|[01]\d)"
    r"|(?:\d\d?[ -])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -](?:\d\d?,? )?\d{4})"
    r"(?:[T ,]+\d\d?:\d\d.{0,24})?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Column:
    key: str
    kind: str
    filled: int
    distinct: int
    # What it seemed to be, if a person has said otherwise.
    guess: str = ""


@dataclass(frozen=True)
class Profile:
    """It holds no text of the table."""

    # The index of its header among the segments, and that after its last row.
    start: int
    end: int
    layout: str
    columns: tuple[Column, ...]

    @property
    def rows(self) -> int:
        return self.end - self.start - 1

    @classmethod
    def from_json(cls, data: Json) -> "Profile":
        return cls(**data | {"columns": tuple(Column(**each) for each in data["columns"])})

    def corrected(self, choices: Mapping[str, Choice]) -> "Profile":
        def chosen(column: Column) -> Column:
            choice = choices.get(column.key)
            if not choice or (column.kind == PERSONAL and not choice.cleared):
                return column
            return replace(column, kind=choice.kind, guess=column.kind)

        return replace(self, columns=tuple(map(chosen, self.columns)))


def of_tables(original: Sequence[Segment], redacted: Sequence[Segment]) -> Iterator[Profile]:
    for start in (at for at, each in enumerate(original) if each.kind == "header"):
        rows = list(
            takewhile(lambda each: each.kind == "row", (original[at] for at in range(start + 1, len(original))))
        )
        headings, end = cells_of(original[start]), start + 1 + len(rows)
        hidden, layout, found = redacted[start + 1 : end : len(rows) // SAMPLED + 1], layout_of(headings), []
        for at, heading in enumerate(headings):
            values = [cell for row in rows if (cell := row.text[slice(*row.cells[at])]).lower() not in columns.EMPTY]
            shown = [cell for row in hidden if (cell := row.cell(at)).lower() not in columns.EMPTY]
            is_masked = shown and sum(bool(screen.TOKEN.fullmatch(cell)) for cell in shown) >= 0.5 * len(shown)
            kind = PERSONAL if is_masked else kind_of(heading, values)
            found.append(Column(key_within(layout, heading), kind, len(values), len(set(values))))
        yield Profile(start, end, layout, tuple(found))


def kind_of(heading: str, values: Sequence[str]) -> str:
    """Takes the cells that are not empty."""
    sample, words = values[:: len(values) // SAMPLED + 1], " ".join(columns.heading_words(heading))

    def most(pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.fullmatch(value)) for value in sample) >= 0.9 * len(sample)

    if not sample or _NOTES.search(words):
        return TEXT
    if columns.is_personal(heading, sample):
        return PERSONAL
    if _IDENTIFIES.search(words):
        return IDENTIFIER
    if most(_DATE):
        return DATE
    if most(_NUMBER):
        return NUMBER
    distinct = len(set(values))
    is_short = sum(len(value.split()) <= 6 for value in sample) >= 0.9 * len(sample)
    if is_short and (distinct <= 0.6 * len(values) or (distinct <= 25 and (_LISTS.search(words) or "reason" in words))):
        return CATEGORY
    is_code = all(" " not in value and any(map(str.isdigit, value)) for value in sample)
    return IDENTIFIER if distinct == len(values) and is_code else TEXT
