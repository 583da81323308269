"""What the ledger's hashes are taken over. This is a stored format: docs/ledger.md describes it.

Empty fields are left out of every digest, so a later release can add a field without changing any old digest.
"""

import datetime
import hashlib
import json
from collections.abc import Iterator
from json.encoder import encode_basestring_ascii as _quoted

from django.db.models import F, OuterRef, Subquery

from ontology.ledger.rows import FactRow
from ontology.models import Amendment, Decision, Entry, Evidence, Fact, Module, Rejection, Seal, Strike
from ontology.storage import bulk
from ontology.storage.chunks import chunked

_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
VERSION = 2
STRUCK = "[struck]"
# What a strike leaves. The salt goes too, so that the text cannot be found again by guessing at its digest.
STRUCK_FACT = {"salt": "", "comment": "", "uncertainty": "", "contexts": [], "tags": [], "qualifiers": []}
STRUCK_DECISION = {"salt": "", "reason": STRUCK}


def fact_digest(fact: Fact | FactRow, subject_key: str, object_key: str | None) -> str:
    """What `_digest` gives for these fields. Spelled out, it takes a third of the time, for each fact of a batch."""
    members = (
        fact.comment and f'"comment":{_quoted(fact.comment)}',
        f'"confidence":"{fact.confidence:.6f}"',
        fact.contexts and f'"contexts":{_CANONICAL.encode(fact.contexts)}',
        fact.important and '"important":true',
        fact.negated and '"negated":true',
        object_key and f'"object":{_quoted(object_key)}',
        fact.position and f'"position":{fact.position}',
        fact.predicate and f'"predicate":{_quoted(fact.predicate)}',
        fact.qualifiers and f'"qualifiers":{_CANONICAL.encode(fact.qualifiers)}',
        fact.salt and f'"salt":{_quoted(fact.salt)}',
        fact.accepted_sensitivity and f'"sensitivity":{fact.accepted_sensitivity}',
        subject_key and f'"subject":{_quoted(subject_key)}',
        fact.tags and f'"tags":{_CANONICAL.encode(fact.tags)}',
        fact.uncertainty and f'"uncertainty":{_quoted(fact.uncertainty)}',
        fact.value and f'"value":{_quoted(fact.value)}',
        fact.value_kind and f'"value_kind":{_quoted(fact.value_kind)}',
    )
    return hashlib.sha256(f"{{{','.join(filter(None, members))}}}".encode()).hexdigest()  # type: ignore[arg-type]


def decision_digest(decision: Decision) -> str:
    source = decision.source
    return _digest(
        salt=decision.salt,
        source=[source.uid.hex, source.digest, source.date.isoformat(), source.source_class],
        run=decision.run,
        number=decision.number,
        verdict=decision.verdict,
        reason=decision.reason,
        edited=decision.edited,
        reverts=decision.reverts,
        sensitivity=decision.sensitivity,
    )


def contents_digest(module: Module, revision: int) -> str:
    """Covers everything that a revision decided, added, retired, cited, withdrew, rejected, amended or sealed."""
    digest = hashlib.sha256()
    for word, rows in _contents(module, revision).items():
        for page in chunked(rows, bulk.PAGE):
            line = word + " %s" * len(page[0]) + "\n"
            digest.update("".join([line % row for row in page]).encode())
    return digest.hexdigest()


def entry_hash(entry: Entry) -> str:
    return _digest(
        module=entry.module.slug,
        revision=entry.revision,
        action=entry.action,
        person=entry.person,
        channel=entry.channel,
        time=entry.time.astimezone(datetime.UTC).isoformat(timespec="microseconds"),
        previous=entry.previous,
        digest=entry.digest,
        version=entry.version if entry.version != 1 else None,
        vocabulary=entry.vocabulary,
    )


def vocabulary_digest(module: Module) -> str:
    return _digest(name=module.vocabulary_name, file=module.vocabulary_file, additions=module.vocabulary_additions)


def _contents(module: Module, revision: int) -> dict[str, Iterator[tuple[object, ...]]]:
    """Each row is a line: the word that it is listed under, and its values."""
    decisions = Decision.objects.filter(module=module, revision=revision)
    facts = Fact.objects.filter(module=module)
    cited, place = Evidence.objects.filter(decision__in=decisions), ("first", "start", "last", "end")
    parent = Evidence.objects.filter(pk=OuterRef("parent"))
    parents = Subquery(parent.values("fact__digest")), Subquery(parent.values("decision__digest"))
    withdrawn = Evidence.objects.filter(withdrawn=revision, decision__module=module)
    amendments = Amendment.objects.filter(module=module, revision=revision)
    return {
        "decided": bulk.in_order(decisions, "digest"),
        "added": bulk.in_order(facts.filter(added=revision), "digest", "decision__digest"),
        "retired": bulk.in_order(facts.filter(retired=revision), "digest", "retired_by__digest"),
        "cited": bulk.in_order(cited, "fact__digest", "decision__digest", *place),
        "inherited": bulk.in_order(cited.exclude(source=F("decision__source")), "fact__digest", "source__uid", *place),
        "rejected": bulk.in_order(Rejection.objects.filter(decision__in=decisions), "key", "decision__digest"),
        "amended": bulk.in_order(amendments.filter(fact__isnull=False), "fact__digest", "sensitivity"),
        "struck": bulk.in_order(
            Strike.objects.filter(module=module, revision=revision), "fact__digest", "decision__digest"
        ),
        "carried": bulk.in_order(cited.filter(parent__isnull=False), "fact__digest", *parents, *place),
        "withdrawn": bulk.in_order(withdrawn, "fact__digest", "decision__digest", *place),
        "sealed": bulk.in_order(Seal.objects.filter(module=module, revision=revision), "source__uid", "digest"),
        "narrowed": bulk.in_order(amendments.filter(decision__isnull=False), "decision__digest", "sensitivity"),
    }


def _digest(**fields: object) -> str:
    present = {name: value for name, value in fields.items() if value}
    return hashlib.sha256(_CANONICAL.encode(present).encode()).hexdigest()
