"""Gathers a module's facts or a run's candidates, with their evidence, for a format's writer."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain

from django.db.models.functions import Length
from django.utils import timezone

from extraction import candidates
from extraction.candidates import rediffing
from extraction.models import Candidate, Run, StoredSegment
from extraction.sources import quotes
from ontology.access import Access
from ontology.claims import Pointer
from ontology.formats.cards import source_map
from ontology.formats.exported import Cite, Exported, ExportedRun, Offer, Origin, Said
from ontology.models import Fact, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from review.decisions.origins import Citing, first_accepting

Place = tuple[int, Pointer]
_OF_EVIDENCE = ("fact", "decision", "parent", "decision__revision", "source", "first", "start", "last", "end")


def module(snapshot: Snapshot) -> Exported:
    entries = {each.revision: each for each in snapshot.module.entries.all()}
    uids, citer, facts = snapshot.uids(), _Citer(snapshot.clearance), []
    for some in chunked(snapshot.accepted(bulk.instances(snapshot.facts()))):
        rows = snapshot.evidence().filter(fact__in=[each.fact.pk for each in some]).order_by("pk")
        evidence = [
            (Citing(fact, decision, parent), revision, (source, Pointer(*at)))
            for fact, decision, parent, revision, source, *at in rows.values_list(*_OF_EVIDENCE)
        ]
        found, cites = citer.cites(place for _, _, place in evidence), defaultdict(list)
        for citing, revision, place in evidence:
            cites[citing.fact].append(replace(found[place], date=timezone.localdate(entries[revision].time)))
        accepted_in = _accepted_in([each.fact for each in some], [citing for citing, _, _ in evidence], snapshot)
        for each in (each for each in some if all(ref.id in uids for ref in each.claim.refs)):
            fact = each.fact
            said = Said(each.claim, Sensitivity(fact.sensitivity), tuple(cites[fact.pk]), digest=fact.digest)
            if entry := entries.get(accepted_in[fact.pk]):
                said = replace(said, revision=entry.revision, person=entry.person, time=entry.time)
            facts.append(said)
    imports = [pk for pk, origin in citer.origins.items() if origin.format == "cards"]
    maps = StoredSegment.objects.filter(source__in=imports, locator__endswith=source_map.NAME).order_by(
        "-source", "index"
    )
    about = snapshot.module
    return Exported(about.slug, about.name, about.vocabulary, facts, uids, tuple(maps.values_list("text", flat=True)))


def _accepted_in(facts: list[Fact], evidence: list[Citing], snapshot: Snapshot) -> dict[int, int]:
    """The revision that each card's page credits, or 0 where all that accepted a fact is above the clearance."""
    adding = {fact.pk: fact.decision_id for fact in facts}
    deciding = defaultdict(list, {fact: [origin] for fact, origin in first_accepting(adding, evidence).items()})
    for fact, decision in (*(row[:2] for row in evidence), *adding.items()):
        deciding[fact].append(decision)
    seen = snapshot.decisions().filter(pk__in=bulk.listed(set(chain.from_iterable(deciding.values()))))
    revisions = dict(seen.values_list("pk", "revision"))
    return {fact: next((revisions[pk] for pk in some if pk in revisions), 0) for fact, some in deciding.items()}


def run(access: Access, run: Run) -> ExportedRun:
    """The candidates that are pending or were accepted."""
    revision, citer = rediffing.revision_of(run), _Citer(access.clearance)
    access.module.refresh_from_db()
    found = candidates.visible(access).filter(run=run, state__in=(Candidate.State.PENDING, Candidate.State.ACCEPTED))
    earlier = candidates.visible(access).filter(run__source__digest=run.source.digest, run__lt=run.pk).exclude(key="")
    repeated = set(earlier.exclude(state=Candidate.State.SUPERSEDED).values_list("key", flat=True))
    offers = [offer for each in found if (offer := _offer(each, access, citer, repeated=each.key in repeated)).claims]
    return ExportedRun(
        slug=access.module.slug,
        vocabulary=access.module.vocabulary,
        number=run.pk,
        revision=revision,
        origin=citer.origin(run.source_id),
        time=run.finished or run.created,
        by_hand=run.kind == Run.Kind.MANUAL,
        offers=offers,
    )


def _offer(candidate: Candidate, access: Access, citer: "_Citer", *, repeated: bool) -> Offer:
    source, level, claims = candidate.run.source_id, Sensitivity(candidate.sensitivity), []
    for rows in chunked(bulk.instances(candidate.claims.all())):
        found = citer.cites((source, at) for row in rows for at in row.pointers)
        claims += [
            Said(row.claim, level, tuple(found[source, at] for at in row.pointers), candidate.why) for row in rows
        ]
    snapshot = access.snapshot()
    standing = snapshot.accepted(snapshot.history().filter(pk__in=candidate.contradicts).order_by("pk"))
    return Offer(
        number=candidate.number,
        statement=candidate.statement,
        status=candidate.status,
        diff=candidate.diff,
        band=candidate.band,
        why=candidate.why,
        claims=claims,
        conflicts_with=candidate.conflicts_with,
        standing=[access.module.vocabulary.sentence(each.claim) for each in standing],
        missing=candidate.missing,
        high_risk=candidate.high_risk,
        repeated=repeated,
    )


class _Citer:
    def __init__(self, clearance: Sensitivity) -> None:
        self.clearance = clearance
        self.origins: dict[int, Origin] = {}
        self._starts = cache(_segment_starts)

    def origin(self, pk: int) -> Origin:
        if pk not in self.origins:
            source = Source.objects.select_related("upload").get(pk=pk)
            fixed = source.date, source.get_source_class_display(), source.digest
            upload = None if source.erased else source.upload
            named = (upload.format, upload.kind) if upload else ()
            self.origins[pk] = Origin(source.uid.hex, str(upload or f"Erased source {pk}"), *fixed, *named)
        return self.origins[pk]

    def cites(self, places: Iterable[Place]) -> dict[Place, Cite]:
        cites = {place: Cite(self.origin(place[0])) for place in places}
        for place, quote in quotes.draw(cites, self.clearance).items():
            origin = cites[place].origin
            is_prose = origin.kind not in ("", "table")
            start = self._starts(place[0])[quote.index] + quote.parts[0].start if is_prose else None
            cites[place] = Cite(origin, quote.locator, quote.lines, quote.text, start)
        return cites


def _segment_starts(source: int) -> list[int]:
    """Where each starts, in the redacted segments joined by a space."""
    starts = [0]
    for length in StoredSegment.objects.filter(source=source).values_list(Length("text"), flat=True):
        starts.append(starts[-1] + length + 1)
    return starts
