"""When two spellings are one name."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

LONGEST_NAME = 200
_LEADING = {"the", "a", "an", "our", "their", "your", "my", "its"}
_TRAILING = {"team", "department", "dept"}
_SMALL_WORDS = {"of", "to", "and", "for", "the", "on", "in"}
_UNSEEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_STAND_IN = re.compile(
    r"\[?(?:person|speaker|participant|guest|attendee|caller)[ _#-]*(?:\d+|(?<=[ _])[a-z])\]?(?:['’]s team)?"
    r"|unknown speaker|we|you|they|them|he|she|i|me|someone|somebody|(?:my|our|your|their|his|her|the|this) team",
    re.IGNORECASE,
)
_POSSESSIVE = re.compile(r"['’]s\b")
# A sign that ends a word tells names apart: C, C++ and C#.
_WORD = re.compile(r"[^\W_]+[+#]*")


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """Of a word in small letters. Name keys are stored, so a change here or of the dictionary needs a migration."""
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    import simplemma  # Its dictionary takes a moment to load, and most commands never need it.

    # What no dictionary has is a new word or an abbreviation, such as "webhooks" or "KPIs".
    return simplemma.lemmatize(word, "en").lower() if simplemma.is_known(word, "en") else word[:-1]


def words(text: str, stem: Callable[[str], str] = singular) -> list[str]:
    """The words of a text, without case, Latin accents, possessives or plurals."""
    folded = text.casefold().replace("&", " and ")
    if not folded.isascii():
        bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", folded))
        folded = unicodedata.normalize("NFC", bare)
    return [*map(stem, _WORD.findall(_POSSESSIVE.sub("", folded)))]


def name_key(name: str, stem: Callable[[str], str] = singular) -> str:
    """Equal for "the Sales team" and "sales". It is stored on title and alias facts, for look-ups."""
    parts = words(name, stem)
    if len(parts) > 1 and parts[0] in _LEADING:
        parts = parts[1:]
    if len(parts) > 1 and parts[-1] in _TRAILING:
        parts = parts[:-1]
    return (" ".join(parts) or name.strip())[:LONGEST_NAME]


def acronyms(name: str) -> set[str]:
    """The initials of a name of several words, with and without its small words."""
    parts = name_key(name).split()
    found = {"".join(word[0] for word in parts), "".join(word[0] for word in parts if word not in _SMALL_WORDS)}
    return {letters.upper() for letters in found if len(letters) > 1}


def visible(text: str) -> str:
    """Without control characters, and without those that turn text round or cannot be seen. Line breaks stay."""
    return _UNSEEN.sub("", text)


def tidy(name: str) -> str:
    return " ".join(visible(name).split())


def is_stand_in(name: str) -> bool:
    """Such as "Speaker 2" or "we", which mean someone else in the next source."""
    return bool(_STAND_IN.fullmatch(name.strip()))


def is_plural(name: str) -> bool:
    """For a verb to agree with. Departments such as Sales and Logistics take the singular."""
    last = name.rpartition(" ")[2]
    collective = last.lower().endswith(("ics", "ops", "sales", "operations", "services", "ships", "news", "is"))
    collective = collective and not last[:-1].isupper()
    simple = not {"of", "to", "per", "from"} & set(name.split())
    return simple and not collective and last.isalpha() and singular(last.lower()) != last.lower() and last[-1] == "s"


def short_forms(title: str) -> list[str]:
    """Without its first or its last word: "coverage" for "pipeline coverage", but not "post" for "tap-post"."""
    parts, length = title.split(), len(name_key(title).split())
    forms = " ".join(parts[1:]), " ".join(parts[:-1] if length > 2 else ())
    return [form for form in forms if form and len(name_key(form).split()) == length - 1]
