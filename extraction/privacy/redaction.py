"""Hides what is personal in a document, before any extractor sees it.

It takes two passes. The first learns who the people are, and the second hides each of them wherever they appear.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from extraction.privacy import addresses, analyzer, columns, contacts, credentials, people
from extraction.privacy.analyzer import Analysis
from extraction.privacy.hits import Hit
from extraction.privacy.masking import Phrases, masked, outside
from extraction.privacy.roster import Roster, handles_in
from extraction.segments import Document, Segment

PROSE = "PROSE"
_SAMPLE = 300
# A text, and the kind of column that it stands in.
Piece = tuple[str, str]


@dataclass(frozen=True)
class Wishes:
    # Accepted titles and aliases. They outweigh a guess, but not a speaker's own name.
    known: Iterable[str] = ()
    # A steward's corrections, which outweigh everything.
    keep: Iterable[str] = ()
    hide: Iterable[str] = ()


@dataclass(frozen=True)
class Redacted:
    document: Document
    name: str
    # Each speaker's token and name. Never stored.
    speakers: dict[str, str]


def redact(
    document: Document,
    *,
    name: str = "",
    wishes: Wishes | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Redacted:
    redactor = _Redactor(wishes or Wishes())
    speakers = {each.speaker: "" for each in document.segments if each.speaker}
    for person in (*speakers, *document.people):
        token = redactor.enrol(person)
        if person in speakers:
            speakers[person] = f"[{token}]"
    layout = list(_pieces(document.segments))
    title = (re.sub(r"[_+]|(?<=[^\W\d])[.-](?=[^\W\d])(?![^@]*@)", " ", name) if "@" not in name else name, PROSE)
    redactor.learn([*dict.fromkeys(piece for pieces in layout for _, piece in pieces), title], progress)
    segments = []
    for segment, pieces in zip(document.segments, layout, strict=True):
        hits = [Hit(at + hit.start, at + hit.end, hit.kind) for at, piece in pieces for hit in redactor.hits(piece)]
        text, masks = masked(segment.text, hits)
        segments.append(replace(segment, text=text, masks=masks, speaker=speakers.get(segment.speaker, "")))
    hidden = replace(document, segments=tuple(segments), people=())
    return Redacted(hidden, masked(name, redactor.hits(title))[0], {token: who for who, token in speakers.items()})


class _Redactor:
    def __init__(self, wishes: Wishes) -> None:
        self.roster = Roster()
        self.known, self.keep, self.hide = Phrases(wishes.known), Phrases(wishes.keep), Phrases(wishes.hide)
        self.found: dict[Piece, list[Hit]] = {}
        self.final: dict[Piece, list[Hit]] = {}

    def enrol(self, person: str) -> str:
        token = self.roster.add(person)
        for handle in handles_in(person):
            self.roster.also(handle, token)
        return token

    def learn(self, pieces: list[Piece], progress: Callable[[int, int], None]) -> None:
        for piece in pieces:
            if piece[1] == columns.PERSON or piece[1] in columns.HIDDEN:
                self.found[piece] = self._whole_cell(*piece)
        rest = [piece for piece in pieces if piece not in self.found]
        analyses = analyzer.analyse(text for text, kind in rest if _has_context(text, kind))
        for done, (text, kind) in enumerate(rest):
            analysis = next(analyses) if _has_context(text, kind) else None
            self.found[text, kind] = self._search(text, kind, analysis)
            progress(done, len(rest))

    def hits(self, piece: Piece) -> list[Hit]:
        if piece not in self.final:
            text, kind = piece
            longer_names = [(start, end) for start, end in self.known.spans(text) if " " in text[start:end]]
            listed = outside(self.roster.find(text, terse=not _has_context(text, kind)), longer_names)
            marked = [Hit(a, b, self.roster.add(text[a:b], guessed=True)) for a, b in self.hide.spans(text)]
            self.final[piece] = [*outside([*self.found[piece], *listed], self.keep.spans(text)), *marked]
        return self.final[piece]

    def _whole_cell(self, text: str, kind: str) -> list[Hit]:
        if kind != columns.PERSON:
            return [Hit(0, len(text), kind)]
        if columns.names_a_team(text) or (0, len(text)) in self.known.spans(text):
            return list(_patterns(text))
        # A contact cell may go on with an address, or list several people.
        tokens = [self.roster.add(re.split(r"[<(\d]", each)[0] or each) for each in text.split(";")]
        return [Hit(0, len(text), tokens[0])]

    def _search(self, text: str, kind: str, analysis: Analysis | None) -> list[Hit]:
        if kind == columns.FIGURES and not re.search(r"[^\W\d]{3}|^\+", text):
            return []
        known = self.known.spans(text)
        hits = [*_patterns(text), *(analysis.identifiers if analysis else analyzer.identifiers(text))]
        hits += outside(addresses.addresses(text), known)
        if kind == columns.ORGANISATIONS:
            return hits
        names = people.find(text, analysis or Analysis())
        for hit in outside(names, [*known, *self.keep.spans(text), *((each.start, each.end) for each in hits)]):
            if analysis or " " in text[hit.start : hit.end] or text[hit.start] == "@":
                hits.append(hit._replace(kind=self.roster.add(text[hit.start : hit.end], guessed=True)))
        return hits


def _patterns(text: str) -> Iterator[Hit]:
    for find in (credentials.secrets, contacts.emails, contacts.profiles, contacts.phones):
        yield from find(text)


def _has_context(text: str, kind: str) -> bool:
    return kind == PROSE or (not kind and text.count(" ") >= 2)


def _pieces(segments: tuple[Segment, ...]) -> Iterator[list[tuple[int, Piece]]]:
    """For each segment, its pieces and where they start: the whole of it, or its cells."""
    kinds: list[str] = []
    in_key = False
    for at, segment in enumerate(segments):
        if segment.kind == "header":
            kinds = _column_kinds(segments[at : at + _SAMPLE])
        if segment.cells:
            here = kinds if segment.kind == "row" else []
            cells = ((start, segment.text[start:end]) for start, end in segment.cells)
            yield [
                (start, (cell, here[column] if column < len(here) else ""))
                for column, (start, cell) in enumerate(cells)
                if cell.lower() not in columns.EMPTY
            ]
            continue
        # A private key may run over several paragraphs or messages.
        in_key = in_key and bool(re.fullmatch(r"(?:[\w+/=]{16,}\s*)+(?:[\w+/=]*\s*-----END.*)?", segment.text[:200]))
        yield [(0, (segment.text, "SECRET" if in_key else PROSE))]
        in_key = (in_key or bool(credentials.KEY_OPENS.search(segment.text))) and "-----END" not in segment.text


def _column_kinds(table: tuple[Segment, ...]) -> list[str]:
    header, rows = table[0], []
    for segment in table[1:]:
        if segment.kind != "row":
            break
        rows.append(segment)
    return [columns.kind_of(header.cell(at), [row.cell(at) for row in rows]) for at in range(len(header.cells))]
