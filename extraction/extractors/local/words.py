"""The word lists of words.yaml, as sets and as patterns."""

import re
from functools import cache
from importlib import resources

import yaml

_LISTS = yaml.safe_load((resources.files(__package__) / "words.yaml").read_text("utf-8"))
KINDS = {kind: frozenset(text.split()) for kind, text in _LISTS["kinds"].items()}
NOUNS_OF_VERBS = {pair.partition(":")[0]: pair.rpartition(":")[2] for pair in _LISTS["nouns_of_verbs"].split()}


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(each.replace("_", " ") for each in _LISTS[name].split())


def either(*names: str) -> str:
    """A pattern for any entry of these lists, the longest first."""
    entries = sorted({each for name in names for each in listed(name)}, key=lambda each: (-len(each), each))
    return f"(?:{'|'.join(map(re.escape, entries))})"


@cache
def finder(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{either(name)}\b", re.IGNORECASE)


def forms(verb: str) -> tuple[str, str, str]:
    """As in "ship", "ships" and "shipping"."""
    third = re.sub(r"(?<=[^aeou])y$", "ie", verb) + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")
    stem = re.sub(r"(?<=[^e])e$", "", re.sub(r"ie$", "y", verb))
    doubled = re.fullmatch(r"(?:[^aeiou]+[aeiou]|submi|refe|transfe|occu|recu|contro|outpu)[^aeiouwxy]", verb)
    return verb, third, stem + verb[-1] * bool(doubled) + "ing"
