import pytest

from extraction.imports import importer
from extraction.models import Run
from ontology.errors import NotAllowed, Refusal
from tests.desk import LEAD_QUALITY, card_files

CARD = "---\nid: m-churn\ntype: metric\n{}---\n\n# Churn\n"


def import_text(desk, text):
    return importer.propose(desk.access(), "cards", {"churn.md": text.encode()})


def test_a_folder_is_one_batch_and_the_same_folder_again_is_nothing(desk):
    run = desk.propose_cards(LEAD_QUALITY)
    batch = run.candidates.get()
    assert (batch.is_batch, batch.status, batch.counts["new_cards"]) == (True, "candidate", 2)
    desk.decide(run)
    assert {card.id for card in desk.access().snapshot().cards()} == {"t-sheet", "m-quality"}
    assert not desk.propose_cards(LEAD_QUALITY).candidates.exists()


def test_attributes_status_and_body_are_kept_and_unknown_is_absent(desk):
    fields = "status: deprecated\nowner: unknown\nattrs:\n  target: 010\n  baseline: {value: no}\n"
    desk.decide(import_text(desk, CARD.format(fields) + "\nWhy we count it.\n"))
    assert set(desk.facts()) == {
        "The status of Churn is deprecated.",
        "The target for Churn is 010.",
        'The baseline of Churn is {"value": "no"}.',
        "The notes on Churn read: Why we count it.",
    }


def test_old_type_names_are_understood(desk):
    cards = [
        {"id": "a", "type": "module", "title": "A"},
        {"id": "b", "type": "concept", "title": "B", "attrs": {"subtype": "system"}},
    ]
    desk.accept_cards(cards)
    assert {card.id: card.type for card in desk.access().snapshot().cards()} == {"a": "business", "b": "tool"}


def test_what_contradicts_an_accepted_fact_is_split_out(desk):
    desk.accept_cards(LEAD_QUALITY)
    moved = [
        {"id": "t-crm", "type": "tool", "title": "CRM"},
        LEAD_QUALITY[1] | {"links": {"source-of-truth": ["t-crm"]}},
    ]
    run = desk.propose_cards(moved)
    assert [(each.is_batch, each.status) for each in run.candidates.all()] == [(True, "candidate"), (False, "conflict")]
    desk.replace(run, 2)
    desk.decide(run)
    assert desk.facts() == ["The source of truth for Lead quality is CRM."]
    assert desk.titles() == ["CRM", "Lead quality", "Spreadsheet"]


def test_a_pending_batch_gives_up_the_claims_that_have_come_to_conflict(desk):
    first, second = (
        import_text(desk, CARD.format(f"attrs: {{target: {n}%, unit: u{n}}}\n").replace("u3", "u2")) for n in (2, 3)
    )
    desk.decide(first)
    assert desk.statements(second)[1] == "The target for Churn is 3%."
    assert [each.status for each in second.candidates.all()] == ["candidate", "conflict"]


def test_a_rename_is_a_conflict_and_keeps_the_id(desk):
    desk.accept_cards(LEAD_QUALITY)
    desk.replace(desk.propose_cards([LEAD_QUALITY[0] | {"title": "Tracker"}]))
    assert desk.facts() == ["The source of truth for Lead quality is Tracker."]


def test_a_new_type_must_fit_the_cards_facts(desk):
    desk.accept_cards(LEAD_QUALITY)
    with pytest.raises(Refusal, match="new type does not fit"):
        desk.replace(desk.propose_cards([LEAD_QUALITY[0] | {"type": "role"}]))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("links:\n  source-of-truth: [t-gone]\n", "churn.md, line 5: no card .* “t-gone”"),
        ("links:\n  adores: [m-churn]\n", "line 5: .* no predicate “adores”"),
        ("links:\n  part-of: [m-churn]\n", "line 5: .* cannot be said"),
        ("attrs: [\n", "not valid YAML"),
        ("a: &x [1]\nb: *x\n", "line 5: YAML aliases"),
        ("type: tool\n", "line 4: “type” is given twice"),
        ("note: write to ottoline@example.com\n", "line 4: it holds an e-mail address"),
        ('note: "ottoline\\x40example.com"\n', "line 4: it holds an e-mail address"),
    ],
)
def test_an_error_names_the_file_and_line_and_imports_nothing(desk, fields, message):
    with pytest.raises(Refusal, match=message):
        import_text(desk, CARD.format(fields))
    assert not Run.objects.exists()


def test_a_suspected_name_warns_and_holds_nothing_back(desk):
    run = import_text(desk, CARD.format("note: Ask Margaret Thornbury.\n"))
    assert "may hold a person's name" in run.warnings[0]
    assert desk.decide(run)


def test_a_file_that_is_no_card_is_skipped_with_a_warning(desk):
    run = importer.propose(desk.access(), "cards", card_files(LEAD_QUALITY) | {"README.md": b"# Our cards\n"})
    assert run.warnings == ["README.md was skipped: it has no front matter with an id and a type."]


def test_front_matter_that_only_the_peers_parser_takes_is_read(desk):
    desk.decide(import_text(desk, CARD.format("attrs:\n  unit: %\n  formula: rule: lost over all\n")))
    assert desk.facts() == ["The unit of Churn is %.", "Churn is calculated as: rule: lost over all."]


def test_two_sources_in_one_file_agree_or_make_a_conflict(open_desk):
    run = open_desk.bring("van HAS seats: 2 @src:a\nvan HAS seats: 3 @src:b\nvan USES oil @src:a\nvan USES oil @src:b")
    assert [(each.status, each.rivals) for each in run.candidates.all()] == [
        ("candidate", []),
        ("conflict", [3]),
        ("conflict", [2]),
    ]
    open_desk.decide(run)
    assert "van USES oil @src:a @src:b\n" in open_desk.export("cave")


def test_a_new_reading_conflicts_with_the_accepted_one(open_desk):
    open_desk.accept("fill-rate IS 93%\nfill-rate IS metric")
    assert [each.status for each in open_desk.bring("fill-rate IS 95%").candidates.all()] == ["conflict"]


def test_a_retraction_takes_a_steward_and_never_reaches_a_declaration(open_desk):
    open_desk.accept("FEEDS IS verb\na FEEDS b")
    run = open_desk.bring("FEEDS IS verb @ 0%\na FEEDS b @ 0%\nc FEEDS d @ 0%")
    assert (open_desk.statements(run), "never retracted" in run.warnings[0]) == (["Retire 1 fact."], True)
    with pytest.raises(NotAllowed):
        open_desk.decide(run, 1, user=open_desk.reviewer)
    open_desk.decide(run)
    assert (open_desk.ask("?x IS verb"), open_desk.ask("?x FEEDS ?y")) == (["FEEDS"], [])


def test_a_changed_confidence_is_proposed_and_a_title_for_an_untitled_card_is_no_conflict(open_desk):
    open_desk.accept("a FEEDS b @ 50%")
    open_desk.accept('a FEEDS b @ 90%\nb HAS title: "Back office"')
    assert (open_desk.ask("a FEEDS ?x WHERE conf = 0.9"), open_desk.titles()) == (["b"], ["Back office", "a"])


def test_a_verb_with_facts_of_its_own_cannot_become_another_ones_inverse(open_desk):
    open_desk.accept("b FED-BY a")
    with pytest.raises(Refusal, match="line 1: FED-BY already has"):
        open_desk.bring("FEEDS REVERSE FED-BY")


def test_cave_links_to_a_card_by_its_exact_name_and_never_by_a_near_one(desk):
    desk.accept_cards(LEAD_QUALITY)
    desk.accept('"Win rate" SOURCE-OF-TRUTH Spreadsheet\n"Lead qualities index" HAS target: 5%')
    assert desk.titles() == ["Lead qualities index", "Lead quality", "Spreadsheet", "Win rate"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"claims": [\n{"subject": "a"}]}', "line 2: predicate is wrong"),
        (
            '{"claims": [\n\n{"subject": "a", "predicate": "n", "object": {"type": "Number", "value": "x"}}]}',
            "line 3: .* not of its type",
        ),
        ('{"claims": [{"subject": "a\\u0000", "predicate": "n", "object": {"type": "Text", "value": "x"}}]}', "null"),
        ('{"claims": [\n', "line 2: the JSON is broken"),
        ('{"rows": []}', "a list of “claims”"),
        ('a IS b\na HAS contact: "ottoline@example.com"', "line 2: it holds an e-mail address"),
        ("", "empty"),
    ],
)
def test_an_error_in_a_single_file_names_its_line(open_desk, text, message):
    with pytest.raises(Refusal, match=message):
        open_desk.bring(text)
    assert not Run.objects.exists()
