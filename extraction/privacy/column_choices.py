"""What a person has said that a table's column is, and the key under which that holds for later tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ontology.storage.digests import digest_of

PERSONAL = "personal"


class Choice(NamedTuple):
    """What a person has said that a column is."""

    kind: str
    # By a steward, of one that looks personal.
    cleared: bool = False


def layout_of(headings: Iterable[str]) -> str:
    return digest_of("\0".join(sorted(set(headings))))


def column_key(headings: Sequence[str], heading: str) -> str:
    return key_within(layout_of(headings), heading)


def key_within(layout: str, heading: str) -> str:
    return digest_of(f"{layout} {heading}")
