"""Work has an owner, and the right person is told once."""

import datetime

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from factdesk import accounts, tasks
from ontology.models import Fact, Role
from ontology.sensitivity import Sensitivity
from review.models import Notice
from review.team import rounds

pytestmark = pytest.mark.usefixtures("dictated")
BILLING, MOVED = "Billing (process) is owned by Legal.", "Billing (process) is owned by Finance."


def told():
    for _ in range(2):
        rounds.make()
    return sorted((notice.user.username, notice.kind) for notice in Notice.objects.all())


def mine(desk, user):
    return "Billing" in desk.page("queue/?show=mine", user)


@pytest.fixture
def fact(desk):
    desk.decide(desk.say(BILLING, user=desk.steward))
    return Fact.objects.get(predicate="owner")


@pytest.fixture
def a_year_later(monkeypatch):
    def jump():
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + datetime.timedelta(365))

    return jump


@pytest.mark.parametrize("what", ["run", "candidate", "question"])
def test_assigned_work_is_mine_and_i_am_told(desk, what):
    run = desk.say(BILLING, user=desk.steward)
    desk.mark(candidate := run.candidates.get(), "ask", question="Is that so?")
    work = {"run": run, "candidate": candidate, "question": candidate.questions.get()}[what]
    for _ in range(2):
        desk.post("assign/", **{what: work.pk}, to=desk.reviewer.pk)
    assert (mine(desk, desk.reviewer), mine(desk, desk.contributor)) == (True, False)
    assert told() == [("sales-reviewer", "question" if what == "question" else "assigned")]


def test_work_cannot_go_to_someone_who_may_not_see_it(desk):
    run = desk.say(BILLING, user=desk.steward, level=Sensitivity.RESTRICTED)
    for user in (desk.reviewer, desk.outsider):
        assert "cannot see this" in desk.post("assign/", run=run.pk, to=user.pk)


def test_a_conflict_goes_to_its_teams_steward_or_else_to_every_steward(desk, fact):
    other = desk.member(Role.STEWARD, name="lena")
    desk.say(MOVED, user=desk.reviewer)
    assert told() == [("lena", "conflict"), ("sales-steward", "conflict")]
    Notice.objects.all().delete()
    desk.post("card/steward/", id=desk.card("Legal").id, to=other.pk)
    desk.say("Billing (process) is owned by Talent.", user=desk.reviewer)
    assert (told(), mine(desk, other), mine(desk, desk.steward)) == ([("lena", "conflict")], True, False)


def test_a_runs_conflicts_are_one_notice_which_stays_until_the_last_is_settled(desk):
    desk.decide(desk.say(BILLING, "Hiring (process) is owned by Legal.", user=desk.steward))
    run = desk.say(MOVED, "Hiring (process) is owned by Finance.", user=desk.reviewer)
    assert (told(), "2 from call.vtt" in desk.page("inbox/")) == ([("sales-steward", "conflict")], True)
    assert "someone else must decide" in desk.post("assign/", candidate=run.candidates.all()[0].pk, to=desk.reviewer.pk)
    for number, is_done in ((1, False), (2, True)):
        desk.replace(run, number)
        assert ("Dealt with" in desk.page("inbox/")) == is_done


def test_whoever_asked_hears_of_the_answer(desk):
    desk.mark(candidate := desk.say(BILLING, user=desk.steward).candidates.get(), "ask", question="Is that so?")
    desk.post(f"questions/{candidate.questions.get().pk}/", desk.contributor, answer="Yes.")
    assert told() == [("sales-steward", "answered")]


def test_a_teams_steward_who_is_not_cleared_is_passed_over(desk, fact):
    other = desk.member(Role.STEWARD, Sensitivity.INTERNAL, "lena")
    desk.post("card/steward/", id=desk.card("Legal").id, to=other.pk)
    desk.say(MOVED, level=Sensitivity.RESTRICTED)
    assert told() == [("sales-steward", "conflict")]


def test_many_sources_give_one_notice_until_it_is_read(desk):
    for number in range(3):
        desk.say(f"Task{number} (process) is owned by Legal.", user=desk.contributor)
    assert told() == [("sales-reviewer", "waiting"), ("sales-steward", "waiting")]
    assert "Inbox 1 unread" in desk.page("cards/")
    desk.post("inbox/", open=Notice.objects.get(user=desk.steward).pk)
    assert "unread" not in desk.page("cards/")


def test_a_notice_goes_when_its_source_is_raised_above_its_reader(desk):
    run = desk.say(BILLING, user=desk.steward)
    desk.post("assign/", candidate=run.candidates.get().pk, to=desk.reviewer.pk)
    assert "Billing" in desk.page("inbox/", desk.reviewer)
    desk.post(f"sources/{run.source_id}/raise/", level=Sensitivity.RESTRICTED.value)
    assert "Nothing for you yet" in desk.page("inbox/", desk.reviewer)


@pytest.mark.parametrize(("verdict", "outcome"), [("accept", "no longer stands"), ("reject", "still stands")])
def test_a_viewer_says_that_a_fact_is_wrong_and_hears_the_outcome(desk, fact, verdict, outcome):
    assert "This is wrong" in desk.card_page("Billing", desk.viewer)
    assert "Thank you" in desk.post(f"facts/{fact.pk}/wrong/", desk.viewer, reason="Finance took it over.")
    assert "said so already" in desk.post(f"facts/{fact.pk}/wrong/", desk.viewer, reason="Really.")
    assert (told(), len(desk.facts())) == ([("sales-steward", "disputed")], 1)
    run = desk.module.runs.latest("pk")
    assert "Finance took it over." in desk.page("queue/")
    assert "Retires a fact" in desk.page("queue/")
    desk.decide(run, 1, verdict, reason="I asked them.")
    assert len(told()) == 2
    assert f"{outcome}Billing is owned by Legal. The reason: I asked them." in desk.page("inbox/", desk.viewer)


def test_a_dispute_ends_when_the_fact_is_replaced_in_another_way(desk, fact):
    desk.post(f"facts/{fact.pk}/wrong/", desk.viewer, reason="Finance took it over.")
    desk.replace(desk.say(MOVED))
    assert ("sales-viewer", "retired") in told()
    assert desk.pending() == []


@pytest.mark.parametrize("reason", ["", "Write to ada@example.com."])
def test_a_dispute_needs_a_reason_without_contact_details(desk, fact, reason):
    assert "Thank you" not in desk.post(f"facts/{fact.pk}/wrong/", desk.viewer, reason=reason)
    assert desk.pending() == []


def test_a_hidden_fact_cannot_be_disputed(desk):
    desk.decide(desk.say(BILLING, level=Sensitivity.RESTRICTED))
    path = desk.url(f"facts/{Fact.objects.get(predicate='owner').pk}/wrong/")
    assert desk.client(desk.viewer).get(path).status_code == 404


def test_a_due_fact_comes_to_its_steward_and_one_answer_renews_it(desk, fact, a_year_later):
    other = desk.member(Role.STEWARD, name="lena")
    desk.post("card/steward/", id=desk.card("Legal").id, to=other.pk)
    tasks.remind()
    assert (told(), "Nothing is due" in desk.page("due/", other)) == ([], True)
    a_year_later()
    tasks.remind()
    tasks.remind()
    assert told() == [("lena", "due")]
    assert ("Billing" in desk.page("due/", other), "Billing" in desk.page("due/")) == (True, False)
    assert "Nothing is due" in desk.post("due/", other, fact=fact.pk)
    assert (desk.facts(), desk.pending(), fact.evidence.count()) == (["Billing is owned by Legal."], [], 2)


def test_a_digest_goes_once_a_day_and_holds_no_word_of_the_model(desk, fact, settings, mailoutbox, a_year_later):
    settings.HAS_MAIL = True
    for user, is_confirmed in ((desk.steward, True), (desk.reviewer, False)):
        EmailAddress.objects.create(user=user, email=f"{user}@example.com", primary=True, verified=is_confirmed)
    for line in (MOVED, "Hiring (process) is owned by Talent."):
        desk.say(line)
        told()
        tasks.remind()
    (digest,) = mailoutbox
    assert (digest.to, "A conflict to settle: 1" in digest.body) == (["sales-steward@example.com"], True)
    assert "Billing" not in digest.body
    desk.client(desk.steward).post("/account/")
    a_year_later()
    tasks.remind()
    assert len(mailoutbox) == 1


def test_a_dispute_follows_a_merge(desk, fact):
    desk.post(f"facts/{fact.pk}/wrong/", desk.viewer, reason="Finance took it over.")
    disputed = desk.module.runs.latest("pk")
    desk.decide(desk.say("Invoicing (process) happens weekly.", user=desk.steward))
    desk.make("Billing", "merge", into="Invoicing")
    assert (told(), desk.pending()) == ([("sales-steward", "disputed")], ["Retire: Invoicing is owned by Legal."])
    desk.decide(disputed, 1, seen=desk.access().module.revision)
    assert ("sales-viewer", "retired") in told()


def test_a_deactivated_stewards_conflicts_go_to_the_others(desk, fact):
    other = desk.member(Role.STEWARD, name="lena")
    desk.post("card/steward/", id=desk.card("Legal").id, to=other.pk)
    desk.say(MOVED, user=desk.reviewer)
    assert told() == [("lena", "conflict")]
    accounts.set_active(admin=desk.steward, user=other, active=False)
    assert ("sales-steward", "conflict") in told()
