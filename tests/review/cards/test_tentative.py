"""A fact below the high band of confidence says so wherever it is shown."""

import pytest


@pytest.mark.parametrize("path", ["card/?id=van", "ask/?q=van USES ?fuel"])
def test_only_a_fact_below_the_high_band_reads_as_tentative(open_desk, path):
    open_desk.accept("van USES diesel @ 85%\nvan USES petrol @ 84%")
    page = open_desk.page(path)
    assert "diesel" in page
    assert page.count("Tentative") == 1
    assert "Tentative, 0.84" in page


def test_the_example_question_for_tentative_facts_draws_the_same_line(open_desk):
    open_desk.accept("van USES petrol @ 84%")
    assert "?x ?verb WHERE conf < 0.85" in open_desk.page("ask/?as_of=")
