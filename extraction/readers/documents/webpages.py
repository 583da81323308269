"""HTML. Hidden elements and comments are kept, since that is where instructions are hidden."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from cssselect import SelectorError
from lxml import etree

from extraction.readers import limits, omissions
from extraction.readers.decoding import tidy
from extraction.readers.omissions import Omissions
from extraction.readers.options import Options
from extraction.readers.tables import grid
from extraction.readers.tables.grid import Row
from extraction.segments import Document, Segment, SegmentKind, line_locator
from ontology.errors import Refusal

_OPENS = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?:[^-]|-(?!->)){0,2000}-->\s*){0,5}"
    r"<(?:!doctype html|html|head|body|meta|table|div|p|h[1-6]|ul|ol|section|article|main|title|style)[\s>]",
    re.IGNORECASE,
)
_OPENS_SEGMENT = re.compile(r"<(?:p|li|tr|h[1-6]|div)[\s>]", re.IGNORECASE)
MOST_RULES = 50
STRIKES = re.compile(r"text-decoration(?:-line)?\s*:[^;]{0,50}line-through", re.IGNORECASE)
_SKIPPED = {"script", "style", "svg", "nav", "select"}
_INLINE = {"a", "abbr", "b", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "label", "mark", "q", "s"}
_INLINE |= {"small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr", "br", "o:p"}


def is_html(lines: list[str]) -> bool:
    start = "\n".join(lines[:200])[:20_000]
    # A README may open with a tag, and go on as Markdown.
    return bool(_OPENS.match(start)) and ("<html" in start.lower() or not re.search(r"(?m)^#{1,6} \S", start))


def read(lines: list[str], options: Options) -> Document:
    omitted, warnings = Omissions(), list[str]()
    segments = segments_of("\n".join(lines), omitted, warnings)
    # CRMs export their "Excel" files as one HTML table, with a few lines about the report.
    rows = sum(each.kind == "row" for each in segments)
    kinds = [each.kind for each in segments]
    most = 8 if kinds[:1] == ["header"] and kinds.count("header") == 1 else 3
    is_export = rows > 1 and len(segments) - rows <= most and "heading" not in kinds
    if is_export and len({each.locator for each in segments}) < rows:
        # Its rows share their lines.
        segments = [replace(each, locator=f"row {number}") for number, each in enumerate(segments, 1)]
    return Document("html", "table" if is_export else "document", tuple(segments), (*warnings, *omitted.warnings()))


def segments_of(
    text: str, omitted: Omissions, warnings: list[str], prune: Callable[[Any], None] = lambda root: None
) -> list[Segment]:
    """`prune` may empty parts of the page before it is read."""
    # The parser holds the whole page at once.
    limits.check_records(sum(1 for _ in _OPENS_SEGMENT.finditer(text)) if len(text) > limits.MAX_RECORDS else 0)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True)
    root = etree.fromstring(text.encode() or b" ", parser)
    if root is None:
        return []
    if any("depth" in each.message.lower() or each.level_name == "FATAL" for each in parser.error_log):
        raise Refusal("The HTML is nested too deeply, or is too broken to read.")
    for node in _struck(root):
        omitted[omissions.STRUCK] += bool(empty(node))
    prune(root)
    page = _Page(omitted, warnings)
    for node in [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]:
        page.visit(node, "paragraph", 0)
    page.flush("paragraph", 0)
    return page.segments


def empty(node: Any) -> list[str]:
    """Takes the words out of an element, and returns them. Its line ends stay, so that lines keep their numbers."""
    words = [text for text in node.itertext() if text.strip()]
    for inner in node.iter():
        inner.text = "\n" * (inner.text or "").count("\n")
        if inner is not node:
            inner.tail = "\n" * (inner.tail or "").count("\n")
    return words


def _struck(root: Any) -> list[Any]:
    """By tag, by style, or by a style sheet, as Google Docs does it."""
    found = list(root.iter("s", "del", "strike"))
    found += [node for node in root.xpath("//*[@style]") if STRIKES.search(node.get("style"))]
    rules = (rule.rpartition("{") for sheet in root.iter("style") for rule in (sheet.text or "").split("}"))
    striking = [selectors.rpartition(";")[2] for selectors, _, style in rules if STRIKES.search(style)]
    for selectors in striking[:MOST_RULES]:
        # Notion draws a ticked task struck out, and it still stands.
        with suppress(SelectorError, etree.XPathError, RecursionError):
            found += (
                []
                if "checked" in selectors or selectors.count(" ") > 20
                else root.cssselect(selectors, translator="html")
            )
    return found


@dataclass
class _Page:
    omitted: Omissions
    warnings: list[str]
    segments: list[Segment] = field(default_factory=list)
    # The text since the last block began, its first and last lines, and the line reached.
    parts: list[str] = field(default_factory=list)
    span: tuple[int, int] | None = None
    line: int = 1

    def visit(self, node: Any, kind: SegmentKind, depth: int) -> None:
        self.line = max(self.line, node.sourceline or 0) if isinstance(node.tag, str) else self.line
        if not isinstance(node.tag, str):
            comment = node.text or ""
            self.line = max(self.line, (node.sourceline or 0) - comment.count("\n"))
            self.write(
                f" <!--{comment}--> "
                if " " in comment.strip() and not comment.startswith("[if")
                else "\n" * comment.count("\n")
            )
        elif node.tag in _SKIPPED:
            self.omitted[omissions.FURNITURE] += node.tag in ("nav", "select")
            self.line += "".join(node.itertext()).count("\n")
        elif node.tag in _INLINE:
            self.write(" " if node.tag == "br" else "")
            self.children(node, kind, depth)
        else:
            self.flush(kind, depth)
            self.block(node, kind, depth)
        self.write(node.tail or "")

    def block(self, node: Any, kind: SegmentKind, depth: int) -> None:
        if (
            node.tag == "table"
            and node.find(".//table") is None
            and len(rows := list(_rows(node))) > 1
            and rows[-1].reach + rows[0].reach > 2
        ):
            self.segments += (
                Segment(tidy("".join(each.itertext())), rows[0].locator, rows[0].lines)
                for each in node.iter("caption")
                if each.text
            )
            self.segments += grid.table(rows, self.warnings)
            return
        if re.fullmatch(r"h[1-6]", node.tag):
            kind, depth = "heading", int(node.tag[1])
        elif node.tag in ("li", "pre"):
            kind, depth = ("item", min(9, depth + 1)) if node.tag == "li" else ("code", 0)
        self.children(node, kind, depth)
        self.flush(kind, depth)

    def children(self, node: Any, kind: SegmentKind, depth: int) -> None:
        self.write(node.text or "")
        for child in node:
            self.visit(child, kind, depth)

    def write(self, text: str) -> None:
        if text.strip():
            first = self.line + text[: len(text) - len(text.lstrip())].count("\n")
            self.span = (self.span[0] if self.span else first, self.line + text.rstrip().count("\n"))
        self.parts.append(text)
        self.line += text.count("\n")

    def flush(self, kind: SegmentKind, depth: int) -> None:
        if self.span and (text := tidy("".join(self.parts))):
            self.segments.append(Segment(text, line_locator(self.span), self.span, kind=kind, depth=depth))
        self.parts, self.span = [], None


def _rows(table: Any) -> Iterator[Row]:
    # For each column, a merged cell from above: its text, and the last row that it reaches.
    merged: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(table.iter("tr")):
        merged = {
            column: cell for column, cell in merged.items() if cell[1] >= number and row.getprevious() is not None
        }
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while len(cells) in merged:
                cells.append(merged[len(cells)][0])
            rows = _span(cell, "rowspan")
            for text in [_text_of(cell), *[grid.COVERED] * (min(_span(cell, "colspan"), 100) - 1)]:
                if rows > 1:
                    merged[len(cells)] = (text, number + rows - 1)
                cells.append(text)
        cells += [merged.get(column, ("", 0))[0] for column in range(len(cells), max(merged, default=-1) + 1)]
        if any(map(str.strip, row.itertext())):
            limits.check_table(number, len(cells))
            lines = (row.sourceline or 1, max(each.sourceline or 1 for each in row.iter()))
            yield Row(cells, line_locator(lines), lines)


def _span(cell: Any, name: str) -> int:
    given = cell.get(name, "").strip()
    # A cell that spans 0 rows spans all the rest.
    return (int(given) or (limits.MAX_RECORDS if name == "rowspan" else 1)) if re.fullmatch("[0-9]{1,6}", given) else 1


def _text_of(cell: Any) -> str:
    for block in cell.iter("br", "p", "div", "li"):
        block.tail = f" {block.tail or ''}"
    comments = "".join(f" <!--{comment.text}-->" for comment in cell.iter(etree.Comment) if comment.text.strip())
    return tidy(etree.tostring(cell, method="text", encoding="unicode", with_tail=False) + comments)
