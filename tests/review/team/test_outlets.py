"""Webhooks, checked by the Standard Webhooks library, and chats, sent by the real Apprise."""

import re

import pytest
from standardwebhooks import Webhook

from ontology.models import User
from ontology.sensitivity import Sensitivity
from review import tasks
from review.models import Delivery, Outlet
from review.team import outlets, rounds
from tests.desk import everything_stored
from tests.receiver import Receiver

pytestmark = pytest.mark.usefixtures("dictated")
BILLING, MOVED = "Billing (process) is owned by Legal.", "Billing (process) is owned by Finance."


@pytest.fixture
def admin(desk):
    return User.objects.create(username="root", is_superuser=True)


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Receiver() as server:
        yield server


@pytest.fixture
def webhook(desk, admin, receiver):
    given = {"kind": "webhook", "address": receiver.url, "ceiling": 1}
    page = desk.client(admin).post(desk.url("outlets/"), given, follow=True).content.decode()
    return Webhook(re.search(r'whsec_[^"]+', page)[0])


def deliver():
    rounds.make()
    for delivery in Delivery.objects.filter(state="queued").order_by("pk"):
        tasks.deliver(delivery.pk)


def test_promotions_and_conflicts_arrive_signed_once_and_without_words(desk, receiver, webhook):
    desk.decide(desk.say(BILLING))
    deliver()
    run = desk.say(MOVED)
    deliver()
    deliver()
    promotion, conflict = (webhook.verify(body, headers) for headers, body in receiver.posts)
    assert (promotion["type"], promotion["data"]["facts"]) == ("promotion", {"added": 1, "retired": 0})
    assert (conflict["type"], conflict["data"]["run"]) == ("conflict", str(run.pk))
    assert "Billing" not in str(receiver.posts)
    assert not re.search("sample-token|whsec_", everything_stored())


def test_nothing_above_its_ceiling_is_told_of(desk, receiver, webhook):
    desk.decide(desk.say(BILLING, level=Sensitivity.CONFIDENTIAL))
    desk.say(MOVED)
    deliver()
    assert receiver.posts == []
    desk.decide(desk.say("Hiring (process) is owned by Talent."))
    deliver()
    assert len(receiver.posts) == 1


def test_a_delivery_is_tried_again_under_the_same_id_and_no_redirect_is_followed(desk, admin, receiver, webhook):
    receiver.statuses = [307, *[500] * len(outlets.PAUSES)]
    desk.decide(desk.say(BILLING))
    deliver()
    assert (len(receiver.posts), "HTTP 307" in desk.page("outlets/", admin)) == (1, True)
    for _ in range(len(outlets.PAUSES) + 2):
        deliver()
    assert "Failed: try again" in desk.page("outlets/", admin)
    desk.post("outlets/", admin, retry=Delivery.objects.get().pk)
    deliver()
    assert "Delivered" in desk.page("outlets/", admin)
    assert [headers["webhook-id"] for headers, _ in receiver.posts] == [f"msg_{Delivery.objects.get().uid.hex}"] * 9


def test_a_chat_hears_that_work_waits(desk, admin, receiver):
    desk.post("outlets/", admin, kind="chat", address=receiver.url.replace("http", "json"), ceiling=1)
    desk.decide(desk.say(BILLING, user=desk.steward))
    desk.say(MOVED)
    deliver()
    ((_, body),) = receiver.posts
    assert ("1 new conflict to settle" in body, "Billing" in body) == (True, False)


def test_only_a_site_admin_sets_an_address_and_a_bad_one_is_named(desk, admin, receiver):
    assert "It takes a site admin" in desk.post("outlets/", kind="webhook", address=receiver.url, ceiling=1)
    assert "starts with https://" in desk.post("outlets/", admin, kind="webhook", address="hooks", ceiling=1)
    assert "Apprise does not know" in desk.post("outlets/", admin, kind="chat", address="nothing://x", ceiling=1)
    assert not Outlet.objects.exists()
