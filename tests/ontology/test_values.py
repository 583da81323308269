import hashlib

import pytest

from ontology import vocabulary
from ontology.claims import Claim, Ref, Value
from ontology.errors import Refusal
from ontology.logic import claim_key
from ontology.sensitivity import Sensitivity
from ontology.values import same_value, value_of
from ontology.values.names import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("two days", "48h"),
        ("three and a half x", "3.5x"),
        ("ninety-eight percent", "98%"),
        ("$2,000", "two thousand dollars"),
        ("weekly", "every Thursday"),
        ("every 3 months", "quarterly"),
    ],
)
def test_two_wordings_are_one_value(one, other):
    assert same_value(value_of(one), value_of(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1 month", "30 days"),
        ("score > 70", "score < 70"),
        ("every Monday", "every Friday"),
        ("5%", "-5%"),
        ("$5", "€5"),
    ],
)
def test_different_values_stay_different(one, other):
    assert not same_value(value_of(one), value_of(other))


def test_names_match_whatever_their_article_case_or_number():
    assert name_key("the Qualified Leads") == name_key("qualified lead") != name_key("unqualified lead")
    assert name_key("C") != name_key("C++")


@pytest.mark.parametrize(("label", "level"), [(None, 1), (" Public ", 0), ("confidentail", 3), ("", 3)])
def test_no_label_is_internal_and_a_malformed_one_is_restricted(label, level):
    assert Sensitivity.from_label(label) == level


@pytest.mark.parametrize(
    ("subject", "sentence"),
    [
        ("Pickers", "Pickers supply Packing."),
        ("Sales", "Sales supplies Packing."),
        ("Redis", "Redis supplies Packing."),
        ("APIs", "APIs supply Packing."),
        ("Legal", "Legal supplies Packing."),
    ],
)
def test_a_statements_verb_agrees_with_its_subject(subject, sentence):
    claim = Claim(Ref(subject, "role"), "supplies-to", Ref("Packing", "role"))
    assert vocabulary.built_in("business").sentence(claim) == sentence


def test_a_claim_survives_being_stored():
    claim = Claim(Ref("A", "metric", "m-1"), "target", Value("5", "number"), True, 0.7, ("2026",), ("x:y",), position=2)
    assert Claim.from_json(claim.to_json()) == claim


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("types: [", "not valid YAML"),
        ("types: {a: {}}", "predicates"),
        ("types: {a: {}}\npredicates: {likes: {object: [b]}}", "does not declare"),
        ("types: {a: {}}\npredicates: {title: {}}", "already has"),
    ],
)
def test_a_bad_vocabulary_file_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        vocabulary.parse(text)


@pytest.mark.parametrize(
    ("plural", "one"),
    [("Caches", "cache"), ("Cookies", "cookie"), ("Statuses", "status"), ("KPIs", "KPI"), ("Webhooks", "webhook")],
)
def test_a_plural_is_the_same_name(plural, one):
    assert name_key(plural) == name_key(one)


def test_the_key_of_a_rejected_claim_is_still_that_of_the_first_release():
    claim = Claim(Ref("Sales caches"), "owner", Ref("Facilities"))
    assert claim_key(claim) == hashlib.sha256(b"sale cach\0owner\0facility\0False").hexdigest()
