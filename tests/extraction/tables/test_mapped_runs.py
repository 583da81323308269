"""A table is mapped week after week."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from extraction.candidates import rediffing
from extraction.sources import originals
from extraction.tables import record_batches
from ontology.errors import NotAllowed, Refusal
from ontology.ledger.verification import verify
from ontology.models import Module
from ontology.sensitivity import Sensitivity
from review.changes import by_hand
from review.jobs import dispatch
from tests.desk import LEAD_QUALITY, Desk, everything_stored

TEMPLATE = "SOLD-TO REVERSE BOUGHT\n?id HAS stage: ?stage\n?id SOLD-TO ?account\n?account IS customer"


def table(*rows):
    return "\n".join(["id,stage,account", *rows, ""])


@pytest.fixture
def deals(open_desk):
    open_desk.sync(table("d1,open,acme", "d2,open,acme", "d3,won,brill"), TEMPLATE)
    return open_desk


def said(run):
    return [
        (each.claim.is_retraction, run.module.vocabulary.sentence(each.claim))
        for each in run.candidates.first().claims.all()
    ]


def test_a_run_is_one_batch_and_an_unchanged_file_proposes_nothing(deals):
    assert deals.ask("?c BOUGHT ?d") == ["acme d1", "acme d2", "brill d3"]
    again = deals.connect(table("d3,won,brill", "d2,open,acme", "d1,open,acme"), TEMPLATE)
    assert (deals.statements(again), again.records["unchanged"]) == ([], 3)


def test_a_changed_cell_proposes_exactly_that_and_a_reviewer_may_accept_it(deals):
    run = deals.connect(table("d1,Open,acme", "d2,open,acme", "d3,won,brill"), TEMPLATE)
    assert said(run) == [(True, "The stage of d1 is open."), (False, "The stage of d1 is Open.")]
    assert [run.candidates.get().counts[name] for name in ("added", "changed", "retracted")] == [0, 1, 0]
    deals.decide(run, user=deals.reviewer)
    assert deals.ask("d1 HAS stage: ?s") == ["Open"]


def test_digests_count_only_once_promoted_and_a_newer_run_replaces_the_pending_one(deals):
    older, newer = (deals.connect(table("d4,open,acme"), TEMPLATE) for _ in range(2))
    assert [each.candidates.get().state for each in (older, newer)] == ["superseded", "pending"]
    with pytest.raises(Refusal, match="superseded"):
        deals.decide(older, 1)
    deals.decide(newer, verdict="reject")
    assert deals.connect(table("d4,open,acme"), TEMPLATE).records["new"] == 1


def test_absent_records_stay_unless_pruned_and_a_shared_fact_goes_with_its_last_record(deals):
    assert deals.connect(table("d2,open,acme"), TEMPLATE).records["absent"] == 2
    run = deals.sync(table("d2,open,acme"), TEMPLATE, prune=True)
    assert "retract much" in run.warnings[0]
    assert deals.ask("?c IS customer") == ["acme"]
    assert not {"d1", "d3", "brill"} & set(deals.titles())
    deals.sync(table(), "?id HAS stage: ?stage", prune=True)
    assert deals.facts() == ["SOLD-TO reverse BOUGHT."]


def test_a_source_says_that_a_record_has_gone_only_if_one_has(deals):
    changed = deals.sync(table("d1,won,acme", "d2,open,acme", "d3,won,brill"), TEMPLATE, prune=True)
    assert [each.locator for each in changed.source.segments.all()] == ["header", "row 2"]
    pruned = deals.connect(table("d1,lost,acme", "d2,open,acme"), TEMPLATE, prune=True)
    cited = {
        each.claim.subject.id: pruned.source.segments.get(index=each.pointers[0].first).locator
        for each in pruned.candidates.get().claims.all()
    }
    assert cited == {"d1": "row 2", "d3": "absent", "brill": "absent"}


def test_a_record_that_failed_is_not_pruned(deals):
    run = deals.sync(table("d1,ida@example.com,acme", "d2,open,acme"), TEMPLATE, prune=True)
    assert deals.ask("?d HAS stage: ?s") == ["d1 open", "d2 open"]
    assert any(each.startswith("Row 2 was skipped") for each in run.warnings)
    assert "ida@" not in everything_stored()
    unreadable = deals.connect(table("d1,open,acme", "d2,open,acme,slipped", "d9,open,acme"), TEMPLATE, prune=True)
    assert (unreadable.records["gone"], unreadable.records["failed"]) == (0, 1)


def test_what_another_source_also_says_is_not_retracted_and_a_change_to_it_is_a_conflict(deals):
    deals.sync(table("d1,open,acme"), TEMPLATE, name="other")
    run = deals.connect(table("d1,won,"), TEMPLATE)
    assert [each.status for each in run.candidates.all()] == ["conflict"]
    deals.decide(run, 1, "keep", reason="The other export is right.")
    assert deals.statements(deals.connect(table("d1,won,"), TEMPLATE)) == []
    assert deals.ask("d1 SOLD-TO ?c") == ["acme"]


def test_a_fact_that_two_series_share_goes_when_both_have_let_it_go(open_desk):
    for rows in (["d1,open,"], []):
        for name in ("a", "b"):
            open_desk.sync(table(*rows), "?id HAS stage: ?stage", name=name, prune=True)
    assert open_desk.titles() == []


def test_a_value_that_was_decided_against_stays_out_after_a_rename(open_desk):
    open_desk.accept("d1 HAS stage: open")
    open_desk.decide(open_desk.connect(table("d1,won,"), "?id HAS stage: ?stage"), 1, "keep", reason="Not signed.")
    open_desk.accept("d1 HAS title: Kiln")
    again = open_desk.connect(table("d1,won,"), "?id HAS stage: ?stage")
    assert (open_desk.statements(again), again.records["unchanged"]) == ([], 1)


@pytest.mark.parametrize("text", ["<!DOCTYPE html>\n<p>Sign in</p>", "error,code\nexpired,7\n"])
def test_a_file_that_is_not_the_export_prunes_nothing(deals, text):
    with pytest.raises(Refusal, match=r"no table|not the export"):
        deals.connect(text, TEMPLATE, key="", prune=True)


def test_a_value_let_in_by_a_conflict_is_the_records_own_from_then_on(open_desk):
    open_desk.accept("d1 HAS stage: open")
    open_desk.replace(open_desk.connect(table("d1,won,"), "?id HAS stage: ?stage"))
    assert open_desk.statements(open_desk.connect(table("d1,won,"), "?id HAS stage: ?stage")) == []
    assert open_desk.statements(open_desk.connect(table("d1,lost,"), "?id HAS stage: ?stage")) == ["Change 1 fact."]


def test_an_open_conflict_comes_back_with_the_next_run(open_desk):
    open_desk.accept("d1 HAS stage: open")
    open_desk.sync(table("d1,won,acme"), TEMPLATE)
    assert open_desk.statements(open_desk.connect(table("d1,won,acme"), TEMPLATE)) == ["The stage of d1 is won."]


def test_a_conflict_that_arises_while_the_batch_waits_is_split_out(open_desk):
    run = open_desk.connect(table("d1,won,acme"), TEMPLATE)
    open_desk.accept("d1 HAS stage: open")
    open_desk.decide(run, seen=rediffing.refresh(run))
    assert [each.state for each in run.candidates.all()] == ["accepted", "pending"]
    assert open_desk.statements(open_desk.connect(table("d1,won,acme"), TEMPLATE)) == ["The stage of d1 is won."]


def test_records_that_contradict_each_other_are_rivals_and_come_a_part_at_a_time(open_desk, monkeypatch):
    monkeypatch.setattr(record_batches, "MOST_CONFLICTS", 2)
    run = open_desk.connect(table("1,a,acme", "2,b,acme", "3,a,brill", "4,b,brill"), "?account HAS tier: ?stage")
    assert [each.rivals for each in run.candidates.all()] == [[2], [1]]
    assert "2 more conflicts" in run.warnings[0]


def test_what_a_person_retired_stays_retired_unless_forced(deals):
    snapshot = deals.access().snapshot()
    (fact,) = snapshot.accepted(snapshot.facts().filter(value="won"))
    deals.decide(by_hand.retire(deals.access(deals.steward), fact, "Not signed yet.").run)
    assert deals.statements(deals.connect(table("d3,won,brill"), TEMPLATE)) == []
    assert deals.statements(deals.connect(table("d3,won,brill"), TEMPLATE, force=True)) == [
        "Add 1 fact. Confirm 3 facts."
    ]


def test_a_reverted_batch_is_proposed_again(deals):
    entry = deals.decide(deals.connect(table("d1,won,acme"), TEMPLATE))
    dispatch.revert(deals.access(deals.steward), entry, "The wrong week.")
    assert deals.statements(deals.connect(table("d1,won,acme"), TEMPLATE)) == ["Change 1 fact."]


def test_a_record_comes_back_whole_although_a_later_export_changed_it(open_desk):
    entry = open_desk.decide(open_desk.connect(table("d1,open,acme"), TEMPLATE))
    open_desk.sync(table("d1,won,acme"), TEMPLATE)
    whole = sorted(open_desk.facts())
    dispatch.revert(open_desk.access(open_desk.steward), entry, "The wrong week.")
    assert len(open_desk.facts()) == 1
    open_desk.sync(table("d1,won,acme"), TEMPLATE)
    assert sorted(open_desk.facts()) == whole


def test_without_a_key_a_record_is_known_by_its_content(open_desk):
    open_desk.sync(table("d1,open,", "d1,open,"), TEMPLATE, key="")
    open_desk.sync(table("d1,won,"), TEMPLATE, key="", prune=True)
    assert open_desk.ask("d1 HAS stage: ?s") == ["won"]


def test_a_card_that_others_mention_keeps_its_title_when_its_record_goes(open_desk):
    open_desk.sync(table("d1,open,acme"), TEMPLATE)
    for rows in (["acme,Acme Ltd,"], ["acme,Acme Group,"], []):
        open_desk.sync(table(*rows), "?id HAS title: ?stage", name="accounts", prune=True)
    assert "d1 sold to Acme Group." in open_desk.facts()


def test_a_typed_module_takes_its_own_types_and_links_names_to_its_cards(desk):
    desk.accept_cards(LEAD_QUALITY)
    template = "?id IS artifact\n?id HAS title: ?stage\n?id SOURCE-OF-TRUTH ?account"
    run = desk.sync(table("rota,Van rota,Spreadsheet"), template)
    assert (run.candidates.get().high_risk, desk.ask("rota SOURCE-OF-TRUTH ?t")) == (True, ["t-sheet"])
    desk.sync(table(), template, prune=True)
    assert desk.titles() == ["Lead quality", "Spreadsheet"]


def test_only_mapped_cells_are_kept_and_erasing_them_keeps_the_digests(open_desk):
    data = "id,stage,account,notes\nd1,open,acme,haggled over lunch\n"
    run = open_desk.sync(data, TEMPLATE)
    assert ("haggled" in everything_stored(), originals.exists(run.source)) == (False, False)
    open_desk.erase(run.source)
    assert open_desk.statements(open_desk.connect(data.replace("open", "won"), TEMPLATE)) == ["Change 1 fact."]


def test_audience_is_kept(open_desk):
    open_desk.sync(table("d1,shaky,acme"), "?id SOLD-TO ?account\n?id HAS risk: ?stage #sensitivity:confidential")
    assert open_desk.facts() == ["d1 sold to acme.", "The risk of d1 is shaky."]
    assert open_desk.facts(open_desk.reviewer) == ["d1 sold to acme."]
    assert "shaky" not in open_desk.page(f"sources/{open_desk.module.sources.get().pk}/", open_desk.reviewer)


def test_a_series_is_never_lowered_and_is_closed_to_lower_clearances(open_desk):
    open_desk.decide(open_desk.connect(table("d1,open,acme"), TEMPLATE, level=Sensitivity.CONFIDENTIAL))
    assert open_desk.connect(table("d2,open,acme"), TEMPLATE).source.sensitivity == Sensitivity.CONFIDENTIAL
    with pytest.raises(NotAllowed):
        open_desk.connect(table(), TEMPLATE, user=open_desk.contributor, prune=True)


CELLS = st.tuples(st.sampled_from(["", "open", "Open", "won"]), st.sampled_from(["", "acme", "brill"]))
WEEKS = st.lists(
    st.tuples(st.dictionaries(st.sampled_from(["d1", "d2", "d3"]), CELLS), st.booleans(), st.booleans()), max_size=5
)


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(weeks=WEEKS)
def test_the_facts_are_always_those_of_the_promoted_records(db, weeks):
    desk, records = Desk(f"m{Module.objects.count()}", "open"), {}
    for rows, prune, promote in weeks:
        run = desk.connect(table(*(",".join([key, *cells]) for key, cells in rows.items())), TEMPLATE, prune=prune)
        if promote or not run.candidates.exists():
            desk.decide(run)
            records = rows if prune else records | rows
        assert desk.ask("?d HAS stage: ?s") == sorted(f"{key} {stage}" for key, (stage, _) in records.items() if stage)
        assert desk.ask("?c IS customer") == sorted({account for _, account in records.values() if account})
    assert verify(desk.access().module) is None
