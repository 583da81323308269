"""Transcripts saved as plain text: Google Meet, Otter, Gong, Granola, Zoom captions, and lines of "Name: text"."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile

from extraction.readers import dates, limits
from extraction.readers.calls import speech, summaries
from extraction.readers.calls.speech import Cue
from extraction.readers.documents import markdown, prose
from extraction.readers.options import Options
from extraction.segments import Document

_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIME = rf"[\[(]?(?P<start>{_CLOCK})(?P<half>\s?[AaPp][Mm]\b)?(?:\s*[-–]\s*(?P<end>{_CLOCK}))?[\])]?"
_TIME_FIRST = re.compile(rf"{_TIME}(?:\s*[-–|]\s+|\s+|$)(?P<rest>.*)")
_NAME_FIRST = re.compile(
    rf"\[?(?P<name>[^\[\]:]{{1,80}}?)\]?(?P<gap>\s+(?:[-–|•]\s+)?){_TIME}(?::?\s*$|:\s+(?P<rest>.*))"
)
_NOTICE = re.compile(
    r"transcription ended after|transcribed by https?://|this editable transcript was computer generated|"
    r"meeting ended after|.{1,80} (?:started|stopped) transcription$|"
    r"(?:action item: .{1,300} - watch|view recording.{0,60}): https://fathom",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"speaker[ _]?\d+", re.IGNORECASE)
# A line that holds only a time and who speaks then, as Gong, Fathom and a copy of a Teams chat have it.
_TIME_AND_NAME = re.compile(rf"@?{_TIME}(?P<joint>\s*\|\s*| [-–] |(?<=\]) )(?P<name>[^:|]{{1,80}}(?<![.?!,]))")
# Granola may put several turns on one line.
_ME_OR_THEM = re.compile(r"\s+(Me|Them): ")
# What Google Docs adds when it saves a transcript as Markdown: marks of headings, their anchors, and escapes.
_MARKDOWN = re.compile(r"^#{1,6} +|\s*\{#[^{}]*\}\s*$|\\(?=[-.!#*_\[\]()+=~<>&])")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)( (?=\[))?")
_ATTENDEES = re.compile(r"(?:meeting )?(?:attendees|participants|present|invited|speakers)\b:?\s*(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class _Opening:
    """The start of a turn."""

    speaker: str
    text: str
    start: float | None = None
    end: float | None = None


def is_transcript(lines: list[str]) -> bool:
    talk = _talk_starts(lines)
    sample = [line for line in lines[talk : talk + 600] if line.strip() and not _NOTICE.match(_plain(line))]
    openings = [opening for line in sample if (opening := _opening_of(line))]
    timed = sum(opening.start is not None for opening in openings)
    speakers = Counter(opening.speaker for opening in openings if opening.speaker)
    if len(speakers) > max(2, timed * 0.7) and not talk and _is_an_agenda(openings):
        return False
    if timed and (timed >= len(sample) / 3 or (timed > 1 and timed >= len(sample) / 12 and speakers)):
        return True
    if markdown.has_sections(lines):
        # A page repeats its labels from section to section, in lists and in questions and answers.
        turns = sum(count for name, count in speakers.items() if len(name) > 1 and not prose.BULLET.match(name))
        if turns < 0.6 * sum(not line.startswith("#") for line in sample):
            return False
    # Without times, a label may be a heading in notes. Speakers take turns, so theirs come back.
    returning = sum(count for count in speakers.values() if count > 1)
    short_names = all(
        len(name.split()) <= 3 and (name == name.title() or _NUMBERED.fullmatch(name)) for name in speakers
    )
    return returning >= max(2, len(sample) / 5) or (short_names and speakers.total() >= max(1, len(sample) * 0.6))


def read(lines: list[str], options: Options) -> Document:
    talk = _talk_starts(lines)
    openings = [_opening_of(line) if at >= talk else None for at, line in enumerate(lines)]
    lines = [line[: len(line) - len(line.lstrip())] + _plain(line) for line in lines]
    # Where every turn has a time of its own, a bare "Word: text" inside one is part of what was said.
    timed_turns = sum(bool(each and each.speaker and each.start is not None) for each in openings)
    if timed_turns > sum(bool(each and each.start is None) for each in openings):
        openings = [each if each and each.start is not None else None for each in openings]
    first = next((at for at, opening in enumerate(openings) if opening), len(lines))
    cues: list[Cue] = []
    turn, clock, joins = Cue(""), None, False
    for number, (raw, opening) in enumerate(zip(lines[first:], openings[first:], strict=True), first + 1):
        text = opening.text if opening else raw.strip()
        if opening:
            clock = clock if opening.start is None else opening.start
            speaker = opening.speaker or (turn.speaker if opening.text else "")
            turn, joins = Cue("", speaker, clock, opening.end), False
        if not text or _NOTICE.match(text):
            joins = False
        elif joins and (span := cues[-1].lines) and not prose.is_full(cues[-1].text, number - span[0]):
            cues[-1] = replace(cues[-1], text=f"{cues[-1].text} {text}", lines=(span[0], number))
        else:
            cues.append(replace(turn, text=text, lines=(number, number)))
            limits.check_records(len(cues))
            joins = True
    preamble = lines[:first]
    people, cues = _attendees(preamble), [part for cue in cues for part in _turns_in(cue)]
    in_full = {speaker: _in_full(speaker, people) for speaker in {cue.speaker for cue in cues}}
    spoken = (speech.segment(replace(cue, speaker=in_full[cue.speaker])) for cue in cues)
    segments = (*prose.paragraphs(preamble, alone=summaries.is_heading), *spoken)
    return Document("transcript", "transcript", segments, people=people, date=dates.first_date(preamble))


def _plain(line: str) -> str:
    unmarked = _MARKDOWN.sub("", line.strip())
    if "](" in unmarked:
        unmarked = _LINK.sub(lambda link: link[1] + (", " if link[2] else ""), unmarked)
    return re.sub(r"^\*\*?([^*\s][^*]*)\*\*?$", r"\1", unmarked)


def _talk_starts(lines: list[str]) -> int:
    """After the heading "Transcript", if there is one. A label or a time above it belongs to the notes."""
    for at, line in enumerate(lines[:2000]):
        if (
            ("ranscript" in line.lower() or "📖" in line)
            and summaries.TRANSCRIPT.fullmatch(_plain(line))
            and not _opening(line.strip())
        ):
            # Someone may say the word, too.
            turns = Counter(opening.speaker for above in lines[:at] if (opening := _opening(above.strip())))
            is_heading = line.startswith(("#", "📖")) or turns.total() <= max(2, at / 4)
            return at + 1 if is_heading and any(map(_opening_of, lines[at + 1 : at + 20])) else 0
    return 0


def _is_an_agenda(openings: list[_Opening]) -> bool:
    """It has times and short titles too, which seldom recur. It goes by the clock, and a recorder counts from 0."""
    starts = [opening.start for opening in openings if opening.start is not None]
    return not any(opening.text for opening in openings) and min(starts, default=0) >= 6 * 60


def _turns_in(cue: Cue) -> list[Cue]:
    if cue.speaker not in ("Me", "Them"):
        return [cue]
    parts = [cue.speaker, *_ME_OR_THEM.split(cue.text)]
    return [
        replace(cue, speaker=speaker, text=text) for speaker, text in zip(parts[::2], parts[1::2], strict=True) if text
    ]


def _in_full(speaker: str, people: tuple[str, ...]) -> str:
    """Gong gives only a first name at each turn."""
    named = [person for person in people if person.startswith(f"{speaker} ")]
    return named[0] if len(named) == 1 and " " not in speaker else speaker


def _opening_of(line: str) -> _Opening | None:
    """A heading may give the time, but a label in one is no speaker."""
    opening = _opening(_plain(line))
    return None if opening and opening.start is None and line.lstrip().startswith("#") else opening


def _opening(line: str) -> _Opening | None:
    if (match := _TIME_AND_NAME.fullmatch(line)) and speech.could_be_speaker(match["name"]):
        words = match["name"].split()
        if "|" in match["joint"] or (len(words) > 1 and all(not word[0].islower() for word in words[:2])):
            return _Opening(match["name"].strip(), "", *_times(match))
    if match := _TIME_FIRST.fullmatch(line):
        return _Opening(*speech.labelled(match["rest"]), *_times(match))
    if len(line) < 120 or re.search(r"\d[\])]:", line[:120]):
        match = _NAME_FIRST.fullmatch(line)
        if match and speech.could_be_speaker(match["name"]) and _set_apart(match):
            return _Opening(match["name"].strip(), match["rest"] or "", *_times(match))
    speaker, text = speech.labelled(line)
    return _Opening(speaker, text) if speaker else None


def _set_apart(match: re.Match[str]) -> bool:
    """Tells "Ada Okoro  0:03" from a line of speech that ends "until 10:30", and from a date with its time."""
    name = match["name"]
    plain_name = all(not word[0].islower() for word in name.split()) or match["gap"] != " " or match[0][0] == "["
    return plain_name and not re.search(r"\d{4}|\d[/.-]\d", name)


def _times(match: re.Match[str]) -> tuple[float, float | None]:
    start, half = match["start"], (match["half"] or "").strip().lower()
    if not half:
        return speech.seconds(start), speech.seconds(match["end"]) if match["end"] else None
    on_the_clock = speech.seconds(start if start.count(":") == 2 else f"{start}:00")
    return on_the_clock % 43200 + (43200 if half == "pm" else 0), None


def _attendees(preamble: list[str]) -> tuple[str, ...]:
    lines = [line.strip() for line in preamble if line.strip()]
    for at, line in enumerate(lines):
        if not (match := _ATTENDEES.fullmatch(line)):
            continue
        below = list(takewhile(lambda line: not summaries.is_heading(line), lines[at + 1 : at + 100]))
        if match[1] or not any(line.lower().startswith("recorded on") for line in lines[:at]):
            names = re.split(r"[,;]| and |~~", match[1] or "".join(below[:1]))
        else:
            # Gong lists each firm, and under it a line of "Name, Title" for each of its people.
            names = [line.partition(",")[0] for line in below if "," in line]
        return tuple(name.strip() for name in names if speech.could_be_speaker(name))
    return ()
