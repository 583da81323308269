"""Changes what a redacted segment hides. Offsets count the original text, so no evidence pointer moves."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from extraction.privacy import labels, screen
from extraction.privacy.detectors.roster import Roster
from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import fold
from extraction.privacy.masking import Phrases, masked, outside
from extraction.segments import Mask, Segment

# The token for hidden words that are no person.
HIDDEN = "HIDDEN"
_WORD = re.compile(r"[^\W_]+")


class Name:
    """What redaction missed, in any letter case. A person's name is also found by its parts."""

    # No word rules a text out, since initials and run-together forms count too.
    clues: Collection[str] = ()

    def __init__(self, token: str, *spellings: str) -> None:
        self.token, self._whole, self._roster = token, Phrases(spellings), Roster()
        for name in spellings if token != HIDDEN else ():
            self._roster.add(name)

    def hits(self, text: str, *, is_a_label: bool = False) -> list[Hit]:
        parts = labels.names_in(text, self._roster, guessing=False) if is_a_label else ()
        spans = [*self._whole.spans(text), *(hit[:2] for hit in (*self._roster.find(text), *parts))]
        tokens = [match.span() for match in screen.TOKEN.finditer(text)]
        clear = ((a, b) for a, b in spans if not any(start < b and a < end for start, end in tokens))
        return outside((Hit(start, end, self.token) for start, end in clear), tokens)

    def hidden_in(self, text: str, *, is_a_label: bool = False) -> str:
        return masked(text, self.hits(text, is_a_label=is_a_label))[0]

    def is_in(self, value: Any) -> bool:
        """Takes a text, or any JSON."""
        return bool(self.removed_from(value) != value)

    def removed_from(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.removed_from(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self.removed_from, value))
        return self.hidden_in(value) if isinstance(value, str) else value


def with_hidden(segment: Segment, name: Name) -> Segment:
    text, added = masked(segment.text, name.hits(segment.text))
    moved = (Mask(segment.original_offset(a.start), segment.original_offset(a.end, end=True), a.token) for a in added)
    masks = sorted([*segment.masks, *moved], key=lambda mask: mask.start)
    return replace(segment, text=text, masks=tuple(masks), locator=name.hidden_in(segment.locator, is_a_label=True))


def emptied(segment: Segment, token: str) -> Segment:
    """One mask over all of it, so that a pointer into it still leads somewhere."""
    length = segment.original_offset(len(segment.text), end=True)
    return replace(segment, text=token, speaker="", masks=(Mask(0, length, token),))


def restored(shown: Sequence[Segment], originals: Sequence[Segment], words: str) -> list[Segment]:
    """With the words back in each text and locator. If they were all of a name, its parts come back too."""
    pairs = [(segment, original.text) for segment, original in zip(shown, originals, strict=True)]
    places = {(segment.locator, original.locator) for segment, original in zip(shown, originals, strict=True)}
    locators = {pair: segment for pair in places if pair[0] != pair[1] and (segment := aligned(*pair))}
    phrase, own_words, said = Phrases([words]), set(map(fold, _WORD.findall(words))), defaultdict(list)
    for segment, text in (*pairs, *((segment, pair[1]) for pair, segment in locators.items())):
        for mask in segment.masks:
            said[mask.token].append(text[mask.start : mask.end])

    def is_a_part(text: str) -> bool:
        rest = fold("".join(_WORD.findall(text)))
        for word in sorted(own_words, key=len, reverse=True):
            rest = rest.replace(word, "")
        # An initial may be left, as in a user name.
        return len(rest) <= 1

    tokens = {
        token
        for token, texts in said.items()
        if screen.PERSON.fullmatch(token) and any(map(phrase.spans, texts)) and all(map(is_a_part, texts))
    }
    result = []
    for segment, original in zip(shown, originals, strict=True):
        if locator := locators.get((segment.locator, original.locator)):
            segment = replace(segment, locator=_with_restored(locator, original.locator, phrase, tokens).text)
        result.append(_with_restored(segment, original.text, phrase, tokens) if segment.masks else segment)
    return result


def aligned(shown: str, original: str) -> Segment | None:
    """A redacted name or locator, whose masks are not stored, as a segment with its masks."""
    match = re.fullmatch("(.+?)".join(map(re.escape, screen.TOKEN.split(shown))), original, re.DOTALL)
    masks = (Mask(*match.span(at), token) for at, token in enumerate(screen.TOKEN.findall(shown), 1)) if match else ()
    return Segment(shown, "", masks=tuple(masks)) if match else None


def with_cell_hidden(segment: Segment, column: int, token: str) -> Segment:
    start, end = segment.cells[column]
    others = [mask for mask in segment.masks if mask.end <= start or end <= mask.start]
    first, last = segment.cell_span(column)
    masks = sorted([*others, Mask(start, end, token)], key=lambda mask: mask.start)
    return replace(segment, text=f"{segment.text[:first]}{token}{segment.text[last:]}", masks=tuple(masks))


def with_cell_shown(segment: Segment, column: int, original: str, hits: Sequence[Hit]) -> Segment:
    """`hits` are what stays hidden, counted within the cell."""
    start, end = segment.cells[column]
    kept = [
        Hit(mask.start, mask.end, mask.token[1:-1]) for mask in segment.masks if mask.end <= start or end <= mask.start
    ]
    text, masks = masked(
        original, [*kept, *(Hit(start + hit.start, start + hit.end, hit.kind) for hit in hits)], join=False
    )
    return replace(segment, text=text, masks=masks)


def _with_restored(segment: Segment, original: str, phrase: Phrases, tokens: Collection[str]) -> Segment:
    """The masks of `tokens` go. Another that covers more than the restored words stays on the rest."""
    found, hits = phrase.spans(original), []
    for mask in (mask for mask in segment.masks if mask.token not in tokens):
        # Part of an e-mail address or a secret is never restored.
        spans = (
            found
            if mask.token.startswith(("[PERSON", "[ADDRESS", "[HIDDEN")) or (mask.start, mask.end) in found
            else []
        )
        edges = [
            mask.start,
            *(edge for span in sorted(spans) for edge in span if mask.start <= span[0] and span[1] <= mask.end),
            mask.end,
        ]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            piece = original[start:end]
            if len(edges) == 2:
                hits.append(Hit(start, end, mask.token[1:-1]))
            elif any(map(str.isalnum, piece)):
                hits.append(
                    Hit(start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip()), mask.token[1:-1])
                )
    text, masks = masked(original, hits, join=False)
    return replace(segment, text=text, masks=masks)


def is_redaction_of(segment: Segment, original: str) -> bool:
    return masked(original, [Hit(m.start, m.end, m.token[1:-1]) for m in segment.masks], join=False)[0] == segment.text
