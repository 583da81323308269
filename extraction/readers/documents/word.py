"""Word documents, and the transcripts that Teams saves as one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from extraction.readers import limits
from extraction.readers.archives import Archive
from extraction.readers.calls import captions, speech, teams, transcripts
from extraction.readers.calls.speech import Cue
from extraction.readers.decoding import tidy
from extraction.readers.documents.word_markup import Markup, W, inside, text_of, value
from extraction.readers.options import Options
from extraction.readers.tables import grid
from extraction.segments import Document, Segment, join_cells

_UNREAD = {"comments": "Comments", "footnotes": "Footnotes", "endnotes": "Endnotes"}


def is_docx(archive: Archive) -> bool:
    return any(re.fullmatch(r"word/document\d*\.xml", name) for name in archive.names)


def read(archive: Archive, options: Options) -> Document:
    markup = Markup(archive)
    blocks = list(inside(next(markup.parts("document")), "p", "tbl"))
    margins = [*markup.parts("header"), *markup.parts("footer")]
    warnings = [
        f"{what} were not read."
        for part, what in _UNREAD.items()
        if (name := f"word/{part}.xml") in archive.names and re.search(rb"<w:t[ >]", archive.read(name))
    ]
    result = _as_transcript(blocks, options) or Document("docx", "document", tuple(_prose(blocks, markup)))
    banners = [
        Segment(text, "header or footer") for text in dict.fromkeys(tidy(text_of(each)) for each in margins) if text
    ]
    return replace(
        result,
        format="docx",
        segments=(*banners, *result.segments),
        warnings=(*result.warnings, *warnings, *markup.omitted.warnings()),
    )


def _as_transcript(blocks: list[Any], options: Options) -> Document | None:
    paragraphs = [(number, text_of(each)) for number, each in enumerate(blocks, 1) if each.tag == f"{W}p"]
    tables = (row for number, each in enumerate(blocks, 1) if each.tag == f"{W}tbl" for row in _table(each, number))
    lines = [(number, line) for number, text in paragraphs for line in text.split("\n")]
    texts = [line for _, line in lines]
    if captions.is_srt(texts):
        return Document("docx", "transcript", (*map(speech.segment, speech.rejoined(_cues(lines))), *tables))
    if teams.is_pasted(texts):
        spoken = teams.read(texts, options)
    elif transcripts.is_transcript(texts):
        spoken = transcripts.read(texts, options)
    else:
        return None
    segments = (
        replace(
            each, lines=None, locator=f"¶ {lines[each.lines[0] - 1][0]}" if each.locator[0] == "L" else each.locator
        )
        for each in spoken.segments
        if each.lines
    )
    return replace(spoken, segments=(*segments, *tables))


def _cues(lines: list[tuple[int, str]]) -> Iterator[Cue]:
    """Times, then the speaker, then the text."""
    texts = [line for _, line in lines if line.strip()]
    timings = [(at, match) for at, line in enumerate(texts) if (match := captions.TIMING.match(line))]
    for (at, timing), end in zip(timings, [*(at for at, _ in timings[1:]), len(texts)], strict=True):
        if said := texts[at + 1 : end]:
            speaker, text = (
                (said[0], " ".join(said[1:]))
                if said[1:] and speech.could_be_speaker(said[0])
                else speech.labelled(" ".join(said))
            )
            yield Cue(text, speaker, speech.seconds(timing[1]), speech.seconds(timing[2]))


def _prose(blocks: list[Any], markup: Markup) -> Iterator[Segment]:
    for number, block in enumerate(blocks, 1):
        if block.tag == f"{W}tbl":
            yield from _table(block, number)
        elif text := tidy(text_of(block)):
            style, locator = markup.style_of(block), f"¶ {number}"
            level = value(block, "pPr/numPr/ilvl") or ""
            if heading := re.fullmatch(r"heading ([1-9])|title", style):
                yield Segment(text, locator, kind="heading", depth=int(heading[1] or 1))
            elif re.fullmatch("[0-8]", level) or style.startswith(("list bullet", "list number")):
                yield Segment(text, locator, kind="item", depth=int(level) + 1 if re.fullmatch("[0-8]", level) else 1)
            else:
                yield Segment(text, locator)


def _table(table: Any, number: int) -> Iterator[Segment]:
    for at, row in enumerate(grid.with_one_header(list(_rows(table, number)))):
        text, spans = join_cells(row.cells)
        yield Segment(text, row.locator, kind="row" if at else "header", cells=spans)


def _rows(table: Any, number: int) -> Iterator[grid.Row]:
    above: list[str] = []
    length = 0
    for at, row in enumerate(inside(table, "tr")):
        cells, has_words = [""] * _count(row, "trPr/gridBefore"), False
        for cell in inside(row, "tc"):
            own = tidy(text_of(cell))
            is_merged = value(cell, "tcPr/vMerge") in ("", "continue") and len(cells) < len(above)
            cells += [above[len(cells)] if is_merged else own, *[grid.COVERED] * (_count(cell, "tcPr/gridSpan") - 1)]
            has_words = has_words or bool(own)
        above, length = cells or above, length + sum(map(len, cells))
        limits.check_text(length)
        if has_words:
            yield grid.Row(cells, f"¶ {number}, row {at + 1}")


def _count(element: Any, path: str) -> int:
    given = value(element, path) or ""
    return int(given) if re.fullmatch("[1-9][0-9]?", given) else 0
