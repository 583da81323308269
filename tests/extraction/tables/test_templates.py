"""From a file and a template to lines."""

import json
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.privacy.columns import is_personal
from extraction.tables import table_files
from extraction.tables.mapper import Mapper
from extraction.tables.spec import Selection, Spec
from extraction.tables.template import Template
from ontology.claims import Ref
from ontology.errors import Refusal
from ontology.formats.cave import reading, syntax
from ontology.formats.cave.verbs import Verbs
from ontology.formats.imported import Malformed
from ontology.vocabulary import built_in
from tests.extraction.readers import files

NOBODY = Ref("")


def mapper(data, template, vocabulary="open", selection=None, **options):
    table = table_files.read(data if isinstance(data, bytes) else data.encode(), selection or Selection())
    return Mapper(table, Spec("t", template, **options), Verbs(built_in(vocabulary)), {})


def lines(data, template, **options):
    """Each record's lines, or why it failed."""
    found, result = mapper(data, template, **options), []
    found.require_sound()
    for record in found.records():
        record.problem or found.claims(record)
        result += [record.report] if record.problem else [text for _, text in record.lines]
    return result


def database(*statements):
    with sqlite3.connect(":memory:") as connection:
        connection.executescript(";".join(statements))
        return connection.serialize()


@pytest.mark.parametrize(
    ("cell", "subject", "payload"),
    [
        ("crate/7+b", "crate/7+b", "crate/7+b"),
        (7, "7", "7"),
        (1.50, "1.5", "1.5"),
        (1e21, "1" + "0" * 21, "1" + "0" * 21),
        (False, "false", "false"),
        ("OPEN", '"OPEN"', '"OPEN"'),
        ("NOT", '"NOT"', '"NOT"'),
        ("3.5K EUR/mo", '"3.5K EUR/mo"', "3.5K EUR/mo"),
        ("-4", '"-4"', "-4"),
        (" two\r\n\nlines ", '"two lines"', '"two lines"'),
        ('a 6" pipe', '`a 6" pipe`', '`a 6" pipe`'),
        ("x ; y @z #sensitivity:public", '"x ; y @z #sensitivity:public"', '"x ; y @z #sensitivity:public"'),
    ],
)
def test_a_cell_is_inserted_exactly_or_quoted_exactly(cell, subject, payload):
    assert lines(json.dumps([{"v": cell}]), "?v HAS same: ?v") == [f"{subject} HAS same: {payload}"]


def test_the_prelude_comes_first_and_a_line_without_a_value_goes_with_its_children():
    template = '?id HAS bay: ?bay\n  HAS dock: ?dock\nyard EXISTS\n?id HAS tag: "?bay" ; of ?id'
    assert lines("id,bay,dock\nv1,,d1\nv2,b2,d2\n", template) == [
        "yard EXISTS",
        'v1 HAS tag: "?bay" ; of ?id',
        "v2 HAS bay: b2",
        "  HAS dock: d2",
        'v2 HAS tag: "?bay" ; of ?id',
    ]


def test_a_dotted_name_is_a_key_first_and_then_a_path():
    data = {"rest": [{}, {}], "page": {"vans": [{"a.b": "key", "a": {"b": "path", "c": ["x", "y"]}}]}}
    assert lines(json.dumps(data), "?a.b USES ?a.c.1", selection=Selection(records="page.vans")) == ["key USES y"]


def test_headings_with_spaces_prefixes_and_a_word_for_empty():
    data, template = "Van - No,Home Depot\n1,NULL\n2,9\n", '?Van_No IS van\n?"Van - No" USES ?Home_Depot'
    options = {"prefixes": {"Van - No": "van/", "Home Depot": "depot/"}, "null": "NULL"}
    assert lines(data, template, **options) == ["van/1 IS van", "van/2 IS van", "van/2 USES depot/9"]


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        ({"id": "b", "v": 'both " and `'}, "cannot be quoted"),
        ({"id": "b", "v": [1]}, "list or an object"),
        ({"id": "b", "v": "ask ida@example.com"}, "e-mail address"),
        ({"id": "b", "v": "+44 20 7946 0958"}, "phone number"),
        ({"id": "b", "v": "14 Alder Road"}, "postal address"),
        ({"id": "b", "v": "password: tulip-88x"}, "secret"),
        ({"id": "b", "v": "a\0b"}, "null"),
        ({"v": "x"}, "key, “id”, is empty"),
        ({"id": "a", "v": "x"}, "repeats that of row 1"),
    ],
)
def test_a_record_that_fails_is_named_and_spoils_no_other(record, problem):
    first, failed, last = lines(
        json.dumps([{"id": "a", "v": 1}, record, {"id": "c", "v": 3}]), "?id HAS v: ?v", key="id"
    )
    assert (first, last) == ("a HAS v: 1", "c HAS v: 3")
    assert failed.startswith("Row 2 was skipped")
    assert problem in failed


@pytest.mark.parametrize(
    ("template", "problem"),
    [
        ("?id IS tool\n?id HAS ?stage: x", "line 2: a variable cannot name an attribute"),
        ("\n\n?id sells", "line 3: a claim is a subject"),
        ("?id SOLD-TO ?stage", "no verb SOLD-TO"),
        ("?id IS tool @ 0%", "cannot retract"),
        ("?id HAS contact: ?Email", "the column “Email” is personal"),
        ("; nothing", "is empty"),
    ],
)
def test_a_faulty_template_is_refused_at_its_line(template, problem):
    with pytest.raises(Refusal, match=problem):
        lines("id,stage,Email\n1,won,ida@example.com\n", template, vocabulary="business")


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("Deal Owner", ["jsmith", "pk"], True),
        ("who", ["Perpetua Oyelaran", "Thomas Holloway"], True),
        ("name", ["Alice", "Robert"], True),
        ("Religion", ["Quaker"], True),
        ("AE", ["Priya"], True),
        ("owner", ["Sales operations", "team/platform"], False),
        ("address.city", ["Lyon", "Florence"], False),
        ("name", ["Gold tier", "billing"], False),
        ("Record ID", ["18294710442"], False),
        ("Email opt out", ["true"], False),
    ],
)
def test_which_columns_are_personal(heading, values, expected):
    assert is_personal(heading, values) == expected


def test_a_sqlite_file_is_mapped_by_table_or_by_a_query_that_only_reads(tmp_path):
    data = database(
        "CREATE TABLE vans (id, load)", "INSERT INTO vans VALUES ('v1', -2.0), ('v2', NULL)", "CREATE TABLE b (c)"
    )
    assert lines(data, "?id HAS load: ?load", selection=Selection(table="vans")) == ["v1 HAS load: -2"]
    assert lines(data, "fleet HAS size: ?n", selection=Selection(sql="SELECT count(*) AS n FROM vans")) == [
        "fleet HAS size: 2"
    ]
    with pytest.raises(Refusal, match="The file has: vans, b"):
        lines(data, "?id IS van")
    for sql in ("DELETE FROM vans", f"VACUUM INTO '{tmp_path}/copy'", "SELECT 1; SELECT 2", "SELECT nothing"):
        with pytest.raises(Refusal, match="The query failed"):
            lines(data, "?id IS van", selection=Selection(sql=sql))
    assert not list(tmp_path.iterdir())


def test_a_workbook_is_mapped_by_sheet():
    data = files.workbook({"Vans": [["id", "load"], ["v1", 2]], "Bays": [["id", "load"], ["b1", 3]]})
    assert lines(data, "?id HAS load: ?load", selection=Selection(table="Bays")) == ["b1 HAS load: 3"]


def test_titles_and_footers_are_not_records_and_say_so():
    found = mapper(
        "Vans report\n\nid,load,bay\nv1,2,a\nv2,3,b\n\nConfidential Information - Do Not Distribute\n", "?id IS van"
    )
    assert [each.locator for each in found.table.rows] == ["row 4", "row 5"]
    assert ("row 1, row 7" in found.table.warnings[0], found.table.marking.word) == (True, "confidential")


def test_a_missing_column_is_reported_with_the_heading_that_differs_only_in_capitals():
    found = mapper("id,AMOUNT\nd1,40\n", "?id HAS amount: ?Amount\n?id HAS stage: ?stage")
    assert [each.within("The mapping") for each in found.unknown] == [
        "The mapping, line 1: no record has “Amount”, so that line is dropped. Write ?AMOUNT for the table's “AMOUNT”.",
        "The mapping, line 2: no record has “stage”, so that line is dropped.",
    ]


@given(st.lists(st.tuples(*[st.text(' "`;:%@#-./1aZ', max_size=5)] * 2), max_size=4))
def test_a_line_that_is_not_parsed_again_says_what_it_would_have(cells):
    text = "?a IS ?b\n?a HAS n: ?b @eu #x ; 5%\n?a USED-BY ?b\n?b HAS n: 1 @eu\n?a USES ?b\n  WHEN ?b\n?a HAS n: 2 @eu"
    template = Template(text, Verbs(built_in("open")))
    assert not template.errors
    for a, b in cells:
        try:
            filled = template.fill({"a": a, "b": b})
        except Malformed:
            continue
        lines, errors = syntax.parse_numbered(filled)
        parsed = reading.claims_in(lines, template.verbs, errors)
        if errors:
            with pytest.raises(Malformed):
                template.claims(filled)
            continue
        assert [(key, claim.between(NOBODY, claim.object), line) for key, claim, line in template.claims(filled)] == [
            (each.claim.subject.id, each.claim.between(NOBODY, each.claim.object), each.line) for each in parsed
        ]
