"""Judges short texts that may be a person and nothing else: a speaker's label, a cell, a handle."""

import re
from collections.abc import Container, Iterator

from extraction.nlp import names
from extraction.privacy import dictionary, lexicon
from extraction.privacy.detectors.roster import without_affiliation
from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import LETTERS, fold

_HANDLE = re.compile(r"(?<![\w.@/])@[^\W\d][\w.-]{1,38}\w(?![\w/(]|-[\w-]*/)|(?<![\w/#])[^\W\d][\w.]{1,31}#\d{4}\b")
_CUED_HANDLE = re.compile(
    r"\b(?:skype|telegram|discord|signal|wechat|instagram|insta|twitter|github|snapchat)"
    r"(?: (?:handle|name|id|user ?name|account))?(?: is|:| as) +"
    r"(?P<handle>(?:live:\.?)?[^\W\d][\w.-]{2,38}\w)(?![\w/:@])",
    re.IGNORECASE,
)
# For a name that is also a word or only a surname, for one that no list or dictionary has, and for a plain word.
LISTED_FROM, UNKNOWN_FROM, WORD_FROM = 0.4, 0.75, 0.98
# As brands are spelled, and only a few names.
_CAMEL_CASE = re.compile(r"(?!Mc|Mac|Fitz|Van|[DL][aeiou][A-Z]|J[ao][A-Z])[A-Z][a-z]{2,}[A-Z]")
_SURNAME = re.compile(r" [^\W\d_a-z][^\W\d_A-Z]{2,}\b")
_CONTACT_DETAILS = re.compile(r"\S+@\S+|[<(][^<>()]*[>)]")


def handles(text: str) -> Iterator[Hit]:
    """A team, a tool and an ordinary word can be mentioned with an @ too."""
    for match in _HANDLE.finditer(text) if "@" in text or "#" in text else ():
        words = _words(match[0])
        is_plain = all(map(_is_only_a_word, words)) and ("#" in match[0] or not re.search(r"\d", match[0]))
        if not is_plain and not (any(map(_is_business, words)) and not any(map(is_only_a_name, words))):
            yield Hit(*match.span(), "PERSON")
    for match in _CUED_HANDLE.finditer(text):
        if re.search(r"[_\d]|\w\.\w", match["handle"]) and not re.search(r"\.(?:com|org|io)$", match["handle"]):
            yield Hit(*match.span("handle"), "PERSON")


def is_believable(name: str, chance: float) -> bool:
    """The less the words look like a name, the surer the model must be that they are one."""
    words = _words(name)
    possible = _possible(name)
    if any(map(is_only_a_name, possible)):
        # In a chat, a name that can be nothing else goes without its capital.
        is_unmistakable = name.islower() and len(name) > 4 and not dictionary.is_word(fold(name))
        return chance >= names.PERSON_FROM or name.istitle() or is_unmistakable
    is_a_word = len(words) == 1 and dictionary.is_ordinary(words[0]) and words[0] not in lexicon.given_names("en")
    if (any(map(lexicon.is_listed, possible)) and not is_a_word) or len(possible) > 1:
        return chance >= LISTED_FROM
    if possible:
        return chance >= UNKNOWN_FROM
    # The dictionary also holds the surnames of the famous.
    return chance >= WORD_FROM and name.istitle() and not any(map(_is_business, words))


def with_surname(text: str, start: int, end: int) -> int:
    """Where a name ends. The model may stop after a given name, though what follows can be nothing but the rest."""
    following = _SURNAME.match(text, end) if text[start:end].istitle() and " " not in text[start:end] else None
    if not following:
        return end
    word = fold(following[0].strip())
    if _possible(following[0]) and not dictionary.is_ordinary(word):
        return following.end()
    # The dictionary also holds the surnames of the famous, as nouns and nothing else.
    is_a_noun = dictionary.is_noun(word) and not dictionary.is_everyday(word) and not _is_business(word)
    return following.end() if is_a_noun and is_only_a_name(fold(text[start:end])) else end


def before_a_tool(firm: str) -> str:
    """The given name that the model has joined to a tool's, as it may in "give Ada Salesforce access"."""
    given, _, rest = firm.partition(" ")
    return given if is_only_a_name(fold(given)) and fold(rest.partition(" ")[0]) in lexicon.TOOLS else ""


def is_still_a_name(name: str, doubted: Container[str]) -> bool:
    """A given name that is also a word, such as Will, rightly stands for a person in only some of its places."""
    words = _words(name)
    if not any(word in doubted for word in words):
        return True
    possible = _possible(name)
    is_given = bool(possible) and possible[0] == words[0] and words[0] in lexicon.given_names("en")
    return is_given or any(word not in doubted and not dictionary.is_ordinary(word) for word in possible)


def is_name(text: str) -> bool:
    """Whether it is mostly people's names, apart from their contact details."""
    bare = _CONTACT_DETAILS.sub(" ", text).strip()
    letters = sum(map(str.isalpha, bare))
    return 0 < letters <= 200 and sum(map(str.isalpha, "".join(believed_in(bare)))) > 0.6 * letters


def named_in(text: str) -> list[str]:
    """All that the model takes for a name."""
    return [name for name, _ in _guesses(text)]


def believed_in(text: str) -> list[str]:
    return [name for name, chance in _guesses(text) if is_believable(name, chance)]


def is_nobody(label: str) -> bool:
    """Whether a speaker or an owner is a role, a room, a mailbox or "Me". In doubt, it is a person."""
    own = without_affiliation(label)
    words = _words(own)
    if all(_is_business(word) or word in lexicon.PRONOUNS for word in words) and len(words) < 2:
        return True
    if any(map(is_only_a_name, words)):
        return False
    # A surname may be a word, but seldom one that no list of names has.
    is_plain = all(map(_is_only_a_word, words)) or (
        _is_only_a_word(words[-1]) and not any(map(lexicon.is_listed, words))
    )
    return (is_plain or any(map(_is_business, words))) and not named_in(own)


def possible_names(text: str, *, given_only: bool) -> list[str]:
    """The words for whose sake the model should read a cell."""
    words = [(word, fold(word)) for word in LETTERS.findall(text) if len(word) > 1]
    given = [key for word, key in words if key in lexicon.given_names() and (word[0].isupper() or is_only_a_name(key))]
    if given_only:
        return given
    return given + [key for word, key in words if word[0].isupper() and not _is_only_a_word(key)]


def _guesses(text: str) -> list[tuple[str, float]]:
    """A list in capitals or in lower case says nothing by its case."""
    cased = text.title() if text.isupper() or (text.islower() and len(text.split()) in (2, 3)) else text
    return [(cased[span.start : span.end], span.chance) for span in names.load().find(cased) if span.kind == "PERSON"]


def _possible(name: str) -> list[str]:
    words = (fold(word) for word in LETTERS.findall(name) if not _CAMEL_CASE.match(word))
    return [word for word in words if not _is_only_a_word(word) and not _is_business(word)]


def _words(text: str) -> list[str]:
    return [fold(word) for word in LETTERS.findall(text)]


def _is_business(word: str) -> bool:
    return any(word in listed for listed in (lexicon.ROLES, lexicon.ORGANISATION, lexicon.TOOLS, lexicon.SHARED))


def _is_only_a_word(word: str) -> bool:
    return dictionary.is_ordinary(word) and not lexicon.is_listed(word)


def is_only_a_name(word: str) -> bool:
    return word in lexicon.given_names() and not dictionary.is_ordinary(word) and not _is_business(word)
