"""XLSX, XLS and ODS, a table for each sheet."""

import datetime
import io
import re
from collections.abc import Iterable, Iterator

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from extraction.readers import dates, limits, omissions
from extraction.readers.archives import Archive
from extraction.readers.decoding import printable, tidy
from extraction.readers.omissions import Omissions
from extraction.readers.options import Options
from extraction.readers.tables import grid, looks
from extraction.readers.tables.grid import Row
from extraction.readers.tables.looks import Looks
from extraction.segments import Document, Segment
from ontology.errors import Refusal

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br=["\']([A-Z]{1,3})(\d{1,9})["\'][^<>/]*>')


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "Workbook".encode("utf-16-le") in data and "WordDocument".encode("utf-16-le") not in data
    if not data.startswith(b"PK\x03\x04"):
        return False
    archive = Archive(data)
    is_ods = "mimetype" in archive.names and b"spreadsheet" in archive.read("mimetype")
    return is_ods or any(name.startswith("xl/workbook.") for name in archive.names)


def read(data: bytes, options: Options) -> Document:
    segments, warnings, places = list[Segment](), list[str](), list[str]()
    omitted = Omissions()
    for place, rows in sheets(data, omitted, warnings):
        places.append(place)
        segments += [Segment(place, place, kind="heading", depth=1), *grid.table(rows, warnings)]
        limits.check_records(len(segments) - 1000)
    date = dates.first_date([each.text for each in segments[:6] if each.kind == "paragraph"])
    name = "xls" if not data.startswith(b"PK") else "ods" if "mimetype" in Archive(data).names else "xlsx"
    return Document(name, "table", tuple(segments), (*warnings, *omitted.warnings()), places=tuple(places), date=date)


def sheets(data: bytes, omitted: Omissions, warnings: list[str], wanted: str = "") -> Iterator[tuple[str, list[Row]]]:
    """The name and rows of each that is not blank. A hidden one is left out, unless it is `wanted` by name."""
    if data.startswith(b"PK"):
        _check(Archive(data))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = _looks(data, warnings)
        for sheet in (sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            if sheet.visible != SheetVisibleEnum.Visible and tidy(sheet.name) != wanted:
                omitted[omissions.HIDDEN_SHEETS] += 1
            elif rows := _rows(workbook.get_sheet_by_name(sheet.name), shown.get(sheet.name, Looks()), omitted):
                yield tidy(sheet.name), rows
    except PasswordError as error:
        raise Refusal("The workbook is encrypted. Save a copy without its password, and upload that.") from error
    except BaseException as error:
        # The library reports some damage as a Rust panic, which is no Exception.
        if isinstance(error, CalamineError | ValueError | OSError) or type(error).__name__ == "PanicException":
            raise Refusal("The workbook is damaged or truncated. Export it again.") from error
        raise


def _looks(data: bytes, warnings: list[str]) -> dict[str, Looks]:
    try:
        return looks.of(data)
    except Refusal:
        raise
    except Exception:  # The values may be readable although the formats, which other libraries read, are not.
        warnings.append(
            "The cells' formats cannot be read. 35% may be read as 0.35, and struck-out text as if it stood."
        )
        return {}


def _check(archive: Archive) -> None:
    """The library makes room for a sheet's whole rectangle, so one far-off cell could take all the memory."""
    for name in archive.names:
        widest, last = b"A", 0
        for cell in _FILLED_CELL.finditer(archive.read(name)):
            last = max(last, int(cell[2]))
            if (len(cell[1]), cell[1]) > (len(widest), widest):
                widest = cell[1]
        limits.check_table(last, looks.column_number(widest.decode()))


def _rows(sheet: CalamineSheet, shown: Looks, omitted: Omissions) -> list[Row]:
    if not sheet.start or not sheet.end:
        return []
    limits.check_table(sheet.height, sheet.width)
    name, first, last = tidy(sheet.name), _letters(sheet.start[1]), _letters(sheet.end[1])
    rows, gap = [], False
    for number, cells in enumerate(_as_shown(sheet, sheet.start, shown, omitted), sheet.start[0] + 1):
        if any(cells):
            rows.append(Row(cells, f"{name}!{first}{number}:{last}{number}", after_gap=gap))
        gap = not any(cells)
    return rows


def _as_shown(sheet: CalamineSheet, start: looks.Place, shown: Looks, omitted: Omissions) -> list[list[str]]:
    values = sheet.to_python()
    table = [[_text(value) for value in row] for row in values]

    def within(places: Iterable[looks.Place]) -> Iterator[looks.Place]:
        moved = ((row - start[0], column - start[1]) for row, column in places)
        return ((row, column) for row, column in moved if 0 <= row < len(table) and 0 <= column < len(table[row]))

    for row, column in within(shown.percent):
        if isinstance(share := values[row][column], int | float) and not isinstance(share, bool):
            table[row][column] = f"{share * shown.percent[row + start[0], column + start[1]]:.13g}%"
    for row, column in within(shown.struck):
        omitted[omissions.STRUCK] += bool(table[row][column])
        table[row][column] = _text(shown.struck[row + start[0], column + start[1]])
    for first, last in sheet.merged_cell_ranges or shown.merged:
        for row, column in within([first]):
            for beside in range(column + 1, min(column + 1 + last[1] - first[1], len(table[row]))):
                table[row][beside] = table[row][beside] or grid.COVERED
            # A row that holds nothing else stays blank.
            for below in filter(any, table[row + 1 : row + 1 + last[0] - first[0]]):
                below[column] = table[row][column]
    return table


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # Spreadsheets keep fifteen digits, and show no more.
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return printable(str(value)).strip()
