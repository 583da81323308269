"""Reads a file's bytes into segments. The format is known by the content, never by the file's name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from extraction.readers import captions, delimited, limits, markdown, prose, transcripts
from extraction.readers.decoding import decode, split_lines
from extraction.readers.options import Options
from extraction.segments import Document, Segment
from ontology.errors import Refusal

__all__ = ["FORMATS", "Options", "read"]

LONGEST_SEGMENT = 4000
MOST_WARNINGS = 100


@dataclass(frozen=True)
class Format:
    label: str
    fits: Callable[[list[str]], bool]
    read: Callable[[list[str], Options], Document]


# The first that fits is used.
FORMATS = {
    "vtt": Format("WebVTT", captions.is_vtt, captions.read),
    "srt": Format("SRT", captions.is_srt, captions.read),
    "transcript": Format("Plain-text transcript", transcripts.is_transcript, transcripts.read),
    "csv": Format("CSV or TSV", delimited.is_table, delimited.read),
    "markdown": Format("Markdown", markdown.is_markdown, markdown.read),
    "text": Format("Plain text", lambda lines: True, prose.read),
}


def read(data: bytes, options: Options | None = None) -> Document:
    options = options or Options()
    limits.check_size(len(data))
    if options.format and options.format not in FORMATS:
        raise Refusal(f"There is no format “{options.format}”. Choose one of {', '.join(FORMATS)}.")
    if data.startswith((b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0")):
        raise Refusal("Factdesk cannot read this kind of file. Export it as text, CSV or WebVTT.")
    text, assumed = decode(data, options.encoding)
    lines = split_lines(text)
    chosen = FORMATS.get(options.format) or next(each for each in FORMATS.values() if each.fits(lines))
    document = chosen.read(lines, options)
    if not document.segments:
        raise Refusal(" ".join([f"The file was read as {chosen.label}, and holds no text.", *document.warnings[:1]]))
    warnings = (*assumed, *document.warnings)
    if len(warnings) > MOST_WARNINGS:
        warnings = (*warnings[:MOST_WARNINGS], f"{len(warnings) - MOST_WARNINGS:,} more parts were skipped.")
    segments = tuple(part for segment in document.segments for part in _in_parts(segment))
    return replace(document, segments=segments, warnings=warnings)


def _in_parts(segment: Segment) -> Iterator[Segment]:
    """Cuts very long prose at sentence ends, which keeps parsing and pages quick."""
    text, start = segment.text, 0
    while len(text) - start > LONGEST_SEGMENT and not segment.cells and segment.kind != "code":
        window = text[start : start + LONGEST_SEGMENT]
        ends = [match.end() for match in re.finditer(r"[.!?] ", window)] or [window.rfind(" ") + 1 or len(window)]
        yield replace(segment, text=window[: ends[-1]].strip())
        start += ends[-1]
    yield replace(segment, text=text[start:]) if start else segment
