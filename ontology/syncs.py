"""Which records a module has accepted, and which claims each of them stands behind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from ontology.claims import Claim, Ref
from ontology.models import Module, Record, Sync, Verdict
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.storage.digests import digest_of

GONE = "gone"


class Held(NamedTuple):
    """What a record said, as `Record` keeps it."""

    digest: str
    claims: str
    cards: list[str]
    settled: bool = True


def claim_digest(claim: Claim) -> str:
    """The same for a claim and for the fact that it became. This is a stored format."""
    target = claim.object.id if isinstance(claim.object, Ref) else f"{claim.object.kind}\0{claim.object.text}"
    plain = (
        f"{claim.subject.id}\0{claim.predicate}\0{target}\0{claim.negated:d}{claim.important:d}{claim.confidence:.6f}"
    )
    contexts, tags = "\0".join(claim.contexts), "\0".join(claim.tags)
    qualifiers = "\0".join(f"{each.kind} {each.text}" for each in claim.qualifiers) if claim.qualifiers else ""
    return digest_of(f"{plain}\1{contexts}\1{tags}\1{qualifiers}\1{claim.uncertainty}\0{claim.comment}")[:16]


def of_series(module: Module, name: str) -> QuerySet[Sync]:
    return Sync.objects.filter(module=module, series=digest_of(name))


def promoted(syncs: QuerySet[Sync], snapshot: Snapshot) -> list[Sync]:
    """Those that count, the oldest first."""
    accepted = snapshot.decisions().filter(verdict=Verdict.ACCEPT)
    numbers = defaultdict(set)
    decided = accepted.filter(Q(run__in=syncs.values("run")) | Q(run__in=syncs.values("undone_by")))
    for run, number in decided.values_list("run", "number"):
        numbers[run].add(number)
    whole = (
        each for each in syncs.order_by("pk") if each.batches is not None and numbers[each.run] >= set(each.batches)
    )
    return [each for each in whole if not (each.undone_by and numbers[each.undone_by])]


def revisions(snapshot: Snapshot) -> set[int]:
    """Those that decided on a table's records."""
    sources = Sync.objects.filter(module=snapshot.module).values("source")
    return set(snapshot.decisions().filter(source__in=sources).values_list("revision", flat=True))


def digests(syncs: list[Sync]) -> dict[str, tuple[str, bool]]:
    """Takes a series' promoted syncs. For each record that has not gone: its digest, and whether it is settled."""
    latest = {key: (digest, settled) for key, digest, settled in _rows(syncs, "key", "digest", "settled")}
    return {key: each for key, each in latest.items() if each[0] != GONE}


def holdings(syncs: list[Sync]) -> dict[str, Held]:
    rows = _rows(syncs, "key", "digest", "claims", "cards", "settled")
    return {key: Held(*held) for key, *held in rows}


def held_elsewhere(name: str, snapshot: Snapshot) -> Iterator[str]:
    """The digests of the claims that the records of other series stand behind."""
    series = defaultdict(list)
    for each in promoted(Sync.objects.filter(module=snapshot.module).exclude(series=digest_of(name)), snapshot):
        series[each.series].append(each)
    for syncs in series.values():
        for claims in dict(_rows(syncs, "key", "claims")).values():
            yield from claims.split()


def unsettle(run: int, segments: Iterable[int]) -> None:
    for some in chunked(segments):
        Record.objects.filter(sync__run=run, segment__in=some).update(settled=False)


def note_revert(module: Module, decided: Iterable[tuple[int, int]], by_run: int) -> list[int]:
    """Takes the run and number of each candidate that is to be undone. Once it is, those records count no more.

    Returns the runs of the later exports, which were compared with them.
    """
    decided, compared = set(decided), list[tuple[int]]()
    for each in Sync.objects.filter(module=module, run__in={run for run, _ in decided}):
        if any((each.run, number) in decided for number in each.batches or ()):
            Sync.objects.filter(pk=each.pk).update(undone_by=by_run)
            # A later export proposed only what had changed in a record. The rest of it came from this one.
            later = Record.objects.filter(sync__module=module, sync__series=each.series, sync__pk__gt=each.pk)
            later.filter(key__in=each.records.values("key")).update(settled=False)
            compared += Sync.objects.filter(module=module, series=each.series, pk__gt=each.pk).values_list("run")
    return [run for (run,) in compared]


def _rows(syncs: list[Sync], *names: str) -> Iterator[Any]:
    for each in syncs:
        yield from bulk.in_order(each.records.all(), *names)
