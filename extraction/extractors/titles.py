"""Gives a decision or an open item a title, from its own words."""

import re

from extraction.privacy import screen

MOST_WORDS = 12
_OPENING = re.compile(
    r"^(?:(?:we|they|i)(?:'re|'ll|'m| are| will| am)(?: going to| gonna)?|let's|let us) (?!not\b)(?=\S+ \S)",
    re.IGNORECASE,
)
# A long clause may be cut before one of these, unless that leaves one of them, or an unfinished word, at its end.
_JOINTS = """
    to for on in at by with without from into through over under above below before after until unless when if
    while within across and or but that which who where as starting using including effective
""".split()  # noqa: SIM905
_UNFINISHED = """
    is are be been will not has have need needs going go goes move moves up out down off more less rather instead
    only such
""".split()  # noqa: SIM905


def of_clause(clause: str) -> str:
    title = shortened(screen.PERSON.sub("someone", _OPENING.sub("", clause.replace("`", ""))))
    return title[:1].upper() + title[1:]


def shortened(text: str) -> str:
    """As many whole phrases as a title may hold. It shows that it was cut, since the rest may be a condition."""
    words = text.split()
    if len(words) <= MOST_WORDS:
        return text
    opening, _, rest = text.partition(", ")
    if (
        words[0].lower() in (*_JOINTS, "should", "once")
        and len(opening.split()) <= MOST_WORDS
        and len(rest.split()) > 3
    ):
        # In "if it rains, the tents go up", the opening alone would say nothing.
        words = rest.split()
    # Two rules often open alike, and would be taken for one card if they were cut early.
    for end in range(MOST_WORDS, 7, -1) if len(words) > MOST_WORDS else ():
        last = words[end - 1].lower()
        if last.endswith((",", ":")) or (words[end].lower() in _JOINTS and last not in _JOINTS + _UNFINISHED):
            return " ".join(words[:end]).rstrip(",:") + "…"
    return " ".join(words[:MOST_WORDS]) + "…"
