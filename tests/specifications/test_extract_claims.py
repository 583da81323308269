"""StemeDB's "Entity-Level Claim Extraction"."""

import io
import json

import pytest

from extraction import pipeline
from extraction.models import ProposedClaim
from extraction.sources import uploads
from ontology.models import SourceClass
from tests.loopback import finding
from tests.specifications.exported import exported


def claims(desk, text):
    return json.loads(exported(desk, desk.extract(text), "claims"))["claims"]


def triples(desk, text):
    return sorted((each["subject"], each["predicate"], each["object"]["value"]) for each in claims(desk, text))


@pytest.mark.parametrize(
    "text",
    ["All our brokers, including Kafka and RabbitMQ, use TLS.", "Each broker, from Kafka to RabbitMQ, uses TLS."],
)
def test_what_is_said_of_a_category_is_said_of_each_member_and_membership_is_implied(open_desk, text):
    found = claims(open_desk, text)
    assert {(each["subject"], each["predicate"], each["object"]["value"], each["confidence"]) for each in found} == {
        *((name, "uses", "TLS", 0.95) for name in ("broker", "Kafka", "RabbitMQ")),
        *((name, "is", "broker", 0.85) for name in ("Kafka", "RabbitMQ")),
    }


def test_an_order_and_a_cause_that_the_text_implies_are_claims(open_desk):
    assert triples(open_desk, "We switched from Trello to Jira. The outage was due to frost.") == [
        ("Trello", "precedes", "Jira"),
        ("frost", "cause", "outage"),
    ]


def test_a_business_module_gets_no_implied_claims(desk, claude):
    claims = ProposedClaim.objects.filter(candidate__run=desk.say("We have tools such as Trello and Jira."))
    assert {each.claim.predicate for each in claims} <= {"consumes"}
    desk.configure(extractor="claude")
    desk.say("Good morning.")
    assert "Report only what is stated" in claude.requests[0]["system"][0]["text"]


def test_every_thing_that_is_mentioned_gets_its_claims_and_not_only_the_topic(open_desk):
    text = "# The labeller\n\nThe labeller uses Cairo. The kiln needs gas. Frost causes losses."
    assert {subject for subject, *_ in triples(open_desk, text)} == {"labeller", "kiln", "Frost"}


def test_a_second_name_leads_to_the_first_and_is_listed_as_an_alias(open_desk):
    found = claims(open_desk, "Kubernetes, also known as k8s, uses etcd. k8s needs certificates.")
    assert [(each["subject"], each["entity_aliases"]) for each in found] == [("Kubernetes", ["k8s"])] * 2


def test_an_id_is_the_name_as_written_and_underscores_lead_to_the_same_card(open_desk):
    open_desk.accept("label_printer USES ink")
    assert triples(open_desk, "The label printer needs paper. The seed drill needs oil.") == [
        ("label_printer", "needs", "paper"),
        ("seed drill", "needs", "oil"),
    ]


def test_confidence_is_the_basis_times_a_hedge_plus_a_citation(open_desk, claude):
    cases = [
        ({"basis": "explicit"}, 0.95),
        ({"basis": "strong"}, 0.85),
        ({"basis": "weak"}, 0.7),
        ({"basis": "speculation"}, 0.5),
        ({"basis": "strong", "hedged": True}, 0.68),
        ({"basis": "weak", "hedged": True, "cited": True}, 0.61),
        ({"basis": "explicit", "cited": True}, 1.0),
    ]
    lines = [f"The kiln needs {fuel}." for fuel in ("gas", "oil", "wood", "coal", "peat", "coke", "straw")]
    open_desk.configure(extractor="claude")
    claude.answers(
        *(
            finding("kiln", "NEEDS", line[15:-1], line, at, **how)
            for at, (line, (how, _)) in enumerate(zip(lines, cases, strict=True))
        )
    )
    assert [each.confidence for each in open_desk.say(*lines).candidates.all()] == [number for _, number in cases]


@pytest.mark.parametrize("word", ["may", "might", "could"])
def test_a_modal_verb_is_a_hedge(open_desk, word):
    assert [each["confidence"] for each in claims(open_desk, f"Frost {word} cause losses.")] == [0.76]


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("The kiln always needs gas.", True),
        ("The kiln never uses coal.", True),
        ("Every kiln needs gas.", True),
        ("The kiln needs gas every other week.", False),
    ],
)
def test_absolute_wording_is_noted_and_changes_no_number(open_desk, text, noted):
    (claim,) = claims(open_desk, text)
    assert (claim["confidence"], "absolute" in claim["extraction_rationale"]) == (0.95, noted)


def test_a_source_has_the_class_that_its_uploader_gave_it(open_desk):
    assert SourceClass.labels == ["Regulatory", "Clinical", "Observational", "Expert", "Community", "Anecdotal"]
    details = uploads.Details(source_class=SourceClass.CLINICAL)
    run = uploads.receive(open_desk.access(), "a.md", io.BytesIO(b"Frost causes losses."), details, queue=False).run
    assert json.loads(exported(open_desk, pipeline.finished(run), "claims"))["source"]["source_class"] == "Clinical"


def test_a_run_goes_out_with_typed_objects_rationales_spans_a_hash_and_counts(open_desk):
    text = "The kiln uses gas. The capacity of the kiln is 40. The warm-up of the kiln is 3 hours."
    run = open_desk.extract(text)
    document = json.loads(exported(open_desk, run, "claims"))
    assert sorted(each["object"]["type"] for each in document["claims"]) == ["Number", "Reference", "Text"]
    for each in document["claims"]:
        span = each["source_span"]
        assert (text[span["start"] : span["end"]], each["extraction_rationale"][:6]) == (span["text"], "Stated")
    assert document["source"]["content_hash"] == run.source.digest
    assert document["meta"] == {"total_claims": 3, "unique_subjects": 1}


def test_both_sides_of_a_disagreement_go_out_and_each_says_so(open_desk):
    open_desk.accept("kiln HAS capacity: 40")
    text = "The capacity of the kiln is 50. The kiln uses gas. The kiln does not use gas. The kiln needs shelves."
    found = claims(open_desk, text)
    assert sorted((each["predicate"], "conflicts" in each["extraction_rationale"]) for each in found) == [
        ("capacity", True),
        ("needs", False),
        ("not_uses", True),
        ("uses", True),
    ]


def test_different_wordings_and_an_inverse_give_one_predicate(open_desk):
    claim = {"subject": "losses", "predicate": "caused_by", "object": {"type": "Reference", "value": "frost"}}
    open_desk.accept({"a.json": json.dumps({"claims": [claim]})})
    run = open_desk.say("Frost leads to losses.", "Losses are caused by frost.")
    assert [each.diff for each in run.candidates.all()] == ["confirms"]
