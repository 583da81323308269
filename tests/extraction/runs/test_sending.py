"""Setting a language model up, seeing what leaves, and running a source again with another extractor."""

import logging
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from extraction import pipeline
from extraction.models import Run
from extraction.runs import sending, servers
from factdesk.installation import backups
from ontology.access import tokens
from ontology.models import Role, Secret, User
from ontology.sensitivity import Sensitivity
from tests.desk import call, everything_stored, text_of
from tests.loopback import LoopbackModel, finding

KEY = "dummy-0123456789"
OWNS, LIVES, USES = "Legal owns contract review.", "Churn is tracked in Looker.", "Finance uses Xero."
OWNED = finding("Contract review", "owner", "Legal", OWNS, subject_type="process")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with LoopbackModel() as model:
        yield model


@pytest.fixture
def admin(db):
    return User.objects.create(username="root", is_superuser=True)


def enter(desk, admin, extractor, press="save", **fields):
    data = {f"{extractor}-{name}": value for name, value in fields.items()} | {"extractor": extractor, press: ""}
    return desk.client(admin).post("/language-models/", data, follow=True)


def work_off():
    for run in Run.objects.filter(state="queued").order_by("pk"):
        pipeline.process(run.pk)
    return Run.objects.latest("pk")


def send(desk, source, user=None, to="claude", **more):
    path = f"sources/{source.pk}/sending/?to={to}"
    seen = desk.tree(path, user).xpath("//input[@name='seen']/@value")
    return desk.post(path, user, seen=seen, **more)


@pytest.mark.parametrize("extractor", ["claude", "openai"])
def test_an_entered_key_is_tested_and_used_and_shows_nowhere(desk, admin, server, extractor, caplog):
    caplog.set_level(logging.DEBUG)
    server.answers(finding("Bicycle repairs", "owner", "Workshop", "The workshop owns bicycle repairs."))
    page = enter(desk, admin, extractor, "test", key=f" {KEY} ", address=server.url, model="small")
    assert "It works. small answered" in text_of(page)
    assert "found the fact" in text_of(page)
    # A key alone turns nothing on.
    assert (desk.say(OWNS).extractor, server.keys) == ("local", [KEY])
    desk.configure(extractor=extractor)
    desk.say(LIVES)
    assert server.keys == [KEY, KEY]
    assert KEY not in page.text + everything_stored() + caplog.text + repr(servers.set_up(extractor))


def test_a_backup_holds_no_key(committing_desk, admin, server, tmp_path):
    enter(committing_desk, admin, "claude", key=KEY, address=server.url)
    backups.write(tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        held = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    assert (server.url in held, KEY in held, Secret.objects.get().sealed in held) == (True, False, False)


def test_a_failed_test_names_its_cause(desk, admin, server):
    server.answers(status=401)
    said = text_of(enter(desk, admin, "claude", "test", key=KEY, address=server.url))
    assert "the test failed. Claude did not accept the API key. Check it." in said
    assert "No model is named" in text_of(enter(desk, admin, "openai", "test", address=server.url))
    server.answers(read=2050)
    said = text_of(enter(desk, admin, "openai", "test", address=server.url, model="small"))
    assert "does not fit the model's context" in said


def test_the_environment_wins(desk, admin, server, monkeypatch):
    enter(desk, admin, "claude", key=KEY, address=server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    assert "Set by ANTHROPIC_API_KEY" in text_of(enter(desk, admin, "claude", "test", address=server.url))
    assert server.keys == ["dummy"]


def test_a_stored_key_does_not_follow_to_another_address_or_outlive_the_secret_key(desk, admin, server, settings):
    enter(desk, admin, "openai", key=KEY, address=server.url, model="small")
    enter(desk, admin, "openai", address=f"{server.url}/v1/chat/completions", model="large")
    assert servers.set_up("openai").server.key == KEY
    with LoopbackModel() as other:
        assert "key was removed" in text_of(enter(desk, admin, "openai", "test", address=other.url, model="small"))
        assert other.keys == ["none"]
    enter(desk, admin, "claude", key=KEY, address=server.url)
    settings.SECRET_KEY = "another"
    assert "no API key" in servers.set_up("claude").lack


@pytest.mark.parametrize("address", ["localhost:11434", "ftp://127.0.0.1", "http://a:b@127.0.0.1", "http://[::1]:x"])
def test_a_bad_address_is_refused(desk, admin, address):
    assert "errorlist" in enter(desk, admin, "openai", address=address).text
    assert servers.set_up("openai").server.address == ""


def test_the_first_source_waits_and_its_page_shows_exactly_what_is_then_sent(desk, model):
    model.answers(OWNED)
    to, run = desk.module.extractor, desk.extract(call(OWNS, "Ask Bastian <b>"), user=desk.contributor)
    assert (run.state, model.requests) == ("held", [])
    assert "Nothing has been sent yet" in desk.page(f"runs/{run.pk}/")
    assert "Not sent yet" in desk.page("sources/")
    page = desk.tree(f"sources/{run.source_id}/sending/", desk.contributor)
    assert "Only its uploader" in desk.post(
        f"sources/{run.source_id}/sending/", desk.member(Role.CONTRIBUTOR, name="other")
    )
    assert "has changed" in desk.post(f"sources/{run.source_id}/sending/", seen="old")
    send(desk, run.source, desk.contributor, to)
    assert (work_off(), desk.pending()) == (run, ["Contract review is owned by Legal."])
    (request,) = model.requests
    passage, rules = (shown.text for shown in page.xpath("//pre"))
    assert passage == request["messages"][-1]["content"]
    assert rules == (request["system"][0]["text"] if to == "claude" else request["messages"][0]["content"])
    assert "Answered before" in desk.page(f"sources/{run.source_id}/sending/")
    assert desk.extract(call(LIVES), user=desk.contributor).state == "done"


def test_another_address_and_the_setting_each_make_sources_wait_again(desk, claude, monkeypatch):
    desk.configure(extractor="claude")
    first, second = (desk.extract(call(line), user=desk.steward) for line in (OWNS, LIVES))
    send(desk, first.source, all="")
    assert (work_off(), len(claude.requests)) == (second, 2)
    desk.configure(holds_each_source=True)
    assert desk.extract(call(USES), user=desk.steward).state == "held"
    desk.configure(holds_each_source=False)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", claude.url.replace("127.0.0.1", "localhost"))
    assert desk.extract(call("Hello."), user=desk.steward).state == "held"


def test_a_script_waits_only_where_a_steward_has_asked_for_that(desk, claude, client):
    secret = tokens.create(desk.access(desk.steward), name="script", proposes=True, clearance=Sensitivity.INTERNAL)
    for holds, state in ((False, "done"), (True, "held")):
        desk.configure(extractor="claude", holds_each_source=holds)
        file = SimpleUploadedFile("call.vtt", call(f"{OWNS} {holds}").encode())
        client.post("/api/v1/sources", {"file": file}, headers={"Authorization": f"Bearer {secret}"})
        assert work_off().state == state


def test_a_name_hidden_on_that_page_is_never_sent_and_nothing_leaves_meanwhile(desk, claude):
    desk.configure(extractor="claude")
    source = desk.extract(call("The osprey says that Legal owns contract review."), user=desk.steward).source
    send(desk, desk.extract(call(LIVES), user=desk.steward).source)
    said = desk.post(f"sources/{source.pk}/correct/", words="osprey", hide="person", to="claude")
    assert ("What leaves" in said, "osprey" in said, work_off().state) == (True, False, "held")
    send(desk, source)
    assert (work_off().state, len(claude.requests), "osprey" in str(claude.requests)) == ("done", 2, False)


def test_a_source_that_was_kept_here_stays_here_whatever_is_changed(desk, claude):
    desk.configure(extractor="claude")
    source = desk.extract(call(OWNS, "The osprey agrees."), user=desk.steward).source
    desk.post(f"sources/{source.pk}/again/", extractor="local")
    assert work_off().extractor == "local"
    desk.configure(seen_receiver=f"claude {claude.url.removeprefix('http://')}")
    for path, data in (("reading", {"format": "vtt", "sure": ""}), ("correct", {"words": "osprey"})):
        desk.post(f"sources/{source.pk}/{path}/", **data)
        assert Run.objects.filter(state="queued").get().extractor == work_off().extractor == "local"
    assert claude.requests == []


def test_only_a_steward_sends_one_source_from_a_local_module_and_never_above_the_ceiling(desk, claude):
    source, secret = desk.say(OWNS).source, desk.say(LIVES, level=Sensitivity.CONFIDENTIAL).source
    assert "only a steward" in desk.page(f"sources/{source.pk}/sending/", desk.reviewer)
    assert "Claude is off" in desk.post(f"sources/{source.pk}/again/", desk.reviewer, extractor="claude")
    assert "nothing above internal" in desk.page(f"sources/{secret.pk}/sending/")
    desk.post(f"sources/{secret.pk}/again/", extractor="claude")
    assert ("Nothing was sent" in work_off().error, claude.requests) == (True, [])
    send(desk, source)
    assert (work_off().state, len(claude.requests), desk.access().module.extractor) == ("done", 1, "local")
    assert "Sent the source to a language model" in desk.page(f"sources/{source.pk}/")


def test_what_both_found_is_one_candidate_and_decisions_and_hand_work_stay(desk, dictated, claude):
    lines = [
        "Contract review is owned by Legal.",
        "Support uses Looker.",
        USES,
        "Pricing is owned by Sales.",
        "Stock sits with the depot.",
    ]
    first = desk.say(*lines)
    owned, lives, uses, pricing = (
        first.candidates.get(statement__contains=w) for w in ("Legal", "Looker", "Xero", "Sales")
    )
    desk.decide(first, lives.number)
    desk.decide(first, uses.number, "reject")
    desk.mark(owned)
    claude.answers(
        OWNED | {"subject": "Contract review process", "quote": lines[0]},
        finding("Support", "consumes", "Looker", lines[1], 1, object_type="tool"),
        finding("Finance", "consumes", "Xero", USES, 2, object_type="tool"),
        finding("Stock", "owner", "Depot", lines[4], 4, subject_type="process"),
    )
    send(desk, first.source)
    second = work_off()
    assert desk.statements(second) == ["Stock is owned by Depot."]
    assert sorted(desk.pending()) == sorted([owned.statement, pricing.statement, "Stock is owned by Depot."])
    assert "1 waited for review and 2 had been decided" in desk.page(f"runs/{second.pk}/")
    assert "Also found by Claude" in desk.item(owned)
    desk.promote()
    assert "Contract review is owned by Legal." in desk.facts()


def test_two_wordings_of_a_decision_are_one_unless_a_figure_differs(desk, claude):
    said = "We agreed that refunds above 200 euros need the approval of Finance, or above 500 at weekends."
    desk.configure(extractor="claude")

    def decided(clause):
        return finding("Refund approval", "decision", clause, said, subject_type="decision", object_type="value")

    claude.answers(decided("refunds above 200 euros need the approval of Finance"))
    source = desk.say(said).source
    desk.configure(claude_model="another")
    claude.answers(
        decided("Finance approval is needed for refunds above 200 euros"),
        decided("refunds above 500 need approval") | {"subject": "Weekends"},
    )
    send(desk, source)
    assert desk.statements(work_off()) == ["Decided: refunds above 500 need approval."]


def test_send_counts_when_it_is_pressed_just_as_the_run_decides_to_wait(desk, model, monkeypatch):
    desk.configure(holds_each_source=True)
    model.answers(OWNED)
    run, must_wait = desk.upload(call(OWNS)), sending.must_wait

    def pressed_meanwhile(*given):
        if waits := must_wait(*given):
            sending.send(desk.access(desk.steward), run.source, run.extractor)
        return waits

    monkeypatch.setattr(sending, "must_wait", pressed_meanwhile)
    work_off()
    assert desk.statements(work_off()) == ["Contract review is owned by Legal."]
