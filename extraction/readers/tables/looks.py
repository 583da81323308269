"""How a workbook shows its cells, where that changes what they say. The library that reads the values leaves it out."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from lxml import etree

from extraction.readers import limits
from extraction.readers.archives import Archive

# A row and a column, from 0.
Place = tuple[int, int]
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_OFF = ("0", "false", "none")


@dataclass
class Looks:
    # What the number is multiplied by before its sign.
    percent: dict[Place, int] = field(default_factory=dict)
    # What still stands of a cell that is struck out, wholly or in part.
    struck: dict[Place, str] = field(default_factory=dict)
    # Only for ODS. Of the others, the library knows.
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def of(data: bytes) -> dict[str, Looks]:
    """By the sheet's name."""
    if not data.startswith(b"PK"):
        return _of_xls(data)
    archive = Archive(data)
    if "content.xml" in archive.names:
        return _of_ods(archive)
    return _of_xlsx(archive) if {"xl/workbook.xml", "xl/styles.xml"} <= set(archive.names) else {}


def column_number(letters: str) -> int:
    """From 1."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _of_xlsx(archive: Archive) -> dict[str, Looks]:
    styles = _parsed(archive, "xl/styles.xml")
    codes = {code.get("numFmtId"): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/{*}numFmt")}
    fonts = {str(at) for at, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _strikes(font)}
    percent, struck = {}, set()
    for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if factor := _percent((_BUILT_IN | codes).get(style.get("numFmtId"), "")):
            percent[str(at)] = factor
        if style.get("fontId") in fonts:
            struck.add(str(at))
    shared = {}
    if "xl/sharedStrings.xml" in archive.names and (struck or b"strike" in archive.read("xl/sharedStrings.xml")):
        texts = enumerate(_streamed(archive.read("xl/sharedStrings.xml"), "si"))
        shared = {str(at): runs for at, text in texts if (runs := _runs(text))}
    found = {}
    for name, data in _sheets(archive):
        looks = found[name] = Looks()
        # Most sheets have neither, and need no second reading.
        for place, cell in _xlsx_cells(data) if percent or struck or shared or b"strike" in data else ():
            if cell.get("s") in percent:
                looks.percent[place] = percent[cell.get("s")]
            runs = shared.get(cell.findtext("{*}v", ""), []) if cell.get("t") == "s" else _runs(cell)
            # A run with no font of its own has the cell's.
            marked = [(text, cell.get("s") in struck if own is None else own) for text, own in runs or [("", None)]]
            if any(is_struck for _, is_struck in marked):
                looks.struck[place] = "".join(text for text, is_struck in marked if not is_struck)
    return found


def _sheets(archive: Archive) -> Iterator[tuple[str, bytes]]:
    links = _parsed(archive, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    for sheet in _parsed(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        if (path := targets.get(_attribute(sheet, "id"))) in archive.names:
            yield sheet.get("name", ""), archive.read(str(path))


def _xlsx_cells(data: bytes) -> Iterator[tuple[Place, Any]]:
    number = 0
    for row in _streamed(data, "row"):
        number, column = int(row.get("r") or number + 1), 0
        for cell in row.iterchildren("{*}c"):
            given = re.fullmatch(r"([A-Z]{1,3})(\d{1,9})", cell.get("r", ""))
            column = column_number(given[1]) if given else column + 1
            if len(cell):
                yield ((int(given[2]) if given else number) - 1, column - 1), cell


def _runs(text: Any) -> list[tuple[str, bool | None]]:
    fonts = ((run, run.find("{*}rPr")) for run in text.iter("{*}r"))
    return [(run.findtext("{*}t", ""), None if font is None else _strikes(font)) for run, font in fonts]


def _strikes(font: Any) -> bool:
    return any(mark.get("val") not in _OFF for mark in font.iterchildren("{*}strike"))


def _percent(code: str) -> int:
    """A sign in quotes or after a backslash is only printed, and does not multiply."""
    return 100 if "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^]]*\]', "", code) else int("%" in code.replace("_%", ""))


def _of_ods(archive: Archive) -> dict[str, Looks]:
    found: dict[str, Looks] = {}
    struck, rows = set(), dict[str, int]()
    for element in _streamed(archive.read("content.xml"), "style", "table-row"):
        if element.tag.endswith("style"):
            lines = (_attribute(text, "text-line-through-style") for text in element.iter("{*}text-properties"))
            if any(line and line not in _OFF for line in lines):
                struck.add(_attribute(element, "name"))
            continue
        name = "".join(_attribute(table, "name") for table in element.iterancestors("{*}table"))
        first = rows.get(name, 0)
        rows[name] = first + _count(element, "number-rows-repeated")
        for cell, columns in _ods_cells(element):
            limits.check_table(rows[name], columns.stop)
            for place in ((row, column) for row in range(first, rows[name]) for column in columns):
                _note_ods_cell(found.setdefault(name, Looks()), place, cell, struck)
    return found


def _ods_cells(row: Any) -> Iterator[tuple[Any, range]]:
    column = 0
    for cell in row:
        first, column = column, column + _count(cell, "number-columns-repeated")
        if len(cell):
            yield cell, range(first, column)


def _note_ods_cell(looks: Looks, place: Place, cell: Any, struck: set[str]) -> None:
    if _attribute(cell, "value-type") == "percentage":
        looks.percent[place] = 100
    last = place[0] + _count(cell, "number-rows-spanned") - 1, place[1] + _count(cell, "number-columns-spanned") - 1
    if last != place:
        looks.merged.append((place, last))
    if struck and (spans := [part for part in cell.iter() if _attribute(part, "style-name") in struck]):
        for part in spans:
            part.text = ""
        looks.struck[place] = "" if cell in spans else " ".join("".join(line.itertext()) for line in cell)


def _of_xls(data: bytes) -> dict[str, Looks]:
    import xlrd  # Seldom needed.

    book, found = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO()), {}
    for sheet in book.sheets():
        looks = found[sheet.name] = Looks()
        for place in ((row, column) for row in range(sheet.nrows) for column in range(sheet.ncols)):
            style, text = book.xf_list[sheet.cell_xf_index(*place)], str(sheet.cell_value(*place))
            if factor := _percent(getattr(book.format_map.get(style.format_key), "format_str", None) or ""):
                looks.percent[place] = factor
            # Each run is where it starts, and its font.
            runs = [(0, style.font_index), *sheet.rich_text_runlist_map.get(place, ()), (len(text), 0)]
            standing = [text[a:b] for (a, font), (b, _) in pairwise(runs) if not book.font_list[font].struck_out]
            if "".join(standing) != text:
                looks.struck[place] = "".join(standing)
    return found


def _parsed(archive: Archive, name: str) -> Any:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False, no_network=True))


def _streamed(data: bytes, *tags: str) -> Iterator[Any]:
    """Each is emptied after its turn, so that a large sheet is never in memory whole."""
    for _, element in etree.iterparse(io.BytesIO(data), tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False):
        yield element
        element.clear()


def _attribute(element: Any, name: str) -> str:
    """In any namespace."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _count(element: Any, name: str) -> int:
    return int(_attribute(element, name) or 1)
