"""Database triggers that refuse to change or remove what the ledger has published."""

from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

_MESSAGE = "The ledger is append-only."
_FIXED = "module_id subject_id predicate object_id value_kind negated confidence important position"
_FIXED += " accepted_sensitivity added decision_id digest"
# A strike wipes these.
_TEXT = "value contexts tags qualifiers uncertainty comment salt"


def _update_of(columns: str) -> str:
    return "UPDATE OF " + ", ".join(f'"{name}"' for name in columns.split())


def _not_struck(table: str) -> str:
    return (
        f"NEW.salt <> '' OR OLD.salt = '' OR NOT EXISTS (SELECT 1 FROM ontology_strike s WHERE s.{table}_id = OLD.id)"
    )


def _published(column: str) -> str:
    return f"EXISTS (SELECT 1 FROM ontology_entry e WHERE e.module_id = OLD.module_id AND e.revision = OLD.{column})"


_DECIDED = (
    "EXISTS (SELECT 1 FROM ontology_decision d JOIN ontology_entry e"
    " ON e.module_id = d.module_id AND e.revision = d.revision WHERE d.id = OLD.decision_id)"
)
# Only a revision that is not yet published can withdraw evidence, or take that back.
_WITHDRAWN = (
    "EXISTS (SELECT 1 FROM ontology_decision d JOIN ontology_entry e ON e.module_id = d.module_id"
    " WHERE d.id = OLD.decision_id AND e.revision IN (OLD.withdrawn, NEW.withdrawn))"
)
_ALWAYS = "1 = 1"
# A card's id is part of the digest of each fact that names it, until that fact is struck.
_STILL_HASHED = " OR ".join(
    f"EXISTS (SELECT 1 FROM ontology_fact f WHERE f.{end}_id = OLD.id AND f.salt <> '')"
    for end in ("subject", "object")
)
# A row of an unpublished revision may be deleted: that is how a batch that was cut off is cleared away.
_REMOVALS = {
    "entry": _ALWAYS,
    "card": _published("added"),
    "fact": _published("added"),
    "decision": _published("revision"),
    "amendment": _published("revision"),
    "strike": _published("revision"),
    "seal": _published("revision"),
    "evidence": _DECIDED,
    "rejection": _DECIDED,
}
# Name: table, event, and when it is refused.
RULES = {
    **{f"ledger_{table}_stays": (table, "DELETE", when) for table, when in _REMOVALS.items()},
    **{
        f"ledger_{table}_is_fixed": (table, "UPDATE", _ALWAYS)
        for table in _REMOVALS
        if table not in ("card", "fact", "decision", "evidence")
    },
    "ledger_evidence_is_fixed": (
        "evidence",
        _update_of("id fact_id decision_id source_id first start last end parent"),
        _ALWAYS,
    ),
    "ledger_evidence_stays_withdrawn": ("evidence", "UPDATE OF withdrawn", _WITHDRAWN),
    "ledger_card_is_fixed": ("card", _update_of("id module_id added"), _ALWAYS),
    "ledger_card_key_is_fixed": ("card", _update_of("key"), _STILL_HASHED),
    "ledger_fact_is_fixed": ("fact", _update_of(_FIXED), _ALWAYS),
    "ledger_fact_text_is_fixed": ("fact", _update_of(_TEXT), _not_struck("fact")),
    "ledger_decision_is_fixed": (
        "decision",
        _update_of("module_id revision source_id run number verdict edited reverts sensitivity digest"),
        _ALWAYS,
    ),
    "ledger_decision_text_is_fixed": ("decision", _update_of("reason salt"), _not_struck("decision")),
    "ledger_fact_stays_retired": ("fact", "UPDATE OF retired, retired_by_id", _published("retired")),
    "ledger_fact_keeps_audience": ("fact", "UPDATE OF sensitivity", "NEW.sensitivity < OLD.sensitivity"),
}


def install(connection: BaseDatabaseWrapper) -> None:
    absent = missing(connection)
    with connection.cursor() as cursor:
        for name in absent:
            for statement in (_postgresql if connection.vendor == "postgresql" else _sqlite)(name, *RULES[name]):
                cursor.execute(statement)


def remove(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for name in RULES:
            on_postgresql = f"DROP FUNCTION IF EXISTS {name} CASCADE"
            cursor.execute(on_postgresql if connection.vendor == "postgresql" else f"DROP TRIGGER IF EXISTS {name}")


def missing(connection: BaseDatabaseWrapper) -> list[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in RULES if name not in present]


def before_migrating(*, using: str, plan: list[Any], **_: object) -> None:
    if plan:
        remove(connections[using])


def after_migrating(*, using: str, **_: object) -> None:
    connection = connections[using]
    if "ontology_seal" in connection.introspection.table_names():
        install(connection)


def _sqlite(name: str, table: str, event: str, when: str) -> list[str]:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
    return [f"CREATE TRIGGER {name} BEFORE {event} ON ontology_{table} WHEN {when} {refuse}"]


def _postgresql(name: str, table: str, event: str, when: str) -> list[str]:
    body = (
        f"BEGIN IF {when} THEN RAISE integrity_constraint_violation USING MESSAGE = '{_MESSAGE}'; END IF;"
        f" RETURN {'OLD' if event == 'DELETE' else 'NEW'}; END"
    )
    create = f"CREATE OR REPLACE TRIGGER {name}"
    statements = [
        f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$",
        f"{create} BEFORE {event} ON ontology_{table} FOR EACH ROW EXECUTE FUNCTION {name}()",
    ]
    if (table, event) == ("entry", "DELETE"):
        statements.append(f"{create}_whole BEFORE TRUNCATE ON ontology_entry EXECUTE FUNCTION {name}()")
    return statements
