"""What a strike reaches: rows of the ledger, and the copies of their text that candidates hold."""

from collections.abc import Sequence

from django.db.models import Q

from extraction.models import REASON, Candidate, ProposedClaim, StoredSegment
from extraction.sources import papers
from ontology.ledger.hashing import STRUCK
from ontology.models import Card, Decision, Evidence, Fact, Module, Source
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from review.models import Draft


def holding_text(
    module: Module, rows: Sequence[Fact | Decision], cards: Sequence[Card]
) -> tuple[list[Fact], list[Decision]]:
    """Those of the rows that are not yet struck, read afresh, and every fact that names one of the cards."""
    facts = Fact.objects.filter(module=module).exclude(salt="").select_related("subject")
    decisions = Decision.objects.filter(module=module).exclude(salt="")
    found = facts.exclude(predicate="type").in_bulk([each.pk for each in rows if isinstance(each, Fact)])
    for some in chunked(cards, 400):
        found |= {each.pk: each for each in facts.filter(Q(subject__in=some) | Q(object__in=some))}
    reasons = decisions.in_bulk([each.pk for each in rows if isinstance(each, Decision)])
    return list(found.values()), list(reasons.values())


def sources_of(decisions: Sequence[Decision]) -> list[Source]:
    """A proposal by hand, and a value that a steward typed, keep the decision's reason as their source too."""
    holding: list[Source] = []
    for decision in decisions:
        cited = {decision.source_id, *decision.evidence.filter(parent=None).values_list("source", flat=True).distinct()}
        holding += Source.objects.filter(pk__in=cited, segments__locator=REASON, segments__text=decision.reason)
    return holding


def scrub_copies(module: Module, facts: Sequence[Fact], decisions: Sequence[Decision]) -> None:
    for some_sources in chunked(sources_of(decisions)):
        StoredSegment.objects.filter(source__in=some_sources).update(text=STRUCK)
    in_module, holding = Candidate.objects.filter(run__module=module), set[int]()
    for some in chunked(facts, 200):
        cited = Evidence.objects.filter(fact__in=some).values("decision")
        decided = Q(decision__in=cited) | Q(decision__in=[each.retired_by_id or each.decision_id for each in some])
        holding.update(in_module.filter(decided).values_list("pk", flat=True))
        if keys := [each.subject.key for each in some if each.predicate == "title"]:
            named = ProposedClaim.objects.filter(Q(data__subject__id__in=keys) | Q(data__object__id__in=keys))
            holding.update(named.filter(candidate__in=in_module).values_list("candidate", flat=True))
    for keys_of_copies in chunked(holding):
        blank(keys_of_copies)


def blank(candidates: Sequence[int]) -> None:
    """Leaves of each candidate only its number and what was decided."""
    copies = Candidate.objects.filter(pk__in=candidates)
    bulk.delete(ProposedClaim.objects.filter(candidate__in=candidates))
    Draft.objects.filter(candidate__in=candidates).update(**papers.WIPED_DRAFT)
    copies.filter(state__in=(Candidate.State.PENDING, Candidate.State.UNFINISHED)).update(
        state=Candidate.State.SUPERSEDED
    )
    copies.update(headline="", notes=[], missing=[], suggestions={}, conflicts_with=[])
    # A batch's statement only counts.
    copies.filter(is_batch=False).update(statement=STRUCK)
