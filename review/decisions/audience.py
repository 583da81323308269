"""What rises with a source: the facts that rest on it alone, and the candidates and reasons about those."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from extraction.candidates import claim_rows
from extraction.models import REASON, Candidate, ProposedClaim, Run
from ontology.claims import Claim, Ref
from ontology.models import Decision, Evidence, Fact, Source, Verdict
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY
from review.decisions import strikes


def resting_on(sources: Sequence[Source], snapshot: Snapshot, level: int) -> list[int]:
    """The facts below `level` that cite these sources, and no source that stays below it."""
    lower = snapshot.history().filter(sensitivity__lt=level)
    elsewhere = Snapshot.of(snapshot.module, Sensitivity(level - 1)).evidence().filter(fact=OuterRef("pk"))
    # The reason for moving or narrowing a fact does not say the fact again.
    elsewhere = elsewhere.exclude(source__upload__format=REASON, decision=F("fact__decision"), parent=None)
    cited = Evidence.objects.filter(source__in=sources).values("fact")
    resting = lower.filter(~Exists(elsewhere), pk__in=cited)
    # A card keeps its name for as long as a fact that stays below `level` mentions it.
    staying = lower.exclude(pk__in=resting).exclude(predicate__in=IDENTITY)
    # The alias that a rename left is only its old title, and rises with the rename's reason.
    renamed = Fact.objects.filter(retired_by=OuterRef("decision"), subject=OuterRef("subject"), predicate="title")
    staying = staying.exclude(Exists(renamed), predicate="alias", decision__source__upload__format=REASON)
    mentioned = Exists(staying.filter(Q(subject=OuterRef("subject")) | Q(object=OuterRef("subject"))))
    return list(resting.exclude(mentioned & Q(predicate__in=IDENTITY)).values_list("pk", flat=True))


def reasons_about(facts: Sequence[int], copies: QuerySet[Candidate], level: int) -> list[Source]:
    """The typed reasons below `level` for changes to these facts, whether those were made or only proposed."""
    decisions: set[int | None] = set()
    for some in chunked(facts):
        for deciding in Fact.objects.filter(pk__in=some).values_list("decision", "retired_by").distinct():
            decisions.update(deciding)
    sources = set(copies.values_list("run__source", flat=True))
    for some in chunked(filter(None, decisions)):
        found = Decision.objects.filter(pk__in=some)
        sources.update(found.values_list("source", flat=True))
        # A value that a steward typed in their place cites the reason too.
        sources.update(source.pk for source in strikes.sources_of(list(found.filter(verdict=Verdict.NEITHER))))
    reasons = Source.objects.filter(upload__format=REASON, sensitivity__lt=level).order_by("pk")
    return [source for some in chunked(sources) for source in reasons.filter(pk__in=some)]


def typed_in_place_of(sources: Sequence[Source], level: int) -> list[Source]:
    """The reasons below `level` for values that a steward typed in place of what these sources said."""
    settled = Decision.objects.filter(source__in=sources, verdict=Verdict.NEITHER)
    return [reason for reason in strikes.sources_of(list(settled)) if reason.sensitivity < level]


def copying(facts: Sequence[int], snapshot: Snapshot, level: int) -> QuerySet[Candidate]:
    """The candidates below `level` that were in conflict with one of these facts, or took its words from its card."""
    found, raised = set(), set(facts)
    conflicts = Candidate.objects.filter(run__module=snapshot.module, status=Candidate.Status.CONFLICT)
    for pk, contradicted in conflicts.filter(sensitivity__lt=level).values_list("pk", "contradicts"):
        if not raised.isdisjoint(contradicted):
            found.add(pk)
    for some in chunked(facts):
        briefs = snapshot.in_brief(Fact.objects.filter(pk__in=bulk.listed(some)))
        gists = {_gist(fact.claim) for fact in briefs}
        hidden = {fact.claim.subject.id for fact in briefs if fact.claim.predicate == "title"}
        about = Q(subject__in=bulk.listed({fact.claim.subject.id for fact in briefs}))
        naming = ProposedClaim.objects.filter(about | Q(object__in=bulk.listed(hidden)))
        lower = naming.filter(candidate__sensitivity__lt=level, candidate__run__module=snapshot.module)
        for candidate, rows in claim_rows.read(lower).items():
            for claim in (row.claim for row in rows):
                is_a_copy = (claim.is_retraction or claim.carries) and _gist(claim) in gists
                if is_a_copy or any(ref.id in hidden and not ref.new for ref in claim.refs):
                    found.add(candidate)
    return Candidate.objects.filter(pk__in=bulk.listed(found))


def settling(facts: Sequence[int], copies: QuerySet[Candidate], snapshot: Snapshot, level: int) -> list[Decision]:
    """The decisions below `level` that gave a reason for keeping or retiring one of these facts."""
    keys = set(copies.values_list("decision", flat=True))
    for some in chunked(facts):
        keys.update(Fact.objects.filter(pk__in=bulk.listed(some)).values_list("retired_by", flat=True).distinct())
    lower = replace(snapshot, clearance=Sensitivity(level - 1)).decisions().exclude(reason="")
    lower = lower.exclude(amendments__sensitivity__gte=level).order_by("pk")
    return [decision for some in chunked(filter(None, keys)) for decision in lower.filter(pk__in=some)]


def drop_observations(facts: Sequence[int], snapshot: Snapshot, level: int) -> None:
    """A table's run notes the accepted stages that it lacks. One that stays below `level` may no longer name these."""
    stages: set[str] = set()
    for some in chunked(facts):
        stages.update(Fact.objects.filter(pk__in=bulk.listed(some), predicate="states").values_list("value", flat=True))
    lower = Run.objects.filter(module=snapshot.module, source__sensitivity__lt=level).exclude(observations=[])
    for pk, noted in list(lower.values_list("pk", "observations")) if stages else ():
        kept = [one for one in noted if not any(f"“{stage}”" in one.get("note", "") for stage in stages)]
        if kept != noted:
            Run.objects.filter(pk=pk).update(observations=kept)


def still_seen(sources: Sequence[Source], snapshot: Snapshot, level: int) -> QuerySet[Fact]:
    """The titles that these raised sources gave, and that other facts keep below `level`."""
    cited = Evidence.objects.filter(source__in=sources).values("fact")
    lower = replace(snapshot, clearance=Sensitivity(level - 1))
    named = lower.history().filter(pk__in=cited, predicate="title").values("subject")
    return lower.titles().filter(subject__in=named).order_by("pk")


def _gist(claim: Claim) -> tuple[str, str, str]:
    return claim.subject.id, claim.predicate, claim.object.id if isinstance(claim.object, Ref) else claim.object.text
