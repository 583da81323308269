"""The trail's filters and export, past revisions, strikes, and the views of a whole module."""

import csv
import io

import pytest

from ontology.ledger.verification import verify
from ontology.models import Decision, Fact, User
from tests.desk import LEAD_QUALITY, everything_stored

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def admin(desk):
    return User.objects.create(username="root", is_superuser=True)


def exported(desk, query=""):
    reply = desk.client(desk.viewer).get(desk.url(f"audit/?csv=1&{query}"))
    return list(csv.reader(io.StringIO(b"".join(reply.streaming_content).decode("utf-8-sig"))))[1:]


def test_the_trail_filters_by_card_person_source_action_and_date(desk):
    desk.decide(desk.say("Lead quality is tracked in the spreadsheet."))
    run = desk.say("The intake team owns claim triage.", "The fraud team uses Tracewell.")
    desk.decide(run, 1, user=desk.reviewer)
    desk.decide(run, 2, "reject", reason="Only a trial.")
    for query, expected in {
        "card=Claim triage": (False, True, False),
        "person=sales-reviewer": (False, True, False),
        f"source={run.source_id}": (False, True, True),
        "action=reject": (False, False, True),
        "since=2001-01-01": (True, True, True),
        "until=2001-01-01": (False, False, False),
    }.items():
        for text in (desk.page(f"audit/?{query}").split("Filter")[-1], str(exported(desk, query))):
            assert tuple(each in text for each in ("Spreadsheet", "by Intake", "Only a trial.")) == expected, query
    assert "sales-viewer is a viewer" in desk.page("audit/?action=member")


@pytest.mark.parametrize("reason", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_text_stays_text_in_the_export(desk, reason):
    desk.decide(desk.say("The fraud team uses Tracewell."), 1, "reject", reason=reason)
    cells = {cell for row in exported(desk) for cell in row}
    assert (reason in cells, f"'{reason}" in cells) == (False, True)


def test_the_model_can_be_seen_at_a_revision_and_compared(desk):
    desk.accept_cards(LEAD_QUALITY)
    desk.replace(desk.say("Lead quality is tracked in the CRM."))
    assert "CRM" not in desk.page("card/?id=m-quality&as_of=1")
    assert "Lead quality" not in desk.page("cards/?as_of=2001-01-01")
    page = desk.client(desk.viewer).get(desk.url("audit/compare/?from=1&to=2")).content.decode()
    assert ("<del>Spreadsheet</del>" in page, "<ins>CRM</ins>" in page) == (True, True)


def test_struck_text_is_gone_from_the_database_and_the_ledger_verifies(desk, admin):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say("The intake team owns claim triage.")
    desk.decide(run, 1, reason="Quillfeather said so.")
    desk.post("audit/strike/", admin, decision=Decision.objects.latest("pk").pk)
    desk.post("audit/strike/", admin, fact=Fact.objects.get(predicate="title", value="Spreadsheet").pk)
    stored = everything_stored()
    assert ("Quillfeather" in stored, "Spreadsheet" in desk.titles()) == (False, False)
    assert (desk.access().module.revision, verify(desk.access().module)) == (4, None)


def test_the_map_and_the_health_page_show_the_module_whole(desk):
    twins = [{"id": f"t-{n}", "type": "tool", "title": title} for n, title in enumerate(["Tracewell", "Tracewell app"])]
    desk.accept_cards([*LEAD_QUALITY, *twins])
    desk.decide(desk.say("The marketing team supplies the campaign brief to the sales team."))
    assert all(each in desk.page("map/") for each in ("Marketing", "Sales", "Campaign brief"))
    context = desk.client(desk.viewer).get(desk.url("health/")).context
    found = {heading: [each.title for each in cards] for heading, _, _, cards in context["sections"]}
    assert found["Unlinked cards"] == ["Tracewell", "Tracewell app"]
    assert ("Lead quality" in found["Without an owner"], found["Due for review"]) == (True, [])
    assert [(one.id, other.id) for one, (other,) in context["duplicates"]] in ([("t-0", "t-1")], [("t-1", "t-0")])


def test_markup_in_a_source_a_title_or_a_reason_shows_as_text(desk):
    desk.accept_cards([{**LEAD_QUALITY[0], "title": MARKUP}, LEAD_QUALITY[1]])
    run = desk.extract(f"Lead quality is tracked in the CRM.\n\nThe fraud team uses Tracewell. {MARKUP}", name="a.txt")
    desk.decide(run, 2, reason=MARKUP)
    paths = ["queue/", "cards/", "card/?id=t-sheet", "card/?id=m-quality", "audit/", "audit/1/", "audit/2/", "health/"]
    paths += [f"runs/{run.pk}/", f"runs/{run.pk}/conflicts/1/", "audit/compare/?from=0", "card/change/?id=t-sheet"]
    for path in paths:
        page = desk.client(desk.steward).get(desk.url(path)).content.decode()
        assert ("&lt;img" in page, "<img src=x" in page) == (True, False), path
