"""A revert undoes one entry, whole, and no other."""

import pytest

from ontology.ledger.verification import verify
from ontology.models import Fact, Role
from ontology.sensitivity import Sensitivity

OWNED, USES = "Budget is owned by Accounting.", "Accounting uses Ledgerly."


@pytest.fixture(autouse=True)
def _verified(desk, dictated):
    yield
    assert verify(desk.access().module) is None


def accepted(desk, *lines, **options):
    return desk.decide(desk.say(*["Hello."] * desk.module.runs.count(), *lines, **options))


def model(desk):
    snapshot = desk.access().snapshot()
    return {(fact.claim, fact.fact.sensitivity) for fact in snapshot.accepted(snapshot.facts())}


def latest(desk):
    return desk.module.entries.latest("revision")


def test_a_merge_is_reverted_and_that_again(desk):
    accepted(desk, OWNED, USES, "Payroll is owned by Finance.", "Finance uses Ledgerly.")
    apart = model(desk)
    merge = desk.make("Accounting", "merge", into="Finance")
    merged = model(desk)
    assert "Cards that come back 1 Role Accounting" in desk.page(f"audit/{merge.revision}/revert/")
    desk.revert(merge)
    assert (model(desk), desk.pending()) == (apart, [])
    assert "Said 2 times" not in desk.card_page("Finance") + desk.card_page("Accounting")
    desk.revert(latest(desk))
    assert model(desk) == merged


def test_the_card_that_stays_has_the_history_of_the_one_that_was_merged(desk):
    accepted(desk, "Payroll is owned by Finance.")
    accepted(desk, OWNED)
    merge = desk.make("Accounting", "merge", into="Finance")
    assert OWNED in desk.page("audit/?card=finance")
    assert "Said 2 times" not in desk.card_page("Finance")
    desk.revert(merge)
    assert "Revision 2" not in desk.page("audit/?card=finance")


def test_a_fact_that_another_entry_confirmed_stays_on_that_evidence_alone(desk):
    first, second = accepted(desk, OWNED, USES), accepted(desk, OWNED, name="later.vtt")
    preview = desk.page(f"audit/{first.revision}/revert/")
    assert f"Facts that go 1 {USES} Facts that stay on other evidence, and lose this entry's 1 {OWNED}" in preview
    desk.revert(first)
    page = desk.card_page("Budget")
    assert (desk.facts(), "later.vtt" in page, "call.vtt" in page) == ([OWNED], True, False)
    assert "Said 2 times" in desk.page(f"card/?id={desk.card('Budget').id}&as_of=2")
    desk.revert(second)
    assert desk.facts() == []


def test_an_entrys_confirmations_go_with_it_and_come_back_when_that_is_reverted(desk):
    accepted(desk, OWNED)
    desk.revert(accepted(desk, OWNED))
    assert (desk.facts(), "Said 2 times" in desk.card_page("Budget")) == ([OWNED], False)
    assert "evidence withdrawn" in "".join(map(bytes.decode, desk.client(desk.steward).get(desk.url("audit/?csv=1"))))
    desk.revert(latest(desk))
    assert "Said 2 times" in desk.card_page("Budget")


def test_entries_are_undone_one_by_one_from_the_last_to_the_first(desk):
    states, entries = [model(desk)], []
    for step in (
        lambda: accepted(desk, OWNED, USES, "Payroll is owned by Finance.", "Audit is owned by Treasury."),
        lambda: desk.make("Accounting", "merge", into="Finance"),
        lambda: desk.make("Finance", "rename", title="Money"),
        lambda: desk.make("Money", "merge", into="Treasury"),
        lambda: desk.replace(desk.say("Budget is owned by Sales.")),
    ):
        entries.append(step())
        states.append(model(desk))
    for entry in reversed(entries):
        states.pop()
        desk.revert(entry)
        assert model(desk) == states[-1]


def test_a_fact_that_a_merge_moved_goes_with_the_entry_that_accepted_it(desk):
    accepted(desk, "Payroll is owned by Finance.", USES)
    owned = accepted(desk, OWNED)
    merge = desk.make("Accounting", "merge", into="Finance")
    desk.revert(owned)
    desk.revert(merge)
    assert sorted(desk.facts()) == [USES, "Payroll is owned by Finance."]


def test_it_is_offered_only_where_it_can_be_done_and_a_refusal_leaves_nothing_behind(desk):
    accepted(desk, OWNED)
    replaced = desk.replace(desk.say("Budget is owned by Sales."))
    again = desk.replace(desk.say("Budget is owned by Legal."))
    rejected = desk.decide(desk.say(USES), 1, "reject")
    assert ["Revert…" in desk.page(f"audit/{entry.revision}/") for entry in (replaced, again, rejected)] == [
        False,
        True,
        False,
    ]
    said = desk.revert(replaced, "Too soon.")
    assert "It would contradict “Budget is owned by Legal.”, which revision 3 accepted" in said
    assert ("Too soon." in said, desk.pending()) == (True, [])
    desk.revert(again)
    page = desk.page(f"audit/{again.revision}/")
    assert ("This was undone in revision 5" in page, "Revert…" in page) == (True, False)


def test_it_does_only_what_its_preview_showed(desk):
    entry = accepted(desk, OWNED, USES)
    (shown,) = desk.tree(f"audit/{entry.revision}/revert/").xpath("//input[@name='shown']/@value")
    accepted(desk, OWNED)
    assert "have changed since you opened" in desk.post(f"audit/{entry.revision}/revert/", reason="Wrong.", shown=shown)
    assert len(desk.facts()) == 2


def test_one_that_waits_for_a_second_steward_spares_what_was_confirmed_meanwhile(desk):
    entry, other = accepted(desk, OWNED), desk.member(Role.STEWARD, name="second")
    desk.configure(decide_own_uploads=False)
    desk.revert(entry)
    waiting = desk.module.runs.latest("pk").candidates.get()
    assert "A steward decides" in desk.item(waiting, desk.reviewer)
    accepted(desk, OWNED)
    desk.mark(waiting, user=other)
    assert "Propose the revert afresh" in desk.promote(other)
    assert desk.facts() == [OWNED]


def test_a_reverted_rejection_no_longer_counts(desk):
    run = desk.say(OWNED, USES)
    desk.mark(run.candidates.first()), desk.mark(run.candidates.last(), "reject")
    desk.promote()
    desk.revert(latest(desk))
    assert desk.say(USES).candidates.get().rejected_before is None


@pytest.mark.parametrize("level", [Sensitivity.PUBLIC, Sensitivity.CONFIDENTIAL])
def test_what_moves_or_comes_back_keeps_its_audience_and_so_does_the_reason(desk, level):
    accepted(desk, OWNED, "Payroll is owned by Finance.", level=level)
    desk.revert(desk.make("Accounting", "merge", into="Finance"))
    desk.make("Finance", "rename", title="Money")
    assert set(Fact.objects.values_list("sensitivity", flat=True)) == {level}
    assert {source.sensitivity for source in desk.module.sources.all()} <= {level, max(level, Sensitivity.INTERNAL)}


def test_an_open_fact_keeps_its_quote_when_a_hidden_decision_moves_it(desk):
    accepted(desk, OWNED, "Payroll is owned by Finance.")
    accepted(desk, USES, level=Sensitivity.CONFIDENTIAL)
    desk.make("Accounting", "merge", into="Finance")
    page = desk.card_page("Budget", desk.viewer)
    assert (OWNED in page.partition("What it used to say")[0], "Ledgerly" in page) == (True, False)
