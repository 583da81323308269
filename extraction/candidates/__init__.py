"""From proposed claims to the numbered candidates that a reviewer sees. This module says who may see them."""

from django.db.models import Count, Q, QuerySet

from extraction.models import Candidate
from ontology.access import Access

BATCH_CLAIMS_SHOWN = 100


def visible(access: Access) -> QuerySet[Candidate]:
    if not access.contributes:
        return Candidate.objects.none()
    is_shown = Q(shown_below=None) | Q(shown_below__gt=access.clearance)
    return within_clearance(access).filter(is_shown).exclude(state=Candidate.State.UNFINISHED)


def within_clearance(access: Access) -> QuerySet[Candidate]:
    within = Q(sensitivity__lte=access.clearance, run__source__sensitivity__lte=access.clearance)
    return Candidate.objects.filter(within, run__module=access.module)


def acceptance(found: QuerySet[Candidate]) -> list[tuple[str, int, int]]:
    """For each extractor, how many of its candidates were accepted, and how many decided."""
    decided = found.filter(decision__isnull=False).exclude(run__extractor="").values_list("run__extractor")
    return list(
        decided.annotate(yes=Count("pk", filter=Q(state="accepted")), all=Count("pk")).order_by("run__extractor")
    )
