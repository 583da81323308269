"""Notices prose that is not in English, by its alphabet and its commonest words."""

import importlib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from extraction.privacy.lexicon import LETTERS
from extraction.segments import Segment

SAMPLE = 400
_LATIN = {"en": "English", "de": "German", "fr": "French", "es": "Spanish", "pt": "Portuguese", "it": "Italian"}
_LATIN |= {"nl": "Dutch", "pl": "Polish", "sv": "Swedish", "da": "Danish", "tr": "Turkish", "id": "Indonesian"}
_LATIN |= {"cs": "Czech", "ro": "Romanian", "fi": "Finnish", "hu": "Hungarian"}
UNKNOWN = "a language other than English"


def warning(segments: Sequence[Segment]) -> str:
    """Empty if nearly all of it is English."""
    prose = [each for each in segments if each.kind != "code"]
    sizes = Counter[str]()
    step = len(prose) // SAMPLE + 1
    texts = [each.text[:500] for each in prose[::step]]
    for text in texts:
        sizes[_language(text, prose=not prose[0].cells)] += len(text)
    # Short messages tell little on their own.
    whole = _language(" ".join(texts), prose=not any(each.cells for each in prose[:20]))
    foreign = Counter({name: size for name, size in sizes.items() if name not in ("", "English")})
    if foreign.total() <= sizes.total() * 0.2 and whole in ("", "English"):
        return ""
    name = whole if whole not in ("", "English") else foreign.most_common(1)[0][0]
    much = "Part of the text" if sizes["English"] > sizes.total() * 0.2 else "The text"
    return f"{much} is in {name}. The local extractor reads only English, and name detection is weaker."


def small_words(texts: Sequence[str]) -> frozenset[str]:
    """The commonest words of the language that the texts are in, unless that is English."""
    name = _language(" ".join(text[:200] for text in texts[:: len(texts) // SAMPLE + 1]), prose=False)
    return next((_common(code) for code, own in _LATIN.items() if own == name != "English"), frozenset())


def _language(text: str, *, prose: bool) -> str:
    letters = [letter for letter in text[:5000] if letter.isalpha()]
    if (
        sum(not letter.isascii() and "LATIN" not in unicodedata.name(letter, "") for letter in letters) * 3
        > len(letters)
        > 3
    ):
        return UNKNOWN
    words = LETTERS.findall(text.lower())
    counts = {name: sum(word in _common(code) for word in words if len(word) > 1) for code, name in _LATIN.items()}
    best = max(counts, key=counts.__getitem__)
    if (
        counts[best] >= 3
        and counts[best] > len(words) / 6
        and (best == "English" or counts[best] > 1.5 * counts["English"])
    ):
        return best
    return UNKNOWN if prose and len(words) > 40 and counts["English"] < len(words) / 50 and not text.isascii() else ""


@cache
def _common(code: str) -> frozenset[str]:
    return frozenset(importlib.import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS)
