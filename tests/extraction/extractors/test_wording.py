import datetime

import pytest

from extraction.extractors import titles
from extraction.extractors.local import literals
from extraction.extractors.local.learned import wording
from ontology.values.periods import day_in


@pytest.mark.parametrize(
    ("said", "clause"),
    [
        ("we'll, uh, we'll use the the paper s sleeves, because they're cheap", "we'll use the paper sleeves"),
        ("we go with the clay pots. And then, you know, lunch", "we go with the clay pots"),
        ("let's do that then", ""),
        ("we can merge it", ""),
        ("it should be blue and yellow", ""),
        ("growers must sign the following", ""),
    ],
)
def test_a_spoken_clause_is_tidied_and_must_stand_alone(said, clause):
    assert wording.clause(said, 0, len(said), spoken=True) == clause


@pytest.mark.parametrize(
    ("text", "pointed_at", "whole"),
    [
        ("Keep it under $2,500 per month.", "2,500", "under $2,500 per month"),
        ("We want at least ninety percent.", "ninety", "at least 90%"),
        ("Four days. Sorry, five.", "five", "5 days"),
    ],
)
def test_an_amount_is_taken_whole_wherever_the_model_cut_it(text, pointed_at, whole):
    start = text.index(pointed_at)
    assert literals.whole_amount(text, start, start + len(pointed_at)) == whole


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("by Friday", "2026-02-13"),
        ("on Tuesday", "2026-02-17"),
        ("tomorrow", "2026-02-11"),
        ("by 3 March", "2026-03-03"),
        ("Friday, January 8th", "2027-01-08"),
        ("next Friday", ""),
        ("by 31 April", ""),
        ("before the next call", ""),
    ],
)
def test_a_due_day_counts_from_the_day_of_the_meeting(said, day):
    assert day_in(said, datetime.date(2026, 2, 10)) == day


def test_a_long_rule_is_titled_after_its_main_clause_and_shows_that_it_is_cut():
    rule = "With the approval of a grower or the head of stores, a failed tray may be thrown out"
    assert titles.of_clause(rule) == "A failed tray may be thrown out…"
