"""Reads a file's bytes into segments. The format is known by the content, never by the file's name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from extraction.readers import limits
from extraction.readers.calls import captions, recorders, summaries, teams, transcripts
from extraction.readers.documents import events, markdown, pdf, prose, webpages, word
from extraction.readers.file import File
from extraction.readers.messages import discord, google_chat, mail, slack, telegram, whatsapp, zoom_chat
from extraction.readers.options import Options
from extraction.readers.tables import databases, delimited, records, workbooks
from extraction.segments import Document, Segment
from ontology.errors import Refusal

__all__ = ["FORMATS", "Options", "detect", "read"]

LONGEST_SEGMENT = 4000
MOST_WARNINGS = 100


@dataclass(frozen=True)
class Format:
    label: str
    # The view of the `File` that both functions take.
    takes: Literal["data", "archive", "json", "lines", "ended_lines", "marked_lines"]
    fits: Callable[[Any], bool]
    read: Callable[[Any, Options], Document]


# The first that fits is used.
FORMATS = {
    "pdf": Format("PDF", "data", pdf.is_pdf, pdf.read),
    "sqlite": Format("SQLite", "data", databases.is_sqlite, databases.read),
    "workbook": Format("XLSX, XLS or ODS", "data", workbooks.is_workbook, workbooks.read),
    "docx": Format("Word", "archive", word.is_docx, word.read),
    "slack": Format("Slack export", "archive", slack.is_export, slack.read),
    "google-takeout": Format("Google Chat's Takeout", "archive", google_chat.is_takeout, google_chat.read_takeout),
    "slack-day": Format("One day of a Slack channel", "json", slack.is_day, slack.read_day),
    "telegram": Format("Telegram export", "json", telegram.is_export, telegram.read),
    "discord": Format("Discord JSON", "json", discord.is_export, discord.read),
    "google-chat": Format("Google Chat JSON", "json", google_chat.is_conversation, google_chat.read),
    "fireflies": Format("Fireflies JSON", "json", recorders.is_fireflies, recorders.read_fireflies),
    "gong": Format("Gong JSON", "json", recorders.is_gong, recorders.read_gong),
    "whisper": Format("Whisper JSON", "json", recorders.is_whisper, recorders.read_whisper),
    "source-event": Format("Source event", "json", events.is_event, events.read),
    "json": Format("JSON records", "json", lambda value: True, records.read),
    "jsonl": Format("JSON Lines", "lines", records.is_json_lines, records.read_lines),
    "vtt": Format("WebVTT", "lines", captions.is_vtt, captions.read),
    "srt": Format("SRT", "lines", captions.is_srt, captions.read),
    "mhtml": Format("Packed web page", "data", mail.is_packed_page, mail.read_packed_page),
    "eml": Format("E-mail", "data", mail.is_mail, mail.read),
    "html": Format("HTML", "lines", webpages.is_html, webpages.read),
    "discord-text": Format("Discord text", "lines", discord.is_text, discord.read_text),
    "whatsapp": Format("WhatsApp chat", "marked_lines", whatsapp.is_chat, whatsapp.read),
    "zoom-chat": Format("Zoom chat", "lines", zoom_chat.is_chat, zoom_chat.read),
    "teams": Format("Transcript pasted from Teams", "lines", teams.is_pasted, teams.read),
    "transcript": Format("Plain-text transcript", "lines", transcripts.is_transcript, transcripts.read),
    "csv": Format("CSV or TSV", "ended_lines", delimited.is_table, delimited.read),
    "markdown": Format("Markdown", "lines", markdown.is_markdown, markdown.read),
    "text": Format("Plain text", "lines", lambda lines: True, prose.read),
}


def read(data: bytes, options: Options | None = None) -> Document:
    options = options or Options()
    file, name = detect(data, options)
    chosen = FORMATS[name]
    document = chosen.read(getattr(file, chosen.takes), options)
    if document.kind in ("document", "transcript"):
        document = summaries.left_out_of(document, is_wanted=bool(options.format))
    if not document.segments:
        raise Refusal(" ".join([f"The file was read as {chosen.label}, and holds no text.", *document.warnings[:1]]))
    limits.check_records(len(document.segments) - 100)
    warnings = (*(file.assumed if chosen.takes not in ("data", "archive") else ()), *document.warnings)
    if len(warnings) > MOST_WARNINGS:
        warnings = (*warnings[:MOST_WARNINGS], f"{len(warnings) - MOST_WARNINGS:,} more parts were skipped.")
    segments = tuple(part for segment in document.segments for part in _in_parts(segment))
    return replace(document, segments=segments, warnings=warnings)


def detect(data: bytes, options: Options) -> tuple[File, str]:
    """The file, or the one file in an archive, and the name of its format."""
    limits.check_size(len(data))
    file = File(data, options)
    if not (name := format_of(file)):
        file = File(file.only_member(), options)
        name = format_of(file)
    if not name:
        raise Refusal("The archive holds another archive. Unpack it, and upload the files.")
    return file, name


def format_of(file: File) -> str:
    """Empty for an archive that is no format in itself."""
    name = file.options.format
    if name and name not in FORMATS:
        raise Refusal(f"There is no format “{name}”. Choose one of {', '.join(FORMATS)}.")
    for tried in [name] if name else FORMATS:
        known = FORMATS[tried]
        view = getattr(file, known.takes)
        if view is not None and (known.fits(view) or (name and known.takes.endswith("lines"))):
            return tried
    if name and not file.archive:
        raise Refusal(f"The file is not {FORMATS[name].label}.")
    return ""


def _in_parts(segment: Segment) -> Iterator[Segment]:
    """Cuts very long prose at sentence ends, which keeps parsing and pages quick."""
    text, start = segment.text, 0
    while len(text) - start > LONGEST_SEGMENT and not segment.cells:
        window = text[start : start + LONGEST_SEGMENT]
        ends = [match.end() for match in re.finditer(r"[.!?] |\n", window)] or [window.rfind(" ") + 1 or len(window)]
        if part := window[: ends[-1]].strip():
            yield replace(segment, text=part)
        start += ends[-1]
    yield replace(segment, text=text[start:]) if start else segment
