"""The CAVE line language, without a database."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontology.claims import Claim, Qualifier, Ref, Value
from ontology.formats.cave import reading, terms, writing
from ontology.formats.cave.verbs import Verbs
from ontology.values import value_of
from ontology.vocabulary import built_in


def read(text, vocabulary="open"):
    imported = reading.read("a.cave", text, Verbs(built_in(vocabulary)))
    return imported.errors or [each.claim for each in imported.files[0].stated]


def triples(text, vocabulary="open"):
    return [(each.subject.id, each.predicate, each.object_text) for each in read(text, vocabulary)]


def test_a_line_with_everything_on_it():
    line = "depot HAS intake: ~1.5K pallets/wk +/- 200 pallets/wk (1σ) @2027-Q1 @src:a%20b.md#L3 #ops #site:north"
    (claim,) = read(f'{line} @ 72.5% ! ; "peak; maybe"\n  UNLESS strike\n  WHEN load > 80%')
    assert claim == Claim(
        Ref("depot", id="depot"),
        "has:intake",
        Value("~1.5K pallets/wk", "number"),
        confidence=0.725,
        contexts=("2027-Q1",),
        tags=("ops", "site:north", "@src:a%20b.md#L3"),
        qualifiers=(Qualifier("UNLESS", "strike"), Qualifier("WHEN", "load > 80%")),
        uncertainty="200 pallets/wk (1σ)",
        important=True,
        comment='"peak; maybe"',
    )


def test_indented_lines_continue_qualify_or_stand_alone():
    text = "fleet CONTAINS van\n  CONTAINS bike\n  PART-OF depot\n    USES GPS\n  API NEEDS key\n  NEEDS NOT fuel"
    assert triples(text) == [
        ("fleet", "CONTAINS", "van"),
        ("fleet", "CONTAINS", "bike"),
        ("depot", "CONTAINS", "fleet"),
        ("fleet", "USES", "GPS"),
        ("API", "NEEDS", "key"),
        ("fleet", "NEEDS", "fuel"),
    ]


def test_every_spelling_of_a_verb_gives_one_fact():
    text = "FEEDS REVERSE FED-BY\nFED-BY RENAMED-TO DRAWS-ON\na FEEDS b @ 50%\nb FED-BY a @ 60%\nb DRAWS-ON a @ 70%"
    assert [(each.subject.id, each.predicate, each.confidence) for each in read(text)[2:]] == [("a", "FEEDS", 0.7)]


def test_a_later_line_with_the_same_key_replaces_the_earlier():
    text = "a HAS size: 1\na HAS size: 2\na HAS size: 3 @eu\nrate IS 4%\nrate IS 5%\nrate IS metric"
    assert [each[2] for each in triples(text)] == ["2", "3", "5%", "metric"]


def test_the_older_forms_of_an_attribute_are_read():
    assert triples("a HAS size 20 kg\nb HAS size:3\nc HAS rust spots") == [
        ("a", "has:size", "20 kg"),
        ("b", "has:size", "3"),
        ("c", "HAS", "rust-spots"),
    ]


def test_a_business_module_takes_its_own_relations_and_types():
    text = "m-1 IS metric\nt-1 IS tool\nm-1 SOURCE-OF-TRUTH t-1\nm-1 HAS target: 5%\nbiz CONTAINS r-1"
    assert [each[1] for each in triples(text, "business")] == ["type", "type", "source-of-truth", "target", "part-of"]
    assert read("m-1 ADORES t-1", "business") == ["a.cave, line 1: the business vocabulary has no verb ADORES."]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("a uses b", "VERB in capitals"),
        ("a USES", "nothing follows USES"),
        ("a HAS size:", "nothing follows size:"),
        ('a USES "b c', "not closed"),
        ('a USES b "c"', "mixes words and quotes"),
        ("a USES b @ 120%", "from 0% to 100%"),
        ("a USES b @ 5% @ 6%", "given twice"),
        ("a IS 5 +/- 0", "above zero"),
        ("a USES b #x stray", "after the object"),
        ("WHEN b", "must be indented"),
        ("USES b", "must be indented"),
        ("  WHEN it rains", "a condition is"),
        ("LIKES REVERSE USES", "already has a meaning"),
        ("a PART-OF size: 3", "reads backwards"),
        ("a IS b #factdesk-position:x", "does not write"),
    ],
)
def test_an_error_names_its_line(line, problem):
    (error,) = read(f"x IS y\n{line}")
    assert error.startswith("a.cave, line 2: ")
    assert problem in error


AWKWARD = [
    "NOT",
    "WHEN",
    "USES",
    "verb",
    "true",
    "42",
    "5 kg",
    "2027-Q1",
    "@x",
    "#x",
    "!",
    "+/-",
    "a:b",
    '"a"',
    "`a`",
    "%41",
    "a;b",
    "_",
]
texts = st.one_of(
    st.sampled_from(AWKWARD),
    st.text('ab AB"`;:@#%!?-+/().,1\n\tσé\u2028\u00a0', min_size=1, max_size=8),
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=6),
).filter(str.strip)
refs = texts.map(lambda key: Ref(terms.content(key), id=key))
values = st.one_of(texts.map(value_of), st.builds(Value, texts, st.sampled_from(["text", "code", "atom", "json"])))
labels = st.lists(texts.filter(lambda text: not text.startswith(("src:", "@src:"))), max_size=2, unique=True).map(tuple)
DETAILS = {
    "negated": st.booleans(),
    "confidence": st.integers(1, 10000).map(lambda number: number / 10000),
    "contexts": labels,
    "tags": labels,
    "qualifiers": st.lists(st.builds(Qualifier, st.sampled_from(terms.QUALIFIERS), texts), max_size=2).map(tuple),
    "uncertainty": st.sampled_from(["", "2 kg", "2 kg (3σ)", "(1σ)"]) | texts,
    "important": st.booleans(),
    "comment": st.just("") | texts,
    "position": st.integers(0, 3),
}


def claims(links, attributes):
    return st.builds(Claim, refs, st.sampled_from(links), refs, **DETAILS) | st.builds(
        Claim,
        refs,
        st.sampled_from(attributes)
        | texts.filter(lambda text: text == text.strip() and "\n" not in text).map("has:{}".format),
        values,
        **DETAILS,
    )


CLAIMS = {
    "open": claims(
        ["IS", "USES", "ALIAS", "HAS", "SHIPS-TO"],
        ["IS", "USES", "EXISTS", "alias", "title", "body", "status", "has:title", "meta:uid", "has:NEEDS test"],
    ),
    "business": claims(
        ["owner", "part-of", "influences"], ["target", "states", "alias", "title", "has:target", "meta:source"]
    ),
    "product": claims(["contains", "domain"], ["description", "body"]),
}


@pytest.mark.parametrize("vocabulary", CLAIMS)
@settings(max_examples=400, derandomize=True, deadline=None)
@given(data=st.data())
def test_what_is_written_reads_back_the_same(vocabulary, data):
    claim = data.draw(CLAIMS[vocabulary])
    assert read(writing.line(claim, Verbs(built_in(vocabulary))), vocabulary) == [claim]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*AWKWARD, "a", "IS", "HAS", "REVERSE", "PART-OF", "x:", "@", "5%", ";", "\n", "\n  ", '"']),
        max_size=12,
    )
)
def test_any_text_gives_errors_or_claims_that_can_be_written_again(words):
    for claim in (each for each in read(" ".join(words)) if isinstance(each, Claim)):
        assert read(writing.line(claim, Verbs(built_in("open")))) == [claim]


@pytest.mark.parametrize(
    "line", ['step/1 IS "load the van"', "`a < b` FIX bug @ 90%", "leak EXISTS NOT @prod", '"Acme Ltd" USES "IBM" #x !']
)
def test_a_plain_line_is_written_as_it_was(line):
    assert writing.line(read(line)[0], Verbs(built_in("open"))) == line
