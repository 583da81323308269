"""HTML. Hidden elements and comments are kept, since that is where instructions are hidden."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from extraction.readers.decoding import tidy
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
_SKIPPED = {"script", "style", "svg", "nav", "select"}
_INLINE = {"a", "abbr", "b", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "label", "mark", "q", "s"}
_INLINE |= {"small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr", "br", "o:p"}


def is_html(lines: list[str]) -> bool:
    start = "\n".join(lines[:200])[:20_000]
    # A README may open with a tag, and go on as Markdown.
    return bool(_OPENS.match(start)) and ("<html" in start.lower() or not re.search(r"(?m)^#{1,6} \S", start))


def read(lines: list[str], options: Options) -> Document:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True)
    root = etree.fromstring("\n".join(lines).encode() or b" ", parser)
    if (
        any("depth" in each.message.lower() or each.level_name == "FATAL" for each in parser.error_log)
        and root is not None
    ):
        raise Refusal("The HTML is nested too deeply, or is too broken to read.")
    page = _Page()
    for node in (
        [] if root is None else [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    ):
        page.visit(node, "paragraph", 0)
    page.flush("paragraph", 0)
    # CRMs export their "Excel" files as one HTML table.
    rows = sum(each.kind == "row" for each in page.segments)
    is_export = (
        rows > 1 and len(page.segments) - rows <= 3 and not any(each.kind == "heading" for each in page.segments)
    )
    return Document("html", "table" if is_export else "document", tuple(page.segments), tuple(page.warnings))


@dataclass
class _Page:
    segments: list[Segment] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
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
    for row in table.iter("tr"):
        cells = []
        for cell in row.iterchildren("td", "th"):
            for each in cell.iter("br", "p", "div", "li"):
                each.tail = f" {each.tail or ''}"
            span = cell.get("colspan", "")
            comments = "".join(f" <!--{each.text}-->" for each in cell.iter(etree.Comment))
            text = tidy(etree.tostring(cell, method="text", encoding="unicode", with_tail=False) + comments)
            cells += [text, *[""] * (int(span) - 1 if re.fullmatch("[1-9][0-9]?", span) else 0)]
        if any(cells):
            lines = (row.sourceline or 1, max(each.sourceline or 1 for each in row.iter()))
            yield Row(cells, line_locator(lines), lines)
