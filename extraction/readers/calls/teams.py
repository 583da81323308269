"""A transcript copied from Teams' own window, which brings along what is meant for screen readers."""

import re
from dataclasses import replace

from extraction.readers import dates, limits
from extraction.readers.calls import speech
from extraction.readers.calls.speech import Cue
from extraction.readers.options import Options
from extraction.segments import Document

_SPELLED = r"(?P<time>(?:\d{1,2} (?:h[eo]u?r|stund|or[ae]|uur|minu|se[ckg][ou]nd)[^\W\d]{0,3}(?:,? et | y )?\s*){1,3})"
# "0 minutes 4 seconds0:04" opens a speaker's turn, and "Name 0 minutes 4 seconds" each of its passages.
_TURN = re.compile(rf"(?P<name>\D{{0,80}}){_SPELLED}\d{{1,3}}:\d\d(?::\d\d)?", re.IGNORECASE)
_PASSAGE = re.compile(rf"(?:(?P<name>\S.{{0,79}}?)\s)??{_SPELLED}", re.IGNORECASE)
_INITIALS = re.compile(r"[^\W_a-z]{1,3}")
_NOTICE = re.compile(r".{0,80}\b(?:started|stopped) transcription")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?")
# By how a unit's name starts. Any other is an hour.
_SECONDS = {"mi": 60, "se": 1}


def is_pasted(lines: list[str]) -> bool:
    filled = [line.strip() for line in lines[:200] if line.strip()]
    return any(map(_TURN.fullmatch, filled)) or sum(_is_bare_turn(filled, at) for at in range(len(filled))) > 1


def read(lines: list[str], options: Options) -> Document:
    filled = [(number, text) for number, line in enumerate(lines, 1) if (text := " ".join(line.split()))]
    texts = [text for _, text in filled]
    filled = [
        (number, _spelled(text) if _is_bare_turn(texts, at) else text) for at, (number, text) in enumerate(filled)
    ]
    cues: list[Cue] = []
    turn, opened = None, 0
    for at, (number, line) in enumerate(filled):
        ahead = [text for _, text in filled[at + 1 : at + 3]]
        if opening := _TURN.fullmatch(line):
            above = filled[at - 1][1] if at and _names_a_speaker(filled[at - 1][1], [line, *ahead]) else ""
            turn, opened = Cue("", opening["name"].strip() or above, _seconds(opening["time"])), len(cues)
        elif turn and (passage := _PASSAGE.fullmatch(line)) and (passage["name"] or "") == turn.speaker:
            turn, opened = replace(turn, start=_seconds(passage["time"])), len(cues)
        elif turn and not _is_furniture(line, ahead, has_spoken=len(cues) > opened):
            cues.append(replace(turn, text=line, lines=(number, number)))
            limits.check_records(len(cues))
    first = next((at for at, (_, line) in enumerate(filled) if _TURN.fullmatch(line)), 0)
    # The line above the first turn is its speaker, perhaps under their initials.
    above_it = [line for _, line in filled[: max(0, first - 1)] if not _INITIALS.fullmatch(line)]
    warnings = [f"Left out, as the window's own text: {len(above_it):,} line{'s' * (len(above_it) > 1)}."]
    segments = tuple(map(speech.segment, speech.rejoined(cues)))
    return Document("teams", "transcript", segments, tuple(warnings * bool(above_it)), date=dates.first_date(above_it))


def _is_bare_turn(lines: list[str], at: int) -> bool:
    """Some browsers copy only what shows: initials, a name and a time."""
    return at > 1 and bool(_CLOCK.fullmatch(lines[at]) and _INITIALS.fullmatch(lines[at - 2]))


def _spelled(clock: str) -> str:
    hours, minutes, seconds = ["0", *clock.split(":")][-3:]
    return f"{hours} hours {minutes} minutes {seconds} seconds{clock}"


def _is_furniture(line: str, ahead: list[str], *, has_spoken: bool) -> bool:
    """A speaker's name above their turn, their initials above that, or a notice."""
    is_initials = has_spoken and _INITIALS.fullmatch(line) and any(map(_TURN.fullmatch, ahead))
    return bool(is_initials or _NOTICE.fullmatch(line)) or (has_spoken and _names_a_speaker(line, ahead))


def _names_a_speaker(line: str, ahead: list[str]) -> bool:
    opening = _TURN.fullmatch(ahead[0]) if ahead else None
    if not opening or opening["name"].strip() or len(line) > 80:
        return False
    return (len(ahead) > 1 and ahead[1].startswith(line)) or not line.endswith((".", "?", "!"))


def _seconds(spelled: str) -> float:
    return sum(int(count) * _SECONDS.get(unit, 3600) for count, unit in re.findall(r"(\d+) (\w\w)", spelled.lower()))
