"""Finds what is personal in the pieces of one source, and remembers who its people are."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from extraction.privacy import columns, dictionary, languages, lexicon
from extraction.privacy.detectors import addresses, analyzer, contacts, credentials, people, traces
from extraction.privacy.detectors.analyzer import FAINT, FIRM
from extraction.privacy.detectors.roster import Roster, handles_in, parts_of
from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import LETTERS, fold
from extraction.privacy.masking import Phrases, masked, outside
from ontology.storage.chunks import Progress

PROSE = "PROSE"
# A text, and the kind of column that it stands in.
Piece = tuple[str, str]
# A table repeats its words. The model reads a cell only for a possible name that it has met less often than this.
READINGS_OF_A_WORD = 3
# A word that the model takes for a person in under this share of its places is a tool or a term, misread once or twice.
LEAST_AGREEMENT = 0.5
_AFTER_AN_ARTICLE = re.compile(r"\b(?:[Tt]he|[Oo]ur|an?) ([A-Z][^\W\d_]+)\b")
_GUESSES = ("PERSON", "ADDRESS", FIRM, FAINT)


class Finder:
    def __init__(self, known: Iterable[str]) -> None:
        self.roster, self.known = Roster(), Phrases(known)
        self._found: dict[Piece, list[Hit]] = {}
        self._firms: dict[Piece, list[tuple[int, int]]] = {}
        self._readings = Counter[str]()
        # A table repeats its cells.
        self.hits = lru_cache(maxsize=50_000)(self._hits)

    def enrol(self, label: str) -> str:
        """For a speaker, or someone whom the file lists. Returns their token."""
        if people.is_nobody(label):
            token = self.roster.add_nobody(label)
            # As in "Facilitator (Ada Okoro)".
            for name in people.named_in(label) if re.search(r"[(\[|]| [-–/] ", label) else ():
                self.roster.also(name, token)
            return token
        token = self.roster.add(label)
        for handle in handles_in(label):
            self.roster.also(handle, token)
        return token

    def learn(self, pieces: list[Piece], progress: Progress) -> None:
        for piece in pieces:
            if hits := self._whole_cell(*piece):
                self._found[piece] = hits
        rest = [piece for piece in pieces if piece not in self._found and piece[1] not in columns.HIDDEN]
        guessed: dict[Piece, list[Hit]] = {}
        faint: list[tuple[Piece, Hit]] = []
        for done, piece in enumerate(rest):
            if hits := self._search(piece):
                self._found[piece] = [hit for hit in hits if hit.kind not in ("PERSON", FAINT)]
                faint += [(piece, hit) for hit in hits if hit.kind == FAINT]
                guessed[piece] = [hit for hit in hits if hit.kind == "PERSON"]
            progress(done, len(rest))
        prose = [text for text, kind in rest if _has_context(text, kind)] if any(guessed.values()) else []
        doubted, small = _doubted(guessed, prose) | _things(guessed, prose), languages.small_words(prose)
        for (text, kind), hits in guessed.items():
            for hit in hits:
                name = text[hit.start : hit.end]
                is_grammar = small.issuperset(name.lower().split()) and not people.is_only_a_name(fold(name))
                if people.is_still_a_name(name, doubted) and not is_grammar:
                    self._found[text, kind].append(hit._replace(kind=self.roster.add(name, guessed=True, but=doubted)))
        for piece, hit in faint:
            if token := self.roster.token_of(piece[0][hit.start : hit.end]):
                self._found[piece].append(hit._replace(kind=token))

    def for_places(self, places: Iterable[str]) -> Callable[[str], str]:
        """Hides a person's name in that of a sheet or channel."""
        changes = {place: masked(place, hits)[0] for place in places if (hits := list(self._in_place(place)))}
        pattern = re.compile("|".join(map(re.escape, sorted(changes, key=len, reverse=True))))
        return lambda text: pattern.sub(lambda match: changes[match[0]], text) if changes else text

    def _hits(self, piece: Piece) -> list[Hit]:
        text, kind = piece
        if kind in columns.HIDDEN:
            return [Hit(0, len(text), kind)]
        listed = list(self.roster.find(text, terse=not _has_context(text, kind)))
        if listed and kind == columns.ORGANISATIONS:
            # A firm may share a word with someone's name. A sole trader's is the whole of it.
            listed = [hit for hit in listed if " " in text[hit.start : hit.end]]
        if listed:
            known, sure = self.known.spans(text), set(self.roster.find(text, sure=True))
            listed = outside(listed, [(start, end) for start, end in known if " " in text[start:end]])
            # Someone who was only guessed to be a person takes neither a card's name nor a firm's with them.
            listed = [hit for hit in listed if hit in sure or outside([hit], [*known, *self._firms.get(piece, ())])]
        return [*self._found.get(piece, ()), *listed]

    def _in_place(self, place: str) -> Iterator[Hit]:
        """A locator must stay useful, so it takes a full name, or one that the source is sure of."""
        spaced = re.sub(r"[-_.]", " ", place)
        yield from (*patterns(place), *self.roster.find(spaced, sure=True))
        for name in people.believed_in(spaced) if people.possible_names(spaced.title(), given_only=True) else ():
            if " " in name and (match := re.search(re.escape(name), spaced, re.IGNORECASE)):
                yield Hit(*match.span(), self.roster.add(name, guessed=True))

    def _whole_cell(self, text: str, kind: str) -> list[Hit]:
        if kind != columns.NAMES and (
            kind != columns.PERSON or columns.names_no_person(text) or (0, len(text)) in self.known.spans(text)
        ):
            return []
        # A contact cell may go on with an address, or list several people.
        tokens = [self.roster.add(re.split(r"[<(\d]", each)[0] or each) for each in text.split(";")]
        return [Hit(0, len(text), tokens[0])]

    def _search(self, piece: Piece) -> list[Hit]:
        text, kind = piece
        if kind == columns.FIGURES and not re.search(r"[^\W\d]{3}|^\+", text):
            return []
        analysed = analyzer.analyse(text, with_model=self._is_worth_reading(text, kind))
        certain = [*patterns(text), *(hit for hit in analysed if hit.kind not in _GUESSES)]
        certain += contacts.cards(text) if kind == PROSE else ()
        self._meet_senders(text, certain if _has_context(text, kind) else [])
        # Patterns find the addresses in cells, most of which the model does not read.
        guesses = [hit for hit in analysed if hit.kind == "ADDRESS"]
        guesses += addresses.addresses(text) if kind != PROSE else ()
        if kind != columns.ORGANISATIONS:
            named = (hit for hit in analysed if hit.kind in ("PERSON", FAINT))
            guesses += [hit for hit in named if _has_context(text, kind) or " " in text[hit.start : hit.end]]
            guesses += people.handles(text)
        if firms := [
            (hit.start, hit.end) for hit in analysed if hit.kind == FIRM and not text[hit.start : hit.end].isalpha()
        ]:
            self._firms[piece] = firms
        taken = [*self.known.spans(text), *(hit[:2] for hit in certain)] if guesses else []
        return [*certain, *sorted(outside(guesses, taken))]

    def _is_worth_reading(self, text: str, kind: str) -> bool:
        if kind == PROSE:
            return bool(re.search(r"[^\W\d_]{2}", text))
        if kind in (columns.ORGANISATIONS, columns.FIGURES) or " " not in text:
            return False
        words = people.possible_names(text, given_only=not kind)
        if is_new := any(self._readings[word] < READINGS_OF_A_WORD for word in words):
            self._readings.update(words)
        return is_new

    def _meet_senders(self, text: str, hits: list[Hit]) -> None:
        """An address such as ada.okoro@ gives away a name that the text may also use."""
        for hit in (hit for hit in hits if hit.kind == "EMAIL"):
            parts = parts_of(text[hit.start : hit.end].rpartition("@")[0])
            unknown = [part for part in parts if len(part) > 3 and not dictionary.is_word(part)]
            if unknown and len(parts) > 1 and people.is_name(" ".join(parts).title()):
                self.roster.add(" ".join(unknown), guessed=True)


def patterns(text: str) -> Iterator[Hit]:
    for find in (credentials.secrets, contacts.emails, contacts.profiles, contacts.accounts, contacts.phones):
        yield from find(text)
    yield from (*traces.places(text), *traces.pages(text))


def _has_context(text: str, kind: str) -> bool:
    return kind == PROSE or (kind in ("", columns.NOTES, columns.PERSON) and text.count(" ") >= 2)


def _doubted(guessed: dict[Piece, list[Hit]], texts: Iterable[str]) -> set[str]:
    """The words that the model took for a name in too few of their places, folded. They are hidden nowhere else."""
    named = Counter(
        word
        for (text, _), hits in guessed.items()
        for hit in hits
        for word in LETTERS.findall(text[hit.start : hit.end])
    )
    places = Counter(word for text in texts for word in LETTERS.findall(text) if word in named) if named else {}
    return {
        fold(word)
        for word, count in places.items()
        if named[word] < LEAST_AGREEMENT * count and not people.is_only_a_name(fold(word))
    }


def _things(guessed: dict[Piece, list[Hit]], texts: Iterable[str]) -> set[str]:
    """Words that take an article, as a customer or a product does, and that nothing else shows to be a name."""
    names = (LETTERS.findall(text[hit.start : hit.end]) for (text, _), hits in guessed.items() for hit in hits)
    in_full_names = {fold(word) for words in names if len(words) > 1 for word in words}
    articled = {fold(word) for text in texts for word in _AFTER_AN_ARTICLE.findall(text)}
    return {word for word in articled - in_full_names if not lexicon.is_listed(word)}
