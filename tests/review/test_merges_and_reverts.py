"""A merge, with what follows from it and what is decided after it."""

import pytest

from extraction.matching import lineage
from review.team import disputes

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


def merge_depot(desk, *more):
    page = "\n\n".join(["# Fleet", "Depot uses Samsara (tool).", "Warehouse uses Jira (tool).", *more])
    desk.decide(run := desk.extract(page, name="fleet.md"))
    return run.source, desk.make("Depot", "merge", into="Warehouse")


def test_pending_candidates_go_back_with_the_card_that_their_words_name(desk):
    desk.decide(desk.say("Depot uses Samsara (tool).", "Warehouse uses Jira (tool)."))
    desk.say("Depot uses Trello (tool).", "Warehouse uses Excel (tool).")
    merged = desk.make("Depot", "merge", into="Warehouse")
    during = desk.say("Loading (process) is owned by Depot.", "Depot supplies Finance with Fuel report.")
    desk.mark(during.candidates.get(statement__contains="Loading"))
    desk.revert(merged)
    assert sorted(desk.pending()) == [
        "Depot supplies Finance with Fuel report.",
        "Depot uses Trello.",
        "Loading is owned by Depot.",
        "Warehouse uses Excel.",
    ]
    desk.promote()
    assert not any("Loading" in fact for fact in desk.facts())
    desk.decide(during)
    assert "Fuel report handoff from Depot to Finance" in desk.titles()


def test_a_name_within_the_other_cards_name_is_not_taken_for_its_own(desk):
    desk.decide(desk.say("Sales uses Jira (tool).", "Sales Enablement uses Slack (tool)."))
    merged = desk.make("Sales Enablement", "merge", into="Sales")
    desk.say("Sales Enablement uses Trello (tool).", "Sales uses Excel (tool).")
    desk.revert(merged)
    assert sorted(desk.pending()) == ["Sales Enablement uses Trello.", "Sales uses Excel."]


def test_a_candidate_whose_words_name_both_cards_is_flagged(desk):
    _, merged = merge_depot(desk)
    run = desk.say("Depot uses Warehouse scanner (tool).")
    desk.revert(merged)
    assert "Check in the quote which card is meant" in desk.item(run.candidates.get())
    assert desk.decide(run) is None


def test_what_is_no_longer_said_is_still_asked_after_a_merge_is_reverted(desk):
    source, merged = merge_depot(desk)
    later = desk.extract("# Fleet\n\nWarehouse uses Jira (tool).", name="fleet.md", version_of=source)
    desk.revert(merged)
    assert desk.pending() == ["Retire: Depot uses Samsara."]
    desk.decide(later, 1, seen=desk.access().module.revision)
    assert desk.facts() == ["Warehouse uses Jira."]


def test_it_is_asked_no_more_once_the_page_says_it_again(desk):
    source, merged = merge_depot(desk)
    desk.extract("# Fleet\n\nWarehouse uses Jira (tool).", name="fleet.md", version_of=source)
    desk.revert(merged)
    desk.extract("# Vans\n\nWarehouse uses Jira (tool).\n\nDepot uses Samsara (tool).", version_of=source, name="f.md")
    assert desk.pending() == []


def test_a_dispute_outlasts_the_revert_of_a_merge(desk):
    _, merged = merge_depot(desk)
    moved = desk.access().snapshot().facts().get(object__key=desk.card("Samsara").id)
    desk.post(f"facts/{moved.pk}/wrong/", desk.viewer, reason="Nobody has it any more.")
    desk.revert(merged)
    disputes.report_outcomes()
    assert desk.pending() == ["Retire: Depot uses Samsara."]
    assert "no longer stands" not in desk.page("inbox/", desk.viewer)


def test_a_waiting_export_is_flagged_when_a_merge_that_it_followed_is_reverted(open_desk):
    template = "?id HAS city: ?city\n?id HAS size: ?size"
    open_desk.sync("id,city,size\nalder,Leeds,\nbirch,Leeds,\n", template)
    merged = open_desk.make("birch", "merge", into="alder")
    run = open_desk.connect("id,city,size\nalder,Leeds,\nbirch,Leeds,large\n", template)
    open_desk.revert(merged)
    assert open_desk.decide(run) is None
    open_desk.sync("id,city,size\nalder,Leeds,\nbirch,Leeds,large\n", template)
    assert open_desk.ask("?x HAS size: large") == ["birch"]


def test_a_candidate_that_was_linked_by_an_alias_is_flagged_when_that_goes(desk):
    merge_depot(desk)
    run = desk.say("Depot uses Trello (tool).", "Warehouse uses Excel (tool).")
    desk.make("Warehouse", "retire", desk.access().snapshot().facts().get(predicate="alias"))
    desk.decide(run)
    assert desk.pending() == ["Warehouse uses Trello."]
    assert "a name that its card no longer has" in desk.page(f"runs/{run.pk}/")


def test_a_runs_page_says_that_what_was_accepted_has_been_reverted(desk):
    entry = desk.decide(run := desk.say("Depot uses Trello (tool)."))
    assert "reverted" not in desk.page(f"runs/{run.pk}/")
    desk.revert(entry)
    assert f"Accepted by {desk.steward}, and reverted" in desk.page(f"runs/{run.pk}/")
