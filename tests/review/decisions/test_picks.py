import pytest

from extraction.models import Candidate
from ontology.errors import Refusal
from review.decisions.picks import pick

CANDIDATES = [Candidate(number=number) for number in (1, 2, 3, 5, 6)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("2", [2]), ("1,3-5", [1, 3, 5]), (" 6, 1 – 2 ,", [1, 2, 6]), ("2 2", [2]), ("ALL,6", [1, 6]), ("", [])],
)
def test_a_pick_names_candidates(text, numbers):
    assert [each.number for each in pick(text, CANDIDATES, CANDIDATES[:1])] == numbers


@pytest.mark.parametrize("text", ["4", "0", "3-1", "1-", "1-999999999", "9" * 5000, "²", "first"])
def test_a_bad_pick_is_refused(text):
    with pytest.raises(Refusal):
        pick(text, CANDIDATES, [])


def test_all_leaves_out_what_needs_a_closer_look(desk):
    run = desk.say(
        "Finance produces the cash report.",
        "I think Legal owns contract review.",
        "Bastian owns vendor onboarding.",
        "Churn is tracked in the CRM.",
    )
    desk.decide(run, "all")
    assert [each.state for each in run.candidates.all()] == ["pending", "pending", "accepted", "accepted"]
