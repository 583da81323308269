"""CAVE's extraction guide."""

import json

import pytest

from ontology.errors import Refusal
from ontology.sensitivity import Sensitivity
from tests.desk import everything_stored
from tests.specifications.exported import exported


def caved(desk, text, name="notes.md", **options):
    return [line for line in exported(desk, desk.extract(text, name=name, **options), "cave").splitlines() if line]


def bare(desk, text):
    """Without citations and confidences."""
    return sorted(line.partition(" @")[0] for line in caved(desk, text))


def test_each_claim_is_a_line_and_a_pronoun_gives_way_to_its_name(open_desk):
    assert bare(open_desk, "The labeller uses Cairo and Pango. It needs fonts.") == [
        "labeller NEEDS fonts",
        "labeller USES Cairo",
        "labeller USES Pango",
    ]


def test_a_debate_leaves_the_choice_and_its_alternative(open_desk):
    text = "Webpack is so slow, honestly. It took ages yesterday. We decided to use Vite instead of Webpack."
    assert bare(open_desk, text) == ["Vite VS Webpack", "team USES Vite"]


def test_code_keeps_its_exact_spelling(open_desk):
    run = open_desk.extract("The retry delay is `2 ** n # Seconds`. The loader throws `Err::NotFound`.")
    assert [each.claims.get().claim.object_text for each in run.candidates.all()] == [
        "2 ** n # Seconds",
        "Err::NotFound",
    ]


def test_the_wrapper_goes_and_its_doubt_stays_as_a_confidence(open_desk):
    assert caved(open_desk, "Let me walk you through it. I think the labeller uses Cairo.") == [
        "labeller USES Cairo @src:notes.md#L1 @ 76%"
    ]


def test_a_margin_is_written_after_its_number(open_desk):
    (line,) = caved(open_desk, "The backlog is 400 rows, give or take 50 rows.")
    assert line.startswith("backlog IS 400 rows +/- 50 rows @")


def test_an_order_of_events_is_a_claim(open_desk):
    assert bare(open_desk, "The backup runs before the reindex. First drain the node, then patch the kernel.") == [
        '"drain node" PRECEDES "patch kernel"',
        "backup PRECEDES reindex",
    ]


@pytest.mark.parametrize("text", ["The tool has issues.", "It is a mess, and things need stuff.", "Morning! Thanks."])
def test_what_nobody_could_act_on_gives_only_the_empty_comment(open_desk, text):
    assert caved(open_desk, text) == ["; no extractable content"]


@pytest.mark.parametrize(
    "line",
    [
        'kiln HAS key: "password: tulip-88x"',
        "kiln USES gas ; ask ida@example.com",
        "kiln USES gas\n; ask ida@example.com",
        "kiln USES gas @ida@example.com",
        "kiln USES gas #ask:ida@example.com",
        "kiln USES gas @src:ida@example.com",
        "kiln USES gas @src:mail/ida%40example.com#L1",
    ],
)
def test_a_secret_or_a_contact_is_refused_in_every_part_of_a_line(open_desk, line):
    with pytest.raises(Refusal):
        open_desk.bring(line)
    with pytest.raises(Refusal):
        open_desk.connect("id\nk1\n", line.replace("kiln", "?id"))
    assert not [word for word in ("tulip", "example.com") if word in everything_stored()]


def test_a_restricted_source_still_gives_up_no_secret_and_tags_each_claim(open_desk):
    text = "The password is tulip-Gravel-88. The labeller uses Cairo and Pango."
    lines = caved(open_desk, text, name="from ida@example.com.md", level=Sensitivity.RESTRICTED)
    assert [("#sensitivity:restricted" in line, "tulip" in line, "example" in line) for line in lines] == [
        (True, False, False)
    ] * 2


def test_a_claim_cites_the_lines_of_its_paragraph_under_an_escaped_name(open_desk):
    text = "# Labels\n\nHello.\n\nSome background first.\nThe labeller uses Cairo.\n\nThe kiln needs gas.\n"
    assert [line.split()[3] for line in caved(open_desk, text, name="label notes.md")] == [
        "@src:label%20notes.md#L8",
        "@src:label%20notes.md#L5-L6",
    ]


def test_a_source_without_lines_is_cited_without_one(open_desk):
    message = {"id": 4, "type": "message", "date": "2026-03-02T09:00:00", "from": "Ida", "text": "The kiln needs gas."}
    chat = json.dumps({"name": "Kiln", "type": "private_group", "messages": [message]})
    assert caved(open_desk, chat, name="result.json") == ["kiln NEEDS gas @src:result.json @ 95%"]


def test_a_chat_leaves_its_faults_causes_fixes_questions_and_tasks(open_desk):
    run = open_desk.say(
        "Morning! Anyone around?",
        "Yes. The label printer is timing out again.",
        "The print job hangs because the disk is full.",
        "Hmm, let me think. Why would it do that?",
        "Upgrading the driver fixed the leak.",
        "We are torn between polling and webhooks.",
        "We should probably add an alert for the spooler.",
        "Great, thanks.",
    )
    assert [(each.claims.get().claim.predicate, each.status) for each in run.candidates.all()] == [
        *((verb, "candidate") for verb in ("IS", "CAUSE", "FIX", "VS")),
        ("NEEDS", "hypothesis"),
    ]


def test_who_argued_for_something_is_not_kept(open_desk):
    open_desk.decide(open_desk.extract("Margaret Thornbury says the labeller needs fonts."))
    assert (open_desk.facts(), "Thornbury" in everything_stored()) == (["labeller needs fonts."], False)


def test_a_block_of_code_is_left_alone_and_the_prose_around_it_is_read(open_desk):
    text = "The labeller calls `draw_label`.\n\n```python\n# The canvas uses points.\ndraw_label(tray)\n```\n"
    assert bare(open_desk, text) == ["labeller USES draw_label"]


def test_structured_input_becomes_claims_through_a_mapping(open_desk):
    open_desk.sync('[{"id": "kiln", "limits": {"heat": 1200}}]', "?id HAS heat: ?limits.heat")
    assert open_desk.facts() == ["The heat of kiln is 1200."]


def test_extracted_claims_answer_from_either_end_and_by_confidence(open_desk):
    run = open_desk.extract("Damp causes mould. The valve is part of the boiler. The boiler might need descaling.")
    open_desk.decide(run, "1-3")
    assert open_desk.ask("mould CAUSED-BY ?x") == ["Damp"]
    assert open_desk.ask("valve PART-OF ?x") == ["boiler"]
    assert open_desk.ask("?x ?verb ?y WHERE conf < 80%") == ["boiler NEEDS descaling"]


def test_a_mapping_uses_no_model_and_gives_the_same_claims_each_time(open_desk, claude):
    open_desk.configure(extractor="claude")
    table, template = "id,fuel\nk1,gas\nk2,wood\n", "?id USES ?fuel"
    first, second = (
        [each.claim for each in open_desk.connect(table, template, name=name).candidates.get().claims.all()]
        for name in "ab"
    )
    assert (first, claude.requests) == (second, [])


def test_the_prelude_is_said_once_and_not_again_while_it_is_unchanged(open_desk):
    template = "BURNS IS verb\n?id BURNS ?fuel"
    first = open_desk.sync("id,fuel\nk1,gas\nk2,wood\n", template)
    second = open_desk.connect("id,fuel\nk1,gas\nk2,wood\nk3,coal\n", template)
    assert [run.candidates.get().counts["claims"] for run in (first, second)] == [3, 1]


def test_a_changed_mapping_changes_its_records_and_a_vanished_link_is_retracted(open_desk):
    open_desk.sync("id,fuel\nk1,gas\n", "?id USES ?fuel")
    open_desk.sync("id,fuel\nk1,gas\n", "?id NEEDS ?fuel")
    assert open_desk.facts() == ["k1 needs gas."]


def test_a_declaration_outlasts_the_record_that_brought_it(open_desk):
    template = "FIRES IS verb\nFIRES REVERSE FIRED-BY\n?id FIRES ?pot"
    open_desk.sync("id,pot\nk1,jug\n", template)
    open_desk.sync("id,pot\n", "?id NEEDS ?pot", prune=True)
    assert [each.predicate for each in open_desk.claims() if each.predicate.isupper()] in (
        ["IS", "REVERSE"],
        ["REVERSE", "IS"],
    )


def test_a_mapped_fact_points_at_its_row_and_carries_no_stamp(open_desk):
    open_desk.sync("id,fuel\nk1,gas\n", "?id USES ?fuel @src:survey")
    (claim,) = (each for each in open_desk.claims() if each.predicate == "USES")
    assert (claim.citations, claim.contexts) == (["survey"], ())
    assert open_desk.access().snapshot().evidence().filter(fact__predicate="USES").count() == 1
    assert open_desk.titles() == ["gas", "k1"]
