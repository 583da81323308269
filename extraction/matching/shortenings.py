"""When one name is another cut short: "MktgOps", "MOps" and "Marketing Ops" all are "Marketing Operations"."""

import re
from functools import lru_cache

import simplemma

from ontology.values.names import singular

_PART = re.compile(r"[A-Z](?=[A-Z]|s?\b)|[^\W\d_][^\W\d_A-Z]*|\d+")
_SMALL = {"of", "and", "for", "the", "team", "department", "dept"}


@lru_cache(maxsize=20_000)
def parts(name: str) -> tuple[str, ...]:
    """Its words, taking each capital inside one for the start of another."""
    found = [part.lower() for part in _PART.findall(re.sub(r"(?<=[A-Z]{2})s\b", "", name))]
    return tuple([part for part in found if part not in _SMALL] or found)


def initials(name: str) -> str:
    return "".join(part[0] for part in parts(name))


def is_run_together(name: str) -> bool:
    return name.isalpha() and len(name) <= 16 and not name[1:].islower()


def are_one(one: str, other: str) -> bool:
    ours, theirs = parts(one), parts(other)
    if not ours or len(ours) != len(theirs) or ours[0][0] != theirs[0][0]:
        return False
    pairs = [(min(pair, key=len), max(pair[::-1], key=len)) for pair in zip(ours, theirs, strict=True)]
    # "Plan B" is not "Plan Budget": a single letter counts only where the name is run together.
    is_lettered = any(len(short) == 1 < len(long) for short, long in pairs)
    if is_lettered and not (len(ours) > 1 and (is_run_together(one) or is_run_together(other))):
        return False
    return all(_shortens(short, long) for short, long in pairs)


def _shortens(short: str, long: str) -> bool:
    if singular(short) == singular(long):
        return True
    if short[0] != long[0] or not short.isalpha() or (len(short) > 1 and len(long) < len(short) + 2):
        return False
    if len(short) > 3 and simplemma.is_known(short, "en"):
        # "Product" is not short for "production".
        return False
    letters = iter(long)
    keeps_consonants = all(letter in letters for letter in short) and not set(short[1:]) & set("aeiou")
    return keeps_consonants or long.startswith(short.removesuffix("s") or short)
