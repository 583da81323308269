"""Hands a decision on a very large batch to a worker, since a web request should not take minutes."""

import logging
from collections.abc import Sequence

from django.db.models import F, QuerySet
from django.utils import timezone

from extraction.models import ProposedClaim
from extraction.runs import leases
from ontology.access import Access
from ontology.claims import Claim
from ontology.errors import Busy, Refusal
from ontology.jobs import broker
from ontology.models import Channel, Entry, Module, Role, Verdict
from review import controller
from review.controller import Mark
from review.models import Draft, Promotion

LARGE = 20_000
# A worker that is still at it by then holds the module's pen, so the next one only waits.
PATIENCE, SOON = leases.LEASE, leases.LEASE / 9
MOST_ATTEMPTS = 3
logger = logging.getLogger(__name__)


def submit(access: Access, marks: Sequence[Mark]) -> Entry | Promotion | None:
    if (
        not ProposedClaim.objects.filter(candidate__in=[each.candidate_id for each in marks])
        .order_by()[LARGE:]
        .exists()
    ):
        return controller.decide(module=access.module, user=access.member, marks=marks, channel=Channel.WEB)
    access.require(Role.REVIEWER, "decide")
    controller.check_marks(marks)
    stored = [vars(each) | {"claims": [claim.to_json() for claim in each.claims]} for each in marks]
    promotion = under_way(access.module).filter(user=access.member, marks=stored).first()
    promotion = promotion or Promotion.objects.create(
        module=access.module, user=access.member, marks=stored, due=timezone.now()
    )
    _send(promotion.pk)
    return promotion


def under_way(module: Module) -> QuerySet[Promotion]:
    return Promotion.objects.filter(module=module, due__isnull=False)


def carry_out(pk: int) -> None:
    """The controller checks everything afresh, and a decision that is sent twice changes nothing."""
    row = Promotion.objects.filter(pk=pk, due__isnull=False)
    if not row.filter(due__lte=timezone.now()).update(due=timezone.now() + PATIENCE):
        return
    promotion = row.select_related("module", "user").get()
    module, marks = promotion.module, [_mark(each) for each in promotion.marks]
    if module.writer_until and module.writer_until > timezone.now():
        row.update(due=timezone.now() + SOON)
        return
    if not row.filter(attempts__lt=MOST_ATTEMPTS).update(attempts=F("attempts") + 1):
        row.update(due=None, marks=[], error=f"The worker stopped {MOST_ATTEMPTS} times, perhaps for lack of memory.")
        return
    try:
        entry = controller.decide(module=module, user=promotion.user, marks=marks, channel=Channel.WEB)
    except Busy:
        row.update(due=timezone.now() + SOON, attempts=F("attempts") - 1)
    except Refusal as refusal:
        row.update(due=None, marks=[], error=str(refusal))
    else:
        Draft.objects.filter(user=promotion.user, candidate__in=[each.candidate_id for each in marks]).delete()
        row.update(due=None, marks=[], revision=entry and entry.revision)
        logger.info(
            "Promotion %s ended.", pk, extra={"promotion": pk, "slug": module.slug, "revision": module.revision}
        )


def sweep() -> None:
    for pk in Promotion.objects.filter(due__lt=timezone.now() - SOON).values_list("pk", flat=True):
        _send(pk)


def _mark(stored: dict[str, object]) -> Mark:
    parsed = {"verdict": Verdict(stored["verdict"]), "claims": tuple(map(Claim.from_json, stored["claims"]))}  # type: ignore[call-overload]
    return Mark(**stored | parsed)  # type: ignore[arg-type]


def _send(pk: int) -> None:
    broker.send("review.tasks.promote", pk)
