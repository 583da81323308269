"""The last look at text before it becomes permanent. It loads no language model."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from extraction.privacy import lexicon
from extraction.privacy.detectors import contacts, credentials
from extraction.privacy.lexicon import fold

PERSON = re.compile(r"\[PERSON_\d+\]")
TOKEN = re.compile(r"\[(?:PERSON_\d+|EMAIL|PHONE|ADDRESS|PROFILE|SECRET|CARD|ACCOUNT|ID|IP|REMOVED|HIDDEN)\]")
_CHECKS = {
    "a secret": credentials.secrets,
    "an e-mail address": contacts.emails,
    "a personal profile": contacts.profiles,
    "a phone number": contacts.phones,
}
# One word, a short id or a small amount, as most cells are. No detector could find anything in it.
_HARMLESS = re.compile(r"[A-Za-z]{0,12}[-/]?[0-9]{0,5}|[0-9]{1,5}(?: [A-Z]{3})?")
_TWO_NAMES = re.compile(r"\b(?=([^\W\d_a-z][^\W\d_A-Z]+)\.? (?:[A-Z]\.? )?([^\W\d_a-z][^\W\d_]+))")


def forbidden(texts: Iterable[str]) -> str:
    """What the texts hold that may never be stored, in words, or nothing."""
    return next(filter(None, map(_forbidden, texts)), "")


def is_harmless(text: str) -> bool:
    return bool(_HARMLESS.fullmatch(text))


def unfit_for_a_card(texts: Collection[str]) -> str:
    """As `forbidden`, for what a person typed while they looked at redacted text."""
    return forbidden(texts) or ("a hidden person" if any(map(TOKEN.search, texts)) else "")


def unstorable(texts: Iterable[str]) -> str:
    """What an escape in JSON or YAML can spell, and no database takes."""
    return "a null or broken character" if re.search("[\0\ud800-\udfff]", "".join(texts)) else ""


def suspects_a_name(text: str) -> bool:
    for match in _TWO_NAMES.finditer(text):
        first, second = fold(match[1]), fold(match[2])
        business = any(word in words for word in (first, second) for words in (lexicon.ROLES, lexicon.TOOLS))
        if first in lexicon.TITLES or (
            not business
            and first in lexicon.given_names()
            and first not in lexicon.EVERYDAY
            and second not in lexicon.ORGANISATION
        ):
            return True
    return False


def may_be_a_person(title: str, card_type: str) -> bool:
    """A list of owners can make a person a role. Their name must still be hidden in sources."""
    return card_type == "role" and len(title.split()) <= 3 and suspects_a_name(title)


@lru_cache(maxsize=8192)
def _forbidden(text: str) -> str:
    if is_harmless(text):
        return ""
    return next((what for what, find in _CHECKS.items() if next(find(text), None)), "")
