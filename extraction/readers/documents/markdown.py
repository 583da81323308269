"""Markdown: headings, paragraphs, lists, tables and code."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from extraction.readers import dates
from extraction.readers.decoding import printable
from extraction.readers.options import Options
from extraction.segments import Document, Segment, SegmentKind, join_cells, line_locator

_SIGNS = re.compile(r"#{1,6} \S|```|\|?\s*:?-{3,}:?\s*\||={4,}$|.{0,200}?(?:\]\(\S|\*\*\w[^*]{0,200}\*\*)")
# Comments stay: text that a reader cannot see is where instructions are hidden.
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>")
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def is_markdown(lines: list[str]) -> bool:
    """Judged by its first screens, so that one stray asterisk far down changes nothing."""
    return bool(_front_matter_end(lines)) or any(_SIGNS.match(line) for line in lines[:120])


def has_sections(lines: list[str]) -> bool:
    """Front matter or subheadings. An export's comment lines start with one `#` only."""
    return bool(_front_matter_end(lines)) or any(re.match(r"#{2,6} \S", line) for line in lines[:600])


def read(lines: list[str], options: Options) -> Document:
    end = _front_matter_end(lines)
    front = [
        Segment(line.strip(), f"L{number}", (number, number), kind="code")
        for number, line in enumerate(lines[1 : max(end - 1, 0)], 2)
        if line.strip()
    ]
    body = _segments(_PARSER.parse("\n" * end + "\n".join(lines[end:])))
    date = dates.first_date([line for line in lines[:end] if line.lower().startswith("date:")])
    return Document("markdown", "document", (*front, *(each for each in body if each.text.strip(" |"))), date=date)


def _front_matter_end(lines: list[str]) -> int:
    if len(lines) < 3 or lines[0].strip() != "---" or not re.match(r"[\w-]+:", lines[1]):
        return 0
    return next((number for number, line in enumerate(lines[1:200], 2) if line.strip() == "---"), 0)


def _segments(tokens: list[Token]) -> Iterator[Segment]:
    depth, cells, in_head = 0, list[str](), False
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
        elif token.type in ("thead_open", "tbody_open"):
            in_head = token.type == "thead_open"
        elif token.type == "tr_open":
            row, cells = token, []
        elif token.type == "tr_close":
            text, spans = join_cells(cells)
            yield replace(_placed(text, row, "header" if in_head else "row"), cells=spans)
        elif token.type in ("fence", "code_block"):
            yield _placed(token.content.rstrip(), token, "code")
        elif token.type == "html_block":
            yield _placed(" ".join(printable(html.unescape(_TAG.sub(" ", token.content))).split()), token, "paragraph")
        elif token.type == "inline" and before:
            if before.type in ("th_open", "td_open"):
                cells.append(_inline(token))
            elif before.type == "heading_open":
                yield _placed(_inline(token), token, "heading", int(before.tag[1]))
            else:
                yield _placed(_inline(token), token, "item" if depth else "paragraph", depth)


def _placed(text: str, token: Token, kind: SegmentKind, depth: int = 0) -> Segment:
    first, last = token.map or (0, 1)
    return Segment(text, line_locator((first + 1, last)), (first + 1, last), kind=kind, depth=depth)


def _inline(token: Token) -> str:
    parts = []
    for child in token.children or ():
        if child.type == "code_inline":
            parts.append(f"`{child.content}`")
        elif child.type.endswith("break"):
            parts.append(" ")
        elif child.type == "html_inline":
            parts.append(" " if child.content.lower().startswith("<br") else _TAG.sub("", child.content))
        else:
            # Struck-out words keep their marks, since they are no longer meant.
            parts.append("~~" if child.tag == "s" else child.content)
    return " ".join(printable("".join(parts)).split())
