"""Why the model says what it says: for any fact, who decided, when, on what evidence, and what it replaced."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from extraction.models import REASON, Candidate, StoredSegment
from extraction.privacy.wanted import BLANKED
from extraction.segments import MAPPED
from extraction.sources import quotes, versions
from extraction.sources.quotes import Excerpt
from ontology.access import Access
from ontology.claims import Claim
from ontology.models import Action, Amendment, Decision, Entry, Evidence, Fact, Seal, Source, Strike, Verdict
from ontology.snapshot import Accepted, Snapshot
from ontology.vocabulary import IDENTITY
from review.decisions.origins import Citing, first_accepting

Row = TypeVar("Row", Fact, Evidence, Decision)
CITATIONS_OF_A_FACT, FACTS_OF_A_DECISION, QUOTES_OF_A_DECISION = 10, 6, 2
MOST_REPLACED = 1000
_ONE_MORE = FACTS_OF_A_DECISION + 1


@dataclass(frozen=True)
class Citation:
    source: Source
    # None once the source has been erased.
    quote: Excerpt | None
    # A later version of the source may no longer say it.
    is_left_behind: bool

    @property
    def is_lost(self) -> bool:
        return bool(self.source.erased or (self.quote and self.quote.parts[-1].cited == BLANKED))


@dataclass(frozen=True)
class Traced:
    fact: Fact
    claim: Claim
    # The first decision for it that this reader may see, and its entry.
    decision: Decision | None
    added: Entry | None
    retired: Entry | None
    citations: list[Citation]
    # In how many passages it was said.
    times: int
    # What the decisions that added and retired it gave as their reasons.
    why_added: str
    why_retired: str
    why_retiring_was_proposed: str
    # What the same card said in its place until then.
    replaced: list[Claim]
    # If its decision only restored or moved it, the entry that first accepted it.
    origin: Entry | None = None
    # A decision above this reader's clearance moved or narrowed it.
    has_changed: bool = False

    @property
    def how_added(self) -> str:
        if not (self.origin and self.decision):
            return "Accepted"
        return "restored" if self.decision.reverts else "narrowed" if self.decision.verdict == Verdict.BOTH else "moved"

    @cached_property
    def dated_by(self) -> str:
        """What `last_said` is the date of. An erased source no longer tells whether it had a date of its own."""
        kinds = {_dated_by(citation.source) for citation in self.citations if citation.source.date == self.last_said}
        return next((kind for kind in ("saying", "export", "upload", "erased") if kind in kinds), "")

    @property
    def last_said(self) -> datetime.date | None:
        return max((citation.source.date for citation in self.citations), default=None)

    @property
    def evidence_lost(self) -> bool:
        return bool(self.citations) and all(each.is_lost for each in self.citations)


@dataclass
class Ruled:
    """A decision, with the first few of the facts that it touched."""

    decision: Decision
    # What was proposed. Viewers see only what was accepted.
    statement: str = ""
    is_batch: bool = False
    has_more: bool = False
    added: list[Claim] = field(default_factory=list)
    retired: list[Claim] = field(default_factory=list)
    # The titles that it gave another audience, and the level of each since.
    relevelled: list[tuple[str, int]] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    # For a change by hand, the reason that its author typed, if no quote shows that.
    why_proposed: str = ""

    @property
    def level(self) -> int:
        """Its source may have been raised since."""
        return max(self.decision.sensitivity, self.decision.source.sensitivity)

    @property
    def only_confirms(self) -> bool:
        return bool(self.citations) and not self.added and not self.retired and not self.decision.reverts


def entries(snapshot: Snapshot) -> QuerySet[Entry]:
    """Those in which there is something that this clearance may see, the latest first."""
    decided = snapshot.decisions().filter(revision=OuterRef("revision"))
    raised = amendments(snapshot).filter(revision=OuterRef("revision"))
    within = Q(fact__sensitivity__lte=snapshot.clearance) | Q(decision__sensitivity__lte=snapshot.clearance)
    struck = Strike.objects.filter(within, module=snapshot.module, revision=OuterRef("revision"))
    sealed = Seal.objects.filter(
        module=snapshot.module, revision=OuterRef("revision"), source__sensitivity__lte=snapshot.clearance
    )
    # A decision above this clearance seals its source too.
    changed = Exists(sealed) & Q(action__in=(Action.RAISE, Action.REDACT))
    changed |= Q(action=Action.EXTEND)
    return snapshot.module.entries.filter(Exists(decided) | Exists(raised) | Exists(struck) | changed).order_by(
        "-revision"
    )


def amendments(snapshot: Snapshot) -> QuerySet[Amendment]:
    return Amendment.objects.filter(module=snapshot.module, fact__sensitivity__lte=snapshot.clearance)


def traced(snapshot: Snapshot, facts: Iterable[Accepted]) -> list[Traced]:
    facts = list(facts)
    rows, evidence = [accepted.fact for accepted in facts], snapshot.evidence()
    cited: dict[int, dict[tuple[str, int], Citation]] = defaultdict(dict)
    found = _citations(snapshot, _first(evidence, "fact", rows, CITATIONS_OF_A_FACT))
    links = [Citing(row.fact_id, row.decision_id, row.parent) for row, _ in found]
    origins = first_accepting({fact.pk: fact.decision_id for fact in rows}, links)
    citing = defaultdict(list)
    for row, citation in found:
        citing[row.fact_id].append(row.decision_id)
        # A second run, or a second upload of the same file, cites the same passage.
        passage = row.source.digest, row.last
        if passage not in cited[row.fact_id] or cited[row.fact_id][passage].is_lost:
            cited[row.fact_id][passage] = citation
    times = _times_said(evidence, [pk for pk, passages in cited.items() if len(passages) > 1])
    deciding = {pk for fact in rows for pk in (fact.decision_id, fact.retired_by_id) if pk}
    deciding |= {row.decision_id for row, _ in found}
    decisions = snapshot.decisions().in_bulk({*deciding, *origins.values()})
    typed = typed_reasons(decisions[pk] for pk in {fact.retired_by_id for fact in rows} if pk in decisions)
    entries = snapshot.module.entries.filter(revision__in={decision.revision for decision in decisions.values()})
    by_revision, replaced, result = {entry.revision: entry for entry in entries}, _replaced(snapshot, rows), []
    for accepted in facts:
        fact, citations = accepted.fact, list(cited[accepted.fact.pk].values())
        # A revert may have taken back the decision that added it, and left it on another's evidence.
        supporting = (*citing[fact.pk], fact.decision_id, origins.get(fact.pk, 0))
        first = next((decisions[pk] for pk in supporting if pk in decisions), None)
        retiring = decisions.get(fact.retired_by_id or 0)
        origin = decisions.get(origins.get(fact.pk, 0)) if first and first.pk == fact.decision_id else None
        traced_fact = Traced(
            fact=fact,
            claim=accepted.claim,
            decision=first,
            added=by_revision[first.revision] if first else None,
            retired=by_revision[retiring.revision] if retiring else None,
            citations=citations,
            times=times.get(fact.pk, 1),
            why_added=first.reason if first else "",
            why_retired=retiring.reason if retiring else "",
            why_retiring_was_proposed=typed.get(fact.retired_by_id or 0, ""),
            replaced=replaced[fact.decision_id, fact.subject_id, fact.predicate][:FACTS_OF_A_DECISION],
            origin=by_revision[origin.revision] if origin else None,
            has_changed=fact.decision_id not in decisions and fact.pk in origins,
        )
        result.append(traced_fact)
    return result


def _dated_by(source: Source) -> str:
    if source.erased:
        return "erased" if source.date == timezone.localdate(source.uploaded) else "saying"
    if source.upload.format == MAPPED:
        return "export"
    return "upload" if source.upload.is_dated_by_upload and source.upload.format != REASON else "saying"


def _times_said(evidence: QuerySet[Evidence], facts: list[int]) -> Counter[int]:
    """A reason that was typed for a change is not one more time."""
    said = evidence.filter(fact__in=facts).exclude(source__upload__format=REASON)
    return Counter(fact for fact, _, _ in said.values_list("fact", "source__digest", "last").distinct())


def ruled(access: Access, decisions: Sequence[Decision], cards: Sequence[int] | None = None) -> list[Ruled]:
    """With cards, only the facts that name one of them are listed."""
    snapshot, result = access.snapshot(), {each.pk: Ruled(each) for each in decisions}
    for candidate in Candidate.objects.filter(decision__in=result, sensitivity__lte=access.clearance):
        if access.contributes or Verdict(result[candidate.decision_id or 0].decision.verdict).upholds:
            each = result[candidate.decision_id or 0]
            each.statement, each.is_batch = candidate.statement, candidate.is_batch
    facts = snapshot.history() if cards is None else snapshot.naming(cards)
    for fact in snapshot.accepted(_first(facts.exclude(predicate__in=IDENTITY), "decision", decisions, _ONE_MORE)):
        result[fact.fact.decision_id].added.append(fact.claim)
    again = Subquery(snapshot.given_again().values("sensitivity")[:1])
    retired = _first(facts, "retired_by", decisions, _ONE_MORE).annotate(new_level=again)
    levels = {fact.pk: fact.new_level for fact in retired}
    counts = Counter(fact.retired_by_id for fact in retired)
    for fact in snapshot.accepted(retired):
        each = result[fact.fact.retired_by_id or 0]
        if (level := levels[fact.fact.pk]) is None:
            each.retired.append(fact.claim)
        elif fact.claim.predicate == "title":
            each.relevelled.append((fact.claim.object_text, level))
    for each in result.values():
        each.has_more = _ONE_MORE in (len(each.added), counts[each.decision.pk])
        del each.added[FACTS_OF_A_DECISION:], each.retired[FACTS_OF_A_DECISION:]
    evidence = snapshot.past_evidence().filter(source=F("decision__source")).exclude(fact__predicate__in=IDENTITY)
    evidence = evidence if cards is None else evidence.filter(fact__in=facts)
    for row, citation in _citations(snapshot, _first(evidence, "decision", decisions, 4 * QUOTES_OF_A_DECISION)):
        shown = result[row.decision_id].citations
        if citation not in shown and len(shown) < QUOTES_OF_A_DECISION:
            shown.append(citation)
    for pk, reason in typed_reasons([one.decision for one in result.values() if not one.citations]).items():
        result[pk].why_proposed = reason
    return list(result.values())


def typed_reasons(decisions: Iterable[Decision]) -> dict[int, str]:
    """For those that accepted a change by hand. What only retires or renames has no fact that cites its reason."""
    accepted = [decision for decision in decisions if Verdict(decision.verdict).upholds]
    sources = {decision.source_id for decision in accepted}
    texts = dict(
        StoredSegment.objects.filter(source__in=sources, index=0, source__upload__format=REASON).values_list(
            "source", "text"
        )
    )
    return {one.pk: texts[one.source_id] for one in accepted if texts.get(one.source_id, one.reason) != one.reason}


def first_decisions(decisions: QuerySet[Decision], most: int) -> list[Decision]:
    placed = decisions.alias(place=Window(RowNumber(), partition_by=F("revision"), order_by="pk"))
    return list(placed.filter(place__lte=most).order_by("pk").select_related("source__upload"))


def _replaced(snapshot: Snapshot, facts: Sequence[Fact]) -> dict[tuple[int | None, int, str], list[Claim]]:
    """By the decision that retired them, their subject and their predicate."""
    earlier = snapshot.history().filter(subject__in={each.subject_id for each in facts}, retired__isnull=False)
    # The decisions are not in the query, where they would tempt the database to read all that a batch retired.
    found = defaultdict(list)
    for each in snapshot.accepted(earlier.order_by("-retired", "pk")[:MOST_REPLACED]):
        found[each.fact.retired_by_id, each.fact.subject_id, each.fact.predicate].append(each.claim)
    return found


def _first(rows: QuerySet[Row], owner: str, owners: Sequence[Fact | Decision], most: int) -> QuerySet[Row]:
    """The first few rows of each owner. It does not read the others, of which a batch has hundreds of thousands."""
    if not owners:
        return rows.none()
    last = rows.filter(**{owner: OuterRef("pk")}).order_by("pk").values("pk")[most - 1 : most]
    ends = dict(type(owners[0]).objects.filter(pk__in=[each.pk for each in owners]).values_list("pk", Subquery(last)))
    wanted = Q(**{f"{owner}__in": [pk for pk, end in ends.items() if end is None]})
    for pk, end in ends.items():
        wanted |= Q(**{owner: pk, "pk__lte": end}) if end else Q()
    return rows.filter(wanted).order_by("pk")


def _citations(snapshot: Snapshot, evidence: QuerySet[Evidence]) -> list[tuple[Evidence, Citation]]:
    rows = list(evidence)
    # Many rows share a source, which a join would build again for each.
    sources = Source.objects.select_related("upload").in_bulk({row.source_id for row in rows})
    for row in rows:
        row.source = sources[row.source_id]
    drawn = quotes.draw([(row.source_id, row.pointer) for row in rows], snapshot.clearance)
    behind = versions.left_behind([(row.source, row.pointer) for row in rows], snapshot.clearance)
    cited = []
    for row in rows:
        place = row.source_id, row.pointer
        cited.append((row, Citation(row.source, drawn.get(place), place in behind)))
    return cited
