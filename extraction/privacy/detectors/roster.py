"""The people of one source. Each gets a token, under every form of their name."""

import itertools
import re
from collections.abc import Container, Iterator

from extraction.privacy import dictionary, lexicon
from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import LETTERS, fold

_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_AFFILIATION = re.compile(r"\s*(?:[(\[]([^)\]]*)[)\]]?|\s[-–|/@]\s.*|\|.*)")
_ADDRESSED = re.compile(
    r"\b(?:thanks?|thank you|thx|cheers|hi|hey|hello|bye|morning|sorry|ask|asked|tell|told|ping|cc|with|from|dear)"
    r",? $|@$",
    re.IGNORECASE,
)
_AS_A_VERB = re.compile(r" (?:i|you|we|they|he|she|it|the|a|an|this|that|these|those|them|me|us|there|be|do)\b", re.I)
_GAP = re.compile(r"[ ._'’-]?|, |\. ")


class Roster:
    def __init__(self) -> None:
        self._tokens: dict[tuple[str, ...], str] = {}
        self._parts: dict[str, str] = {}
        # Parts that were only guessed to be names, which count when capitalised.
        self._guessed: set[str] = set()
        self._pairs: dict[tuple[str, str], str] = {}
        self._unspaced: dict[str, str] = {}
        # Each token, and the name under which it was first met.
        self.names: dict[str, str] = {}

    def add(self, name: str, *, guessed: bool = False, but: Container[str] = ()) -> str:
        """Returns the person's token. A guessed name that shares all its parts with someone is that person.

        The parts in `but` count only beside the rest of the name.
        """
        parts = parts_of(name)
        key = (*sorted(parts), *re.findall(r"\d+", name)) if parts else (name.casefold(),)
        if key in self._tokens:
            return self._tokens[key]
        known = {self._parts.get(part) for part in parts}
        same = known.pop() if guessed and len(known) == 1 else None
        token = self._tokens[key] = same or f"PERSON_{len(self.names) + 1}"
        self.names.setdefault(token, name)
        handles = [parts[0][0] + parts[-1], "".join(parts), parts[0] + parts[-1][0]] if len(parts) > 1 else []
        for part in (*parts, *(each for each in handles if not guessed and not dictionary.is_word(each))):
            if part not in self._parts and len(part) > 1 and part not in lexicon.PARTICLES and part not in but:
                self._parts[part] = token
                if guessed:
                    self._guessed.add(part)
        for one, other in itertools.pairwise(parts):
            self._pairs[one, other] = token
            self._pairs.setdefault((other, one), token)
        self._unspaced.update(dict.fromkeys(_UNSPACED.findall(name), token))
        return token

    def add_nobody(self, label: str) -> str:
        """A role, a room or a mailbox speaks under a token too, but its words are hidden nowhere."""
        token = self._tokens.setdefault(("", label.casefold()), f"PERSON_{len(self.names) + 1}")
        self.names.setdefault(token, label)
        return token

    def also(self, handle: str, token: str) -> None:
        """Records another name of the same person, such as their user name."""
        for part in parts_of(handle):
            if len(part) > 2 and not dictionary.is_ordinary(part):
                self._parts.setdefault(part, token)

    def find(self, text: str, *, terse: bool = False, sure: bool = False) -> Iterator[Hit]:
        """In terse text, such as a cell, a name that is also a word counts only beside the rest of the name.

        With `sure`, names that were only guessed are left out.
        """
        words = list(LETTERS.finditer(text))
        keys = [fold(word[0]) for word in words]
        for at, (word, key) in enumerate(zip(words, keys, strict=True)):
            if sure and key in self._guessed:
                continue
            following = words[at + 1] if at + 1 < len(words) else None
            pair = following and self._pairs.get((key, keys[at + 1]))
            if following and pair and _GAP.fullmatch(text, word.end(), following.start()):
                yield Hit(word.start(), following.end(), pair)
            elif (token := self._parts.get(key)) and self._stands_alone(word, key, terse):
                yield Hit(*word.span(), token)
        if self._unspaced and not text.isascii():
            yield from self._find_unspaced(text)

    def token_of(self, name: str) -> str:
        """Empty unless its words are all parts of one person's name."""
        tokens = {self._parts.get(part, "") for part in parts_of(name)}
        return tokens.pop() if len(tokens) == 1 else ""

    def spelled_by(self, word: str) -> str:
        """The token of the person whose name, or part of it, makes up this word of a file's name."""
        key = fold(word)
        if len(key) > 2 and key in self._parts and not (key in self._guessed and dictionary.is_ordinary(key)):
            return self._parts[key]
        for part, token in self._parts.items() if not dictionary.is_word(key) else ():
            if len(part) > 4 and part in key and not dictionary.is_ordinary(part):
                return token
        return next((token for (one, other), token in self._pairs.items() if key == one + other), "")

    def _stands_alone(self, word: re.Match[str], key: str, terse: bool) -> bool:
        if word[0].isupper() and len(key) <= 3:
            return False
        if not dictionary.is_ordinary(key) and len(key) > 2:
            return word[0][0].isupper() or key not in self._guessed or not dictionary.is_word(key)
        if terse or (key in self._guessed and key not in lexicon.given_names()):
            return False
        before = word.string[max(0, word.start() - 12) : word.start()]
        if word[0].islower():
            named = _ADDRESSED.search(before) or word.string.startswith(("'s", "’s"), word.end())
            return bool(named) and key not in self._guessed and not dictionary.is_function_word(key)
        opens = not before.strip() or before.rstrip()[-1] in '.!?:"“'
        return not (opens and (key in self._guessed or _AS_A_VERB.match(word.string, word.end())))

    def _find_unspaced(self, text: str) -> Iterator[Hit]:
        for run in _UNSPACED.finditer(text):
            for start in range(run.start(), run.end()):
                for end in range(start + 2, min(start + 12, run.end()) + 1):
                    if token := self._unspaced.get(text[start:end]):
                        yield Hit(start, end, token)


def parts_of(name: str) -> list[str]:
    """The words of a display name that name the person, without their team, title or pronouns."""
    words = [fold(word) for word in LETTERS.findall(without_affiliation(name))]
    return [word for word in words if word not in lexicon.ROLES and word not in lexicon.TITLES]


def without_affiliation(name: str) -> str:
    return re.sub(r"(?<=\w)@\S+|['’]s\b.*", "", _AFFILIATION.sub(" ", name)).strip()


def handles_in(name: str) -> list[str]:
    """A lower-case word in brackets after a name is often that person's handle."""
    return [
        match[1] for match in _AFFILIATION.finditer(name) if match[1] and match[1].islower() and "/" not in match[1]
    ]
