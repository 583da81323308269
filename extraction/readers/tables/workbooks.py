"""XLSX, XLS and ODS, a table for each sheet."""

import datetime
import io
import re
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

from extraction.readers import dates, limits
from extraction.readers.archives import Archive
from extraction.readers.decoding import printable, tidy
from extraction.readers.options import Options
from extraction.readers.tables import grid
from extraction.readers.tables.grid import Row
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
    for place, rows in sheets(data):
        places.append(place)
        segments += [Segment(place, place, kind="heading", depth=1), *grid.table(rows, warnings)]
        limits.check_records(len(segments) - 1000)
    date = dates.first_date([each.text for each in segments[:6] if each.kind == "paragraph"])
    name = "xls" if not data.startswith(b"PK") else "ods" if "mimetype" in Archive(data).names else "xlsx"
    return Document(name, "table", tuple(segments), tuple(warnings), places=tuple(places), date=date)


def sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    """The name and rows of each that is not blank."""
    if data.startswith(b"PK"):
        _check(Archive(data))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for each in workbook.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and (rows := _rows(workbook.get_sheet_by_name(each.name))):
                yield tidy(each.name), rows
    except PasswordError as error:
        raise Refusal("The workbook is encrypted. Save a copy without its password, and upload that.") from error
    except BaseException as error:
        # The library reports some damage as a Rust panic, which is no Exception.
        if isinstance(error, CalamineError | ValueError | OSError) or type(error).__name__ == "PanicException":
            raise Refusal("The workbook is damaged or truncated. Export it again.") from error
        raise


def _check(archive: Archive) -> None:
    """The library makes room for a sheet's whole rectangle, so one far-off cell could take all the memory."""
    for name in archive.names:
        widest, last = b"A", 0
        for cell in _FILLED_CELL.finditer(archive.read(name)):
            last = max(last, int(cell[2]))
            if (len(cell[1]), cell[1]) > (len(widest), widest):
                widest = cell[1]
        limits.check_table(last, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(widest))))


def _rows(sheet: CalamineSheet) -> list[Row]:
    if not sheet.start or not sheet.end:
        return []
    limits.check_table(sheet.height, sheet.width)
    name, first, last = tidy(sheet.name), _letters(sheet.start[1]), _letters(sheet.end[1])
    rows, gap = [], False
    for number, values in enumerate(sheet.to_python(), sheet.start[0] + 1):
        cells = [_text(value) for value in values]
        if any(cells):
            rows.append(Row(cells, f"{name}!{first}{number}:{last}{number}", after_gap=gap))
        gap = not any(cells)
    return rows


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
