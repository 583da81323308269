"""The cues of `product`, `open` and a module's own vocabulary."""

import pytest

from extraction.extractors.local.rules.cues import cues_for
from tests.desk import Desk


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


@pytest.mark.parametrize("vocabulary", ["product", "open"])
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


RAW_TALK = [
    "Yeah, so, um, the the thing is a bit of a, you know, a problem, and the other one is one of those.",
    "Uh, I mean, you can judge any request, and the pack extends the floor, like, like before.",
    "Um, so the simplicity needs a balance, and, uh, people can comment questions.",
    "Mm. And, uh, the `exporter` uses Redis. Users can export a calendar.",
]


@pytest.mark.parametrize(
    ("vocabulary", "statements"),
    [
        ("open", ["exporter uses Redis."]),
        ("product", ["Calendar export: Users can export a calendar.", "exporter depends on Redis."]),
    ],
)
def test_raw_speech_gives_only_what_it_says_of_code_known_tools_and_users(db, vocabulary, statements):
    desk = Desk(vocabulary=vocabulary)
    run = desk.say(*RAW_TALK)
    assert sorted(desk.statements(run)) == statements
    assert "raw speech" in run.warnings[0]
