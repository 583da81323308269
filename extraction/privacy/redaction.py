"""Hides what is personal in a document, before any extractor sees it.

It takes two passes. The first learns who the people are, and the second hides each of them wherever they appear.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from extraction.privacy import columns, dictionary, labels, languages
from extraction.privacy.column_choices import PERSONAL, Choice, key_within, layout_of
from extraction.privacy.detectors import addresses, analyzer, contacts, credentials, people
from extraction.privacy.detectors.analyzer import Analysis
from extraction.privacy.detectors.firms import firms
from extraction.privacy.detectors.roster import Roster, handles_in, parts_of
from extraction.privacy.hits import Hit
from extraction.privacy.masking import Phrases, masked, outside
from extraction.segments import Document, Segment, cells_of

PROSE = "PROSE"
_SAMPLE = 300
# A very long cell is searched in parts.
_PART = re.compile(r".{1,4000}(?:\s|\Z)|.{1,4000}", re.DOTALL)
_SIGN_OFF = re.compile(r"\b(?:regards|sincerely|best|best wishes|cheers|thanks|thank you|yours \w+),$", re.IGNORECASE)
_SIGNATURE = re.compile(r"[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*){0,2}")
# A text, and the kind of column that it stands in.
Piece = tuple[str, str]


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
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Redacted:
    """`known` are accepted titles and aliases. They outweigh a guess, but not a speaker's own name.

    `chosen` is what people have said that a table's columns are.
    """
    redactor = _Redactor(known)
    speakers = {each.speaker: "" for each in document.segments if each.speaker}
    for person in (*speakers, *document.people):
        token = redactor.enrol(person)
        if person in speakers:
            speakers[person] = f"[{token}]"
    title = (re.sub(r"[_+]|(?<=[^\W\d])[.-](?=[^\W\d])(?![^@]*@)", " ", name) if "@" not in name else name, PROSE)
    redactor.learn(
        [*dict.fromkeys(piece for pieces in _pieces(document.segments, chosen or {}) for _, piece in pieces), title],
        progress,
    )
    placed, segments = redactor.for_places(document.places), []
    for segment, pieces in zip(document.segments, _pieces(document.segments, chosen or {}), strict=True):
        hits = [Hit(at + hit.start, at + hit.end, hit.kind) for at, piece in pieces for hit in redactor.hits(piece)]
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
        *redactor.hits(title),
        *outside(labels.names_in(name, redactor.roster), redactor.known.spans(title[0])),
    ]
    names = {f"[{token}]": who for token, who in redactor.roster.names.items()}
    return Redacted(hidden, masked(name, in_the_name)[0], names)


class _Redactor:
    def __init__(self, known: Iterable[str]) -> None:
        self.roster = Roster()
        self.known = Phrases(known)
        self.found: dict[Piece, list[Hit]] = {}
        # A table repeats its cells.
        self.hits = lru_cache(maxsize=50_000)(self._hits)

    def enrol(self, person: str) -> str:
        token = self.roster.add(person)
        for handle in handles_in(person):
            self.roster.also(handle, token)
        return token

    def learn(self, pieces: list[Piece], progress: Callable[[int, int], None]) -> None:
        for piece in pieces:
            if hits := self._whole_cell(*piece):
                self.found[piece] = hits
        rest = [piece for piece in pieces if piece not in self.found and piece[1] not in columns.HIDDEN]
        analyses = analyzer.analyse(text for text, kind in rest if _has_context(text, kind))
        for done, (text, kind) in enumerate(rest):
            analysis = next(analyses) if _has_context(text, kind) else None
            if hits := self._search(text, kind, analysis):
                self.found[text, kind] = hits
            progress(done, len(rest))

    def _hits(self, piece: Piece) -> list[Hit]:
        text, kind = piece
        if kind in columns.HIDDEN:
            return [Hit(0, len(text), kind)]
        longer_names = [(start, end) for start, end in self.known.spans(text) if " " in text[start:end]]
        listed = outside(self.roster.find(text, terse=not _has_context(text, kind)), longer_names)
        if listed and (named_firms := list(firms(text))):
            # Someone who was only guessed to be a person does not take a firm's name with them.
            sure = set(self.roster.find(text, sure=True))
            listed = [hit for hit in listed if hit in sure or outside([hit], named_firms)]
        return [*self.found.get(piece, ()), *listed]

    def for_places(self, places: Iterable[str]) -> Callable[[str], str]:
        """Hides a person's name in that of a sheet or channel."""
        changes = {place: masked(place, hits)[0] for place in places if (hits := list(self._in_place(place)))}
        pattern = re.compile("|".join(map(re.escape, sorted(changes, key=len, reverse=True))))
        return lambda text: pattern.sub(lambda match: changes[match[0]], text) if changes else text

    def _in_place(self, place: str) -> Iterator[Hit]:
        """A locator must stay useful, so a mere guess is not enough."""
        spaced = re.sub(r"[-_.]", " ", place)
        yield from (*patterns(place), *self.roster.find(spaced, sure=True))
        for hit in people.find(spaced.title(), Analysis()) if len(spaced.title()) == len(place) else ():
            if people.is_full_name(name := spaced[hit.start : hit.end]):
                yield hit._replace(kind=self.roster.add(name, guessed=True))

    def _whole_cell(self, text: str, kind: str) -> list[Hit]:
        if kind != columns.PERSON or columns.names_no_person(text) or (0, len(text)) in self.known.spans(text):
            return []
        # A contact cell may go on with an address, or list several people.
        tokens = [self.roster.add(re.split(r"[<(\d]", each)[0] or each) for each in text.split(";")]
        return [Hit(0, len(text), tokens[0])]

    def _search(self, text: str, kind: str, analysis: Analysis | None) -> list[Hit]:
        if kind == columns.FIGURES and not re.search(r"[^\W\d]{3}|^\+", text):
            return []
        known = self.known.spans(text)
        hits = [*patterns(text), *(analysis.identifiers if analysis else analyzer.identifiers(text))]
        hits += outside(addresses.addresses(text), known)
        for hit in hits if analysis else ():
            # An address such as ada.okoro@ gives away a name that the text may also use.
            local = text[hit.start : hit.end].rpartition("@")[0] if hit.kind == "EMAIL" else ""
            if parts := [
                each
                for each in parts_of(local)
                if len(each) > 3
                and not each.endswith("ops")
                and not dictionary.is_word(each)
                and not dictionary.is_coined(each)
            ]:
                self.roster.add(" ".join(parts), guessed=True)
        if kind == columns.ORGANISATIONS:
            return hits
        names = people.find(text, analysis or Analysis())
        for hit in outside(names, [*known, *((each.start, each.end) for each in hits)]):
            if analysis or " " in text[hit.start : hit.end] or text[hit.start] == "@":
                hits.append(hit._replace(kind=self.roster.add(text[hit.start : hit.end], guessed=True)))
        return hits


def patterns(text: str) -> Iterator[Hit]:
    for find in (credentials.secrets, contacts.emails, contacts.profiles, contacts.accounts, contacts.phones):
        yield from find(text)


def _has_context(text: str, kind: str) -> bool:
    return kind == PROSE or (kind in ("", columns.PERSON) and text.count(" ") >= 2)


def _pieces(segments: tuple[Segment, ...], chosen: Mapping[str, Choice]) -> Iterator[list[tuple[int, Piece]]]:
    """For each segment, its pieces and where they start: the whole of it, or its cells."""
    kinds: list[str] = []
    in_key = False
    for at, segment in enumerate(segments):
        if segment.kind == "header":
            kinds = _column_kinds(segments[at : at + _SAMPLE], chosen)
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
