"""Before text is struck from the ledger, removes the copies of it that candidates hold."""

from django.db.models import Q

from extraction.models import Candidate, ProposedClaim
from ontology.ledger.hashing import STRUCK
from ontology.models import Decision, Fact
from review.models import Draft


def scrub_copies(row: Fact | Decision) -> None:
    in_module = Candidate.objects.filter(run__module=row.module_id)
    if isinstance(row, Decision):
        # A proposal by hand keeps its reason as its source.
        row.source.segments.filter(locator="reason", text=row.reason).update(text=STRUCK)
        return
    holding = Q(decision__evidence__fact=row) | Q(decision=row.retired_by_id or row.decision_id)
    if row.predicate == "title":
        named = Q(data__subject__id=row.subject.key) | Q(data__object__id=row.subject.key)
        holding |= Q(pk__in=ProposedClaim.objects.filter(named, candidate__in=in_module).values("candidate"))
    copies = Candidate.objects.filter(pk__in=list(in_module.filter(holding).values_list("pk", flat=True)))
    ProposedClaim.objects.filter(candidate__in=copies).delete()
    Draft.objects.filter(candidate__in=copies).delete()
    copies.filter(state=Candidate.State.PENDING).update(state=Candidate.State.SUPERSEDED)
    copies.update(statement=STRUCK, headline="", notes=[], missing=[], suggestions={})
