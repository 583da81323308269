"""Rows in bulk, and the digest that each fact of a batch gets."""

import hashlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontology.claims import Claim, Qualifier, Ref, Value
from ontology.ledger import hashing
from ontology.ledger.rows import row_of
from ontology.models import Record, Sync
from ontology.storage import bulk

TEXT = st.text(max_size=4)
WORDS = st.lists(TEXT, max_size=2).map(tuple)
CLAIMS = st.builds(
    Claim,
    subject=st.just(Ref("")),
    predicate=TEXT,
    object=st.builds(Value, TEXT),
    negated=st.booleans(),
    confidence=st.floats(0, 1),
    contexts=WORDS,
    tags=WORDS,
    qualifiers=st.lists(st.builds(Qualifier, st.just("WHEN"), TEXT), max_size=2).map(tuple),
    uncertainty=TEXT,
    important=st.booleans(),
    comment=TEXT,
    position=st.integers(0, 3),
)


@given(CLAIMS, st.integers(0, 3), TEXT, TEXT, st.none() | TEXT)
def test_a_facts_digest_is_that_of_its_canonical_json(claim, level, salt, subject, target):
    row = row_of(claim, level, salt)
    derived = ("name", "number", "unit", "accepted_sensitivity")
    fields = {name: value for name, value in row._asdict().items() if name not in derived}
    fields |= {"subject": subject, "object": target, "confidence": f"{row.confidence:.6f}"}
    text = json.dumps({name: value for name, value in fields.items() if value}, sort_keys=True, separators=(",", ":"))
    assert hashing.fact_digest(row, subject, target) == hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("count", [0, 1, 2, 7, 25])
def test_rows_come_back_in_order_whether_their_columns_are_alike_or_not(open_desk, monkeypatch, count):
    monkeypatch.setattr(bulk, "PAGE", 10)
    monkeypatch.setattr(bulk, "FEW", 3)
    sync = Sync.objects.get(run=open_desk.connect("id\n", "?id IS deal").pk)
    names = ("sync", "key", "digest", "claims", "cards", "settled", "segment")
    rows = [(sync.pk, f"k{at}", "%s", "ab"[at == 1], ['é"', at][: at % 3], at != 4, 0) for at in range(count)]
    bulk.insert(Record, names, rows)
    assert list(bulk.in_order(sync.records.all(), *names)) == rows
    assert list(bulk.in_order(sync.records.filter(settled=True), *names)) == [row for row in rows if row[5]]
