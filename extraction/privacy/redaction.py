"""Hides what is personal in a document, before any extractor sees it.

It takes two passes. The first learns who the people are, and the second hides each of them wherever they appear.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from extraction.privacy import columns, labels, languages
from extraction.privacy.column_choices import PERSONAL, Choice, key_within, layout_of
from extraction.privacy.detectors import credentials
from extraction.privacy.finder import PROSE, Finder, Piece
from extraction.privacy.hits import Hit
from extraction.privacy.masking import masked, outside
from extraction.segments import Document, Segment, cells_of
from ontology.storage.chunks import Progress, unreported

_SAMPLE = 300
# A very long cell is searched in parts.
_PART = re.compile(r".{1,4000}(?:\s|\Z)|.{1,4000}", re.DOTALL)
_SIGN_OFF = re.compile(r"\b(?:regards|sincerely|best|best wishes|cheers|thanks|thank you|yours \w+),$", re.IGNORECASE)
_SIGNATURE = re.compile(r"[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*){0,2}")


@dataclass(frozen=True)
class Redacted:
    document: Document
    name: str
    # Each person's token and name. They never go in the database.
    people: dict[str, str]


def redact(
    document: Document,
    *,
    name: str = "",
    known: Iterable[str] = (),
    chosen: Mapping[str, Choice] | None = None,
    progress: Progress = unreported,
) -> Redacted:
    """`known` are accepted titles and aliases, and words that a steward has restored.

    They outweigh a guess, but not a speaker's own name. `chosen` is what people have said that a table's columns are.
    """
    finder = Finder(known)
    speakers = {each.speaker: "" for each in document.segments if each.speaker}
    for person in (*speakers, *document.people):
        token = finder.enrol(person)
        if person in speakers:
            speakers[person] = f"[{token}]"
    title = (re.sub(r"[_+]|(?<=[^\W\d])[.-](?=[^\W\d])(?![^@]*@)", " ", name) if "@" not in name else name, PROSE)
    kinds = _kinds_of_columns(document.segments, chosen or {})
    every_piece = (piece for pieces in _pieces(document.segments, kinds) for _, piece in pieces)
    # The model reads a folder's name better by itself than in a path.
    folders = [(part, PROSE) for part in title[0].split("/") if " " in part and "/" in name]
    finder.learn([*dict.fromkeys([*every_piece, title, *folders])], progress)
    placed, segments = finder.for_places(document.places), []
    for segment, pieces in zip(document.segments, _pieces(document.segments, kinds), strict=True):
        hits = [Hit(at + hit.start, at + hit.end, hit.kind) for at, piece in pieces for hit in finder.hits(piece)]
        text, masks = masked(segment.text, hits)
        segments.append(
            replace(
                segment,
                text=text,
                masks=masks,
                speaker=speakers.get(segment.speaker, ""),
                locator=placed(segment.locator),
            )
        )
    warnings = (*map(placed, document.warnings), *filter(None, [languages.warning(document.segments)]))
    hidden = replace(document, segments=tuple(segments), warnings=warnings, people=(), places=())
    in_the_name = [
        *finder.hits(title),
        *outside(labels.names_in(name, finder.roster), finder.known.spans(title[0])),
    ]
    names = {f"[{token}]": who for token, who in finder.roster.names.items()}
    return Redacted(hidden, masked(name, in_the_name)[0], names)


def redacted_name(name: str) -> str:
    """Of a file that could not be read."""
    return redact(Document("", "document", ()), name=name).name


def _pieces(segments: tuple[Segment, ...], of_columns: Mapping[int, list[str]]) -> Iterator[list[tuple[int, Piece]]]:
    """For each segment, its pieces and where they start: the whole of it, or its cells."""
    kinds: list[str] = []
    in_key = False
    for at, segment in enumerate(segments):
        kinds = of_columns.get(at, kinds)
        if segment.cells:
            here = kinds if segment.kind == "row" else []
            cells = ((start, segment.text[start:end]) for start, end in segment.cells)
            yield [
                (start + part.start(), (part[0], here[column] if column < len(here) else ""))
                for column, (start, cell) in enumerate(cells)
                if cell.lower() not in columns.EMPTY
                for part in _PART.finditer(cell)
            ]
            continue
        # A private key may run over several paragraphs or messages.
        in_key = in_key and bool(re.fullmatch(r"(?:[\w+/=]{16,}\s*)+(?:[\w+/=]*\s*-----END.*)?", segment.text[:200]))
        signs = at and _SIGN_OFF.search(segments[at - 1].text[-30:]) and _SIGNATURE.fullmatch(segment.text)
        yield [(0, (segment.text, "SECRET" if in_key else columns.PERSON if signs else PROSE))]
        in_key = (in_key or bool(credentials.KEY_OPENS.search(segment.text))) and "-----END" not in segment.text


def _kinds_of_columns(segments: tuple[Segment, ...], chosen: Mapping[str, Choice]) -> dict[int, list[str]]:
    """For each table, by where its header stands."""
    headers = (at for at, segment in enumerate(segments) if segment.kind == "header")
    return {at: _column_kinds(segments[at : at + _SAMPLE], chosen) for at in headers}


def _column_kinds(table: tuple[Segment, ...], chosen: Mapping[str, Choice]) -> list[str]:
    header, rows = table[0], []
    for segment in table[1:]:
        if segment.kind != "row":
            break
        rows.append(segment)
    headings = cells_of(header)
    layout = layout_of(headings)

    def kind(at: int) -> str:
        choice = chosen.get(key_within(layout, headings[at]), Choice(""))
        if choice.cleared:
            return columns.ORGANISATIONS
        return "ID" if choice.kind == PERSONAL else columns.kind_of(headings[at], [row.cell(at) for row in rows])

    return list(map(kind, range(len(headings))))
