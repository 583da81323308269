"""The text layer of a PDF, without its running heads and its hyphenation."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

import pypdfium2

from extraction.readers import limits, omissions
from extraction.readers.decoding import tidy
from extraction.readers.documents.prose import BULLET
from extraction.readers.options import Options
from extraction.segments import Document, Segment
from ontology.errors import Refusal

MARGIN_LINES = 3
# The library marks a hyphen that ends a line. It misses a soft or typographic one, and one before a space.
_LINE_END_HYPHEN = re.compile(r"[\x02\ufffe](?:\r?\n)?|(?<=\w)[-\u00ad\u2010\u2011] *(?:\r?\n *|\Z)")
_BROKEN = "\ue000"


def is_pdf(data: bytes) -> bool:
    return bool(re.match(rb"\s{0,1000}%PDF-\d", data.removeprefix(b"\xef\xbb\xbf")))


def read(data: bytes, options: Options) -> Document:
    pages = _pages(data)
    if not any(pages):
        raise Refusal("The PDF has no text. If it is a scan, run text recognition (OCR) on it first.")
    warnings = [f"Page {number} has no text, and may be a scan." for number, lines in enumerate(pages, 1) if not lines]
    bodies = list(_without_heads(pages))
    heads = sum(map(len, pages)) - sum(bool(line) for lines in bodies for line in lines)
    warnings += omissions.Omissions({omissions.RUNNING_HEADS: heads}).warnings()
    _join_words(bodies)
    segments = (each for number, lines in enumerate(bodies, 1) for each in _paragraphs(lines, number))
    return Document("pdf", "document", tuple(limits.counted(segments)), tuple(warnings))


def _pages(data: bytes) -> list[list[str]]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            texts = []
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    texts.append(layer.get_text_range())
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Refusal("The PDF is encrypted. Save a copy without its password, and upload that.") from error
        raise Refusal("The PDF is damaged or truncated. Export it again.") from error
    marked = (_LINE_END_HYPHEN.sub(f"{_BROKEN}\n", text.replace(_BROKEN, "")) for text in texts)
    return [[line for raw in text.splitlines() if (line := tidy(raw))] for text in marked]


def _join_words(pages: list[list[str]]) -> None:
    """Joins each line that ends in a broken word to the next, on the next page too."""
    places = [(lines, at) for lines in pages for at, line in enumerate(lines) if line and not _stands_apart(lines, at)]
    whole_words = set(re.findall(r"\w+(?:-\w+)*", " ".join(lines[at] for lines, at in places).lower()))
    # From the end, so that a line which is joined to the one above is whole already.
    for (lines, at), (below, next_at) in reversed(list(pairwise(places))):
        if lines[at].endswith(_BROKEN):
            start, rest = lines[at][:-1], below[next_at]
            lines[at] = start + _hyphen(start, rest, whole_words) + rest
            below[next_at] = _BROKEN
    for lines in pages:
        lines[:] = [line.replace(_BROKEN, "-") for line in lines if line != _BROKEN]


def _stands_apart(lines: list[str], at: int) -> bool:
    """A running head has an empty line on either side."""
    return 0 < at < len(lines) - 1 and not lines[at - 1] and not lines[at + 1]


def _hyphen(start: str, rest: str, whole_words: set[str]) -> str:
    """What stands between the two halves: "in-voices" loses its hyphen, and "follow-up" keeps it."""
    import simplemma  # Slow to load, and seldom needed here.

    first, second = re.split(r"\W", start)[-1], re.split(r"\W", rest)[0]
    joined = (first + second).lower()
    if second in ("and", "or") and joined not in whole_words and not simplemma.is_known(joined, lang="en"):
        return "- "
    if f"{first}-{second}".lower() in whole_words or not (first and second) or second[0].isdigit():
        return "-"
    if joined not in whole_words and simplemma.is_known(f"{first}-{second}".lower(), lang="en"):
        return "-"
    if joined in whole_words or simplemma.is_known(joined, lang="en"):
        return ""
    are_words = all(len(half) > 1 and simplemma.is_known(half.lower(), lang="en") for half in (first, second))
    return "-" if are_words or (second[0].isupper() and not second.isupper()) else ""


def _without_heads(pages: list[list[str]]) -> Iterator[list[str]]:
    """A line that recurs in the margins is kept once, since it may be the CONFIDENTIAL banner."""

    def margins(lines: list[str]) -> dict[int, str]:
        places = {*range(min(MARGIN_LINES, len(lines))), *range(max(0, len(lines) - MARGIN_LINES), len(lines))}
        return {at: _without_page_numbers(lines[at]) for at in places}

    counts = Counter(key for lines in pages for key in set(margins(lines).values()))
    seen: set[str] = set()
    for lines in pages:
        running = {at: key for at, key in margins(lines).items() if counts[key] >= max(2, len(pages) * 0.4)}
        kept = (
            ("", line, "") if at in running else (line,) for at, line in enumerate(lines) if running.get(at) not in seen
        )
        yield [line for some in kept for line in some]
        seen.update(running.values())


def _without_page_numbers(line: str) -> str:
    """Other numbers stay, so that two pages' "The target is 5." and "The target is 6." are not one head."""
    return line if line.endswith(".") else re.sub(r"^[\d\s|/–-]+|[\d\s|/–-]+$|(?<=[Pp]age )\d+", "", line)


def _paragraphs(lines: list[str], page: int) -> Iterator[Segment]:
    usual = statistics.median_high(len(line) for line in lines) if lines else 0
    parts: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line:
            parts.append(line)
        closed, short = line.endswith((".", "!", "?", ":")), len(line) < usual * 0.7
        ends = (
            not following
            or BULLET.match(following)
            or (not following[0].islower() and (short or (closed and len(parts) > 5)))
        )
        if parts and (ends or (closed and len(line) < usual * 0.9)):
            text = " ".join(parts)
            bullet = BULLET.match(text)
            yield Segment(
                text[bullet.end() if bullet else 0 :],
                f"p. {page}",
                kind="item" if bullet else "paragraph",
                depth=int(bool(bullet)),
            )
            parts = []
