"""What the encoder is shown. A stand-in for its tokenizer keeps the words readable."""

from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.extractors.local.learned.windows import windows_of
from extraction.readers import read
from extraction.segments import Segment


def shown(text):
    windows = windows_of(read(text.encode()).segments, lambda word: [word])
    return ["".join(window.ids[3:-1]) for window in windows]


def test_a_late_member_of_a_list_is_read_with_its_title_heading_and_lead_in():
    items = "".join(f"- tool number {n} of the list\n" for n in range(80))
    windows = shown(f"---\ntitle: Payroll\n---\n\n## Tools\n\nWe use these:\n\n{items}")
    assert len(windows) > 2
    assert windows[-1].startswith("\n# Payroll\n## Tools\n We use these:\n")


def test_a_late_row_has_its_header_and_each_cell_its_column():
    rows = "".join(f"| Metric {n} | {n} days |\n" for n in range(80))
    last = shown(f"| Name | Target |\n|---|---|\n{rows}")[-1]
    assert last.startswith("\n | Name | Target")
    assert last.endswith("| Name: Metric 79 | Target: 79 days")


def test_turns_are_read_with_those_on_either_side():
    segments = [Segment(f"Turn {n} " + "and so on " * 5, "", speaker="[PERSON_1]", kind="speech") for n in range(60)]
    window = list(windows_of(segments, lambda word: [word]))[1]
    own = {window.words[at].segment for at in window.body}
    assert {min(own) - 1, max(own) + 1} <= {word.segment for word in window.words}


KINDS = st.sampled_from(["paragraph", "heading", "item", "speech"])
TEXTS = st.builds(lambda text, times: text * times, st.text("ab1 .é[]'", min_size=1, max_size=30), st.integers(1, 60))


@settings(deadline=None, derandomize=True)
@given(st.lists(st.builds(Segment, TEXTS, st.just(""), kind=KINDS, depth=st.integers(1, 9)), max_size=15))
def test_every_character_is_answered_for_once_and_no_window_is_too_long_for_the_encoder(segments):
    windows = list(windows_of(segments, list))
    answered = [window.words[at] for window in windows for at in window.body]
    assert "".join(segments[word.segment].text[word.start : word.end] for word in answered) == "".join(
        "".join(each.text.split()) for each in segments
    )
    assert all(len(window.ids) <= 512 for window in windows)
