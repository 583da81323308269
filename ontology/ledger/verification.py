"""Recomputes a module's hash chain from its rows, and names the first thing that does not fit."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass

from django.db import connection
from django.db.models import Exists, F, OuterRef, Subquery

from ontology.errors import Refusal
from ontology.ledger import hashing, structure, triggers
from ontology.ledger.rows import looked_up_by
from ontology.models import Amendment, Decision, Entry, Fact, Module, Strike
from ontology.storage import bulk


@dataclass(frozen=True)
class Checkpoint:
    """Kept somewhere else, it exposes a cut tail or a rewritten chain."""

    module: str
    revision: int
    hash: str

    @classmethod
    def of(cls, module: Module) -> "Checkpoint":
        entry = module.entries.filter(revision=module.revision).first()
        return cls(module.slug, module.revision, entry.hash if entry else "")

    @classmethod
    def parse(cls, data: bytes) -> "Checkpoint":
        try:
            fields = json.loads(data)
            return cls(str(fields["module"]), int(fields["revision"]), str(fields["hash"]))
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            raise Refusal("That is not a checkpoint: JSON with a module, a revision and a hash.") from error

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"


@dataclass(frozen=True)
class Fault:
    revision: int
    what: str

    def __str__(self) -> str:
        return f"entry {self.revision}: {self.what}"


def verify_all(
    saved: Checkpoint | None, only: Module | None, further: Callable[[Module], Fault | None]
) -> tuple[list[Checkpoint], list[str]]:
    """How far each module that is whole reaches, and what is wrong elsewhere. `further` checks its sources."""
    modules, whole = [only] if only else list(Module.objects.order_by("slug")), []
    faults = [f"the database lacks the trigger {name}" for name in triggers.missing(connection)]
    if saved and saved.module not in {module.slug for module in modules}:
        faults.append(f"the checkpoint's module, {saved.module}, is missing")
    for module in modules:
        if fault := verify(module, saved if saved and saved.module == module.slug else None) or further(module):
            faults.append(f"{module.slug}, {fault}")
        else:
            whole.append(Checkpoint.of(module))
    return whole, faults


def verify(module: Module, checkpoint: Checkpoint | None = None) -> Fault | None:
    return next(_faults(module, checkpoint), None)


def _faults(module: Module, checkpoint: Checkpoint | None) -> Iterator[Fault]:
    previous, last = "", None
    for revision in range(1, module.revision + 1):
        entry = module.entries.filter(revision=revision).first()
        if entry is None:
            yield Fault(revision, "it is missing")
            return
        yield from (Fault(revision, what) for what in _entry_faults(entry, previous))
        if checkpoint and checkpoint.revision == revision and checkpoint.hash != entry.hash:
            yield Fault(revision, "it differs from the checkpoint, so the chain was rewritten at or before it")
        previous, last = entry.hash, entry
    if checkpoint and checkpoint.revision > module.revision:
        yield Fault(module.revision + 1, f"it is missing, though the checkpoint reached {checkpoint.revision}")
    # Read in one statement, so that a promotion made meanwhile is no fault.
    if Entry.objects.filter(module=module, revision__gt=F("module__revision")).exists():
        yield Fault(module.revision + 1, "the module's revision was set back past it")
    if last and last.vocabulary and last.vocabulary != hashing.vocabulary_digest(module):
        yield Fault(last.revision, "the module's vocabulary was changed after it")
    yield from (Fault(module.revision, f"by then, {what}") for what in structure.faults(module))


def _is_wiped(row: Fact | Decision, left: Mapping[str, object]) -> bool:
    return all(getattr(row, name) == value for name, value in left.items())


def _entry_faults(entry: Entry, previous: str) -> Iterator[str]:
    module, revision = entry.module, entry.revision
    if entry.previous != previous:
        yield "it does not follow the entry before it"
    if entry.hash != hashing.entry_hash(entry):
        yield "it was edited"
    # A strike counts only if a published entry covers it.
    strikes = Strike.objects.filter(module=module, revision__gt=revision, revision__lte=F("module__revision"))
    decisions = Decision.objects.filter(module=module, revision=revision).select_related("source")
    for decision in decisions.annotate(struck=Exists(strikes.filter(decision=OuterRef("pk")))).iterator():
        whole = (
            _is_wiped(decision, hashing.STRUCK_DECISION)
            if decision.struck
            else decision.digest == hashing.decision_digest(decision)
        )
        if not whole:
            yield f"the decision on candidate {decision.number} of run {decision.run}, or its source, was edited"
    facts = Fact.objects.annotate(
        subject_key=F("subject__key"),
        object_key=F("object__key"),
        raised=Subquery(
            Amendment.objects.filter(fact=OuterRef("pk")).order_by("-sensitivity").values("sensitivity")[:1]
        ),
        struck=Exists(strikes.filter(fact=OuterRef("pk"))),
    )
    for fact in (
        each for page in bulk.pages(Fact.objects.filter(module=module, added=revision), facts) for each in page
    ):
        if fact.struck:
            left = module.vocabulary.types if fact.predicate == "type" else ("", hashing.STRUCK)
            whole = _is_wiped(fact, hashing.STRUCK_FACT) and fact.value in left
        else:
            whole = fact.digest == hashing.fact_digest(fact, fact.subject_key, fact.object_key)
        has_text = not fact.struck or fact.predicate == "type"
        derived = looked_up_by(fact.predicate, fact.value, fact.value_kind) if has_text else ("", None, "")
        if not whole or (fact.name, fact.number, fact.unit) != derived:
            yield f"fact {fact.pk} was edited"
        if fact.sensitivity != (fact.raised or fact.accepted_sensitivity):
            yield f"the sensitivity of fact {fact.pk} was edited"
    if entry.digest != hashing.contents_digest(module, revision):
        yield "a fact, decision or piece of evidence in it was added, removed or changed"
