"""Turns timed or untimed pieces of speech into segments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from extraction.readers import limits
from extraction.readers.decoding import tidy
from extraction.segments import Segment, line_locator

LONGEST_SECONDS = 30
CLOCK = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,7})?"
_SENTENCE_END = re.compile(r"(?:(?<!\.\.)\.|[!?。！？])[\"'”’)\]]*$")
_LABEL = re.compile(r"(?:>>\s*|- )?(?:\*\*)?([^:：\t]{1,80}?)(?:\*\*)?\s?[:：](?:\*\*)?(?:\s+|$|(?<=：))")
# Words that start a line of notes, and look like a speaker only because of their colon.
_NOT_SPEAKERS = re.compile(
    r"(?:(?:meeting|call) )?"
    r"(?:notes?|agenda|summary|actions?(?: items?)?|decisions?|decided|to-?do|questions?|answers?|topics?|subject|"
    r"title|date|time|location|duration|attendees|participants|present|absent|apologies|invited|owner|status|target|"
    r"cadence|definition|formula|source(?: of truth)?|purpose|goals?|scope|next steps?|example|warning|important|"
    r"update|reminder|context|background|outcome|result|meeting|recording|transcript|from|to|cc|re|step \d+|"
    r"metric|process|tool|team|stages?|description|name|e-?mail|phone|address|https?)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Cue:
    text: str
    speaker: str = ""
    # In seconds.
    start: float | None = None
    end: float | None = None
    lines: tuple[int, int] | None = None
    # Cues that share it are parts of one utterance, even with another speaker between them.
    utterance: str = ""


def seconds(clock: str) -> float:
    total = 0.0
    for part in clock.replace(",", ".").split(":"):
        total = total * 60 + float(part)
    return total


def labelled(line: str) -> tuple[str, str]:
    """Splits "Name: text". The speaker is empty if the line does not start with one."""
    match = _LABEL.match(line)
    # WhisperX puts the name in brackets.
    label = re.sub(r"^\[([^\[\]]+)\]$", r"\1", match[1].strip()) if match else ""
    return (label, line[match.end() :]) if match and could_be_speaker(label) else ("", line)


def could_be_speaker(label: str) -> bool:
    """Display names are free text: handles, numbers, brackets and pronouns. They are never a clause."""
    name = re.split(r"[(\[|]| [-–@] ", label.strip())[0].strip()
    words = name.split()
    if not words or len(words) > 6 or _NOT_SPEAKERS.fullmatch(name) or re.search(r"[!?;=<>{}#]|^\d{1,2}[.)]?$", name):
        return False
    return sum(word[0].islower() for word in words) <= 2 and not (len(words) > 3 and words[-1][0].islower())


def rejoined(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Joins a speaker's cues until one ends a sentence, or half a minute has passed."""
    done: list[Cue] = []
    places: dict[str, int] = {}
    for cue in cues:
        at = places.get(cue.utterance, len(done) - 1)
        if done and _continues(done[at], cue):
            before = done[at]
            lines = before.lines and cue.lines and (before.lines[0], cue.lines[1])
            done[at] = replace(before, text=f"{before.text} {cue.text}", end=cue.end, lines=lines)
        else:
            at = len(done)
            done.append(cue)
            limits.check_records(len(done))
        if cue.utterance:
            places[cue.utterance] = at
    return iter(done)


def segment(cue: Cue) -> Segment:
    if cue.start is None:
        locator = line_locator(cue.lines) if cue.lines else ""
    else:
        times = [cue.start] if cue.end is None or cue.end < cue.start else [cue.start, cue.end]
        locator = "-".join(f"{int(at) // 3600:02}:{int(at) // 60 % 60:02}:{int(at) % 60:02}" for at in times)
    return Segment(tidy(cue.text), locator, cue.lines, tidy(cue.speaker), "speech")


def _continues(before: Cue, cue: Cue) -> bool:
    if before.speaker != cue.speaker or before.start is None or cue.start is None or len(before.text) > 1000:
        return False
    return 0 <= cue.start - before.start < LONGEST_SECONDS and not _SENTENCE_END.search(before.text[-8:].rstrip())
