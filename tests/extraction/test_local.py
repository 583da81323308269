"""The local extractor, from a transcript or a page to statements."""

import datetime

import pytest
from extraction.extractors.local.cues import cues_for

from extraction import classifiers
from tests.desk import Desk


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
        ["We manage expectations, and I take care of the kids."],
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
            "All seed orders above ten thousand euros must be signed",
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
    assert [(each.status, each.confidence, each.why) for each in run.candidates.all()] == [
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

- **Dud:** a tray with under ten seedlings.
"""
    assert desk.statements(desk.extract(page)) == [
        "Nursery Operations uses Trello.",
        "Nursery Operations is measured by Germination rate.",
        "The target for Germination rate is 90%.",
        "Germination rate is owned by Quality assurance.",
        "Tray has the stages Sown, Potted and Sold.",
        "Dud means: a tray with under ten seedlings.",
    ]


def test_an_abbreviation_that_the_source_spells_out_becomes_an_alias(desk):
    desk.decide(desk.extract("Accounts Payable (AP) is on the second floor. AP produces the ageing report."))
    assert desk.facts() == ["Accounts Payable produces Ageing report.", "Accounts Payable is also called AP."]


def test_a_crowded_passage_shows_its_best_three(desk):
    teams = ["Legal", "Finance", "Sales", "Marketing", "Support", "Procurement"]
    run = desk.extract(" ".join(f"{team} uses Looker." for team in teams))
    assert [each.folded for each in run.candidates.all()] == [False] * 3 + [True] * 3


def test_wording_that_no_cue_lists_is_found_by_the_classifier(desk):
    if not classifiers.is_available():
        pytest.skip("The sentence model could not be fetched.")
    assert desk.statements(desk.say("The buck stops with the legal team on contract review.")) == [
        "Contract review is owned by Legal."
    ]


def test_without_the_sentence_model_the_rules_still_work_and_the_run_says_so(desk, monkeypatch, tmp_path):
    monkeypatch.setenv("FACTDESK_SENTENCE_MODEL", str(tmp_path))
    run = desk.say("Legal owns contract review.")
    assert (run.candidates.count(), "only rules were used" in run.warnings[0]) == (1, True)


def test_a_product_paragraph_gives_a_capability_its_element_and_its_domain(db):
    desk = Desk(vocabulary="product")
    text = (
        "Growers say hello. Customers can export a saved calendar. It is built with the ics writer. Calendar "
        "export belongs to the planning domain."
    )
    desk.decide(desk.extract(text))
    assert sorted(card.id for card in desk.access().snapshot().cards()) == [
        "capabilities/calendar-export",
        "domains/planning",
        "elements/ics-writer",
    ]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Growers can now split an order between two sites.", "capabilities/order-splitting"),
        ("This lets wholesale buyers cancel a delivery.", "capabilities/delivery-cancellation"),
        ("As a grower, I want to renew a licence so that it never lapses.", "capabilities/licence-renewal"),
        ("It is now possible to mute a reminder.", "capabilities/reminder-muting"),
        ("Users can sign in with a passkey.", "capabilities/passkey-sign-in"),
        (
            "Members can see their order history and download receipts.",
            "capabilities/order-history capabilities/receipt-download",
        ),
        ("We require that growers be able to archive a bed.", "capabilities/bed-archiving"),
        ("We add a feature called Seed swaps to the market domain.", "capabilities/seed-swaps domains/market"),
        ("Crop rotation is a capability in the planning domain.", "capabilities/crop-rotation domains/planning"),
        ("The shop gains a gift wrapping capability.", "capabilities/gift-wrapping"),
        ("The label cache is a new element.", "elements/label-cache"),
        ("Adds support for metric units.", "capabilities/metric-units"),
        ("This PR adds a retry queue for failed webhooks.", "elements/retry-queue"),
        ("Add a `FrostAlert` class, which warns of cold nights.", "elements/frostalert"),
        ("Implement a label renderer using WeasyPrint.", "elements/label-renderer elements/weasyprint"),
        ("The invoice mailer is part of the billing domain.", "domains/billing elements/invoice-mailer"),
        ("In the delivery domain, couriers can reorder stops.", "capabilities/stop-reordering domains/delivery"),
        (
            "Irrigation becomes a separate domain. It covers valve timing.",
            "capabilities/valve-timing domains/irrigation",
        ),
        (
            "Drivers can upload a photo. Uploads go through the media service.",
            "capabilities/photo-upload elements/media-service",
        ),
    ],
)
def test_an_ability_is_a_capability_a_part_an_element_and_a_responsibility_a_domain(db, text, ids):
    desk = Desk(vocabulary="product")
    desk.decide(desk.extract(text))
    assert sorted(card.id for card in desk.access().snapshot().cards()) == ids.split()


@pytest.mark.parametrize(
    "text",
    [
        "I find the sign-up flow ugly, and we need more time. Our goal is to make growers happier.",
        "The migration is half done. It needs review. The PR contains tests and docs. I added some comments.",
        "Users can't export their invoices yet. Previously, editors could publish drafts.",
        "Users could lose data, and people can get frustrated. If users can delete a site, we are in trouble.",
        "That is a feature, not a bug. The ticket is a feature request. It needs a new capability.",
        "The workers can process images. Reviewers can look at the diff.",
    ],
)
def test_opinion_status_and_risk_give_a_product_nothing(db, text):
    desk = Desk(vocabulary="product")
    assert desk.statements(desk.extract(text)) == []


def test_what_an_rfc_only_proposes_is_a_hypothesis(db):
    run = Desk(vocabulary="product").extract(
        "We propose letting tenants book a visit. Payroll should be its own domain."
    )
    assert [(each.statement, each.status) for each in run.candidates.all()] == [
        ("Visit booking: Tenants can book a visit.", "hypothesis"),
        ("Payroll: its own domain.", "hypothesis"),
    ]


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("The gateway timeout is 30 seconds.", "gateway timeout is 30 seconds."),
        ("The error rate is 2% in staging.", "error rate is 2% (staging)."),
        ("Set `pool_size` to 200.", "pool_size is 200."),
        ("The proxy version is 1.25.3.", "proxy version is 1.25.3."),
        ("The index takes about 40 GB, give or take 5 GB.", "index takes about 40 GB."),
        ("The worker crashes with `ECONNRESET`.", "worker yields ECONNRESET."),
        ("The label printer has a memory leak.", "label printer contains memory leak."),
        ("The login page is timing out again.", "login page is timing out."),
        ("The deploy failed because the disk was full.", "disk full causes deploy failing."),
        ("Upgrading the driver fixed the deadlock.", "Upgrading the driver fixes deadlock."),
        ("TODO: rotate the signing key.", "signing key needs rotation."),
        ("Someone should write a runbook for the failover.", "failover needs runbook."),
        ("Before we moved to Kafka, we used RabbitMQ.", "RabbitMQ precedes Kafka."),
        ("The feature flag enables the new checkout.", "feature flag enables checkout."),
        ("The scheduler does not use cron.", "scheduler does not use cron."),
        ("SQLite and DuckDB are embedded databases.", "SQLite is embedded database. DuckDB is embedded database."),
        ("The retry loop uses `time.sleep(0.5)`.", "retry loop uses time.sleep(0.5)."),
        ("The timeout of the gateway is `30_000`.", "The timeout of gateway is 30_000."),
        ("Clock drift may cause duplicate events.", "Clock drift causes duplicate events."),
        ("We have not decided between polling and webhooks.", "polling is weighed against webhooks."),
        ("We run brokers such as Kafka and RabbitMQ.", "Kafka is broker. RabbitMQ is broker."),
    ],
)
def test_an_open_module_keeps_names_and_code_as_written(db, text, statement):
    desk = Desk(vocabulary="open")
    assert desk.statements(desk.extract(text)) == [statement]


def test_two_pieces_of_code_are_two_names(open_desk):
    assert sorted(open_desk.statements(open_desk.extract("`read_row` calls `split_line`, which needs `WIDTH`."))) == [
        "read_row uses split_line.",
        "split_line needs WIDTH.",
    ]


def test_a_modules_own_vocabulary_is_cued_by_its_sentences(desk):
    desk.configure(
        vocabulary_file="types: {ward: {}, device: {}}\npredicates: {kept-in: {subject: [device], object: [ward],"
        ' sentence: "{subject} is parked in {object}."}}'
    )
    assert desk.statements(desk.say("The bladder scanner is usually parked in Oncology.")) == [
        "Bladder scanner is parked in Oncology."
    ]


@pytest.mark.parametrize("vocabulary", ["business", "product", "open"])
def test_every_cue_compiles_and_captures_the_slots_between_its_words(db, vocabulary):
    cues = cues_for(Desk(vocabulary=vocabulary).module.vocabulary)
    assert cues
    for cue in cues:
        assert cue.pattern.groupindex.keys() == {slot.name for slot in cue.slots if slot.place != "first"}


def test_a_sentence_that_names_an_end_twice_does_not_stop_the_other_cues(desk):
    desk.configure(
        vocabulary_file="types: {ward: {}, device: {}}\npredicates:\n"
        '  kept-in: {subject: [device], object: [ward], sentence: "{subject} is parked in {object}."}\n'
        '  lent-to: {subject: [device], object: [ward], sentence: "{subject} is in {object} while {object} needs it."}'
    )
    run = desk.say("The bladder scanner is parked in Oncology.", "The pump is in Maternity while Maternity needs it.")
    assert desk.statements(run) == ["Bladder scanner is parked in Oncology."]
