"""The trained model, from a transcript or a page to statements."""

import datetime

import pytest

from extraction.extractors.local.learned import wording


@pytest.mark.parametrize(
    ("lines", "statements"),
    [
        (["Seed ordering is run by the nursery team."], ["Seed ordering is owned by Nursery."]),
        (["Seed ordering is the nursery team's responsibility."], ["Seed ordering is owned by Nursery."]),
        (
            ["Dispatch, billing and legal all use Coupa."],
            ["Dispatch uses Coupa. Billing uses Coupa. Legal uses Coupa."],
        ),
        (["Who looks after vendor onboarding?", "Procurement."], ["Vendor onboarding is owned by Procurement."]),
        (
            ["Where do we keep the reject rate?", "That's in Looker."],
            ["The source of truth for Reject rate is Looker."],
        ),
        (
            ["Finance prepares the cash report.", "And that report goes out every Friday."],
            ["Finance produces Cash report.", "The cadence of Cash report is every Friday."],
        ),
        (["The target for wait time is ten minutes. Sorry, twelve."], ["The target for Wait time is 12 minutes."]),
        (
            ["The target for win rate next quarter is about thirty percent."],
            ["The target for Win rate is about 30% (2026-Q2)."],
        ),
        (["An order goes through picked, packed and shipped."], ["Order has the stages picked, packed and shipped."]),
        (
            ["Glass or polythene?", "We've agreed to buy polythene for the new beds, because it's cheap."],
            ["Decided: buy polythene for the new beds."],
        ),
        (["A dud means a tray with under ten seedlings."], ["Dud means: a tray with under ten seedlings."]),
        (["Legal doesn't own contract review."], ["Contract review is not owned by Legal."]),
        (
            ["Packing sends the pick list to dispatch every morning."],
            ["Packing supplies Dispatch with Pick list, every morning."],
        ),
        (["Marketing passes screened leads to the sales team."], ["Marketing supplies Sales with Screened leads."]),
        (["The buck stops with the legal team on contract review."], ["Contract review is owned by Legal."]),
        (["We look after the seed count too."], ["Seed count is owned by (not named)."]),
    ],
)
def test_a_fact_is_found_however_it_is_put(desk, lines, statements):
    assert desk.statements(desk.say(*lines, date=datetime.date(2026, 2, 10))) == statements


@pytest.mark.parametrize(
    "lines",
    [
        ["Morning, all. Can you see my screen?", "Yes. How was the weekend?"],
        ["Legal used to own contract review."],
        ["If Legal owned contract review, we would be done by now."],
        ["I wish the sales team used Looker."],
        ["Who owns contract review?", "No idea."],
        ["Finance should probably own the cash report one day."],
        ["That means we are late again."],
    ],
)
def test_what_is_not_a_fact_gives_nothing(desk, lines):
    assert desk.statements(desk.say(*lines)) == []


@pytest.mark.parametrize(
    ("decided", "title"),
    [
        ("any tray over ten weeks old needs a second look", "Any tray over ten weeks old needs a second look"),
        (
            "all seed orders above ten thousand euros must be signed by two growers",
            "All seed orders above ten thousand euros must be signed…",
        ),
    ],
)
def test_a_decisions_title_ends_where_a_phrase_does(desk, decided, title):
    desk.decide(desk.say(f"We decided that {decided}."))
    assert desk.titles() == [title]


def test_a_hedge_a_citation_and_absolute_wording_show_in_the_confidence(desk):
    run = desk.say(
        "Legal probably owns contract review.", "According to the handbook, Finance always produces the cash report."
    )
    assert [(each.status, each.claims.get().claim.confidence, each.why) for each in run.candidates.all()] == [
        ("hypothesis", 0.76, "Stated outright, but hedged, by one speaker."),
        ("candidate", 1.0, "Stated outright, citing a source, by one speaker. The wording is absolute (“always”)."),
    ]


def test_repeats_are_one_candidate_with_all_the_evidence(desk):
    candidate = desk.say(
        "Legal owns contract review.", "Yes, contract review is owned by the legal team."
    ).candidates.get()
    assert (len(candidate.claims.get().pointers), candidate.why) == (2, "Stated outright, twice, by 2 speakers.")


def test_a_margin_and_an_order_are_kept(desk):
    run = desk.say("The target for yield rate is 90%, give or take 2%.", "A tray goes through sown, potted and sold.")
    target, stages = ([row.claim for row in each.claims.all()] for each in run.candidates.all())
    assert (target[0].object.text, target[0].uncertainty) == ("90%", "2%")
    assert [(each.position, each.object.text) for each in stages] == [(1, "sown"), (2, "potted"), (3, "sold")]


def test_a_page_is_read_by_its_title_headings_lists_and_tables(desk):
    page = """# Nursery Operations

We use Trello.

## KPIs

| Metric | Target | Owner |
|---|---|---|
| Germination rate | 90% | Quality assurance |

## Tray stages

1. Sown
2. Potted
3. Sold

## Glossary

- **Weak tray:** a tray with under ten seedlings.
"""
    assert sorted(desk.statements(desk.extract(page))) == [
        "Germination rate is owned by Quality assurance.",
        "Nursery Operations uses Trello.",
        "The target for Germination rate is 90%.",
        "Tray has the stages Sown, Potted and Sold.",
        "Weak tray means: a tray with under ten seedlings.",
    ]


def test_an_abbreviation_that_the_source_spells_out_becomes_an_alias(desk):
    desk.decide(desk.extract("Accounts Payable (AP) is on the second floor. AP produces the ageing report."))
    assert desk.facts() == ["Accounts Payable produces Ageing report.", "Accounts Payable is also called AP."]


def test_a_crowded_passage_shows_its_best_three(desk):
    teams = ["Legal", "Finance", "Sales", "Marketing", "Support", "Procurement"]
    run = desk.extract(" ".join(f"{team} uses Looker." for team in teams))
    assert [each.folded for each in run.candidates.all()] == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("The target for repair time is under two days.", "under 2 days"),
        ("Our target for cost per tray is no more than €4.50.", "no more than €4.50"),
        ("The goal for order value is at least five hundred dollars.", "at least 500 dollars"),
    ],
)
def test_a_target_keeps_its_comparator_and_its_currency(desk, line, value):
    assert desk.say(line).candidates.get().claims.get().claim.object.text == value


def test_front_matter_is_no_fact(desk):
    page = "---\ntitle: Potting\nowner: Facilities\ndescription: Legal owns contract review.\n---\n\nGood morning.\n"
    run = desk.extract(page)
    assert (desk.statements(run), run.leads.count()) == ([], 0)


def test_every_tool_of_a_list_is_found(desk):
    page = "# Payroll team\n\nThe payroll team uses these tools:\n\n- Workday\n- Xero\n- DocuSign\n"
    desk.decide(desk.extract(page))
    assert sorted(desk.facts()) == ["Payroll uses DocuSign.", "Payroll uses Workday.", "Payroll uses Xero."]


def test_owners_come_before_definitions_and_rules_come_last(desk):
    run = desk.say(
        "We've decided that refunds over 500 euros need a second signature.",
        "Dispatch uses Coupa.",
        "A dud means a tray with under ten seedlings.",
        "Legal owns contract review.",
    )
    predicates = [each.claims.first().claim.predicate for each in run.candidates.all()]
    assert predicates == ["owner", "definition", "consumes", "decision"]


def test_a_task_has_its_owner_and_its_day_and_stays_apart_from_the_cards(desk):
    lines = [
        "Who can take the price list?",
        "Finance will update the price list for the spring range by Friday.",
        "Great.",
    ]
    run = desk.say(*lines, date=datetime.date(2026, 2, 10))
    assert desk.statements(run) == [
        "To do: update the price list for the spring range. Owner: Finance. Due: 2026-02-13."
    ]
    desk.decide(run)
    assert "Update the price list" not in desk.page("cards/")
    assert "Update the price list" in desk.page("cards/?type=open-item")
    files = desk.export("cards")
    assert [path.partition("/")[0] for path in files if "oi-" in path] == ["open-items"]
    assert "oi-" not in files["00-incomplete.md"]


@pytest.mark.parametrize(
    ("span", "name"),
    [("the salary review. Each person's salary", "salary review"), ("Acme Corp. Holdings", "Acme Corp. Holdings")],
)
def test_a_name_ends_with_its_sentence(span, name):
    assert wording.bare_name(span) == name
