"""The JSON of Fireflies, Gong and Whisper. Their summaries are machine text, not evidence, and are left alone."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from extraction.readers import dates
from extraction.readers.calls import speech
from extraction.readers.calls.speech import Cue
from extraction.readers.file import field, objects, text_at
from extraction.readers.options import Options
from extraction.segments import Document, Segment

_Object = dict[str, Any]


def is_fireflies(value: Any) -> bool:
    sentences = [each for call in _fireflies_calls(value) for each in objects(call.get("sentences"))[:5]]
    asked_for = field(value, "data", "transcript") is not None
    return asked_for or any({"speaker_name", "start_time", "startTime"} & each.keys() for each in sentences)


def read_fireflies(value: Any, options: Options) -> Document:
    calls, people = _fireflies_calls(value), []
    for call in calls:
        listed = (*objects(call.get("speakers")), *objects(call.get("meeting_attendees")))
        people += [text_at(each, "name", "displayName") for each in listed]
    cues = [
        [
            _cue(each, text_at(each, "speaker_name") or _numbered(text_at(each, "speaker_id")))
            for each in objects(call.get("sentences"))
        ]
        for call in calls
    ]
    return _document("fireflies", cues, people, dates.first_date([text_at(call, "dateString") for call in calls]))


def is_gong(value: Any) -> bool:
    return any("sentences" in each for call in _gong_calls(value) for each in objects(call.get("transcript"))[:5])


def read_gong(value: Any, options: Options) -> Document:
    calls = _gong_calls(value)
    parties = [
        each
        for holder in (value, *calls, *objects(field(value, "calls")))
        for each in objects(field(holder, "parties"))
    ]
    names = {text_at(party, "speakerId", "speaker_id"): text_at(party, "name") for party in parties}
    cues = [
        [
            _cue(each, names.get(speaker) or _numbered(speaker), per_second=1000)
            for monologue in objects(call.get("transcript"))
            for speaker in [text_at(monologue, "speakerId", "speaker_id")]
            for each in objects(monologue.get("sentences"))
        ]
        for call in calls
    ]
    return _document("gong", cues, [text_at(party, "name") for party in parties])


def is_whisper(value: Any) -> bool:
    spoken = _whisper_segments(value)[:5]
    is_silent = field(value, "segments") == [] and {"text", "language"} & value.keys()
    return bool(is_silent) or any(
        "text" in each
        and {"start", "offsets", "timestamp"} & each.keys()
        and (isinstance(value, dict) or {"end", "speaker", "duration"} & each.keys())
        for each in spoken
    )


def read_whisper(value: Any, options: Options) -> Document:
    cues = []
    for each in _whisper_segments(value):
        speaker, span = text_at(each, "speaker"), each.get("timestamp")
        if isinstance(offsets := each.get("offsets"), dict):
            cues.append(_cue(each | {"start": offsets.get("from"), "end": offsets.get("to")}, speaker, per_second=1000))
        else:
            times = dict(zip(("start", "end"), span, strict=False)) if isinstance(span, list) else {"start": span}
            cues.append(_cue(times | each, speaker))
    return _document("whisper", [cues], [])


def _fireflies_calls(value: Any) -> list[_Object]:
    single = [field(value, "data", "transcript"), field(value, "transcript"), value]
    if isinstance(value, list):
        return [{"sentences": value}] if any("sentence" in each for each in objects(value)[:5]) else []
    return objects(field(value, "data", "transcripts")) or objects(single)[:1]


def _gong_calls(value: Any) -> list[_Object]:
    if isinstance(value, list):
        return [each for each in objects(value) if "transcript" in each] or [{"transcript": value}]
    return objects(field(value, "callTranscripts")) or objects([value])


def _whisper_segments(value: Any) -> list[_Object]:
    lists = (field(value, name) for name in ("segments", "transcription", "chunks"))
    return next(filter(None, map(objects, lists)), objects(value))


def _numbered(speaker_id: str) -> str:
    return f"Speaker {speaker_id}" if speaker_id else ""


def _cue(sentence: _Object, speaker: str, per_second: int = 1) -> Cue:
    def seconds(*names: str) -> float | None:
        said = text_at(sentence, *names).strip()
        if re.fullmatch(r"[0-9]{1,10}(?:\.[0-9]+)?", said):
            return float(said) / per_second
        return speech.seconds(said) if re.fullmatch(speech.CLOCK, said) else None

    text = text_at(sentence, "text", "raw_text", "sentence").strip()
    return Cue(text, speaker, seconds("start", "start_time", "startTime"), seconds("end", "end_time", "endTime"))


def _document(name: str, calls: list[list[Cue]], people: Iterable[str], date: datetime.date | None = None) -> Document:
    segments: list[Segment] = []
    for number, cues in enumerate(calls, 1):
        for place, cue in enumerate(speech.rejoined(each for each in cues if each.text), 1):
            segment = speech.segment(cue)
            locator = f"{f'call {number}, ' if len(calls) > 1 else ''}{segment.locator or f'¶ {place}'}"
            segments += [replace(segment, locator=locator)] if segment.text else []
    return Document(name, "transcript", tuple(segments), people=tuple(filter(None, people)), date=date)
