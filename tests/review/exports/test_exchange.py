"""A model goes out in each format and comes back."""

import csv
import io
import json
import zipfile

import pytest
import rdflib
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from ontology.errors import NotAllowed, Refusal
from ontology.models import Event
from ontology.sensitivity import Sensitivity
from review import exports
from tests.desk import LEAD_QUALITY, Desk, text_of

CARDS = {
    "02-source-map.md": """# Source map

Where the cards come from.

| Source id | Trust | Owner | Access mode | Read policy | Meaning |
|---|---|---|---|---|---|
| `handbook` | accepted | r-yard | file | readOnly=true; piiExcluded=true; rawPayloadAccess=false | The handbook. |
""",
    "roles/r-yard.md": """---
id: r-yard
type: role
status: deprecated
source: handbook
owner: unknown
last-reviewed: 2026-02-01
next-audit: 2026-08-01
attrs:
  kind: role
---

# Yard crew
""",
    "metrics/m-dwell.md": """---
id: m-dwell
type: metric
status: accepted
source: handbook
owner: r-yard
last-reviewed: 2026-02-01
next-audit: unknown
aliases:
  - Gate time
evidence: [walk-1]
attrs:
  formula: "out - in, per van: the median"
  unit: "%"
  direction: down-is-good
  target: "10"
  baseline:
    value: 12
    as-of: 2026-01-31
    checked: true
  refresh-cadence: daily
  binding:
    - table: 'the "gate" log'
      fields: [in, out]
---

# Dwell time

## Meaning
How long a van stands in the yard.

```sql
# not a heading
```
""",
}
VAULT = {
    "domains/billing.md": """---
uid: 7b1c1a52-93f0-4c0e-8a3e-0d5a1f1e2b01
slug: domains/billing
kind: domain
title: Billing
capabilities: [capabilities/refunds]
---

# Billing
""",
    "capabilities/refunds.md": """---
uid: 7b1c1a52-93f0-4c0e-8a3e-0d5a1f1e2b02
slug: capabilities/refunds
kind: capability
title: Refunds
description: "Gives money back, in part or whole."
display_fr: Remboursements
priority: 2
version: "1.0"
domain: domains/billing
elements: [src/refund.py]
dependencies: [domains/billing]
---

# Refunds · Remboursements

See [[domains/billing]].
""",
}
LINES = """SHIPS-TO IS verb ; X delivers to Y
SHIPS-TO REVERSE SERVED-BY
depot SHIPS-TO "Corner Shop" @north #route:a @ 80% !
  WHEN NOT snow
market SERVED-BY depot @src:log%20book.txt#L4-L5
yard USES NOT `crane #2`
depot HAS stock: ~1.2K pallets +/- 100 pallets (1σ)
depot HAS title: "North depot"
depot HAS open: true
depot HAS bays: 4
depot ALIAS "The shed"
fill-rate IS 93% @2027-Q1
step/1 IS "load the van"
leak EXISTS
"""
MEETING = [
    "Lead quality is tracked in the CRM.",
    "The intake team owns claim triage.",
    "Marketing sends qualified leads to the sales team every week.",
    "The target for lead quality is 80% in Q1 2027.",
    "Maybe the fraud team uses Tracewell.",
    "The sales team does not use Slack.",
]


def said(desk):
    """Without the sources that the claims cite, which an export adds."""
    return {
        (
            each.subject,
            each.predicate,
            each.object,
            each.negated,
            each.contexts,
            each.qualifiers,
            each.confidence < 0.85,
        )
        for each in desk.claims()
        if not each.predicate.startswith("meta:") and each.predicate != "status"
    }


def as_files(exported):
    return exported if isinstance(exported, dict) else {"model": exported}


def test_cards_come_out_as_they_went_in(desk):
    desk.accept(CARDS)
    assert desk.export("cards") == CARDS


def test_a_vault_comes_out_as_it_went_in(db):
    desk = Desk("shop", "product")
    loose = VAULT["capabilities/refunds.md"].replace("dependencies: [domains/billing]", "depends_on:\n  - billing")
    run = desk.bring(VAULT | {"capabilities/refunds.md": loose})
    assert "“src/refund.py” is no node" in run.warnings[0]
    desk.decide(run)
    assert "Refunds depend on Billing." in desk.facts()
    assert desk.export("vault") == VAULT


def test_a_yaml_comment_is_said_to_be_left_out_and_a_hash_in_a_value_is_none(db):
    desk, node = Desk("shop", "product"), "---\nkind: domain\ntitle: 'C# #1'\n{}---\n"
    run = desk.bring({"a.md": node.format(""), "b.md": node.format("rank: 2  # for now\n")})
    assert [each for each in run.warnings if "comment" in each] == [
        "b.md, line 4: an export will not have this YAML comment."
    ]


def test_a_node_keeps_its_card_when_its_slug_changes(db):
    desk = Desk("shop", "product")
    desk.accept(VAULT)
    renamed = {
        path.replace("billing", "money"): text.replace("domains/billing", "domains/money")
        for path, text in VAULT.items()
    }
    run = desk.bring(renamed)
    desk.decide(run, 1)
    desk.replace(run, 2)
    assert (desk.titles(), desk.export("vault")) == (["Billing", "Refunds"], renamed)


def test_an_extracted_node_has_a_lasting_uid_and_cites_its_source(db):
    desk = Desk("shop", "product")
    desk.decide(desk.say("Checkout depends on Redis."))
    before = desk.export("vault")
    assert all("> Extracted from call.vtt" in text for text in before.values())
    desk.accept(VAULT)
    assert before.items() <= desk.export("vault").items()


@pytest.mark.parametrize("name", ["cards", "vault", "cave", "claims"])
@pytest.mark.parametrize("vocabulary", ["business", "open"])
def test_an_export_reads_back_as_the_same_model_and_proposes_nothing_to_its_own_module(db, vocabulary, name):
    desk, other = Desk("one", vocabulary), Desk("two", vocabulary)
    if vocabulary == "open":
        desk.accept(LINES)
    else:
        desk.accept(CARDS)
        run = desk.say(*MEETING)
        desk.decide(run, f"1-{run.candidates.count()}")
    files = as_files(desk.export(name))
    assert desk.statements(desk.bring(files)) == []
    other.accept(files)
    assert said(other) == said(desk)
    assert other.statements(other.bring(files)) == []


def test_cave_keeps_all_that_a_line_says(open_desk):
    open_desk.accept(LINES)
    exported, other = open_desk.export("cave"), Desk("two", "open")
    assert "depot SHIPS-TO market @src:log%20book.txt#L4-L5\n" in exported
    assert 'depot SHIPS-TO "Corner Shop" @north @src:model.cave#L3-L4 #route:a @ 80% !\n  WHEN NOT snow\n' in exported
    other.accept(exported)
    assert other.export("cave") == exported


def test_an_empty_module_exports_the_one_comment(desk):
    assert desk.export("cave") == "; no extractable content\n"
    assert desk.statements(desk.bring(desk.export("cave"))) == []


def test_an_edit_to_an_exported_card_is_the_one_thing_proposed(desk):
    desk.decide(desk.say("The target for lead quality is 80%."))
    run = desk.bring({path: text.replace("80%", "85%") for path, text in desk.export("cards").items()})
    assert [(each.statement, each.status) for each in run.candidates.all()] == [
        ("The target for Lead quality is 85%.", "conflict")
    ]


def test_what_is_not_known_is_unknown_and_the_card_is_listed_as_incomplete(desk):
    desk.decide(desk.say("Lead quality is tracked in the CRM."))
    files = desk.export("cards")
    fields = yaml.safe_load(next(text for path, text in files.items() if path.startswith("metrics/")).split("---")[1])
    assert set(fields["attrs"].values()) == {fields["owner"], fields["next-audit"]} == {"unknown"}
    assert f"`{fields['source']}` | accepted" in files["02-source-map.md"]
    assert [line.rpartition(": ")[2] for line in files["00-incomplete.md"].splitlines()[2:]] == ["direction.", "kind."]


def test_an_id_cannot_lead_a_file_out_of_its_folder(desk):
    desk.accept(
        "\n".join(
            f'"{key}" IS tool\n  HAS title: "T{n}"' for n, key in enumerate(["../../x y", "/etc/a b", "Con a", "con a"])
        )
    )
    for name in ("cards", "vault"):
        paths = list(desk.export(name))
        assert len({path.lower() for path in paths}) == len(paths) >= 4
        assert not any(part in ("", "..") for path in paths for part in path.split("/"))


def test_claims_json_keeps_types_aliases_spans_and_its_source(open_desk):
    span = {"start": 3, "end": 27, "text": "the van holds 12 pallets"}
    items = [
        ("big_van", "capacity", "Number", 12),
        ("big_van", "is_leased", "Boolean", True),
        ("big_van", "plate", "Text", "4471"),
        ("big_van", "serviced_at", "Reference", "North_Depot"),
    ]
    about = {"confidence": 0.85, "extraction_rationale": "Said so.", "entity_aliases": ["Luton"], "source_span": span}
    claims = [{"subject": s, "predicate": p, "object": {"type": t, "value": v}} | about for s, p, t, v in items]
    source = {"source_class": "Community", "url": "https://example.com/a?b=c"}
    open_desk.accept({"a.json": json.dumps({"claims": claims, "source": source}, indent=1)})
    exported = json.loads(open_desk.export("claims"))
    assert sorted(exported["claims"], key=lambda each: each["predicate"]) == claims
    assert source.items() <= exported["source"].items()
    assert exported["meta"] == {"total_claims": 4, "unique_subjects": 1}


def test_claims_json_never_shows_a_denial_as_its_opposite_and_its_spans_are_true(desk):
    run = desk.say("Good morning.", "Well. The sales team does not use Slack.")
    desk.decide(run)
    (claim,) = (each for each in json.loads(desk.export("claims"))["claims"] if "source_span" in each)
    text, span = " ".join(each.text for each in run.source.segments.all()), claim["source_span"]
    assert (claim["predicate"], text[span["start"] : span["end"]]) == ("not_consumes", span["text"])


@pytest.mark.parametrize(("name", "syntax"), [("turtle", "turtle"), ("jsonld", "json-ld")])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_rdf_has_concepts_triples_and_provenance_but_asserts_no_denied_fact(desk, name, syntax):
    desk.decide(desk.say("Lead quality is tracked in the CRM.", "The sales team does not use Slack."))
    graph = rdflib.Graph().parse(data=desk.export(name), format=syntax)
    found = graph.query(
        """SELECT ?card ?tool ?person ?source WHERE {
            ?a a skos:Concept; skos:prefLabel ?card; ?link ?b. ?b skos:prefLabel ?tool.
            ?fact rdf:subject ?a; rdf:predicate ?link; prov:wasDerivedFrom/rdfs:label ?source;
                prov:wasGeneratedBy/prov:wasAssociatedWith/rdfs:label ?person }"""
    )
    assert [tuple(map(str, row)) for row in found] == [("Lead quality", "CRM", "sales-steward", "call.vtt")]
    assert (None, rdflib.URIRef("urn:factdesk:term:negated"), rdflib.Literal(True)) in graph


def test_csv_has_a_row_for_each_fact_and_runs_no_formula(open_desk):
    open_desk.accept('van HAS note: "=SUM(A1:A9)"\nvan USES diesel')
    rows = list(csv.DictReader(io.StringIO(open_desk.export("csv").lstrip("\ufeff"))))
    assert [row["object"] for row in rows if row["card"] == "van"] == ["diesel", "'=SUM(A1:A9)"]


@pytest.mark.parametrize("name", exports.OF_A_MODULE)
def test_an_export_stops_at_internal_unless_asked_and_never_passes_the_clearance(desk, name):
    desk.accept_cards(LEAD_QUALITY)
    desk.decide(desk.say("The fraud team uses Tracewell.", level=Sensitivity.CONFIDENTIAL))
    assert "Tracewell" not in str(desk.export(name, user=desk.steward))
    assert "Tracewell" in str(desk.export(name, Sensitivity.CONFIDENTIAL, desk.steward))
    with pytest.raises(NotAllowed):
        desk.export(name, Sensitivity.CONFIDENTIAL, desk.viewer)
    assert Event.objects.filter(kind="export", user=desk.steward).count() == 2


@pytest.mark.parametrize("name", ["cards", "vault", "cave", "claims"])
def test_each_fact_keeps_its_own_audience_on_the_way_out_and_back(desk, name):
    desk.accept_cards(LEAD_QUALITY)
    desk.decide(
        desk.say("The fraud team uses Tracewell.", "The target for lead quality is 83%.", level=Sensitivity.RESTRICTED)
    )
    other = Desk("two")
    run = other.bring(as_files(desk.export(name, Sensitivity.RESTRICTED)))
    other.decide(run)
    assert {"The target for Lead quality is 83%.", "Fraud uses Tracewell."} < set(other.facts())
    assert other.titles(other.viewer) == ["Lead quality", "Spreadsheet"]
    seen = str([other.facts(other.viewer), other.page(f"sources/{run.source_id}/", other.contributor)])
    assert "Spreadsheet" in seen
    assert not any(word in seen for word in ("83%", "Tracewell", "Fraud"))


def test_a_change_package_keeps_its_rules(desk):
    desk.accept_cards(LEAD_QUALITY)
    lines = [*MEETING[:3], "Bastian Nwosu owns vendor onboarding."]
    files = exports.of_run(desk.access(), desk.say(*lines), "package").written.files
    package, event = (json.loads(files[name]) for name in ("model-change-package.json", "source-event.json"))
    actions = {each["proposedAction"]: each for each in package["changes"]}
    assert actions.keys() == {"open-conflict-review", "prepare-staged-proposal", "needs-info"}
    assert "Spreadsheet" in actions["open-conflict-review"]["drift"]["was"]
    assert "candidateCard" not in actions["needs-info"]
    assert "is missing" in package["review"]["reason"]
    assert actions["prepare-staged-proposal"]["candidateCard"]["attrs"]["participants"]["supplier"]
    excerpts = {at["excerpt"] for each in package["changes"] for at in each["evidence"]}
    assert excerpts == {at["excerpt"] for at in event["evidence"]}
    assert "Nwosu" not in str(files)
    again = exports.of_run(desk.access(), desk.say(*lines, again=True), "package").written.files
    assert {each["kind"] for each in json.loads(again["model-change-package.json"])["changes"]} == {"no-op"}
    other = Desk("two")
    assert "Claim triage is owned by Intake." in other.statements(other.extract(files["source-event.json"]))


def test_a_run_goes_out_as_yaml_cave_or_claims_within_the_ceiling(desk):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say(MEETING[0], level=Sensitivity.CONFIDENTIAL)
    with pytest.raises(Refusal, match="raise the export's ceiling"):
        exports.of_run(desk.access(), run, "yaml")
    made = {
        name: exports.of_run(desk.access(), run, name, Sensitivity.CONFIDENTIAL).as_one_file().decode()
        for name in ("yaml", "cave", "claims")
    }
    (entry,) = yaml.safe_load(made.pop("yaml"))["candidates"]
    assert (entry["relation"], entry["status"], entry["diff"]) == (
        "source-of-truth",
        "conflict",
        "conflicts-with: m-quality",
    )
    assert entry["source"] == "call.vtt @ 00:00:00-00:00:09"
    for name, text in made.items():
        other = Desk(name)
        other.accept(text)
        assert (other.facts(), other.facts(other.viewer)) == (["The source of truth for Lead quality is CRM."], [])


def test_a_folder_is_downloaded_as_a_zip_and_imported_as_one(desk):
    desk.accept(CARDS)
    first, second = (
        desk.client(desk.viewer).post(desk.url("exchange/"), {"format": "cards", "ceiling": 1}) for _ in "12"
    )
    assert first.content == second.content
    assert "sales-cards/roles/r-yard.md" in zipfile.ZipFile(io.BytesIO(first.content)).namelist()
    other = Desk("two")
    assert "Add 2 cards" in other.post(
        "exchange/import/", files=SimpleUploadedFile("a.zip", first.content), sensitivity=1
    )
    broken = {"files": SimpleUploadedFile("b.cave", b"a IS tool\nb is tool"), "sensitivity": 1}
    assert "b.cave, line 2" in text_of(other.client(other.contributor).post(other.url("exchange/import/"), broken))


def test_an_escape_in_an_export_is_not_taken_for_a_secret(desk):
    desk.accept(
        {"t-portal.md": "---\nid: t-portal\ntype: tool\n---\n\n# Portal\n\nUsers log in here\n\nThen they pay."}
    )
    assert "here%0A%0AThen" in desk.export("cave")
    assert desk.statements(desk.bring(desk.export("cave"))) == []
