"""Changes what a redacted segment hides. Offsets count the original text, so no evidence pointer moves."""

from collections.abc import Callable
from dataclasses import replace

from extraction.privacy import screen
from extraction.privacy.detectors.roster import Roster
from extraction.privacy.hits import Hit
from extraction.privacy.masking import Phrases, masked, outside
from extraction.segments import Mask, Segment


class Name:
    """A name that redaction missed. It is found whole and by its parts, in any letter case."""

    def __init__(self, name: str, token: str) -> None:
        self.token, self._whole, self._roster = token, Phrases([name]), Roster()
        self._roster.add(name)

    def hits(self, text: str) -> list[Hit]:
        spans = [*self._whole.spans(text), *(hit[:2] for hit in self._roster.find(text))]
        tokens = [match.span() for match in screen.TOKEN.finditer(text)]
        clear = ((a, b) for a, b in spans if not any(start < b and a < end for start, end in tokens))
        return outside((Hit(start, end, self.token) for start, end in clear), tokens)

    def hidden_in(self, text: str) -> str:
        return masked(text, self.hits(text))[0]


def with_hidden(segment: Segment, name: Name) -> Segment:
    text, added = masked(segment.text, name.hits(segment.text))
    moved = (Mask(segment.original_offset(a.start), segment.original_offset(a.end, end=True), a.token) for a in added)
    masks = sorted([*segment.masks, *moved], key=lambda mask: mask.start)
    return replace(segment, text=text, masks=tuple(masks), locator=name.hidden_in(segment.locator))


def emptied(segment: Segment, token: str) -> Segment:
    """One mask over all of it, so that a pointer into it still leads somewhere."""
    length = segment.original_offset(len(segment.text), end=True)
    return replace(segment, text=token, speaker="", masks=(Mask(0, length, token),))


def with_restored(segment: Segment, original: str, wrongly_hidden: Callable[[str], list[tuple[int, int]]]) -> Segment:
    """A mask that covers more than the restored words stays on the rest."""
    found, hits = wrongly_hidden(original), []
    for mask in segment.masks:
        # Part of an e-mail address or a secret is never restored.
        spans = found if mask.token.startswith(("[PERSON", "[ADDRESS")) or (mask.start, mask.end) in found else []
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
