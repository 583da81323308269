"""Plain questions get the accepted facts that answer them, and no near miss."""

import datetime

import pytest
from django.utils import timezone

from ontology.access.modules import create_module
from ontology.sensitivity import Sensitivity
from review.asking import answers, passages
from tests.desk import Desk, everything_stored

POTTERY = """
firing IS role
  HAS title: "Firing"
  SUPPLIES-TO glazing
  CONSUMES kilnlog
  MEASURED-BY cracks
  PART-OF works
glazing IS role
  HAS title: "Glazing"
  CONSUMES kilnlog
  CONSUMES NOT ledger
works IS role
  HAS title: "Workshop Operations"
  HAS alias: "the shop"
it IS role
  HAS title: "IT"
kilnlog IS tool
  HAS title: "KilnLog"
  OWNER it
ledger IS tool
  HAS title: "Claybook"
cracks IS metric
  HAS title: "Crack rate"
  SOURCE-OF-TRUTH kilnlog
  HAS target: 2% @2026-Q1
  HAS target: 1% @2026-Q2
  HAS formula: "cracked pots over fired pots"
returns IS process
  HAS title: "Return process"
  OWNER glazing
  GOVERNED-BY rule
  HAS budget: "900 euros"
rule IS decision
  HAS title: "Return policy"
  OWNER works
  HAS decision: "chipped mugs are replaced free"
"""
OWNED, USED = "Return process is owned by Glazing.", ["Firing uses KilnLog.", "Glazing uses KilnLog."]
ASKED = {
    "who do I talk to about returns": [OWNED],
    "Hi, I can't find my way round, who looks after the retrun process?": [OWNED],
    "Does Firing own the return process?": [OWNED],
    "Who owns the return policy?": ["Return policy is owned by Workshop Operations."],
    "what does the shop own": ["Return policy is owned by Workshop Operations."],
    "What does IT own?": ["KilnLog is owned by IT."],
    "WHICH TEAMS USE KILN LOG": USED,
    "who doesn't use Claybook": ["Glazing does not use Claybook."],
    "Who does Firing hand work to?": ["Firing supplies Glazing."],
    "Who does Glazing receive work from?": ["Firing supplies Glazing."],
    "which teams are part of Workshop Ops": ["Firing is part of Workshop Operations."],
    "crack target for Q2": ["The target for Crack rate is 1% (2026-Q2)."],
    "How is the crack rate measured?": ["Crack rate is calculated as: cracked pots over fired pots."],
    "How is Firing measured?": ["Firing is measured by Crack rate."],
    "what is the budget of the return process": ["The budget of Return process is 900 euros."],
    "what did we decide about chipped mugs": ["Decided: chipped mugs are replaced free."],
    "who owns the system where the crack rate lives": [
        "KilnLog is owned by IT.",
        "The source of truth for Crack rate is KilnLog.",
    ],
    **{
        question: []
        for question in (
            "Who owns Claybook?",
            "Who owns KilnLog training?",
            "Who owns returns in Portugal?",
            "Who supplies Firing?",
            "Who set the crack rate target?",
            "crack target for Q3",
            "How much does KilnLog cost?",
            "Who used to own returns?",
            "Why does Firing use KilnLog?",
            "Who owns payroll?",
            "Who owns the working from home policy?",
            "?!",
        )
    },
}


def ask(desk, question, user=None):
    found = answers.answer(desk.access(user).snapshot(), question)
    return [desk.module.vocabulary.sentence(fact.claim) for fact in found.facts]


def found(desk, question, user):
    access = desk.access(user)
    return [row.text for row in passages.for_answer(access, answers.answer(access.snapshot(), question))]


def test_each_question_gets_its_facts_and_no_others(desk, subtests):
    desk.accept(POTTERY)
    for question, expected in ASKED.items():
        with subtests.test(question):
            assert ask(desk, question) == expected


def test_the_page_shows_the_reading_the_evidence_and_its_age_or_says_not_known(desk, dictated):
    long_ago = timezone.localdate() - datetime.timedelta(100)
    desk.decide(desk.say("Kiln rota is owned by Firing.", date=long_ago))
    said = desk.page("ask/?q=who+runs+the+kiln+rota", desk.viewer)
    assert "Read as: Kiln rota is owned by …" in said
    assert ("Last said 3 months ago" in said, "00:00:00" in said, "Not reviewed" in said) == (True, True, False)
    said = desk.page("ask/?q=who+runs+the+kiln+repairs", desk.viewer)
    assert ("Not known" in said, "You could look atProcess Kiln rota" in said, "owned by" in said) == (
        True,
        True,
        False,
    )
    assert "Ask by a pattern" in desk.page("ask/?q=?x+OWNER+?y")


def test_answers_follow_clearance_renames_and_merges(desk):
    desk.accept(POTTERY)
    desk.accept('falcon IS process\n  HAS title: "Falcon deal"\n  OWNER works', level=Sensitivity.CONFIDENTIAL)
    assert ask(desk, "who owns the falcon deal", desk.steward) == ["Falcon deal is owned by Workshop Operations."]
    assert "Falcon deal" not in desk.page("ask/?q=who+owns+falcn", desk.viewer)
    desk.make("Return process", "rename", title="Exchanges")
    desk.make("Glazing", "merge", into="Firing")
    assert ask(desk, "who owns returns") == ask(desk, "who owns exchanges") == ["Exchanges are owned by Firing."]


def test_a_modules_own_vocabulary_is_asked_in_its_own_words(db, monkeypatch):
    own = """
    types: {ward: {}, device: {}}
    predicates:
      kept-in: {subject: [device], object: [ward], about: Where it is., sentence: "{subject} is kept in {object}."}
      service-interval: {subject: [device]}
    """
    monkeypatch.setattr("tests.desk.create_module", lambda slug, **_: create_module(slug=slug, vocabulary_file=own))
    desk = Desk()
    desk.accept(
        'pump IS device\n  HAS title: "Blue pump"\n  HAS service-interval: 90 days\n  KEPT-IN east\neast IS ward'
    )
    for question in ("where is the blue pump", "Where do we store the blue pump?", "which devices are in east"):
        assert ask(desk, question) == ["Blue pump is kept in east."]
    assert ask(desk, "blue pump service interval") == ["The service interval of Blue pump is 90 days."]


def test_passages_follow_role_clearance_hiding_and_erasure(desk, dictated):
    desk.accept(POTTERY)
    said = "The osprey thinks that the shop should renew the kilns."
    source = desk.say(said, "Nothing else.").source
    desk.say("We renew the kilns in secret.", level=Sensitivity.CONFIDENTIAL)
    Desk("other").say("They renew the kilns too.")
    assert found(desk, "when do we renew a kiln?", desk.contributor) == [said]
    assert found(desk, "tell me about Workshop Operations", desk.contributor) == [said]
    assert (len(found(desk, "kilns", desk.steward)), found(desk, "kilns", desk.viewer)) == (2, [])
    assert "propose/?segment=0" in desk.client(desk.contributor).get(desk.url("ask/?q=osprey")).text
    desk.post(f"sources/{source.pk}/correct/", words="osprey", hide="words")
    assert (found(desk, "osprey", desk.steward), "ospre" in everything_stored()) == ([], False)
    assert len(found(desk, "kilns", desk.contributor)) == 1
    desk.erase(source)
    assert (found(desk, "kilns", desk.contributor), found(desk, "kilns", desk.steward)) == (
        [],
        ["We renew the kilns in secret."],
    )


@pytest.mark.parametrize(
    "text", ['"', "a OR b* NEAR(", "'; DROP TABLE x --", "<script>kiln</script>", "_ é & | !", "x" * 2001]
)
def test_a_question_is_only_text(desk, dictated, text):
    desk.say("The kiln is hot.")
    reply = desk.client(desk.steward).get(desk.url("ask/"), {"q": text})
    assert (reply.status_code, "<script>kiln" in reply.text) == (200, False)
