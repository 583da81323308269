"""Pasted lists, duplicates, and additions to the vocabulary."""

import json

import pytest

from extraction.matching.similarity import SHORTENED, similarity
from ontology.models import Module
from review import exports
from review.audit.verification import verify_all
from review.cards import duplicates
from tests.loopback import finding
from tests.review.asking.test_questions import ask


def paste(desk, names, card_type="tool", relation="", user=None):
    return desk.post("cards/new/", user, type=card_type, names=names, relation=relation, reason="From our list.")


def accept(desk):
    (candidate,) = desk.module.runs.latest("pk").candidates.all()
    return desk.decide(candidate.run, 1)


def offered(desk):
    return [
        (card.title, sorted(other.title for other in others))
        for card, others in duplicates.groups(desk.access().snapshot())
    ]


@pytest.mark.parametrize(
    "names", ["Xero\nSlack\nMiro", "Tools\r\n\r\n- Xero\r\n2. Slack\t\r\n• Miro\r\nxero\r\n", "Xero, Slack, Miro"]
)
def test_a_list_is_one_candidate(desk, names):
    assert "waits in the queue" in paste(desk, names, user=desk.contributor)
    assert desk.titles() == []
    accept(desk)
    assert (desk.titles(), desk.card("Xero").type) == (["Miro", "Slack", "Xero"], "tool")
    assert "is a card already" in paste(desk, "xero")


@pytest.mark.parametrize(
    "names",
    [
        "Our systems\t\nTool\tOwner\nXero\tFinance\n\t\nSlack\tn/a\nMiro\tfinance",
        'Xero;"Finance"\nSlack;\nMiro;Finance',
        "| Name | Team |\n|---|---|\n| Xero | Finance |\n| Slack | |\n| Miro | Finance |",
    ],
)
def test_two_columns_bring_their_links(desk, names):
    paste(desk, names, relation="owner")
    accept(desk)
    assert desk.titles() == ["Finance", "Miro", "Slack", "Xero"]
    assert desk.facts() == ["Xero is owned by Finance.", "Miro is owned by Finance."]


@pytest.mark.parametrize(
    ("names", "relation", "cause"),
    [
        ("Xero\tFinance", "", "has a second column"),
        ("Xero\nSlack", "owner", "has no second column"),
        ("Xero\tFinance\t12", "owner", "Paste two columns"),
        ("Xero\tFinance\nXero\tSales", "owner", "contradict"),
        ("Xero\tbooks@example.com", "owner", "e-mail address"),
        ("Xero\tFinance", "part-of", "cannot be of type tool"),
    ],
)
def test_a_list_that_is_unclear_is_refused_by_cause(desk, names, relation, cause):
    assert cause in paste(desk, names, relation=relation)
    assert not desk.module.runs.exists()


@pytest.mark.parametrize(
    ("one", "other", "are_one"),
    [
        *(("Marketing Ops", name, True) for name in ("MktgOps", "MOps", "Marketing Operations")),
        ("CS", "Customer Success", True),
        ("Eng", "Engineering", True),
        ("Product", "Production", False),
        ("Plan B", "Plan budget", False),
        ("Qualified lead", "Unqualified lead", False),
        ("Tier 1 support", "Tier 2 support", False),
    ],
)
def test_names_that_are_cut_short_are_found_and_opposites_never(one, other, are_one):
    assert (similarity(one, other) == SHORTENED) == (similarity(other, one) == SHORTENED) == are_one


def test_duplicates_are_offered_when_proposed_and_merged_or_told_apart_in_one_step(desk, dictated):
    paste(desk, "Marketing Ops\nInbound sales\nOutbound sales\nRevOps", "role")
    accept(desk)
    run = desk.say(
        "Routing is owned by MktgOps.", "Scoring is owned by MOps.", "Quotas is owned by Revenue Operations."
    )
    suggested = [
        match["title"] for one in run.candidates.all() for matches in one.suggestions.values() for match in matches
    ]
    assert suggested == ["Marketing Ops", "Marketing Ops", "RevOps"]
    desk.decide(run)
    assert sorted(offered(desk)) == [("Marketing Ops", ["MOps", "MktgOps"]), ("Revenue Operations", ["RevOps"])]
    ids = {title: desk.card(title).id for title in desk.titles()}
    desk.post("cards/duplicates/", desk.reviewer, id=ids["Revenue Operations"], other=ids["RevOps"], differ="")
    desk.post("cards/duplicates/", id=ids["Marketing Ops"], other=[ids["MOps"], ids["MktgOps"]])
    assert (offered(desk), len(ask(desk, "what does mops own"))) == ([], 2)


def test_an_added_type_and_relation_are_on_record_and_used_everywhere(desk, claude):
    assert "It takes a steward" in desk.post("vocabulary/", desk.reviewer, add="type")
    desk.post(
        "vocabulary/",
        add="type",
        **{"type-name": "Vendor", "type-about": "A firm that we buy from.", "type-words": "reseller"},
    )
    relation = {
        "name": "Bought from",
        "about": "Who sells it to us.",
        "sentence": "A is bought from B",
        "subject": "tool",
        "object": "vendor",
    }
    fields = {f"relation-{name}": value for name, value in relation.items()}
    assert "is taken" in desk.post("vocabulary/", add="relation", **fields | {"relation-name": "Owner"})
    assert "once each" in desk.post("vocabulary/", add="relation", **fields | {"relation-sentence": "A {object} B"})
    desk.post("vocabulary/", add="relation", **fields)
    assert "Added the relation “bought-from”" in desk.page("audit/", desk.viewer)
    assert "Added the card type “vendor”" in desk.page("audit/1/")

    paste(desk, "Xero\tBeanworks", relation="bought-from")
    accept(desk)
    desk.configure(extractor="claude")
    claude.answers(
        finding(
            "Miro", "bought-from", "Boardly", "We buy Miro from Boardly.", subject_type="tool", object_type="vendor"
        )
    )
    desk.decide(desk.say("We buy Miro from Boardly."))
    assert "Who sells it to us." in json.dumps(claude.requests)
    assert desk.card("Boardly").type == "vendor"
    for question in ("who do we buy Xero from", "which reseller sells us xero"):
        assert ask(desk, question) == ["Xero is bought from Beanworks."]
    for name in exports.OF_A_MODULE:
        assert "Beanworks" in str(desk.export(name))
    for name in ("cards", "vault", "cave"):
        exported = desk.export(name)
        assert not desk.bring(exported).candidates.exists()
    assert verify_all()[1] == []
    Module.objects.update(
        vocabulary_additions=desk.access().module.vocabulary_additions.replace("Who sells", "Who buys")
    )
    assert "vocabulary was changed" in verify_all()[1][0]


def test_a_person_in_an_owners_column_is_named_in_a_warning_and_stays_hidden_in_sources(desk, model):
    assert "“Priya Raman” may hold a person's name" in paste(desk, "Looker\tPriya Raman", relation="owner")
    desk.mark(desk.module.runs.latest("pk").candidates.get())
    assert "“Priya Raman” may hold a person's name" in desk.page("queue/promote/")
    desk.promote()
    run = desk.say("Priya Raman is off sick this week, so Looker waits.", name="Sync with Priya Raman.vtt")
    assert "Looker" in str(model.requests)
    assert "Raman" not in f"{model.requests} {run.source.upload}"


def test_lookalikes_within_one_list_are_pointed_out(desk):
    said = paste(desk, "Marketing Ops\nMktgOps\nFinance", "role")
    assert ("“MktgOps” and “Marketing Ops” may be the same" in said, "Nothing on this" in said) == (True, False)


def test_an_added_types_name_no_longer_asks_for_other_types(desk):
    desk.post("vocabulary/", add="type", **{"type-name": "Vendor", "type-about": "A firm that we buy from."})
    for names, card_type in (("Adobe", "vendor"), ("Finance", "role")):
        paste(desk, names, card_type)
        accept(desk)
    assert [answer.split()[0] for answer in ask(desk, "Which vendors do we have?")] == ["Adobe"]


def test_a_question_about_a_person_points_to_their_role(desk):
    paste(desk, "Marketing Ops", "role")
    accept(desk)
    desk.post("card/holders/", id=desk.card("Marketing Ops").id, name="Tomasz Nowak")
    assert "Marketing Ops today: Tomasz Nowak" in desk.page("ask/?q=What+does+Tomasz+Nowak+own", desk.viewer)


def test_a_tables_records_do_not_crowd_other_duplicates_out(open_desk, monkeypatch):
    monkeypatch.setattr(duplicates, "NEWEST_COMPARED", 2)
    monkeypatch.setattr(duplicates, "FEWEST_RECORDS", 2)
    open_desk.accept('a HAS title: "Marketing Ops"\nb HAS title: "MktgOps"')
    open_desk.sync("id,firm\ns1,Cedar Yard\ns2,Alder Mills\ns3,Alder Mills Ltd\n", "?id HAS title: ?firm")
    assert sorted(offered(open_desk)) == [("Alder Mills Ltd", ["Alder Mills"]), ("Marketing Ops", ["MktgOps"])]


def namesakes(desk, links):
    desk.accept_cards(
        [
            {"id": "p-billing", "type": "process", "title": "Billing"},
            {"id": "r-billing", "type": "role", "title": "billing", "links": links},
            {"id": "r-finance", "type": "role", "title": "Finance"},
            {"id": "t-xero", "type": "tool", "title": "Xero"},
        ]
    )
    assert "The same as the process Billing? billing role" in desk.page("health/")
    return desk.post("cards/duplicates/", id="p-billing", other="r-billing")


def test_one_name_under_two_types_is_offered_and_merged(desk):
    namesakes(desk, {"consumes": ["t-xero"]})
    assert (offered(desk), desk.facts(), desk.card("Billing").type) == ([], ["Billing uses Xero."], "process")


def test_a_merge_of_two_types_is_refused_where_a_fact_would_not_fit(desk):
    said = namesakes(desk, {"part-of": ["r-finance"]})
    assert "billing was not merged. That does not fit" in said
    assert "the other way round, on the process's page" in said
    desk.make("Billing", "merge", into="Billing")
    assert desk.statements(desk.module.runs.latest("pk")) == ["Merge the process Billing into the role billing."]
    assert (offered(desk), desk.facts()) == ([], ["billing is part of Finance."])


def test_two_pasted_lists_keep_their_types_for_a_name_that_they_share(desk):
    for card_type in ("tool", "role"):
        paste(desk, "Billing", card_type)
        desk.mark(desk.module.runs.latest("pk").candidates.get())
    desk.promote()
    assert sorted(card.type for card in desk.access().snapshot().cards()) == ["role", "tool"]
