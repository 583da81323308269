"""Reads one table's records exactly: unredacted, and with numbers still numbers."""

import re
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from extraction import readers
from extraction.privacy import markings
from extraction.readers import limits
from extraction.readers.decoding import tidy
from extraction.readers.omissions import Omissions
from extraction.readers.tables import databases, delimited, grid, records, workbooks
from extraction.segments import Document, cells_of
from extraction.tables.spec import Selection
from ontology.errors import Refusal
from ontology.sensitivity import Sensitivity

SQL_SECONDS, FIRST_ROWS, SAMPLED = 60, 20, 300
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}


class RawRecord(NamedTuple):
    # A list of cells, or a JSON object.
    fields: Any
    locator: str
    lines: tuple[int, int] | None = None


@dataclass(frozen=True)
class Table:
    # For JSON, the dotted paths.
    columns: list[str]
    rows: list[RawRecord]
    # Why each row that could not be read was skipped.
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    marking: Sensitivity | None = None
    is_nested: bool = False

    def column(self, name: str) -> str | None:
        """The column that a variable names. `Deal_Stage` stands for a heading that no variable can spell."""
        spelled = (each for each in self.columns if variable_of(each) != each and _plain(each) == _plain(name))
        if (found := name if name in self.columns else next(spelled, None)) and self.columns.count(found) > 1:
            raise Refusal(f"The table has two columns named “{found}”. Rename one of them.")
        is_path = self.is_nested and any(
            each.startswith(f"{name}.") or name.startswith(f"{each}.") for each in self.columns
        )
        return name if found is None and is_path else found

    def resembling(self, name: str) -> str | None:
        """A column that differs from the name only in capitals and punctuation."""
        return next((each for each in self.columns if names_column(name, each)), None)

    def getter(self, column: str) -> Callable[[RawRecord], Any]:
        if self.is_nested:
            return lambda row: _at(row.fields, column)
        at = self.columns.index(column)
        return lambda row: row.fields[at] if at < len(row.fields) else None

    def sample(self) -> "Table":
        """The first rows, and some from all over the rest."""
        rest = self.rows[FIRST_ROWS:]
        return replace(self, rows=[*self.rows[:FIRST_ROWS], *rest[:: len(rest) // SAMPLED + 1]])

    def texts(self, column: str) -> list[str]:
        values = map(self.getter(column), self.rows)
        return [
            str(each)
            for value in values
            for each in (value if isinstance(value, list) else [value])
            if each is not None
        ]


def variable_of(column: str) -> str:
    return re.sub(r"[\s;\"`]+(?:-\s+)?", "_", column).strip("_").removesuffix(":")


def names_column(variable: str, heading: str) -> bool:
    return _plain(variable) == _plain(heading)


def read(data: bytes, selection: Selection) -> Table:
    if re.fullmatch(rb"\W*\[\s*\]\s*", data):
        # An export of no records.
        _refuse_unused(selection, "a text file", "table", "sql")
        return _from_json([], selection)
    file, name = readers.detect(data, selection.options)
    if name == "sqlite":
        _refuse_unused(selection, "a SQLite file", "records")
        return _from_database(file.data, selection)
    if name == "workbook":
        _refuse_unused(selection, "a workbook", "records", "sql")
        omitted, warnings = Omissions(), list[str]()
        sheets = dict(workbooks.sheets(file.data, omitted, warnings, selection.table))
        return _from_grid(sheets[_chosen(list(sheets), selection, "sheet")], [], [*warnings, *omitted.warnings()])
    if name in ("html", "mhtml"):
        _refuse_unused(selection, "a web page", "records", "sql")
        return _from_page(readers.read(data, selection.options), selection)
    if name == "pdf" or not file.lines or not file.ended_lines or file.lines[0].startswith("<?xml"):
        raise Refusal("The file is no table. Map CSV, TSV, XLSX, an HTML table, JSON, JSON Lines or SQLite.")
    _refuse_unused(selection, "a text file", "table", "sql")
    if readers.FORMATS[name].takes == "json":
        return _from_json(file.json, selection)
    _refuse_unused(selection, "this file", "records")
    skipped, warnings = list[str](), list(file.assumed)
    if name == "jsonl":
        return _from_objects([RawRecord(*found) for found in records.in_lines(file.lines, skipped)], skipped, warnings)
    # Whoever maps a text says that it is a table, even if it has one column and so looks like prose.
    return _from_grid(delimited.rows_of(file.ended_lines, selection.options, warnings, skipped), skipped, warnings)


def _from_json(value: Any, selection: Selection) -> Table:
    rows, skipped, warnings = [], [], list[str]()
    found = _listed(value, selection.records) if selection.records else records.longest_list(value, warnings)
    for number, fields in enumerate(found, 1):
        if isinstance(fields, dict):
            rows.append(RawRecord(fields, f"row {number}"))
        else:
            skipped.append(f"Row {number} is not a JSON object.")
    return _from_objects(rows, skipped, warnings)


def _from_grid(rows: list[grid.Row], skipped: list[str], warnings: list[str]) -> Table:
    if not rows:
        raise Refusal("The file holds no rows.")
    titles, header, body, footer, width = grid.parts(rows)
    if notes := [*titles, *footer]:
        warnings.append(f"Taken as titles or footers, not as records: {', '.join(each.locator for each in notes)}.")
    whole = []
    for row in body:
        if any(row.cells[width:]):
            skipped.append(grid.slipped(row))
        else:
            whole.append(RawRecord(row.cells, row.locator, row.lines))
    marking = markings.marking(Document("", "table", tuple(map(grid.note, notes))))
    return Table([*header.cells, *[""] * width][:width], whole, skipped, warnings, marking)


def _from_page(page: Document, selection: Selection) -> Table:
    """Its tables are numbered from 1."""
    tables: list[Table] = []
    skipped = [warning for warning in page.warnings if warning.endswith("so it was skipped.")]
    warnings = [warning for warning in page.warnings if warning not in skipped]
    for segment in page.segments:
        if segment.kind == "header":
            tables.append(Table(cells_of(segment), [], skipped, warnings, markings.marking(page)))
        elif segment.kind == "row":
            tables[-1].rows.append(RawRecord(cells_of(segment), segment.locator, segment.lines))
    return tables[int(_chosen([str(number) for number in range(1, len(tables) + 1)], selection, "table")) - 1]


def _from_objects(rows: list[RawRecord], skipped: list[str], warnings: list[str]) -> Table:
    columns = list(dict.fromkeys(column for row in rows for column in records.flat(row.fields)))
    return Table(columns, rows, skipped, warnings, is_nested=True)


def _from_database(data: bytes, selection: Selection) -> Table:
    with databases.opened(data) as database:
        name, sql = "", selection.sql
        if not sql:
            names = databases.tables_in(database)
            if selection.place is not None:
                names = [
                    each for each in names if database.execute(f"SELECT 1 FROM {databases.quoted(each)}").fetchone()
                ]
            elif selection.table:
                names += [view for (view,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
            name = _chosen(names, selection, "table")
            sql = f"SELECT * FROM {databases.quoted(name)}"
        deadline = time.monotonic() + SQL_SECONDS
        database.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        database.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
        try:
            cursor = database.execute(sql)
            found = list(islice(cursor, limits.MAX_RECORDS + 1))
        except sqlite3.Error as error:
            why = f"it took more than {SQL_SECONDS} seconds" if time.monotonic() > deadline else error
            raise Refusal(f"The query failed ({why}). It must be one SELECT, which only reads.") from error
        limits.check_records(len(found))
        rows = [RawRecord(each, f"{tidy(name)} row {number}".strip()) for number, each in enumerate(found, 1)]
        return Table([tidy(each[0]) for each in cursor.description or ()], rows)


def _chosen(names: Sequence[str], selection: Selection, what: str) -> str:
    if selection.place is not None and selection.place < len(names):
        return names[selection.place]
    if selection.table in names or (len(names) == 1 and not selection.table):
        return selection.table or names[0]
    if not names:
        raise Refusal(f"The file holds no {what}.")
    raise Refusal(f"Choose one {what} with --table. The file has: {', '.join(names[:20])}.")


def _listed(value: Any, path: str) -> list[Any]:
    if not isinstance(found := _at(value, path), list):
        raise Refusal(f"The JSON has no list at “{path}”.")
    limits.check_records(len(found))
    return found


def _at(value: Any, path: str) -> Any:
    if isinstance(value, dict) and path in value:
        return value[path]
    for part in path.split("."):
        if isinstance(value, list):
            value = value[int(part)] if re.fullmatch(r"[0-9]{1,9}", part) and int(part) < len(value) else None
        else:
            value = value.get(part) if isinstance(value, dict) else None
    return value


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name).strip().casefold()


def _refuse_unused(selection: Selection, what: str, *names: str) -> None:
    if given := next((name for name in names if getattr(selection, name)), None):
        raise Refusal(f"--{given} does not apply to {what}.")
