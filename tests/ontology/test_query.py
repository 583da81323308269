import datetime

import pytest
from django.db import connection
from django.utils import timezone

from ontology.errors import Refusal
from ontology.query import answers, examples, graph
from ontology.sensitivity import Sensitivity
from tests.desk import LEAD_QUALITY

DEPOT = """
SHIPS-TO REVERSE SERVED-BY
SHIPS-TO RENAMED-TO DELIVERS-TO
network CONTAINS depot
depot CONTAINS bay/1
  CONTAINS bay/2
hub ALIAS depot
hub CONTAINS yard
depot SHIPS-TO "Corner Shop" @north #route:a
hub SHIPS-TO market @ 60% #route #late @src:log.txt#L4
yard SHIPS-TO NOT market
depot HAS stock: 1.2K pallets
yard HAS stock: 300 pallets
bay/1 HAS stock: 900 crates
depot HAS state: open
yard HAS state: "open"
depot NEEDS repair: roof
fill-rate IS 93%
fill-rate IS metric
market USES market
"""


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("?x PART-OF depot", ["bay/1", "bay/2"]),
        ("?a SERVED-BY ?b", ['"Corner Shop" depot', "market hub"]),
        ('?x DELIVERS-TO "Corner Shop"', ["depot"]),
        ("?x SHIPS-TO NOT _", ["yard"]),
        ("network CONTAINS+ ?x", ["bay/1", "bay/2", "depot"]),
        ("bay/2 PART-OF+ ?x", ["depot", "network"]),
        ("network CONTAINS+ bay/2", [""]),
        ("?x CONTAINS+ ?x", []),
        ("?x USES ?x", ["market"]),
        ("?x ?verb ?y @north", ['depot SHIPS-TO "Corner Shop"']),
        ("?x SHIPS-TO _ #route", ["hub"]),
        ("?x SHIPS-TO _ WHERE tag = route", ["depot", "hub"]),
        ("?x SHIPS-TO _\nWHERE context = north", ["depot"]),
        ("?x SHIPS-TO _ @src:log.txt", ["hub"]),
        ("?x SHIPS-TO _ WHERE conf < 70%", ["hub"]),
        ("?x HAS stock: ?n WHERE value > 500 pallets", ["depot 1.2K pallets"]),
        ("?x HAS stock: _ WHERE value > 500 WHERE value != 900", ["depot"]),
        ("?x HAS stock: 1200 pallets", ["depot"]),
        ("?x HAS state: open", ["depot"]),
        ('?x HAS state: "open"', ["yard"]),
        ("yard HAS ?name: ?value", ['state "open"', "stock 300 pallets"]),
        ("?x NEEDS repair: ?what", ["depot roof"]),
        ("fill-rate IS ?x", ["metric"]),
        ("?x IS 93%", ["fill-rate"]),
        ("fill-rate ?verb", ["IS", "IS"]),
        ("?x HAS title: ?t", []),
        ("Depot CONTAINS ?x", []),
        ("?x LOVES ?y", []),
        ('?x USES "\'; DROP TABLE ontology_fact; --%"', []),
    ],
)
def test_a_pattern_finds_what_cave_would(open_desk, question, expected):
    open_desk.accept(DEPOT)
    assert open_desk.ask(question) == expected


def test_aliases_widen_a_name_and_join_a_chain_only_when_asked(open_desk):
    open_desk.accept(DEPOT)
    assert open_desk.ask("depot SHIPS-TO ?x", aliases=True) == ['"Corner Shop"', "market"]
    assert open_desk.ask("network CONTAINS+ ?x", aliases=True) == ["bay/1", "bay/2", "depot", "yard"]


def test_a_circle_ends_and_each_answer_has_its_chain_of_facts(open_desk):
    open_desk.accept("a NEEDS b\nb NEEDS c\nc NEEDS a\nc NEEDS d")
    assert open_desk.ask("?x NEEDS+ ?x") == ["a", "b", "c"]
    assert len(open_desk.ask("?x NEEDS+ ?y")) == 12
    for question in ("a NEEDS+ d", "?x NEEDS+ d"):
        chain = answers.answer(open_desk.access().snapshot(), question).matches[-1].facts
        assert [each.claim.subject.id for each in chain] == ["a", "b", "c"]


def test_pages_cover_every_match_once(open_desk):
    open_desk.accept("\n".join(f"n{n} PRECEDES n{n + 1}" for n in range(70)))
    for question, count in (("?a PRECEDES ?b", 70), ("n0 PRECEDES+ ?b", 70), ("?a PRECEDES+ n9", 9)):
        found, offset = [], 0
        while offset is not None:
            page = answers.answer(open_desk.access().snapshot(), question, limit=30, offset=offset)
            found, offset = [*found, *(str(each.bindings) for each in page.matches)], page.next
        assert len(found) == len(set(found)) == count


def test_a_question_that_follows_too_many_links_is_stopped(open_desk, monkeypatch):
    monkeypatch.setattr(graph, "MOST_STEPS", 100)
    open_desk.accept("\n".join(f"n{n} PRECEDES n{n + 1}" for n in range(20)))
    with pytest.raises(Refusal, match="too many links"):
        open_desk.ask("?x PRECEDES+ ?x")


def test_the_past_has_its_own_facts_and_verbs(open_desk):
    open_desk.accept("a FEEDS b")
    open_desk.accept("FEEDS REVERSE FED-BY\na FEEDS b @ 0%\nc FED-BY a")
    assert (open_desk.ask("?x FED-BY a"), open_desk.ask("?x FED-BY a", revision=1)) == (["c"], [])
    assert open_desk.ask("a FEEDS ?x", revision=1) == ["b"]
    today, yesterday = timezone.localdate(), timezone.localdate() - datetime.timedelta(1)
    asked = [f"a FEEDS ?x WHERE tx {test}" for test in (f"= {today}", f"> {today}", f"> {yesterday}", "< 2")]
    assert [open_desk.ask(each) for each in asked] == [["c"], [], ["c"], []]


def test_a_business_module_is_asked_by_title_and_converts_units(desk):
    desk.accept_cards([*LEAD_QUALITY, {"id": "m-reply", "type": "metric", "title": "Reply time", "aliases": ["RT"]}])
    desk.accept("m-reply HAS target: 48 hours")
    assert desk.ask("?m SOURCE-OF-TRUTH ?t") == ["m-quality t-sheet"]
    assert desk.ask('"lead quality" SOURCE-OF-TRUTH ?t') == desk.ask("?t IS tool") == ["t-sheet"]
    assert desk.ask("?m HAS target: _ WHERE value > 1 day") == desk.ask("?m HAS target: 2d") == ["m-reply"]
    assert (desk.ask("RT IS ?type"), desk.ask("RT IS ?type", aliases=True)) == ([], ["metric"])
    with pytest.raises(Refusal, match=r"has no verb LOVES\. It has .*OWNER"):
        desk.ask("?x LOVES ?y")


def test_what_is_above_a_clearance_is_no_answer_and_no_link(open_desk):
    open_desk.accept("a NEEDS b\nb NEEDS c #sensitivity:restricted\nc NEEDS d\nb ALIAS c #sensitivity:restricted")
    assert open_desk.ask("a NEEDS+ ?x") == ["b", "c", "d"]
    assert open_desk.ask("a NEEDS+ ?x", open_desk.viewer, aliases=True) == ["b"]


@pytest.mark.parametrize(
    "question",
    [
        "",
        "?x",
        "?x uses y",
        "?x USES a b",
        '?x USES "a',
        "? USES a",
        "?x ?x y",
        "?x USES+ NOT y",
        "?x HAS a:",
        "?x USES \0",
        "?x USES y WHERE",
        "?x USES y WHERE conf > much",
        "?x USES y WHERE tag > a",
        "?x USES y WHERE tx > soon",
        "?x PART-OF a: b",
    ],
)
def test_a_malformed_question_is_refused_in_words(open_desk, question):
    with pytest.raises(Refusal):
        open_desk.ask(question)


@pytest.mark.parametrize(
    "question", ["depot SHIPS-TO ?x", "?x SHIPS-TO market", "?x HAS state: open", "?a SHIPS-TO ?b"]
)
def test_a_question_goes_through_an_index(open_desk, question):
    open_desk.accept(DEPOT)
    asked = answers.Question(question, graph.Names(open_desk.access().snapshot(), aliases=False))
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    plan = asked.rows(asked.asked).order_by("pk").explain()
    assert "Seq Scan on ontology_fact" not in plan
    assert "SCAN ontology_fact" not in plan


def test_the_examples_come_from_the_module_and_lead_to_facts_with_evidence(desk):
    desk.decide(desk.say("Lead quality is tracked in the CRM.", "The target for lead quality is 80%."))
    drawn = examples.drawn_from(desk.access().snapshot())
    assert all(desk.ask(each.text) for each in drawn[:-1])
    page = desk.page(f"ask/?q={drawn[0].text}", desk.viewer)
    assert "The source of truth for Lead quality is CRM." in page
    assert "Lead quality is tracked in the CRM" in page


def test_a_question_in_plain_words_leads_to_the_cards_that_it_names_and_that_one_may_see(desk):
    desk.decide(desk.say("Legal owns contract review."))
    desk.decide(desk.say("Finance owns the merger plan.", level=Sensitivity.RESTRICTED))
    reply = desk.client(desk.viewer).get(desk.url("ask/"), {"q": "?who has contract review and the merger plan"})
    assert [card.title for card in reply.context["mentioned"]] == ["Contract review"]
