"""What the ledger's hashes are taken over. This is a stored format: docs/ledger.md describes it.

Empty fields are left out of every digest, so a later release can add a field without changing any old digest.
"""

import datetime
import hashlib
import json
from collections.abc import Iterator

from django.db.models import F, OuterRef, Subquery

from ontology.ledger.rows import FactRow
from ontology.models import Amendment, Decision, Entry, Evidence, Fact, Module, Rejection, Seal, Strike
from ontology.storage import bulk

_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
VERSION = 2
STRUCK = "[struck]"
# What a strike leaves. The salt goes too, so that the text cannot be found again by guessing at its digest.
STRUCK_FACT = {"salt": "", "comment": "", "uncertainty": "", "contexts": [], "tags": [], "qualifiers": []}
STRUCK_DECISION = {"salt": "", "reason": STRUCK}


def fact_digest(fact: Fact | FactRow, subject_key: str, object_key: str | None) -> str:
    return _digest(
        salt=fact.salt,
        subject=subject_key,
        predicate=fact.predicate,
        object=object_key,
        value=fact.value,
        value_kind=fact.value_kind,
        negated=fact.negated,
        confidence=f"{fact.confidence:.6f}",
        contexts=fact.contexts,
        tags=fact.tags,
        qualifiers=fact.qualifiers,
        uncertainty=fact.uncertainty,
        important=fact.important,
        comment=fact.comment,
        position=fact.position,
        sensitivity=fact.accepted_sensitivity,
    )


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
    for line in _contents(module, revision):
        digest.update(line.encode() + b"\n")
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


def _contents(module: Module, revision: int) -> Iterator[str]:
    decisions = Decision.objects.filter(module=module, revision=revision)
    facts = Fact.objects.filter(module=module)
    cited, place = Evidence.objects.filter(decision__in=decisions), ("first", "start", "last", "end")
    parent = Evidence.objects.filter(pk=OuterRef("parent"))
    parents = Subquery(parent.values("fact__digest")), Subquery(parent.values("decision__digest"))
    withdrawn = Evidence.objects.filter(withdrawn=revision, decision__module=module)
    parts = {
        "decided": bulk.in_order(decisions, "digest"),
        "added": bulk.in_order(facts.filter(added=revision), "digest", "decision__digest"),
        "retired": bulk.in_order(facts.filter(retired=revision), "digest", "retired_by__digest"),
        "cited": bulk.in_order(cited, "fact__digest", "decision__digest", *place),
        "inherited": bulk.in_order(cited.exclude(source=F("decision__source")), "fact__digest", "source__uid", *place),
        "rejected": bulk.in_order(Rejection.objects.filter(decision__in=decisions), "key", "decision__digest"),
        "amended": bulk.in_order(
            Amendment.objects.filter(module=module, revision=revision), "fact__digest", "sensitivity"
        ),
        "struck": bulk.in_order(
            Strike.objects.filter(module=module, revision=revision), "fact__digest", "decision__digest"
        ),
        "carried": bulk.in_order(cited.filter(parent__isnull=False), "fact__digest", *parents, *place),
        "withdrawn": bulk.in_order(withdrawn, "fact__digest", "decision__digest", *place),
        "sealed": bulk.in_order(Seal.objects.filter(module=module, revision=revision), "source__uid", "digest"),
    }
    for word, rows in parts.items():
        for row in rows:
            yield " ".join(map(str, (word, *row)))


def _digest(**fields: object) -> str:
    present = {name: value for name, value in fields.items() if value}
    return hashlib.sha256(_CANONICAL.encode(present).encode()).hexdigest()
