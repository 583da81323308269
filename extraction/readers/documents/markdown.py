"""Markdown: headings, paragraphs, lists, tables and code."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from extraction.readers import dates, limits, omissions
from extraction.readers.decoding import printable
from extraction.readers.documents import webpages
from extraction.readers.omissions import Omissions
from extraction.readers.options import Options
from extraction.segments import Document, Segment, SegmentKind, join_cells, line_locator

_SIGNS = re.compile(
    r"#{1,6} \S|```|\|?\s*:?-{3,}:?\s*\||={4,}$|.{0,200}?(?:\]\(\S|\*\*\w[^*]{0,200}\*\*|~~[^\s~][^~]{0,500}~~)"
)
# Comments stay: text that a reader cannot see is where instructions are hidden.
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>")
_STRIKING = re.compile(r"<(?:s|del|strike)(?:\s[^<>]*)?>", re.IGNORECASE)
_OPENS_BLOCK = re.compile(r"\s*<(table|del|s|strike)[\s>]", re.IGNORECASE)
_NEEDS_PARSING = re.compile(r"</table>|line-through", re.IGNORECASE)
_OPENS_SEGMENT = re.compile(r"[\s>]*(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})\s|\|)")
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def is_markdown(lines: list[str]) -> bool:
    """Judged by its first screens, so that one stray asterisk far down changes nothing."""
    return bool(_front_matter_end(lines)) or any(_SIGNS.match(line) for line in lines[:120])


def has_sections(lines: list[str]) -> bool:
    """Front matter or subheadings. An export's comment lines start with one `#` only."""
    return bool(_front_matter_end(lines)) or any(re.match(r"#{2,6} \S", line) for line in lines[:600])


def read(lines: list[str], options: Options) -> Document:
    if len(lines) > limits.MAX_RECORDS:
        # The parser holds the whole text at once, at two kilobytes for each segment.
        filled = ((above, line) for above, line in pairwise(["", *lines]) if line.strip())
        limits.check_records(sum(not above.strip() or bool(_OPENS_SEGMENT.match(line)) for above, line in filled))
    end, omitted = _front_matter_end(lines), Omissions()
    front = [
        Segment(line.strip(), f"L{number}", (number, number), kind="code")
        for number, line in enumerate(lines[1 : max(end - 1, 0)], 2)
        if line.strip()
    ]
    body = _segments(_with_whole_html(_PARSER.parse("\n" * end + "\n".join(lines[end:])), lines), omitted)
    date = dates.first_date([line for line in lines[:end] if line.lower().startswith("date:")])
    segments = (*front, *(each for each in body if each.text.strip(" |")))
    return Document("markdown", "document", segments, omitted.warnings(), date=date)


def _front_matter_end(lines: list[str]) -> int:
    if len(lines) < 3 or lines[0].strip() != "---" or not re.match(r"[\w-]+:", lines[1]):
        return 0
    return next((number for number, line in enumerate(lines[1:200], 2) if line.strip() == "---"), 0)


def _with_whole_html(tokens: list[Token], lines: list[str]) -> list[Token]:
    """A blank line ends a block of HTML, though its table or its striking goes on."""
    joined: list[Token] = []
    start, closing = 0, ""
    for token in tokens:
        is_raw = token.type in ("html_block", "code_block")
        if closing == "</table>" and not is_raw:
            # Its cells hold Markdown.
            closing = ""
        joined.append(token)
        opened = _OPENS_BLOCK.match(token.content) if token.type == "html_block" and not closing else None
        if opened:
            start, closing = len(joined) - 1, f"</{opened[1].lower()}>"
        if closing and is_raw and closing in token.content.lower() and token.map and (first := joined[start].map):
            whole = "\n".join(lines[first[0] : token.map[1]])
            if len(joined) - 1 > start and joined[start].level == token.level:
                joined[start:] = [Token("html_block", "", 0, map=[first[0], token.map[1]], content=whole)]
            closing = ""
    return joined


def _segments(tokens: list[Token], omitted: Omissions) -> Iterator[Segment]:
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
        elif token.type == "html_block" and (_STRIKING.search(token.content) or _NEEDS_PARSING.search(token.content)):
            yield from webpages.segments_of("\n" * (token.map or [0])[0] + token.content, omitted, [])
        elif token.type == "html_block":
            yield _placed(" ".join(printable(html.unescape(_TAG.sub(" ", token.content))).split()), token, "paragraph")
        elif token.type == "inline" and before:
            if before.type in ("th_open", "td_open"):
                cells.append(_inline(token, omitted))
            elif before.type == "heading_open":
                yield _placed(_inline(token, omitted), token, "heading", int(before.tag[1]))
            else:
                yield _placed(_inline(token, omitted), token, "item" if depth else "paragraph", depth)


def _placed(text: str, token: Token, kind: SegmentKind, depth: int = 0) -> Segment:
    first, last = token.map or (0, 1)
    return Segment(text, line_locator((first + 1, last)), (first + 1, last), kind=kind, depth=depth)


def _inline(token: Token, omitted: Omissions) -> str:
    parts, struck = [], list[str]()
    for child in token.children or ():
        markup = child.content if child.type == "html_inline" else ""
        tag = "~~" if child.tag == "s" else "".join(re.findall(r"^</?(\w+)", markup.lower()))
        closes = child.nesting < 0 or markup.startswith("</")
        if struck:
            # The same tag may open again inside.
            struck += [tag] if tag == struck[-1] and not closes else []
            del struck[len(struck) - (closes and tag == struck[-1]) :]
        elif not closes and (tag == "~~" or _STRIKING.fullmatch(markup) or webpages.STRIKES.search(markup)):
            omitted[omissions.STRUCK] += 1
            struck.append(tag)
        elif child.type == "code_inline":
            parts.append(f"`{child.content}`")
        elif child.type.endswith("break"):
            parts.append(" ")
        elif child.type == "html_inline":
            parts.append(" " if child.content.lower().startswith("<br") else _TAG.sub("", child.content))
        else:
            parts.append(child.content)
    return " ".join(printable("".join(parts)).split())
