"""Against a real Dovecot."""

from email.message import EmailMessage
from email.utils import make_msgid

import pytest

from extraction.models import Feed
from review.team import rounds
from tests.desk import call, everything_stored
from tests.services import Dovecot, dovecot_program

pytestmark = pytest.mark.skipif(not dovecot_program(), reason="Dovecot is not installed.")
BILLING, HIRING = "Billing (process) is owned by Legal.", "Hiring (process) is owned by Talent."


def message(text, sender="ops@example.com", subject="Recap", attached=(), **headers):
    made = EmailMessage()
    given = {"From": sender, "To": "recaps@example.com", "Subject": subject, "Date": "Mon, 2 Mar 2026 09:00:00 +0000"}
    for name, value in (given | {"Message-ID": make_msgid(domain="example.com")} | headers).items():
        made[name] = value
    made.set_content(text)
    for name, content in attached:
        made.add_attachment(content.encode(), maintype="application", subtype="octet-stream", filename=name)
    return made


@pytest.fixture
def server(watch):
    with Dovecot() as server:
        place = {"host": "127.0.0.1", "port": server.port, "user": "recaps", "folder": "INBOX"}
        watch.add("mailbox", **place, password=server.PASSWORD, senders="Ops@example.com, @partner.example")
        yield server


def test_a_message_and_an_attachment_become_sources_and_the_mailbox_is_left_as_it_was(watch, server):
    server.deliver(message(BILLING))
    server.deliver(message("See attached.", "a@partner.example", attached=[("call.vtt", call(HIRING)), ("a.png", "x")]))
    assert watch.look(1).error == ""
    assert watch.names() == ["Recap.eml", "call.vtt"]
    assert sorted(watch.desk.pending()) == ["Billing is owned by Legal.", "Hiring is owned by Talent."]
    with server.opened() as mailbox:
        mailbox.select(readonly=True)
        assert mailbox.search(None, "UNSEEN")[1] == [b"1 2"]
    assert server.PASSWORD not in everything_stored()


def test_only_listed_senders_are_taken_and_nothing_of_the_others_is_kept(watch, server):
    for sender in ("x@example.com", '"ops@example.com" <x@other.example>', "x@notpartner.example"):
        server.deliver(message("vexbody", sender, "vexsubject"))
    server.deliver(message("vexbody", **{"Authentication-Results": "mx.example.com; dmarc=fail"}))
    watch.look(1)
    assert (watch.names(), "vex" in everything_stored()) == ([], False)
    said = watch.desk.page("feeds/")
    assert (said.count("not listed"), said.count("could not confirm")) == (3, 1)


def test_each_message_is_taken_once_across_restarts_and_renumbering(watch, server):
    server.deliver(message(BILLING))
    watch.look()
    watch.desk.erase(watch.desk.module.sources.get())
    server.stop()
    assert "did not answer" in watch.look(1).error
    rounds.make()
    assert "mailbox is failing" in watch.desk.page("inbox/")
    server.start()
    Feed.objects.update(place={"validity": "another", "last": 99})
    server.deliver(message(HIRING))
    assert watch.look().error == ""
    assert (watch.desk.module.sources.count(), watch.desk.pending()) == (2, ["Hiring is owned by Talent."])


def test_a_wrong_password_or_folder_is_named_and_can_be_mended(watch, server):
    feed = Feed.objects.get()
    watch.desk.post("feeds/", watch.admin, feed=feed.pk, password="wrong")
    assert "refused the user or the password" in watch.look(1).error
    watch.desk.post("feeds/", watch.admin, feed=feed.pk, password=server.PASSWORD)
    assert watch.look(1).error == ""
    Feed.objects.update(settings=feed.settings | {"folder": "Recaps"})
    assert "no folder “Recaps”" in watch.look(1).error


def test_a_malformed_message_does_not_hold_up_the_next(watch, server):
    with server.opened() as mailbox:
        broken = b"From: ops@example.com\r\nContent-Disposition: attachment; filename*\r\n\r\nHello."
        mailbox.append("INBOX", None, None, broken)
    server.deliver(message(BILLING))
    assert (watch.look(1).error, watch.desk.pending()) == ("", ["Billing is owned by Legal."])
