"""Finds people whom the source does not list, by name lists, the words around them and the entity recogniser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extraction.privacy import dictionary, lexicon
from extraction.privacy.analyzer import Analysis
from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import fold

_WORD = re.compile(r"(?<![\w@/.\[-])[^\W\d_]+(?:(?:-|['’](?![sdm]\b|ll\b|re\b|ve\b|t\b))[^\W\d_]+)*(?![\w@/]|\.\w\w)")
_HANDLE = re.compile(r"(?<![\w.@/])@([^\W\d_][\w.-]{1,38}\w)(?![\w/])")
_RELATION = (
    "colleague|boss|manager|assistant|friend|wife|husband|partner|son|daughter|child|kid|mother|father|mum|mom|dad|"
    "brother|sister|uncle|aunt|cousin|neighbou?r|founders?|patient|nurse"
)
# After these, a capitalised word is a name even if it is also a word.
_NAMING = re.compile(
    rf"(?:\b(?:{'|'.join(lexicon.TITLES)})\.?|\b(?:my|his|her|your|first|last|full|maiden|given|family) name(?: is|'s)?"
    r":?|\bsurname(?: is)?:?|\bcall(?:s|ed)? (?:me|him|her)|\bnamed? (?:him|her)|\b(?:my|his|her) "
    rf"(?:{_RELATION}),?) $",
    re.IGNORECASE,
)
# After or before these, a capitalised word is a name unless it is an ordinary word.
_BEFORE = re.compile(
    r"\b(?:thanks?|thank you|cheers|regards|sincerely|hi|hey|hello|dear|bye|morning|sorry|congrats|"
    r"ask(?:ed)?|tell|told|"
    r"ping(?:ed)?|cc|met|meet|(?:talk|talked|talking|speak|spoke|speaking|chat|check|follow up|sync) (?:to|with)|"
    rf"i['’]m|i am|(?:written|signed|sung|said|reported) by|{_RELATION}|name(?: is)?)[,:]? $",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r",? (?:said|says|asked|told|thinks|thought|wrote|replied|mentioned|reckons|wants|wanted|phoned|emailed|"
    r"was born|is (?:on leave|off sick|on holiday|on vacation|out today))\b|, (?:he|she|can you|could you|do you)\b|"
    r"['’]s (?:e-?mail|phone|number|address|calendar|birthday|wife|husband|manager|boss|desk|laptop)\b",
    re.IGNORECASE,
)
# Things are in, on or used; people seldom are.
_BEFORE_A_THING = re.compile(
    r"\b(?:in|into|inside|within|on|onto|at|via|use|uses|used|using|the|our|their|an?|out of|runs?|open|install\w*|"
    r"(?:migrat|mov|switch|upgrad|export|sync|log)\w* (?:\w+ )?(?:to|from|off)|works? for|company|tool|vendor) $",
    re.IGNORECASE,
)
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
    def listed(self) -> bool:
        return self.given or self.key in lexicon.family_names()

    @property
    def ordinary(self) -> bool:
        return self.key in lexicon.TOOLS or (not self.initial and dictionary.is_ordinary(self.key))

    @property
    def could_be_name(self) -> bool:
        if self.initial:
            return True
        never = self.key in lexicon.ROLES or self.key in lexicon.TITLES or self.key in lexicon.TOOLS
        return not never and (self.listed or not self.ordinary) and not (self.text.isupper() and not self.listed)


def find(text: str, analysis: Analysis) -> Iterator[Hit]:
    words = [_Word(*match.span(), match[0], fold(re.split("-", match[0])[0])) for match in _WORD.finditer(text)]
    for run in _capitalised_runs(words, text):
        if name := _name_in(run, text, analysis):
            yield Hit(name[0].start, name[-1].end, "PERSON")
    yield from _lower_case_names(words, text)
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
    before = text[max(0, run[titled].start - 40) : run[titled].start]
    if _NAMING.search(before) and not dictionary.is_function_word(run[titled].key):
        return _extended(run, titled, sure=True)
    first = next((at for at in range(len(run)) if _opens_name(run, at)), None)
    if first is None:
        return []
    name = _extended(run, first, sure=False)
    after = run[first + len(name) :]
    if any(word.key in lexicon.ORGANISATION or word.key in lexicon.STREET_WORDS for word in [*name[1:], *after[:2]]):
        return []
    return name if _is_person(name, text, analysis, whole=len(name) == len(run)) else []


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
        surname = (sure or (name[0].given and not name[0].ordinary)) and (len(name) == 1 or name[-1].initial)
        surname = surname and word.key not in lexicon.ROLES | lexicon.EVERYDAY and not word.text.isupper()
        if not (word.could_be_name or surname or word.key in lexicon.PARTICLES):
            break
        name.append(word)
    while len(name) > 1 and not name[-1].capitalised:
        name.pop()
    return name


def _is_person(name: list[_Word], text: str, analysis: Analysis, *, whole: bool) -> bool:
    start, end = name[0].start, name[-1].end
    before = text[max(0, start - 40) : start]
    guessed = any(hit.start < end and start < hit.end for hit in analysis.people)
    label = next((hit.kind for hit in analysis.things if hit.start < end and start < hit.end), "")
    cued = bool(_BEFORE.search(before) or _AFTER.match(text, end))
    thing = bool(_BEFORE_A_THING.search(before)) and not text.startswith(("'s", "’s"), end)
    first, full = name[0], [word for word in name if not word.initial and word.capitalised]
    if len(name) > 1:
        if len(full) < len(name) and len(full) > 1 and any(word.initial for word in name):
            return True
        if all(word.ordinary for word in full):
            return first.given and (guessed or cued or first.key in lexicon.given_names("en_US")) and not thing
        if first.given:
            return guessed or cued or not (label in _PLACES and thing)
        return cued or (not thing and (guessed or (name[-1].listed and not name[-1].ordinary and label not in _PLACES)))
    if first.text.isupper():
        return cued and len(first.text) > 3
    if first.ordinary:
        opens = not before.strip() or before.rstrip()[-1] in '.!?:"“'
        popular = first.key in lexicon.given_names("en_US")
        return first.listed and whole and not thing and ((cued and first.given) or (not opens and (guessed or popular)))
    if cued:
        return True
    if first.given:
        popular = first.key in lexicon.given_names("en_US")
        return (popular or not thing) and (
            guessed or popular or not (label in _PLACES and dictionary.is_word(first.key))
        )
    return not thing and (guessed or (first.listed and label not in _PLACES and whole))


def _lower_case_names(words: list[_Word], text: str) -> Iterator[Hit]:
    for at, word in enumerate(words):
        if word.capitalised or word.ordinary or len(word.key) < 3 or "-" in word.text:
            continue
        before = text[max(0, word.start - 40) : word.start]
        following = words[at + 1] if at + 1 < len(words) and words[at + 1].start == word.end + 1 else None
        surname = following if following and following.could_be_name and not following.ordinary else None
        popular = word.key in lexicon.given_names("en_US") or (len(word.key) > 4 and not dictionary.is_word(word.key))
        cued = _BEFORE.search(before) or _AFTER.match(text, word.end)
        if _NAMING.search(before) or (word.given and (popular or cued or (surname and surname.listed))):
            yield Hit(word.start, (surname or word).end, "PERSON")
