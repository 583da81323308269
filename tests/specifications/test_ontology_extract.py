"""ontology-atlas's "Ontology Extract"."""

import pytest

from review.audit.changelog import change_log
from tests.desk import Desk

RFC = """# Frost alerts

Growers lose seedlings every spring, and we think that is a shame.

Growers can schedule a frost alert. It is built with the forecast poller. It belongs to the weather domain.
"""


@pytest.fixture
def desk(db):
    return Desk("shop", "product")


def test_a_paragraph_gives_a_few_numbered_candidates_each_with_its_slug_and_its_words(desk):
    run = desk.extract(RFC, name="rfc.md")
    assert [(each.number, each.diff, each.claims.get().claim.refs[-1].id) for each in run.candidates.all()] == [
        (1, "new", "capabilities/frost-alert-scheduling"),
        (2, "new", "elements/forecast-poller"),
        (3, "new", "domains/weather"),
    ]
    page = desk.client(desk.reviewer).get(run.get_absolute_url()).text
    assert "<mark>Growers can schedule a frost alert.</mark>" in page


def test_nothing_is_written_until_it_is_picked_and_then_only_that(desk):
    run = desk.extract(RFC, name="rfc.md")
    assert desk.export("vault") == {}
    desk.decide(run, "1,3")
    assert sorted(desk.export("vault")) == ["capabilities/frost-alert-scheduling.md", "domains/weather.md"]


def test_rejecting_everything_writes_no_node(desk):
    desk.decide(desk.extract(RFC), "1-3", "reject")
    assert desk.export("vault") == {}


def test_a_node_has_its_kind_domain_and_links_and_cites_its_source(desk):
    desk.decide(desk.extract(RFC, name="rfc.md"))
    node = desk.export("vault")["capabilities/frost-alert-scheduling.md"]
    for line in ("kind: capability", "domain: domains/weather", "elements: [elements/forecast-poller]"):
        assert line in node.splitlines()
    assert "> Extracted from rfc.md" in node
    assert ", L5: title, description, domain, elements." in node


def test_more_about_a_node_is_a_patch_and_what_it_already_says_only_confirms(desk):
    desk.decide(desk.extract(RFC))
    run = desk.say("Growers can schedule a frost alert.", "Growers can now schedule frost alerts by text message.")
    assert [each.diff for each in run.candidates.all()] == ["confirms", "patch"]
    desk.decide(run)
    assert desk.statements(desk.bring(desk.export("vault"))) == []
    assert "by text message" in desk.export("vault")["capabilities/frost-alert-scheduling.md"]


def test_two_descriptions_in_one_text_are_no_conflict(desk):
    run = desk.say("Growers can export a calendar.", "Buyers can export the calendar as a spreadsheet.")
    assert [each.status for each in run.candidates.all()] == ["candidate"] * 2


def test_a_relation_between_standing_nodes_brings_no_node(desk):
    desk.decide(desk.extract(RFC))
    run = desk.say("The forecast poller belongs to the weather domain.")
    assert run.candidates.get().diff == "patch"


def test_a_likeness_from_three_tenths_shows_both_readings_and_a_lower_one_shows_neither(desk):
    desk.decide(desk.say("Growers can export a calendar.", "Growers can print a planting plan summary sheet."))
    run = desk.say("Buyers can export an invoice.", "Buyers can print a receipt.")
    alike, unlike = run.candidates.all()
    ((offer,),) = alike.suggestions.values()
    assert (alike.diff, offer["id"], offer["similarity"]) == ("new", "capabilities/calendar-export", 0.33)
    assert (unlike.diff, unlike.suggestions) == ("new", {})
    assert "“Invoice export” is the same as Calendar export" in desk.page("queue/")


def test_a_private_note_gives_nothing(desk):
    assert desk.statements(desk.extract("Dentist on Friday. I need new boots. Remember to ring the plumber.")) == []


def test_a_long_text_is_judged_a_passage_at_a_time(desk):
    things = ["calendar", "receipt", "label", "invoice", "rota", "map"]
    sentences = [f"Growers can print a {thing}." for thing in things]
    crowded, spread = (desk.extract(joint.join(sentences)) for joint in (" ", "\n\n"))
    assert [run.candidates.filter(folded=False).count() for run in (crowded, spread)] == [3, 6]


def test_the_report_counts_what_was_proposed_approved_and_left_an_orphan(desk):
    entry = desk.decide(desk.extract(RFC), "1,2")
    report = change_log(desk.access(), entry).to_json()
    assert (report["proposed"], report["approved"], report["warnings"]) == (3, 2, [])
    assert report["cards_added"] == ["elements/forecast-poller", "capabilities/frost-alert-scheduling"]
    assert report["orphans"] == {"before": 0, "after": 0}


def test_health_names_the_nodes_that_were_approved_without_their_domain(desk):
    desk.decide(desk.extract(RFC), "1,2")
    assert "Without a domain 2" in desk.page("health/")
