"""Finds people whom the source does not list, by name lists, the words around them and the entity recogniser."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from extraction.privacy import dictionary, lexicon
from extraction.privacy.detectors import cues
from extraction.privacy.detectors.analyzer import Analysis
from extraction.privacy.detectors.firms import firms
from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import fold
from extraction.privacy.masking import outside

_WORD = re.compile(r"(?<![\w@/.\[-])[^\W\d_]+(?:(?:-|['’](?![sdm]\b|ll\b|re\b|ve\b|t\b))[^\W\d_]+)*(?![\w@/]|\.\w\w)")
_HANDLE = re.compile(r"(?<![\w.@/])@([^\W\d_][\w.-]{1,38}\w)(?![\w/])")
_CAMEL_CASE = re.compile(r"(?!Mc|Mac|Fitz|Van|D[aeiu][A-Z]|L[aeo][A-Z]|Ja[A-Z]|Jo[A-Z])[A-Z][a-z]+[A-Z]")
_PLACES = {"GPE", "LOC", "FAC", "NORP", "LANGUAGE", "DATE", "EVENT", "LAW"}


@dataclass(frozen=True, slots=True)
class _Word:
    start: int
    end: int
    text: str
    key: str

    @property
    def initial(self) -> bool:
        return len(self.text) == 1 and self.text.isupper()

    @property
    def capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def given(self) -> bool:
        return self.key in lexicon.given_names() and self.key not in lexicon.TOOLS

    @property
    def popular(self) -> bool:
        return self.key in lexicon.given_names("en_US")

    @property
    def business(self) -> bool:
        return self.key in lexicon.ROLES or self.key in lexicon.TOOLS

    @property
    def listed(self) -> bool:
        return self.given or self.key in lexicon.family_names()

    @property
    def ordinary(self) -> bool:
        return self.key in lexicon.TOOLS or (not self.initial and dictionary.is_ordinary(self.key))

    @property
    def could_be_name(self) -> bool:
        if self.initial:
            return True
        never = self.business or self.key in lexicon.TITLES or bool(_CAMEL_CASE.match(self.text))
        return not never and (self.listed or not self.ordinary) and not (self.text.isupper() and not self.listed)


@dataclass(frozen=True, slots=True)
class _Setting:
    """What stands around a possible name."""

    # The entity recogniser takes it for a person, or for a place.
    guessed: bool
    place: bool
    cued: bool
    acts: bool
    thing: bool
    firm: bool
    opens_sentence: bool

    @classmethod
    def of(cls, start: int, end: int, text: str, analysis: Analysis) -> "_Setting":
        before = _before(text, start)
        return cls(
            guessed=any(hit.start < end and start < hit.end for hit in analysis.people),
            place=any(hit.kind in _PLACES and hit.start < end and start < hit.end for hit in analysis.things),
            cued=bool(cues.BEFORE.search(before) or cues.AFTER.match(text, end)),
            acts=bool(cues.ACTS.match(text, end)),
            thing=bool(cues.THING.search(before)) and not text.startswith(("'s", "’s"), end),
            firm=bool(cues.FIRM_BEFORE.search(before) or cues.FIRM_AFTER.match(text, end)),
            opens_sentence=not before.strip() or before.rstrip()[-1] in '.!?:"“',
        )


def find(text: str, analysis: Analysis) -> Iterator[Hit]:
    words = [_Word(*match.span(), match[0], fold(match[0].split("-")[0])) for match in _WORD.finditer(text)]
    runs = list(_capitalised_runs(words, text))
    hits = [Hit(name[0].start, name[-1].end, "PERSON") for run in runs if (name := _name_in(run, text, analysis))]
    if found := [*hits, *_listed_with(hits, runs, text), *_lower_case_names(words, text)]:
        yield from outside(found, list(firms(text)))
    for handle in _HANDLE.finditer(text):
        parts = [fold(part) for part in lexicon.LETTERS.findall(handle[1])]
        if not any(part in lexicon.ROLES or part in lexicon.TOOLS for part in parts):
            yield Hit(*handle.span(), "PERSON")


def is_name(cell: str) -> bool:
    """Whether a short text, in any letter case, is a person's name and nothing else."""
    words = [_Word(*match.span(), match[0], fold(match[0].split("-")[0])) for match in _WORD.finditer(cell.title())]
    words = [word for word in words if word.key not in lexicon.PARTICLES and word.key not in lexicon.TITLES]
    if not 1 <= len(words) <= 4 or re.search(r"[\d&@/]", cell) or any(w.key in lexicon.ORGANISATION for w in words):
        return False
    given = any(word.given and (not word.ordinary or len(words) > 1) for word in (words[0], words[-1]))
    return given and all(word.could_be_name for word in words)


def is_full_name(text: str) -> bool:
    last = fold(text.rpartition(" ")[2])
    return " " in text and is_name(text) and (last in lexicon.family_names() or not dictionary.is_word(last))


def _capitalised_runs(words: list[_Word], text: str) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for word in words:
        gap = text[run[-1].end : word.start] if run else ""
        joined = gap == " " or (gap in (". ", ".") and run[-1].initial)
        fits = (word.capitalised and word.text != "I") or (joined and word.text in lexicon.PARTICLES)
        if run and not (fits and joined):
            yield run
            run = []
        if fits:
            run.append(word)
    if run:
        yield run


def _name_in(run: list[_Word], text: str, analysis: Analysis) -> list[_Word]:
    titled = next((at + 1 for at, word in enumerate(run[:-1]) if word.key in lexicon.TITLES), 0)
    before, alone = _before(text, run[titled].start), run[0] if len(run) == 1 else None
    if cues.NAMING.search(before) and not dictionary.is_function_word(run[titled].key):
        return _extended(run, titled, sure=True)
    if not any(word.business or word.key in lexicon.ORGANISATION for word in run):
        named = any(word.listed for word in run) and all(word.listed or not word.ordinary for word in run)
        acts = alone and alone.given and alone.text.istitle() and cues.ACTS.match(text, alone.end)
        if (named and cues.LABEL.search(before)) or (acts and not cues.THING.search(before)):
            return run
    first = next((at for at in range(len(run)) if _opens_name(run, at)), None)
    if first is None:
        return []
    name = _extended(run, first, sure=False)
    after = run[first + len(name) :]
    if any(word.key in lexicon.ORGANISATION or word.key in lexicon.STREET_WORDS for word in [*name[1:], *after[:2]]):
        return []
    setting = _Setting.of(name[0].start, name[-1].end, text, analysis)
    if setting.firm and not name[0].given:
        return []
    is_person = _is_full(name, setting) if len(name) > 1 else _is_single(name[0], setting, whole=len(run) == 1)
    return name if is_person else []


def _opens_name(run: list[_Word], at: int) -> bool:
    word = run[at]
    if not word.could_be_name or not word.capitalised or word.text == "A":
        return False
    if word.initial:
        return at + 1 < len(run) and run[at + 1].could_be_name and run[at + 1].start - word.end == 2
    if dictionary.is_function_word(word.key) or word.key in lexicon.EVERYDAY:
        return word.given and at + 1 < len(run) and run[at + 1].could_be_name and not run[at + 1].ordinary
    return word.given or not word.ordinary or len(run) == 1


def _extended(run: list[_Word], first: int, *, sure: bool) -> list[_Word]:
    name = [run[first]]
    for word in run[first + 1 : first + 5]:
        # Any word can be a family name, after a given name that is nothing else.
        surname = name[-1].initial or (len(name) == 1 and (sure or (name[0].given and not name[0].ordinary)))
        surname = surname and word.key not in lexicon.ROLES | lexicon.EVERYDAY and not word.text.isupper()
        if not (word.could_be_name or surname or word.key in lexicon.PARTICLES):
            break
        name.append(word)
    while len(name) > 1 and not name[-1].capitalised:
        name.pop()
    return name


def _is_full(name: list[_Word], at: _Setting) -> bool:
    first, last = name[0], name[-1]
    full = [word for word in name if not word.initial and word.capitalised]
    if len(full) > 1 and any(word.initial for word in name):
        return True
    if all(word.ordinary for word in full):
        familiar = first.popular and last.key in lexicon.family_names("en_US")
        return (
            first.given
            and (at.cued or at.acts or familiar or (at.guessed and last.listed and first.popular))
            and not at.thing
        )
    if first.given:
        return at.guessed or at.cued or not (at.place and at.thing)
    like_a_surname = (last.listed and not last.ordinary) or len(full) < len(name)
    acts = at.acts and not any(word.ordinary for word in full)
    return at.cued or (not at.thing and (at.guessed or acts or (like_a_surname and not at.place)))


def _is_single(word: _Word, at: _Setting, *, whole: bool) -> bool:
    if word.text.isupper():
        return at.cued and len(word.text) > 3
    if word.ordinary:
        likely = (at.cued and word.given) or (not at.opens_sentence and (at.guessed or word.popular))
        return word.listed and whole and not at.thing and likely
    if at.cued:
        return True
    if not word.listed and dictionary.is_coined(word.key):
        return False
    if "-" in word.text and all(fold(part) in lexicon.family_names() for part in word.text.split("-")):
        return at.acts or (word.popular and at.guessed)
    if word.given:
        a_place = at.place and dictionary.is_word(word.key)
        return word.popular or (not at.thing and (at.guessed or at.acts or not a_place))
    like_a_name = word.listed or bool(re.match(r"(?:O['’]|Mc|Mac)[A-Z]", word.text))
    acts = at.acts and not dictionary.is_word(word.key)
    return not at.thing and (at.guessed or acts or (like_a_name and not at.place and whole))


def _listed_with(hits: list[Hit], runs: list[list[_Word]], text: str) -> Iterator[Hit]:
    """Whoever stands in a list beside a person is one too."""
    joints = (" and ", " or ", " nor ")
    starts = {hit.end + len(joint) for hit in hits for joint in joints if text.startswith(joint, hit.end)}
    ends = {hit.start - len(joint) for hit in hits for joint in joints if text.endswith(joint, 0, hit.start)}
    for run in runs:
        beside = len(run) <= 2 and (run[0].start in starts or run[-1].end in ends)
        if beside and all(
            word.could_be_name
            and word.text.istitle()
            and word.key not in lexicon.EVERYDAY
            and (word.listed or not dictionary.is_coined(word.key))
            for word in run
        ):
            yield Hit(run[0].start, run[-1].end, "PERSON")


def _lower_case_names(words: list[_Word], text: str) -> Iterator[Hit]:
    for at, word in enumerate(words):
        if word.capitalised or len(word.key) < 3 or "-" in word.text or (word.ordinary and not word.popular):
            continue
        before = _before(text, word.start)
        if word.ordinary:
            if (
                cues.SPEAKS.match(text, word.end)
                and not word.business
                and not cues.THING.search(before)
                and not dictionary.is_function_word(word.key)
            ):
                yield Hit(word.start, word.end, "PERSON")
            continue
        surname = _surname(words[at : at + 3])
        unknown = len(word.key) > 3 and not dictionary.is_word(word.key)
        asked = cues.ASKING.search(before) and (
            word.listed or (unknown and not dictionary.is_coined(word.key) and not word.key.endswith("s"))
        )
        cued = cues.BEFORE.search(before) or cues.AFTER.match(text, word.end) or cues.ACTS.match(text, word.end)
        likely = word.popular or (unknown and len(word.key) > 4) or cued or (surname and surname.listed)
        if cues.NAMING.search(before) or asked or (word.given and likely):
            yield Hit(word.start, (surname or word).end, "PERSON")


def _surname(words: list[_Word]) -> _Word | None:
    """The word after the first, or after a middle initial, if it can only be a name."""
    for before, word in itertools.pairwise(words):
        if word.start - before.end > (2 if len(before.text) == 1 else 1):
            return None
        if len(word.text) > 1:
            return word if word.could_be_name and not word.ordinary else None
    return None


def _before(text: str, start: int) -> str:
    return text[max(0, start - 40) : start]
