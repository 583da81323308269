import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from extraction import pipeline
from extraction.models import Run
from factdesk import accounts, demo
from ontology.ledger.verification import verify
from ontology.models import Module, User
from tests.desk import LEAD_QUALITY, call, everything_stored
from tests.installation import PASSWORD

UPLOAD = {"date": "2026-03-02", "initial-date": "2026-03-02", "sensitivity": 1}


def test_the_setup_link_makes_one_admin_and_then_stops_working(client, db):
    link, form = f"/setup/{accounts.setup_token()}/", {"name": "ada", "password": PASSWORD, "again": PASSWORD}
    assert client.post("/setup/admin:forged:token/", form).status_code == 404
    assert "differ" in client.post(link, form | {"again": "something-else-77"}).text
    assert client.post(link, form).url == "/"
    assert client.post(link, form | {"name": "eve"}).status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("ada", True)]


def test_the_demo_comes_through_the_gate_and_holds_conflicts(db):
    module = demo.set_up(User.objects.create(username="ada", is_superuser=True))
    for run in module.runs.all():
        pipeline.process(run.pk)
    assert demo.set_up(User.objects.get()) == module
    assert [(entry.person, entry.channel) for entry in module.entries.all()] == [("ada", "demo")]
    assert verify(module) is None
    assert Run.objects.filter(candidates__status="conflict").count() == 2
    assert not [name for name in ("Odalys", "Quillfeather", "Vesterling", "900123") if name in everything_stored()]


def test_each_file_gets_a_run_and_a_bad_one_holds_back_no_other(desk):
    files = [SimpleUploadedFile("a.vtt", call("One.").encode()), SimpleUploadedFile("empty.txt", b"")]
    form = UPLOAD | {"files": files, "text": "Legal owns contract review.", "date": "2026-02-01", "source_class": 0}
    reply = desk.client(desk.contributor).post(desk.url("sources/"), form, follow=True)
    assert "empty.txt: The file is empty." in reply.text
    assert [(run.source.date, run.source.source_class) for run in Run.objects.all()] == [
        (datetime.date(2026, 2, 1), 0)
    ] * 2


@pytest.mark.parametrize(
    ("wrong", "message"),
    [({"date": "soon"}, "valid date"), ({"date": "2999-01-01"}, "in the future"), ({"sensitivity": 3}, "valid choice")],
)
def test_a_bad_form_says_why_and_keeps_the_pasted_text(desk, wrong, message):
    reply = desk.client(desk.contributor).post(desk.url("sources/"), UPLOAD | {"text": "A long paste."} | wrong)
    assert message in reply.text
    assert "A long paste." in reply.text
    assert not Run.objects.exists()


def test_a_refused_decision_keeps_the_ticks_and_the_reason(desk):
    run = desk.say("Legal owns contract review.", "Finance produces the cash report.")
    form = {"number": [2], "pick": "9", "verdict": "reject", "reason": "Not ours.", "seen": 0}
    page = desk.client(desk.reviewer).post(run.get_absolute_url(), form).text
    assert "no candidate 9" in page
    assert page.count(" checked") == 1
    assert 'value="Not ours."' in page


def test_replacing_on_the_page_rejects_the_other_side_in_the_same_source(desk):
    run = desk.say("Legal owns contract review.", "Procurement owns contract review.")
    form = {"verdict": "replace", "reason": "Agreed afterwards.", "seen": 0}
    desk.client(desk.steward).post(f"{run.get_absolute_url()}conflicts/2/", form)
    assert [each.state for each in run.candidates.all()] == ["rejected", "accepted"]
    assert desk.facts() == ["Contract review is owned by Procurement."]


def test_the_audit_trail_says_who_when_on_what_evidence_and_replacing_what(desk):
    desk.accept_cards(LEAD_QUALITY)
    desk.replace(desk.say("Lead quality is tracked in the CRM."), reason="We migrated.")
    page = desk.client(desk.viewer).get(desk.url("audit/")).text
    for said in (
        "sales-steward",
        "We migrated.",
        "<mark>Lead quality is tracked in the CRM.</mark>",
        "00:00:00-00:00:09",
    ):
        assert said in page
    assert "<del>The source of truth for Lead quality is Spreadsheet.</del>" in page


def test_markup_shows_as_text_everywhere(desk):
    mark = "<img src=x onerror=alert(1)>"
    desk.configure(name=mark)
    desk.accept_cards([{"id": mark, "type": "metric", "title": mark, "aliases": ["churn"], "attrs": {"target": mark}}])
    run = desk.say(f"The target for churn is 4%, {mark.replace('<', '&lt;')}.", name=mark)
    client = desk.client(desk.steward)
    paths = ["sources/", f"sources/{run.source_id}/", f"runs/{run.pk}/", f"runs/{run.pk}/conflicts/1/"]
    pages = [client.get(desk.url(path)) for path in paths]
    desk.replace(run, reason=mark)
    pages += [client.get(desk.url(path), {"id": mark, "q": mark}) for path in ("cards/", "card/", "audit/", "audit/2/")]
    assert [(page.status_code, "<img src=x" in page.text, "&lt;img" in page.text) for page in pages] == [
        (200, False, True)
    ] * 8


def test_saving_settings_leaves_the_ledger_alone(desk):
    desk.accept_cards(LEAD_QUALITY)
    form = {"name": "Sales", "extractor": "claude", "claude_ceiling": 1, "retention_days": 30, "revision": 0}
    desk.client(desk.steward).post(desk.url("settings/"), form)
    assert Module.objects.values_list("extractor", "revision").get() == ("claude", 1)


@pytest.mark.parametrize(
    "path", ["cards/?page=x&q=%00", "card/?id=%00", "audit/?page=-3", f"runs/{10**30}/", "audit/99/"]
)
def test_an_odd_address_is_never_a_server_error(desk, path):
    assert desk.client(desk.steward).get(desk.url(path)).status_code in (200, 404)


def test_the_sign_in_page_offers_only_what_this_installation_can_do(client, db):
    assert "First time here?" in client.get("/sign-in/").text
    accounts.create_user(name="ada", password=PASSWORD, admin=True)
    page = client.get("/account/password/reset/", follow=True).text
    assert ("A site admin can give you a link" in page, "First time here?" in page) == (True, False)


def test_no_days_until_a_review_is_refused_and_not_passed_over(desk):
    form = desk.offered("settings/") | {"review_days": 0}
    assert "greater than or equal to 1" in desk.post("settings/", **form)
    assert "saved" in desk.post("settings/", **form | {"review_days": 7})
    assert Module.objects.get().review_days == 7
