"""The word lists of words.yaml, as sets and as patterns."""

import re
from functools import cache
from importlib import resources

import yaml

_LISTS = yaml.safe_load((resources.files(__package__) / "words.yaml").read_text("utf-8"))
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


def without_team(said: list[str]) -> list[str]:
    """The sales team is called Sales."""
    return said[:-1] if len(said) > 1 and said[-1].lower() in listed("trailing") else said


def without_padding(said: list[str]) -> list[str]:
    """Without words such as "official" before it, or "team" after it."""
    while len(said) > 1 and said[0].lower() in listed("leading") and (said[0].islower() or said[1].islower()):
        said = said[1:]
    return without_team(said)


def is_vague(said: list[str], *, is_team: bool = False) -> bool:
    """Whether these words are too little to name a card."""
    # The last word, or the last before "of", "per" or "to".
    head = said[next((at for at, word in enumerate(said) if at and word in ("of", "per", "to")), len(said)) - 1].lower()
    if is_team:
        return len(said) == 1 and (head in listed("leading") or head in listed("vague"))
    alone = len(said) == 1 and (head in listed("vague_alone") or head in listed("leading") or len(head) < 2)
    counted = len(said) > 1 and head in ("days", "hours", "minutes", "one", "two", "three") and not said[0][0].isdigit()
    return alone or said[0].lower() == "following" or (head in listed("vague") and not counted)


def forms(verb: str) -> tuple[str, str, str]:
    """As in "ship", "ships" and "shipping"."""
    third = re.sub(r"(?<=[^aeou])y$", "ie", verb) + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")
    stem = re.sub(r"(?<=[^e])e$", "", re.sub(r"ie$", "y", verb))
    doubled = re.fullmatch(r"(?:[^aeiou]+[aeiou]|submi|refe|transfe|occu|recu|contro|outpu)[^aeiouwxy]", verb)
    return verb, third, stem + verb[-1] * bool(doubled) + "ing"
