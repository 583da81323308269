import datetime
import hashlib

import pytest
from django.db import DatabaseError, connection, transaction

from ontology.ledger import hashing, triggers
from ontology.ledger.verification import Checkpoint, verify
from ontology.models import Entry, Fact, Module
from tests.desk import LEAD_QUALITY

TAMPERING = {
    "UPDATE ontology_fact SET value = 'Forged' WHERE value = 'CRM'": 2,
    "UPDATE ontology_fact SET retired = NULL, retired_by_id = NULL": 2,
    "UPDATE ontology_fact SET sensitivity = 0": 1,
    "UPDATE ontology_card SET key = 'forged' WHERE key = 't-sheet'": 1,
    "UPDATE ontology_decision SET reason = 'Forged' WHERE revision = 2": 2,
    "UPDATE ontology_entry SET person = 'eve' WHERE revision = 2": 2,
    "UPDATE ontology_evidence SET start = start + 1": 1,
    "DELETE FROM ontology_evidence": 1,
    "DELETE FROM ontology_entry WHERE revision = 1": 1,
    "DELETE FROM ontology_rejection": 3,
}


@pytest.fixture
def module(desk):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say("Lead quality is tracked in the CRM.", "Legal owns contract review.")
    desk.replace(run)
    desk.decide(run, 2, "reject")
    return desk.module


def execute(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def test_the_triggers_exist_after_the_last_migration(db):
    assert triggers.missing(connection) == []


def test_the_database_refuses_to_change_what_is_published(module):
    for statement in TAMPERING:
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            execute(statement)
    assert verify(module) is None


def test_verify_names_the_first_entry_that_was_tampered_with(module):
    triggers.remove(connection)
    for statement, revision in TAMPERING.items():
        with transaction.atomic():
            execute(statement)
            assert verify(module).revision == revision, statement
            transaction.set_rollback(True)


def test_only_a_checkpoint_exposes_a_cut_tail(module):
    checkpoint = Checkpoint.parse(Checkpoint.of(module).to_json().encode())
    assert verify(module, checkpoint) is None
    triggers.remove(connection)
    execute("DELETE FROM ontology_entry WHERE revision = 3", "UPDATE ontology_module SET revision = 2")
    module.refresh_from_db()
    assert verify(module) is None
    assert verify(module, checkpoint).revision == 3


def test_text_wiped_without_a_strike_entry_is_a_fault(module):
    triggers.remove(connection)
    execute("UPDATE ontology_fact SET value = '[struck]', salt = '' WHERE value = 'CRM'")
    assert verify(module).revision == 2


def test_verify_names_a_reordered_entry(module):
    triggers.remove(connection)
    execute(
        *(f"UPDATE ontology_entry SET revision = {new} WHERE revision = {old}" for old, new in [(2, 9), (3, 2), (9, 3)])
    )
    assert verify(module).revision == 2


def test_only_a_checkpoint_exposes_a_rewritten_chain(module):
    checkpoint = Checkpoint.of(module)
    triggers.remove(connection)
    execute("UPDATE ontology_entry SET channel = 'web' WHERE revision = 3")
    forged = hashing.entry_hash(module.entries.get(revision=3))
    execute(f"UPDATE ontology_entry SET hash = '{forged}' WHERE revision = 3")
    assert verify(module) is None
    assert verify(module, checkpoint).revision == 3


def test_the_hash_input_is_what_the_docs_say():
    """Stored ledgers depend on these. The expected values are SHA-256 of the JSON written out here."""
    time = datetime.datetime(2026, 1, 2, 3, 4, 5, tzinfo=datetime.UTC)
    entry = Entry(revision=1, action="decide", person="ada", channel="web", time=time, digest="d")
    Entry.module.field.set_cached_value(entry, Module(slug="m"))
    fact = Fact(salt="s", predicate="target", value="5 €", value_kind="number", confidence=0.95, accepted_sensitivity=1)
    texts = [
        '{"action":"decide","channel":"web","digest":"d","module":"m","person":"ada","revision":1,'
        '"time":"2026-01-02T03:04:05.000000+00:00"}',
        '{"confidence":"0.950000","predicate":"target","salt":"s","sensitivity":1,"subject":"k","value":"5 \\u20ac",'
        '"value_kind":"number"}',
    ]
    expected = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert [hashing.entry_hash(entry), hashing.fact_digest(fact, "k", None)] == expected
