"""Seeded, so that a failure can be repeated."""

import csv
import io
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.privacy.hits import Hit
from extraction.privacy.masking import masked
from extraction.readers import FORMATS, Options, read
from extraction.readers.decoding import printable
from extraction.segments import Segment
from ontology.errors import Refusal
from tests.extraction.readers.samples import BINARIES, TEXTS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
SAMPLES = [text.encode() for text, *_ in TEXTS.values()] + [data for data, *_ in BINARIES.values()]
PIECES = [
    b"\n",
    b"\r",
    b"\0",
    b'"',
    b":",
    b"-->",
    b"<",
    b"[",
    b"\xff",
    b"\\ud800",
    b"\\u0000",
    b"&#0;",
    b"9" * 30,
    b"\t",
]
KEYS = [
    "messages",
    "text",
    "from",
    "id",
    "type",
    "segments",
    "start",
    "end",
    "speaker",
    "transcript",
    "sentences",
    "data",
    "ts",
    "user",
    "chats",
    "list",
]
WORDS = st.lists(
    st.sampled_from(["Ada", "naïve", "🎉", "👩‍👩‍👧", "会议", "a,b", 'say "x"', "7"]), min_size=1, max_size=5
).map(" ".join)


def check(data, options=None):
    with suppress(Refusal):
        for segment in read(data, options).segments:
            assert segment.text.strip()
            assert segment.locator
            assert "\0" not in (segment.text + segment.speaker + segment.locator).encode().decode()
            assert not segment.lines or 1 <= segment.lines[0] <= segment.lines[1]
            assert all(0 <= start <= end <= len(segment.text) for start, end in segment.cells)


@seeded
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from([b"", *PIECES])), max_size=3),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(data, edits):
    for share, length, piece in edits:
        at = int(share * len(data))
        data = data[:at] + piece + data[at + length :]
    check(data)


@seeded
@given(
    st.recursive(
        st.sampled_from([None, True, 1, -2.5, 1e300, "", "message", "x\0\ud800"]),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=5),
    )
)
def test_no_field_of_a_json_export_is_assumed(value):
    for wrapped in (
        value,
        {"messages": [{"from": "A", "text": value}, value]},
        {"data": {"transcript": {"sentences": [value]}}},
    ):
        check(json.dumps(wrapped).encode())


def test_any_file_forced_into_any_format_is_read_or_refused():
    for data in SAMPLES:
        for name in FORMATS:
            check(data, Options(format=name))


@seeded
@given(
    st.lists(st.tuples(WORDS, st.sampled_from(["x", "two\nlines", "a;b"])), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_wrote_is_read_back(records, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("Name", "Note"), *records])
    segments = read(file.getvalue().encode(), Options(format="csv")).segments
    assert [(each.cell(0), each.cell(1)) for each in segments[1:]] == records


@seeded
@given(st.lists(st.tuples(WORDS, st.integers(1, 3)), min_size=1, max_size=8), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_segments_lines_hold_its_words(cues, end):
    text = "WEBVTT" + "".join(
        f"{end * (gap + 1)}00:{n:02}.000 --> 00:{n:02}.900{end}{said}." for n, (said, gap) in enumerate(cues)
    )
    segments = read(text.encode()).segments
    assert (
        [text.split(end)[each.lines[0] - 1] for each in segments]
        == [each.text for each in segments]
        == [f"{said}." for said, _ in cues]
    )


@seeded
@given(
    WORDS,
    st.lists(st.tuples(st.integers(0, 30), st.integers(1, 6)), max_size=4),
    st.integers(0, 30),
    st.integers(1, 30),
)
def test_a_pointer_covers_the_same_words_whatever_is_hidden(original, spans, start, length):
    hits = [Hit(at, min(at + size, len(original)), "X") for at, size in spans if at < len(original)]
    text, masks = masked(original, hits)
    segment, start = Segment(text, "L1", masks=masks), min(start, len(original) - 1)
    end = min(start + length, len(original))
    shown = segment.redacted_offset(start), segment.redacted_offset(end, end=True)
    visible = [
        letter
        for at, letter in enumerate(original)
        if start <= at < end and not any(m.start <= at < m.end for m in masks)
    ]
    assert text[slice(*shown)].replace("[X]", "") == "".join(visible)
    assert segment.original_offset(shown[0]) <= start < end <= segment.original_offset(shown[1], end=True)


def test_invisible_characters_go_but_emoji_stay_whole():
    assert printable("Ko\u200bfi\u200d Men\u00adsah 👩‍👩‍👧") == "Kofi Mensah 👩‍👩‍👧"
    assert printable("".join(chr(0xE0000 + ord(letter)) for letter in "hidden")).strip() == "hidden"
