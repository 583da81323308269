"""Puts tokens in the place of what was found, and records where."""

import re
from collections.abc import Iterable

from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import fold
from extraction.segments import Mask

_WORD = re.compile(r"[^\W_]+")


class Phrases:
    """Finds any of many phrases in a text, in any letter case, in time that does not grow with their number."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._keys = {tuple(map(fold, _WORD.findall(phrase))) for phrase in phrases} - {()}
        self._lengths: dict[str, set[int]] = {}
        for key in self._keys:
            self._lengths.setdefault(key[0], set()).add(len(key))

    def spans(self, text: str) -> list[tuple[int, int]]:
        words = list(_WORD.finditer(text)) if self._keys else []
        keys = [fold(word[0]) for word in words]
        return [
            (words[at].start(), words[at + length - 1].end())
            for at, key in enumerate(keys)
            for length in self._lengths.get(key, ())
            if at + length <= len(keys) and tuple(keys[at : at + length]) in self._keys
        ]


def outside(hits: Iterable[Hit], spans: list[tuple[int, int]]) -> list[Hit]:
    return [hit for hit in hits if not any(start <= hit.start and hit.end <= end for start, end in spans)]


def masked(text: str, hits: Iterable[Hit], *, join: bool = True) -> tuple[str, tuple[Mask, ...]]:
    """Hits that overlap become one, of the kind of the first and longest. So do neighbouring parts of one name."""
    merged: list[Hit] = []
    for hit in sorted(hits, key=lambda each: (each.start, -each.end)):
        last = merged[-1] if merged else None
        beside = last and last.kind == hit.kind and text[last.end : hit.start] in ("", " ", "-", ".", "_", "'", "’")
        if last and (hit.start < last.end or (join and beside)):
            merged[-1] = last._replace(end=max(last.end, hit.end))
        else:
            merged.append(hit)
    masks = tuple(Mask(hit.start, hit.end, f"[{hit.kind}]") for hit in merged)
    pieces, at = [], 0
    for mask in masks:
        pieces += [text[at : mask.start], mask.token]
        at = mask.end
    return "".join(pieces) + text[at:], masks
