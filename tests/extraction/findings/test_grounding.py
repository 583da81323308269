"""Grounding keeps what is true, however a language model words it, and drops what is not."""

import datetime

import pytest

from extraction.extractors.interface import Job
from extraction.extractors.items import Item, finding_of
from extraction.findings import grounding
from extraction.segments import Segment
from ontology.vocabulary import built_in

CHATTER = ["Right."] * 12


def kept(lines, subject, predicate, target, **more):
    """The last line is the quote. Returns the claim, if it holds."""
    vocabulary, at = built_in("business"), len(lines) - 1
    item = Item(first_segment=at, quote=lines[-1], subject=subject, predicate=predicate, object=target, **more)
    segments = tuple(Segment(each, "", kind="speech") for each in lines)
    job = Job(segments, "transcript", vocabulary, date=datetime.date(2026, 2, 10))
    grounded, _ = grounding.ground([finding_of(item, vocabulary)], job)
    return grounded[0].finding.claim if grounded else None


@pytest.mark.parametrize(
    ("predicate", "said", "true", "false"),
    [
        ("target", "inside an hour", "1 hour", "2 hours"),
        ("target", "inside an hour", "under 60 minutes", "over 60 minutes"),
        ("target", "an hour and a half", "90 minutes", "90 hours"),
        ("target", "no more than two days", "≤ 48 hours", "at least 2 days"),
        ("target", "must not drop below ninety percent", "at least 90%", "under 90%"),
        ("target", "shouldn't go past half an hour", "at most 30 minutes", "at least 30 minutes"),
        ("target", "a quarter of a million euros", "€250,000", "$250,000"),
        ("target", "five grand", "5,000", "$5,000"),
        ("target", "nine out of ten", "90%", "9%"),
        ("target", "sixty a day", "60 per day", "60 per week"),
        ("target", "below nought point four percent", "< 0.4%", "< 4%"),
        ("cadence", "once a fortnight", "every 2 weeks", "weekly"),
        ("cadence", "twice a year", "every 6 months", "every 2 years"),
        ("cadence", "every other Tuesday", "biweekly on Tuesdays", "biweekly on Mondays"),
    ],
)
def test_a_value_may_be_reworded_but_not_changed(predicate, said, true, false):
    lines = [f"For the tray check it is {said}."]
    assert kept(lines, "Tray check", predicate, true)
    assert not kept(lines, "Tray check", predicate, false)


@pytest.mark.parametrize(
    ("said", "written", "period", "false"),
    [
        ("by June", "2026-06", "2026-06", "2026-07"),
        ("for FY27", "2027", "2027", "2026"),
        ("by the end of the year", "2026", "2026", "2027"),
        ("next quarter", "Q2 2026", "2026-Q2", "2026-Q3"),
    ],
)
def test_a_period_is_worked_out_from_the_sources_date(said, written, period, false):
    lines = [f"We want yield at 90% {said}."]
    assert kept(lines, "Yield", "target", "90%", contexts=[written]).contexts == (period,)
    assert not kept(lines, "Yield", "target", "90%", contexts=[false])


def test_a_decision_whose_title_is_not_in_the_text_is_titled_after_its_clause():
    lines, clause = ["Agreed, we close the counter on Saturdays."], "close the counter on Saturdays"
    assert kept(lines, "Weekend opening hours", "decision", clause).subject.title == "Close the counter on Saturdays"
    assert kept(lines, "Saturday counter", "decision", clause).subject.title == "Saturday counter"
    assert not kept(lines, "Handover with Wexmarrow", "decision", clause)
    assert not kept(lines, "12-week closure", "decision", clause)
    assert not kept(lines, "Saturday counter", "decision", "give loyal customers a discount")


def test_one_party_may_have_been_named_long_before_but_only_word_for_word():
    lines = ["Revenue operations joined us, and so did the seed desk.", *CHATTER, "They own the forecast."]
    assert kept(lines, "Forecast", "owner", "Revenue Operations")
    assert not kept(lines, "Forecast", "owner", "Seed operations")
    assert not kept(lines, "Seed desk", "owner", "Revenue Operations")
    assert not kept(["They own the forecast."], "Forecast", "owner", "Revenue Operations")


@pytest.mark.parametrize("invented", ["Product", "Tallyvane", "IT"])
def test_a_name_that_only_looks_like_a_word_of_the_source_is_invented(invented):
    lines = ["Production owns the tally, and it is done."]
    assert kept(lines, "Tally", "owner", "Production")
    assert not kept(lines, "Tally", "owner", invented)


def test_a_currency_may_be_spelled_out():
    assert kept(["The goal for the tray price is twenty five Euro."], "Tray price", "target", "25 Euro")


def test_a_task_may_use_a_numbered_name_from_earlier_in_the_talk_and_no_other():
    lines = ["Next is ISO 9001.", *CHATTER, "I will book the audit."]
    assert kept(lines, "Book the audit", "task", "Book the ISO 9001 audit")
    assert not kept(lines, "Book the audit", "task", "Book the ISO 14001 audit")
