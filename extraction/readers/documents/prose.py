"""Plain text: paragraphs and lists."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from extraction.readers import limits
from extraction.readers.options import Options
from extraction.segments import Document, Segment, line_locator

BULLET = re.compile(r"(\s*)(?:[-*•◦▪–]|\d{1,3}[.)])\s+")


def read(lines: list[str], options: Options) -> Document:
    return Document("text", "document", tuple(limits.counted(paragraphs(lines))))


def paragraphs(lines: list[str], alone: Callable[[str], bool] = lambda text: False) -> Iterator[Segment]:
    """`alone` says which lines are headings, and so join no other."""
    current: Segment | None = None
    for number, line in enumerate(lines, 1):
        bullet = BULLET.match(line)
        text = " ".join(line[bullet.end() if bullet else 0 :].split())
        goes_on = current and text and not bullet and not _ends_before(current, line, number)
        if goes_on and current and current.lines and not alone(text) and not alone(current.text):
            span = (current.lines[0], number)
            current = replace(current, text=f"{current.text} {text}", lines=span, locator=line_locator(span))
            continue
        if current:
            yield current
        span, depth = (number, number), min(9, len(bullet[1].expandtabs(4)) // 2 + 1) if bullet else 0
        kind = "item" if bullet else "paragraph"
        current = Segment(text, line_locator(span), span, kind=kind, depth=depth) if text else None  # type: ignore[arg-type]
    if current:
        yield current


def is_full(text: str, lines: int) -> bool:
    """Whether a paragraph should end here, so that text with no blank lines still gets tight locators."""
    return lines >= 20 or (lines >= 6 and text.endswith((".", "!", "?")))


def _ends_before(current: Segment, line: str, number: int) -> bool:
    if current.kind == "item" and not line[0].isspace() and not line[0].islower():
        return True
    # A short line was ended by its writer, not by the margin: a title, or one note on each line.
    first = current.lines[0] if current.lines else number
    short = number - first == 1 and len(current.text) < 50 and line.lstrip()[0].isupper()
    return (short and not current.text.endswith(",")) or is_full(current.text, number - first)
