"""What a card's history, its counts and the CSV say."""

import csv
import datetime
import io

import pytest
from django.utils import timezone

from extraction import pipeline, runs
from ontology.errors import Refusal
from ontology.models import Channel, Fact, User
from ontology.revisions import span_named
from ontology.sensitivity import Sensitivity
from review import controller

pytestmark = pytest.mark.usefixtures("dictated")
OWNED = "Budget is owned by Finance."


def sheet(desk, user=None, query=""):
    reply = desk.client(user or desk.steward).get(desk.url(f"audit/?csv=1&{query}"))
    return list(csv.DictReader(io.StringIO(b"".join(reply).decode("utf-8-sig"))))


def test_a_cards_history_has_what_was_kept_rejected_raised_and_struck(desk):
    first = desk.say(OWNED, "The target for Budget is 5%.")
    desk.decide(first)
    desk.decide(desk.say("Budget is owned by Sales."), 1, "keep", reason="Not yet.")
    desk.decide(desk.say("Budget happens daily."), 1, "reject")
    desk.decide(desk.say("Payroll happens daily."), 1, "reject")
    controller.raise_source(source=first.source, user=desk.steward, level=Sensitivity.CONFIDENTIAL, channel=Channel.WEB)
    admin = User.objects.create(username="root", is_superuser=True)
    controller.strike(module=desk.module, rows=[Fact.objects.get(predicate="target")], user=admin, channel=Channel.WEB)
    page = desk.page("audit/?card=budget")
    assert [f"Revision {revision} " in page for revision in range(1, 7)] == [True, True, True, False, True, True]
    assert {"raised", "struck", "none", "added"} == {row["change"] for row in sheet(desk, query="card=budget")}


def test_said_counts_passages_however_often_they_were_run_and_however_many_there_are(desk):
    run = desk.say(OWNED)
    desk.decide(run)
    desk.decide(pipeline.finished(runs.start(desk.access(), run.source, queue=False)))
    assert "Said 2 times" not in desk.card_page("Budget")
    desk.decide(desk.say(*[OWNED] * 11))
    assert "Said 12 times" in desk.card_page("Budget")


def test_the_csv_is_in_order_of_time_and_gives_each_rows_card_source_and_quote(desk):
    desk.decide(desk.say(OWNED, name="weekly.vtt"))
    desk.export("cave")
    desk.decide(desk.say("Hello.", "Budget happens daily."), 1, "reject")
    rows = [
        row
        for row in sheet(desk)
        if row["action"] != "member" and "The title" not in row["fact"] and "a kind of" not in row["fact"]
    ]
    budget = desk.card("Budget").id
    assert [(row["action"], row["card"], row["source name"], row["locator"], row["quote"]) for row in rows] == [
        ("accept", budget, "weekly.vtt", "00:00:00-00:00:09", OWNED),
        ("export", "", "", "", ""),
        ("reject", budget, "call.vtt", "00:01:00-00:01:09", "Budget happens daily."),
    ]
    assert "daily" not in str(sheet(desk, desk.viewer))


def test_the_person_filter_ignores_letter_case(desk):
    desk.decide(desk.say(OWNED), user=desk.member(desk.access(desk.reviewer).role, name="Élodie"))
    assert ("Revision 1" in desk.page("audit/?person=éLODIE"), "Revision 1" in desk.page("audit/?person=noor")) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    "typed", ["2026-12-26", "26 Dec 2026", "26 december 2026", "Dec 26, 2026", "26/12/2026", "26.12.2026"]
)
def test_a_date_is_read_as_people_write_it(typed):
    first, last = map(timezone.localtime, span_named(typed))
    assert (first.date(), first.time(), last.date(), last.hour) == (
        datetime.date(2026, 12, 26),
        datetime.time.min,
        first.date(),
        23,
    )


def test_a_time_is_read_as_the_pages_print_it():
    first, last = span_named("26 Dec 2026, 14:03 UTC")
    assert (f"{first:%d %H:%M:%S}", f"{last:%d %H:%M:%S}") == ("26 14:03:00", "26 14:03:59")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2026", "day or the month first"),
        ("Dec 2026", "nor a date"),
        ("26 Dec", "nor a date"),
        ("soon", "nor a date"),
        ("1e999", "nor a date"),
    ],
)
def test_a_date_that_cannot_be_read_is_named_on_every_page_that_takes_one(desk, typed, cause):
    with pytest.raises(Refusal, match=cause):
        span_named(typed)
    for path in ("audit/compare/?from=", "audit/compare/?to=", "audit/?since=", "cards/?as_of="):
        assert f"“{typed}”" in desk.page(path + typed)


def test_a_viewer_is_sent_only_to_entries_that_they_may_open(desk):
    first = desk.say(OWNED)
    desk.decide(first)
    desk.decide(desk.say("Hello.", OWNED), user=desk.reviewer)
    controller.raise_source(source=first.source, user=desk.steward, level=Sensitivity.RESTRICTED, channel=Channel.WEB)
    path = f"card/?id={desk.card('Budget').id}"
    links = {
        link.partition("?")[0]
        for link in desk.tree(path, desk.viewer).xpath("//main//a[contains(@href, '/audit/')]/@href")
    }
    assert {desk.client(desk.viewer).get(link).status_code for link in links} == {200}
    assert "Accepted by sales-reviewer" in desk.page(path, desk.viewer)
    assert "sales-steward" not in desk.page(path, desk.viewer)
