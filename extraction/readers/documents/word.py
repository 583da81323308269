"""Word documents, and the transcripts that Teams saves as one."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from extraction.readers.archives import Archive
from extraction.readers.calls import captions, speech, transcripts
from extraction.readers.calls.speech import Cue
from extraction.readers.decoding import printable, tidy
from extraction.readers.options import Options
from extraction.segments import Document, Segment, join_cells
from ontology.errors import Refusal

_BREAKS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:p"): "\n", qn("w:tab"): "  ", qn("w:noBreakHyphen"): "-"}
_UNREAD = {"comments": "Comments", "footnotes": "Footnotes", "endnotes": "Endnotes"}


def is_docx(archive: Archive) -> bool:
    return any(re.fullmatch(r"word/document\d*\.xml", name) for name in archive.names)


def read(archive: Archive, options: Options) -> Document:
    archive.check()
    try:
        document = docx.Document(io.BytesIO(archive.data))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        margins = [
            each.target_part.element
            for each in document.part.rels.values()
            if each.reltype.endswith(("/header", "/footer"))
        ]
        # Text boxes are stored twice, the second time for old readers.
        etree.strip_elements(document.element, "{*}Fallback", qn("w:moveFrom"))
        blocks = list(_inside(document.element.body, "w:p", "w:tbl"))
    except (OpcError, etree.LxmlError, zipfile.BadZipFile, KeyError, ValueError, AttributeError) as error:
        raise Refusal("The Word file is damaged. Save it again.") from error
    warnings = [
        f"{what} were not read."
        for part, what in _UNREAD.items()
        if (name := f"word/{part}.xml") in archive.names and re.search(rb"<w:t[ >]", archive.read(name))
    ]
    result = _as_transcript(blocks, options) or Document("docx", "document", tuple(_prose(blocks, styles)))
    banners = [
        Segment(text, "header or footer") for text in dict.fromkeys(tidy(_text(each)) for each in margins) if text
    ]
    return replace(result, format="docx", segments=(*banners, *result.segments), warnings=tuple(warnings))


def _inside(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with these tags, through content controls and tracked insertions."""
    wanted = {qn(tag) for tag in tags}
    for child in element:
        yield from [child] if child.tag in wanted else _inside(child, *tags)


def _text(element: Any) -> str:
    parts = (
        each.text or "" if each.tag == qn("w:t") else _BREAKS[each.tag] for each in element.iter(qn("w:t"), *_BREAKS)
    )
    return printable("".join(parts)).strip()


def _as_transcript(blocks: list[Any], options: Options) -> Document | None:
    paragraphs = [(number, _text(each)) for number, each in enumerate(blocks, 1) if each.tag == qn("w:p")]
    tables = (row for number, each in enumerate(blocks, 1) if each.tag == qn("w:tbl") for row in _table(each, number))
    lines = [(number, line) for number, text in paragraphs for line in text.split("\n")]
    if captions.is_srt([line for _, line in lines]):
        return Document("docx", "transcript", (*map(speech.segment, speech.rejoined(_cues(lines))), *tables))
    if not transcripts.is_transcript([line for _, line in lines]):
        return None
    spoken = transcripts.read([line for _, line in lines], options)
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


def _prose(blocks: list[Any], styles: dict[str, str]) -> Iterator[Segment]:
    for number, block in enumerate(blocks, 1):
        if block.tag == qn("w:tbl"):
            yield from _table(block, number)
        elif text := tidy(_text(block)):
            style, locator = styles.get("".join(block.xpath("w:pPr/w:pStyle/@w:val")), ""), f"¶ {number}"
            level = "".join(block.xpath("w:pPr/w:numPr/w:ilvl/@w:val"))
            if heading := re.fullmatch(r"heading ([1-9])|title", style):
                yield Segment(text, locator, kind="heading", depth=int(heading[1] or 1))
            elif re.fullmatch("[0-8]", level) or style.startswith(("list bullet", "list number")):
                yield Segment(text, locator, kind="item", depth=int(level) + 1 if re.fullmatch("[0-8]", level) else 1)
            else:
                yield Segment(text, locator)


def _table(table: Any, number: int) -> Iterator[Segment]:
    for at, row in enumerate(_inside(table, "w:tr")):
        cells = []
        for cell in _inside(row, "w:tc"):
            span = "".join(cell.xpath("w:tcPr/w:gridSpan/@w:val"))
            cells += [tidy(_text(cell)), *[""] * (int(span) - 1 if re.fullmatch("[1-9][0-9]?", span) else 0)]
        if any(cells):
            text, spans = join_cells(cells)
            yield Segment(text, f"¶ {number}, row {at + 1}", kind="row" if at else "header", cells=spans)
