"""Rule 5: nothing personal becomes permanent."""

import socket

import pytest
from django.core import serializers

from ontology.errors import Refusal
from ontology.models import Decision, Entry, Evidence, Fact
from review.audit.changelog import change_log
from tests.desk import everything_stored

DEALS = """Deal ID,Deal Stage,Contact Name,Email,Phone,Notes
1,Discovery,Perpetua Oyelaran,perpetua@example.com,(202) 555-0111,Met at the fair
2,Closed won,Casimir Holloway,casimir@example.com,(202) 555-0112,Casimir wants a discount
3,closed won,Perpetua Oyelaran,,,
4,Closed won,Isaura Penhallow,,,
"""


def test_no_name_or_contact_detail_reaches_the_database(desk):
    lines = "Thanks, Bastian. Legal owns contract review.", "OTTOLINE's on +44 20 7946 0958, or o.f@example.com."
    desk.decide(desk.say(*lines, name="1-1 with Ottoline Farquhar.vtt"))
    stored = everything_stored().lower()
    assert "contract review" in stored
    assert not [word for word in ("bastian", "ottoline", "farquhar", "nwosu", "20 7946", "o.f@") if word in stored]


def test_a_crm_export_gives_its_stages_with_cells_as_evidence_and_no_contacts(desk):
    run = desk.extract(DEALS, name="deals.csv")
    assert desk.statements(run) == ["Deal is a kind of artifact.", "Deal has the stages Discovery and Closed won."]
    page = desk.client(desk.reviewer).get(run.get_absolute_url()).text
    assert "<mark>Discovery</mark>" in page
    assert "fair" not in page
    assert not [word for word in ("Perpetua", "Casimir", "Penhallow", ") 555-") if word in everything_stored()]


def test_a_quote_is_never_copied_into_facts_or_the_ledger(desk):
    desk.decide(desk.say("As I keep telling the auditors, Legal owns contract review."))
    permanent = [row for model in (Fact, Evidence, Decision, Entry) for row in model.objects.all()]
    stored = serializers.serialize("json", permanent)
    assert ("Contract review" in stored, "auditors" in stored) == (True, False)


@pytest.mark.parametrize("reason", ["Ask o.f@example.com", "Ring +1 202 555 0147", "password: hunter2-Kx91"])
def test_a_reason_with_contact_details_or_a_secret_is_refused(desk, reason):
    with pytest.raises(Refusal, match="may not be stored"):
        desk.decide(desk.say("Legal owns contract review."), reason=reason)


def test_a_suspected_name_in_a_reason_only_warns(desk):
    entry = desk.decide(desk.say("Legal owns contract review."), reason="Margaret Thornbury confirmed it.")
    assert "person's name" in change_log(desk.access(desk.steward), entry).warnings[0]


def test_local_extraction_opens_no_connection(desk, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *where, **_: attempts.append(where) or [])
    monkeypatch.setattr(socket.socket, "connect", lambda _, where: attempts.append(where))
    desk.say("Write to o.f@example.com about card 4111 1111 1111 1111.")
    assert attempts == []
