"""WebVTT and SRT."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from extraction.readers import limits
from extraction.readers.calls import speech
from extraction.readers.calls.speech import CLOCK, Cue
from extraction.readers.decoding import printable
from extraction.readers.options import Options
from extraction.segments import Document

TIMING = re.compile(rf"\s*({CLOCK})\s*-->\s*({CLOCK})(?!\d)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:[cibuv]|ruby|rt|lang|font)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_UTTERANCE = re.compile(r"(.+/\d+)-\d+")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b", re.IGNORECASE)


@dataclass
class _Block:
    id: str
    start: float
    end: float
    # Line number and text.
    lines: list[tuple[int, str]] = field(default_factory=list)


def is_vtt(lines: list[str]) -> bool:
    first = next((line.strip() for line in lines if line.strip()), "")
    return first.upper().startswith("WEBVTT")


def is_srt(lines: list[str]) -> bool:
    return any(TIMING.match(line) for line in [line for line in lines[:200] if line.strip()][:8])


def read(lines: list[str], options: Options) -> Document:
    warnings: list[str] = []
    blocks = _with_voices(list(limits.counted(_blocks(lines, warnings))))
    cues = _with_speakers([cue for block in _without_repeats(blocks) for cue in _cues(block)])
    segments = tuple(speech.segment(cue) for cue in speech.rejoined(cue for cue in cues if cue.text.strip()))
    return Document("vtt" if is_vtt(lines) else "srt", "transcript", segments, tuple(warnings))


def _blocks(lines: list[str], warnings: list[str]) -> Iterator[_Block]:
    block: _Block | None = None
    # Inside a header, a note or a broken cue, up to the next blank line.
    skipping = False
    for at, raw in enumerate(lines):
        line, before = raw.strip(), lines[at - 1].strip() if at else ""
        after = lines[at + 1] if at + 1 < len(lines) else ""
        if timing := TIMING.match(line):
            yield from filter(None, [block])
            block, skipping = _Block(before, speech.seconds(timing[1]), speech.seconds(timing[2])), False
        elif not line:
            skipping = False
        elif "-->" in after and not skipping and (not before or line.isdigit()) and _is_id(line, block):
            continue
        elif skipping or (not before and _NOT_A_CUE.match(line) and (line[:4].isupper() or not block)):
            skipping = True
        elif re.match(r"[\w:.,\s]{0,30}\d\s*--?>|\d[\w:.,]{0,20}\s*--?>", line) and re.search(r"\d:", line):
            warnings.append(f"Line {at + 1}: the cue's times cannot be read, so it was skipped.")
            skipping = True
        elif block:
            block.lines.append((at + 1, line))
        elif not before:
            warnings.append(f"Line {at + 1} comes before the first cue, so it was skipped.")
    yield from filter(None, [block])


def _is_id(line: str, block: _Block | None) -> bool:
    """In a double-spaced file, the line before a timing may be the last cue's text."""
    return block is None or bool(block.lines) or " " not in line


def _with_voices(blocks: list[_Block]) -> list[_Block]:
    """Teams' older download, copied out of Word, has each speaker on a line of their own."""
    firsts = [block.lines[0][1] for block in blocks if len(block.lines) > 1]
    names = {line for line in firsts if line.istitle() and line[-1] not in ".!?,>" and speech.could_be_speaker(line)}
    if len(firsts) < 0.9 * len(blocks) or names != set(firsts) or len(names) == len(firsts):
        return blocks
    for block in (block for block in blocks if len(block.lines) > 1):
        block.lines[0] = (block.lines[0][0], f"<v {block.lines[0][1]}>")
    return blocks


def _without_repeats(blocks: list[_Block]) -> Iterator[_Block]:
    """Rolling captions show each line again above the next."""
    last, last_end = "", -1.0
    for block in blocks:
        texts = [" ".join(_MARKUP.sub("", line).split()) for _, line in block.lines]
        rolling = len(texts) > 1 or block.end - block.start < 0.5
        repeated = bool(texts) and texts[0] == last and rolling and block.start - last_end < 0.1
        last, last_end = next((text for text in reversed(texts) if text), last), block.end
        yield replace(block, lines=block.lines[1:]) if repeated else block


def _cues(block: _Block) -> list[Cue]:
    """One for each voice in the block."""
    cues: list[Cue] = []
    utterance = match[1] if (match := _UTTERANCE.fullmatch(block.id)) else ""
    for number, line in block.lines:
        opening, *voiced = _VOICE.split(line)
        text = _plain(opening)
        if cues and text and not (speech.labelled(text)[0] and speech.labelled(cues[-1].text)[0]):
            first = cues[-1].lines[0] if cues[-1].lines and cues[-1].text else number
            cues[-1] = replace(cues[-1], text=f"{cues[-1].text} {text}".strip(), lines=(first, number))
        elif text:
            cues.append(Cue(text, "", block.start, block.end, (number, number), utterance))
        for speaker, said in zip(voiced[::2], voiced[1::2], strict=True):
            cues.append(Cue(_plain(said), _plain(speaker), block.start, block.end, (number, number), utterance))
    return cues


def _with_speakers(cues: list[Cue]) -> list[Cue]:
    """Reads "Name: text" labels, in a file that has no voice tags. A label holds until the next one."""
    if any(cue.speaker for cue in cues):
        return cues
    split = [speech.labelled(cue.text) for cue in cues]
    if sum(bool(speaker) for speaker, _ in split) < len(cues) / 10:
        return cues
    named, current = [], ""
    for cue, (speaker, text) in zip(cues, split, strict=True):
        current = speaker or current
        named.append(replace(cue, speaker=current, text=text))
    return named


def _plain(text: str) -> str:
    return printable(html.unescape(_MARKUP.sub("", text))).strip()
