"""Writes a module's next revision. Only the controller may import this."""

import datetime
import secrets
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import chain

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone

from ontology.claims import Claim, Pointer, Ref
from ontology.errors import Refusal
from ontology.ledger import guard, hashing
from ontology.ledger.rows import FactRow, row_of
from ontology.ledger.rulings import Addition, Ruling
from ontology.models import (
    Action,
    Amendment,
    Card,
    Channel,
    Decision,
    Entry,
    Evidence,
    Fact,
    Module,
    Rejection,
    Seal,
    Source,
    Strike,
    User,
)
from ontology.storage import bulk
from ontology.storage.chunks import Progress, chunked, unreported

# Long enough to plan the largest batch, during which it is not renewed.
LEASE = datetime.timedelta(seconds=settings.LEASE_SECONDS * 3)
CHUNK = 4000
PATIENCE_SECONDS = 5.0


@contextmanager
def next_revision(module: Module, *, large: bool = False) -> Iterator["Revision"]:
    """Takes the module's write lock. What is written is invisible until `publish`, and gone if that never comes.

    A small revision is one transaction. A large one is many short ones, so that other work can go on between them.
    """
    with guard.opened(), nullcontext() if large else transaction.atomic():
        coming = _take_lock(module, wait=PATIENCE_SECONDS if large else 0)
        try:
            yield coming
        except BaseException:
            if large:
                # If this fails too, the lease runs out and the next writer clears up.
                with suppress(DatabaseError, Refusal):
                    coming.clear()
                    coming.release()
            raise
        coming.release()


@dataclass
class Revision:
    module: Module
    token: uuid.UUID
    number: int
    _cards: dict[str, int] = field(default_factory=dict)
    _last_fact: int = 0

    @contextmanager
    def step(self) -> Iterator[None]:
        """A transaction that fails if the lease has passed to someone else."""
        with transaction.atomic():
            if not Module.objects.filter(pk=self.module.pk, writer=self.token).update(writer_until=_lease_end()):
                raise Refusal("The promotion took too long and was stopped. Nothing changed. Try again.")
            yield

    def write(self, ruling: Ruling, progress: Progress = unreported) -> Decision:
        # Each addition is a fact, and then its evidence.
        done, total = 0, 2 * len(ruling.additions) + len(ruling.citations) + len(ruling.retirements)
        decision = Decision(
            module=self.module,
            revision=self.number,
            source=ruling.source,
            run=ruling.run,
            number=ruling.number,
            verdict=ruling.verdict,
            reason=ruling.reason,
            edited=ruling.edited,
            reverts=ruling.reverts,
            sensitivity=ruling.sensitivity,
            salt=secrets.token_hex(16),
        )
        decision.digest = hashing.decision_digest(decision)
        with self.step():
            decision.save()
        for additions in chunked(ruling.additions, CHUNK):
            self._add(additions, decision)
            progress(done := done + len(additions), total)
        for rows in chunked(_evidence(ruling, decision), CHUNK):
            with self.step():
                bulk.insert(Evidence, ("fact", "decision", "source", "first", "start", "last", "end", "parent"), rows)
            progress(min(done := done + len(rows), total), total)
        for evidence in chunked(ruling.withdrawals):
            with self.step():
                Evidence.objects.filter(pk__in=evidence, withdrawn=None).update(withdrawn=self.number)
        for facts in chunked(sorted(ruling.retirements), CHUNK):
            with self.step():
                for some in chunked(facts):
                    standing = Fact.objects.filter(pk__in=bulk.listed(some), retired=None)
                    standing.update(retired=self.number, retired_by=decision)
            progress(min(done := done + len(facts), total), total)
        for keys in chunked(sorted(ruling.rejected_keys), CHUNK):
            with self.step():
                Rejection.objects.bulk_create(Rejection(decision=decision, key=key) for key in keys)
        if len(ruling.additions) > CHUNK:
            bulk.note_growth(Card, Fact, Evidence, Decision)
        return decision

    def raise_facts(self, facts: Iterable[int], level: int) -> None:
        """This shows at once, so it belongs in a small revision."""
        for batch in chunked(facts):
            Amendment.objects.bulk_create(
                Amendment(module=self.module, revision=self.number, fact_id=pk, sensitivity=level) for pk in batch
            )
            Fact.objects.filter(pk__in=batch).update(sensitivity=level)

    def raise_reasons(self, decisions: Iterable[Decision], level: int) -> None:
        """This shows at once too. A decision's own level is hashed, so only the amendment holds the new one."""
        Amendment.objects.bulk_create(
            Amendment(module=self.module, revision=self.number, decision=decision, sensitivity=level)
            for decision in decisions
        )

    def seal(self, source: Source, digest: str) -> None:
        with self.step():
            Seal.objects.create(module=self.module, revision=self.number, source=source, digest=digest)

    def strike(self, row: Fact | Decision) -> None:
        """This shows at once, so it belongs in a small revision."""
        if isinstance(row, Decision):
            Strike.objects.create(module=self.module, revision=self.number, decision=row)
            Decision.objects.filter(pk=row.pk).update(**hashing.STRUCK_DECISION)
            return
        Strike.objects.create(module=self.module, revision=self.number, fact=row)
        derived = {"value": "" if row.object_id else hashing.STRUCK, "name": "", "number": None, "unit": ""}
        # A type is the vocabulary's word, and no card can be shown without it.
        Fact.objects.filter(pk=row.pk).update(**hashing.STRUCK_FACT, **({} if row.predicate == "type" else derived))

    def strike_id(self, card: Card) -> None:
        """Once every fact that names the card is struck."""
        Card.objects.filter(pk=card.pk).update(key=f"struck-{secrets.token_hex(6)}")

    @contextmanager
    def publish(self, action: Action, user: User, channel: Channel) -> Iterator[Entry]:
        """Seals the revision. What the caller does inside commits with it, or not at all."""
        digest = hashing.contents_digest(self.module, self.number)
        with self.step():
            last = Entry.objects.filter(module=self.module, revision=self.number - 1).first()
            entry = Entry(
                module=self.module,
                revision=self.number,
                action=action,
                user=user,
                person=user.username,
                channel=channel,
                # Never backwards, so that a date names one revision even if the clock was set back.
                time=max(timezone.now(), last.time) if last else timezone.now(),
                previous=last.hash if last else "",
                digest=digest,
                version=hashing.VERSION,
                vocabulary=hashing.vocabulary_digest(self.module),
            )
            entry.hash = hashing.entry_hash(entry)
            entry.save()
            Module.objects.filter(pk=self.module.pk).update(revision=self.number)
            self.module.revision = self.number
            yield entry

    def clear(self) -> None:
        """Removes the rows of this revision, unless it has been published."""
        if Entry.objects.filter(module=self.module, revision=self.number).exists():
            return
        decisions = Decision.objects.filter(module=self.module, revision=self.number)
        facts = Fact.objects.filter(module=self.module)
        with self.step():
            facts.filter(retired=self.number).update(retired=None, retired_by=None)
            Evidence.objects.filter(withdrawn=self.number, decision__module=self.module).update(withdrawn=None)
        for rows in (
            Evidence.objects.filter(decision__in=decisions),
            Rejection.objects.filter(decision__in=decisions),
            Seal.objects.filter(module=self.module, revision=self.number),
            facts.filter(added=self.number),
            Card.objects.filter(module=self.module, added=self.number),
            decisions,
        ):
            for batch in chunked(list(rows.values_list("pk", flat=True))):
                with self.step():
                    rows.filter(pk__in=batch).delete()

    def release(self) -> None:
        Module.objects.filter(pk=self.module.pk, writer=self.token).update(writer=None, writer_until=None)

    def _add(self, additions: list[Addition], decision: Decision) -> None:
        named = dict.fromkeys([ref.id for addition in additions for ref in addition.claim.refs])
        keys = [key for key in named if key not in self._cards]
        self._find_cards(keys)
        if new := [key for key in keys if key not in self._cards]:
            with self.step():
                bulk.insert(Card, ("module", "key", "added"), ((self.module.pk, key, self.number) for key in new))
            self._find_cards(new)
        salts, shared = secrets.token_hex(16 * len(additions)), (self.module.pk, self.number, decision.pk)
        rows = []
        for at, addition in enumerate(additions):
            level = decision.sensitivity if addition.level is None else addition.level
            rows.append(shared + self._row(addition.claim, level, salts[32 * at : 32 * at + 32]))
        with self.step():
            bulk.insert(Fact, ("module", "added", "decision", "subject", "object", "digest", *FactRow._fields), rows)
            latest = Fact.objects.filter(decision=decision, pk__gt=self._last_fact).order_by("pk")
            for addition, pk in zip(additions, latest.values_list("pk", flat=True), strict=True):
                addition.fact_id = self._last_fact = pk

    def _find_cards(self, keys: list[str]) -> None:
        for batch in chunked(keys):
            found = Card.objects.filter(module=self.module, key__in=bulk.listed(batch))
            self._cards.update(found.values_list("key", "pk"))

    def _row(self, claim: Claim, level: int, salt: str) -> tuple[object, ...]:
        row = row_of(claim, level, salt)
        subject, target = claim.subject.id, claim.object.id if isinstance(claim.object, Ref) else None
        ends = self._cards[subject], self._cards[target] if target else None
        return *ends, hashing.fact_digest(row, subject, target), *row


def _evidence(ruling: Ruling, decision: Decision) -> Iterator[tuple[int | None, ...]]:
    """The rows that a decision adds: those that facts inherit, those that it gives again, and its own."""
    decided = decision.pk

    def row(fact: Addition | int, source: int, at: Pointer, parent: int | None = None) -> tuple[int | None, ...]:
        fact_id = fact if isinstance(fact, int) else fact.fact_id
        return fact_id, decided, source, at.first, at.start, at.last, at.end, parent

    standing = Evidence.objects.filter(withdrawn=None).order_by("pk")
    for heirs in chunked(ruling.heirs):
        inherited = defaultdict(list)
        for earlier in standing.filter(fact__in=[old for _, old in heirs]):
            inherited[earlier.fact_id].append(earlier)
        for heir, old in heirs:
            yield from (row(heir, earlier.source_id, earlier.pointer, earlier.pk) for earlier in inherited[old])
    for renewed in chunked(ruling.renewals):
        for earlier in list(Evidence.objects.filter(pk__in=renewed).order_by("pk")):
            yield row(earlier.fact_id, earlier.source_id, earlier.pointer, earlier.pk)
    source = ruling.cited_source or ruling.source.pk
    own = ((addition, addition.evidence) for addition in ruling.additions)
    for fact, pointers in chain(own, ruling.citations.items()):
        for pointer in pointers:
            yield row(fact, source, pointer)


def _take_lock(module: Module, wait: float) -> Revision:
    token, deadline = uuid.uuid4(), time.monotonic() + wait
    row = Module.objects.filter(pk=module.pk)
    while not row.filter(Q(writer=None) | Q(writer_until__lt=timezone.now())).update(
        writer=token, writer_until=_lease_end()
    ):
        if time.monotonic() >= deadline:
            raise module.busy()
        time.sleep(0.1)
    module.refresh_from_db()
    coming = Revision(module, token, module.revision + 1)
    if Decision.objects.filter(module=module, revision=coming.number).exists():
        coming.clear()
    return coming


def _lease_end() -> datetime.datetime:
    return timezone.now() + LEASE
