"""Applies a template to a table, record by record. A record that fails spoils nothing else."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from extraction.privacy import columns, screen
from extraction.privacy.column_choices import PERSONAL, Choice, column_key
from extraction.privacy.detectors import addresses, contacts
from extraction.privacy.hits import Hit
from extraction.privacy.masking import Phrases, masked
from extraction.segments import Segment, SegmentKind, join_cells
from extraction.tables.spec import Spec
from extraction.tables.table_files import RawRecord, Table, variable_of
from extraction.tables.template import Said, Template, text_of
from ontology.errors import Refusal
from ontology.formats.cave.verbs import Verbs
from ontology.formats.imported import Malformed
from ontology.storage.digests import digest_of

# Stands in a mapped cell for words that its upload hides.
LEFT_OUT = "hidden"
PRELUDE = "prelude"


@dataclass(slots=True)
class Record:
    """A row's lines, or the prelude's."""

    row: RawRecord | None
    # Digests of what identifies it and of its lines. The first is empty if that cannot be told.
    key: str
    digest: str
    lines: Sequence[tuple[int, str]]
    problem: str = ""
    # Set when a row's claims are read: a cell for each variable, which is empty if its lines were dropped.
    segment: Segment | None = None

    @property
    def report(self) -> str:
        place = re.sub(r"^row ", "Row ", self.row.locator) if self.row else "The prelude"
        return f"{place} was skipped: {self.problem}."

    def fail(self, error: Malformed) -> None:
        self.problem = f"{error} (line {error.line} of the mapping)"


class Mapper:
    """`choices` are what people have said that columns are, by `column_key`. `hidden` words are left out of cells."""

    def __init__(
        self,
        table: Table,
        spec: Spec,
        verbs: Verbs,
        choices: Mapping[str, Choice],
        hidden: Mapping[str, Phrases] | None = None,
    ) -> None:
        self.table, self.spec, self.template = table, spec, Template(spec.template, verbs)
        self._choices, self._sample = choices, table.sample()
        self.columns = {name: table.column(name) for name in self.template.variables}
        self.errors = [
            *self.template.errors,
            *(
                Malformed(self.template.variables[name], self._refusal(column))
                for name, column in self.columns.items()
                if column and self._is_personal(column)
            ),
        ]
        # Not errors, since the export of a week may lack an optional column.
        self.unknown = [
            Malformed(self.template.variables[name], self._lacking(name))
            for name, column in self.columns.items()
            if column is None and table.rows
        ]
        prefixes = {self._named(name, "to take a prefix"): prefix for name, prefix in spec.prefixes.items()}
        self._getters = {
            name: self._getter(column, prefixes.get(column or "", "")) for name, column in self.columns.items()
        }
        self._naming = {line.variables[0] for line in self.template.lines if 0 in line.variables}
        # The rows in which words were left out, by locator.
        self.masked: set[str] = set()
        for name, column in self.columns.items():
            if hidden and column and column in hidden:
                is_an_id = name in self._naming or column in prefixes
                self._getters[name] = self._hiding(name, self._getters[name], hidden[column], is_an_id=is_an_id)
        key = self._named(spec.key, "to be the key") if spec.key else None
        if key and self._is_personal(key):
            raise Refusal(f"For the key, {self._refusal(key)}.")
        self._key = self._getter(key, "")
        self.cleared = {name for name, column in self.columns.items() if column and self._choice(column).cleared}

    def require_sound(self) -> None:
        if self.errors:
            lines = sorted(self.errors, key=lambda each: each.line)[:10]
            raise Refusal("\n".join(["Nothing was mapped.", *(each.within("The mapping") for each in lines)]))

    def records(self, rows: Iterable[RawRecord] | None = None) -> Iterator[Record]:
        if prelude := [(line.number, line.text) for line in self.template.prelude]:
            yield Record(None, PRELUDE, _digest(prelude), prelude)
        first_rows: dict[str, str] = {}
        for row in self.table.rows if rows is None else rows:
            record = Record(row, "", "", [])
            try:
                if self.spec.key:
                    self._identify(record, row, first_rows)
                if not record.problem:
                    record.lines = self.template.fill({name: get(row) for name, get in self._getters.items()})
                    record.digest = _digest(record.lines)
                    record.key = record.key or record.digest
            except Malformed as error:
                record.fail(error)
            yield record

    def claims(self, record: Record) -> list[Said]:
        """None, and a problem on the record, if it may not be stored or cannot be read."""
        try:
            if record.row is not None:
                record.segment = as_row(self._cells(record, record.row), record.row.locator, record.row.lines)
            return self.template.claims(record.lines)
        except Malformed as error:
            record.fail(error)
            return []

    def _cells(self, record: Record, row: RawRecord) -> list[str]:
        used: Container[str] = self.columns
        if len(record.lines) < len(self.template.lines):
            kept = dict(record.lines)
            used = {name for line in self.template.lines if line.number in kept for name in line.variables.values()}
        cells = {name: text_of(get(row)) if name in used else "" for name, get in self._getters.items()}
        for name, cell in cells.items():
            if found := _held_in(cell, name in self.cleared):
                raise Malformed(self.template.variables[name], f"?{name} holds {found}")
        return list(cells.values())

    def _identify(self, record: Record, row: RawRecord, first_rows: dict[str, str]) -> None:
        try:
            text = text_of(self._key(row))
        except ValueError as error:
            record.problem = f"its key {error}"
            return
        if not text:
            record.problem = f"its key, “{self.spec.key}”, is empty"
        elif text in first_rows:
            record.problem = f"its key repeats that of {first_rows[text]}"
        else:
            record.key, first_rows[text] = digest_of(f"key {text}"), row.locator

    def _getter(self, column: str | None, prefix: str) -> Callable[[RawRecord], Any]:
        if column is None or not self.table.rows:
            return lambda row: None
        get, null = self.table.getter(column), self.spec.null

        def changed(row: RawRecord) -> Any:
            value = get(row)
            if value == null or not isinstance(value, str | int | float) or not str(value).strip():
                return None if isinstance(value, str) else value
            try:
                return prefix + text_of(value) if prefix else value
            except ValueError:
                return value

        return changed if prefix or null else get

    def _hiding(
        self, name: str, get: Callable[[RawRecord], Any], words: Phrases, *, is_an_id: bool
    ) -> Callable[[RawRecord], Any]:
        def without(value: Any, row: RawRecord) -> Any:
            if isinstance(value, list):
                return [without(part, row) for part in value]
            if value is None or isinstance(value, dict) or not (spans := words.spans(str(value))):
                return value
            # Two ids with words left out could become one.
            if is_an_id:
                raise Malformed(self.template.variables[name], f"?{name} names its card, and holds hidden words")
            self.masked.add(row.locator)
            return masked(str(value), [Hit(start, end, LEFT_OUT) for start, end in spans])[0]

        return lambda row: without(get(row), row)

    def _named(self, name: str, purpose: str) -> str:
        if (column := self.table.column(name.removeprefix("?"))) is None and self.table.rows:
            raise Refusal(f"There is no column “{name}” {purpose}. The table has: {', '.join(self._headings())}.")
        return column or name

    def _lacking(self, name: str) -> str:
        near = self.table.resembling(name)
        hint = f". Write ?{variable_of(near)} for the table's “{near}”" if near else ""
        return f"no record has “{name}”, so that line is dropped{hint}"

    def _headings(self) -> list[str]:
        return [each[:40] for each in self.table.columns[:30] if each and not screen.forbidden([each])]

    def _choice(self, column: str) -> Choice:
        return self._choices.get(column_key(self.table.columns, column), Choice(""))

    def _is_personal(self, column: str) -> bool:
        if (choice := self._choice(column)).cleared or not self.table.rows:
            return False
        return choice.kind == PERSONAL or columns.is_personal(column, self._sample.texts(column))

    def _refusal(self, column: str) -> str:
        return f"the column “{column}” is personal. Leave it out, or have a steward mark it as not personal"


def as_row(cells: list[str], locator: str, lines: tuple[int, int] | None, kind: SegmentKind = "row") -> Segment:
    text, spans = join_cells(cells)
    return Segment(text, locator, lines, kind=kind, cells=spans)


@lru_cache(maxsize=8192)
def _held_in(cell: str, is_cleared: bool) -> str:
    if screen.is_harmless(cell):
        return ""
    if found := screen.unstorable([cell]) or screen.forbidden([cell]):
        return found
    if next(contacts.accounts(cell), None):
        return "a bank account or a date of birth"
    # A warehouse has an address too.
    return "a postal address" if not is_cleared and " " in cell and next(addresses.addresses(cell), None) else ""


def _digest(lines: Sequence[tuple[int, str]]) -> str:
    return digest_of("\n".join([text for _, text in lines]))
