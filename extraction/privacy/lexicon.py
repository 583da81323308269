"""The word lists that redaction and screening consult."""

import importlib
import pkgutil
import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources

import yaml

_LISTS = yaml.safe_load((resources.files("extraction.privacy") / "lexicon.yaml").read_text("utf-8"))
TOOLS = frozenset(_LISTS["tools"].split())
ORGANISATION = frozenset(_LISTS["organisation"].split())
ROLES = frozenset(_LISTS["roles"].split())
SHARED = frozenset(_LISTS["shared"].split())
PRONOUNS = frozenset(_LISTS["pronouns"].split())
EVERYDAY = frozenset(_LISTS["everyday"].split())
TITLES = frozenset(_LISTS["titles"].split())
PARTICLES = frozenset(_LISTS["particles"].split())
STREET_WORDS = frozenset(_LISTS["street_words"].split())
STREET_ENDINGS = tuple(_LISTS["street_endings"].split())
WEAK_STREET_WORDS = frozenset(_LISTS["weak_street_words"].split())

_STRUCK = str.maketrans("łøđðı", "loddi")
LETTERS = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """Without case or accents, since people drop both when they type a name."""
    if word.isascii():
        return word.lower()
    bare = unicodedata.normalize("NFKD", word.casefold()).translate(_STRUCK)
    return "".join(letter for letter in bare if letter.isalnum())


@cache
def given_names(locale: str = "") -> frozenset[str]:
    return _names("first_", locale)


@cache
def family_names(locale: str = "") -> frozenset[str]:
    return _names("last_", locale)


def is_listed(word: str) -> bool:
    return word in given_names() or word in family_names()


def _names(part: str, locale: str) -> frozenset[str]:
    """Faker keeps lists of common names for some eighty locales."""
    package = importlib.import_module("faker.providers.person")
    names: set[str] = set()
    for each in [locale] if locale else [module.name for module in pkgutil.iter_modules(package.__path__)]:
        provider = importlib.import_module(f"{package.__name__}.{each}").Provider
        for attribute, values in vars(provider).items():
            if part in attribute and isinstance(values, tuple | list | dict):
                names.update(name for name in values if isinstance(name, str) and len(name) > 2 and name.isalpha())
    return frozenset(map(fold.__wrapped__, names))
