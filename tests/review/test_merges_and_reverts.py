"""A merge, with what follows from it and what is decided after it."""

import pytest

from extraction.matching import lineage

pytestmark = pytest.mark.usefixtures("dictated")
HANDOFF = "Inspection report handoff from Warehouse to {}"


def test_reverting_a_merge_brings_back_no_fact_that_was_retired_since(desk):
    desk.decide(
        desk.say("Engineers uses Standuply (tool).", "Engineers uses Slack (tool).", "Platform uses Jira (tool).")
    )
    merged = desk.make("Engineers", "merge", into="Platform")
    moved = desk.access().snapshot().facts().get(object__key=desk.card("Standuply").id)
    desk.make("Platform", "retire", moved)
    assert "Facts that stay retired" in desk.page(f"audit/{merged.revision}/revert/")
    desk.revert(merged)
    assert sorted(desk.facts()) == ["Engineers use Slack.", "Platform uses Jira."]


def test_it_comes_back_if_its_retirement_is_reverted_first(desk):
    desk.decide(desk.say("Engineers uses Standuply (tool).", "Platform uses Jira (tool)."))
    merged = desk.make("Engineers", "merge", into="Platform")
    moved = desk.access().snapshot().facts().get(object__key=desk.card("Standuply").id)
    desk.revert(desk.make("Platform", "retire", moved))
    desk.revert(merged)
    assert sorted(desk.facts()) == ["Engineers use Standuply.", "Platform uses Jira."]


def test_a_handoffs_title_follows_a_merged_party_and_its_revert(desk):
    desk.decide(desk.say("Warehouse supplies Support with Inspection report.", "Billing (process) is owned by Care."))
    (gone,) = desk.access().snapshot().row_ids([desk.card("Support").id])
    merged = desk.make("Support", "merge", into="Care")
    snapshot = desk.access().snapshot()
    handoff = snapshot.row_ids([desk.card(HANDOFF.format("Care")).id])
    assert lineage.merged_into(snapshot, gone, merged.revision).title == "Care"
    assert lineage.with_merged(snapshot, handoff) == handoff
    desk.revert(merged)
    assert HANDOFF.format("Support") in desk.titles()


def test_a_merge_gives_no_handoff_the_title_of_another(desk):
    desk.decide(desk.say(*(f"Warehouse supplies {team} with Inspection report." for team in ("Support", "Care"))))
    desk.make("Support", "merge", into="Care")
    assert {HANDOFF.format("Support"), HANDOFF.format("Care")} <= set(desk.titles())


def test_a_fact_that_outlasts_a_reverted_merge_is_credited_to_whoever_confirmed_it(desk):
    desk.decide(desk.say("Growth uses WordPress (tool).", "Marketing uses Jira (tool)."))
    merged = desk.make("Growth", "merge", into="Marketing")
    desk.decide(desk.say("Marketing uses WordPress (tool)."), user=desk.reviewer)
    desk.revert(merged)
    page = desk.tree(f"card/?id={desk.card('Marketing').id}")
    assert f"Accepted by {desk.reviewer}" in page.xpath("string(//dd[@class='fact'][contains(., 'WordPress')])")
