"""JSON and JSON Lines, as a table with a column for each dotted path."""

import re
from collections.abc import Iterator
from typing import Any

from extraction.readers import limits
from extraction.readers.decoding import printable
from extraction.readers.file import parse_json
from extraction.readers.options import Options
from extraction.readers.tables import grid
from extraction.readers.tables.grid import Row
from extraction.segments import Document
from ontology.errors import Refusal

# A record's fields, its locator and its lines.
_Record = tuple[dict[str, str], str, tuple[int, int] | None]
_ASIDE = re.compile(r"\s*+(?:```\w*\s*|//.*|#.*)?")
_Path = tuple[str, ...]


def read(value: Any, options: Options) -> Document:
    warnings: list[str] = []
    found = longest_list(value, warnings)
    return _table("json", [(flat(each), f"row {number}", None) for number, each in enumerate(found, 1)], warnings)


def longest_list(value: Any, warnings: list[str]) -> list[Any]:
    lists = sorted(_lists(value, ()), key=lambda each: -len(each[1]))
    if len(lists) > 1:
        warnings.append(f"The file holds {len(lists)} lists of records. Only the longest was read.")
    found = lists[0][1] if lists else [value]
    limits.check_records(len(found))
    return found


def is_json_lines(lines: list[str]) -> bool:
    sample = [line.strip() for line in lines[:50] if not _ASIDE.fullmatch(line)]
    return (
        bool(sample)
        and sample[0].startswith("{")
        and sum(_object(line) is not None for line in sample) * 2 >= len(sample)
    )


def read_lines(lines: list[str], options: Options) -> Document:
    warnings: list[str] = []
    return _table("jsonl", [(flat(each), locator, at) for each, locator, at in in_lines(lines, warnings)], warnings)


def in_lines(lines: list[str], skipped: list[str]) -> Iterator[tuple[dict[str, Any], str, tuple[int, int]]]:
    limits.check_records(len(lines) - lines.count(""))
    row = 0
    for number, line in enumerate(lines, 1):
        if _ASIDE.fullmatch(line):
            continue
        row += 1
        if (record := _object(line)) is None:
            skipped.append(f"Line {number} is not a JSON record, so it was skipped.")
        else:
            yield record, f"row {row}", (number, number)


def _object(line: str) -> dict[str, Any] | None:
    try:
        value = parse_json(line.rstrip().removesuffix(","))
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _lists(value: Any, path: _Path) -> Iterator[tuple[_Path, list[Any]]]:
    if isinstance(value, list) and (not path or any(isinstance(each, dict) for each in value[:5])):
        yield path, value
    elif isinstance(value, dict) and len(path) < 4:
        for name, inner in value.items():
            yield from _lists(inner, (*path, name))


def flat(record: Any) -> dict[str, str]:
    return {".".join(path) or "value": text for path, text in _fields(record, ())}


def _fields(value: Any, path: _Path) -> Iterator[tuple[_Path, str]]:
    if len(path) > limits.MAX_NESTING:
        raise Refusal(f"The JSON is nested more than {limits.MAX_NESTING} levels deep.")
    if isinstance(value, list) and path and all(isinstance(each, str) for each in value):
        yield path, "; ".join(value)
    elif isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(inner, (*path, str(name)))
    else:
        yield path, "" if value is None else str(value).lower() if isinstance(value, bool) else value


def _table(name: str, records: list[_Record], warnings: list[str]) -> Document:
    columns = list(dict.fromkeys(column for fields, _, _ in records for column in fields))
    limits.check_table(len(records), len(columns))
    rows = [
        Row([printable(fields.get(column, "")).strip() for column in columns], locator, lines)
        for fields, locator, lines in records
    ]
    header = Row([printable(column) for column in columns], "header")
    return Document(name, "table", tuple(grid.records(header, rows)), tuple(warnings))
