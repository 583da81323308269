"""A reviewer's marks. They stay private and can be changed until one Promote sends them to the controller."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import QuerySet

from extraction import candidates
from extraction.candidates.statements import listing
from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim
from ontology.errors import NotAllowed, Refusal
from ontology.models import Entry, Role, Verdict
from review import queue
from review.changes import typed
from review.decisions import authority, reasons
from review.decisions.marks import Mark
from review.jobs import dispatch
from review.models import Draft, Question, ReviewJob
from review.queue import items


def mine(access: Access) -> QuerySet[Draft]:
    return Draft.objects.filter(user=access.user, candidate__in=candidates.visible(access)).order_by("pk")


def mark(
    access: Access, candidate: Candidate, kind: Draft.Kind, *, seen: int, text: str = "", edit: Sequence[Claim] = ()
) -> None:
    access.require(Role.REVIEWER, "mark a candidate")
    reasons.check_text(text)
    basis = ""
    if kind == Draft.Kind.ASK:
        reasons.require_text(text, "Type the question.")
    elif candidate.is_conflict:
        raise Refusal("This is a conflict. Open it, and settle it with a reason.")
    elif not authority.may_decide(access, candidate):
        raise NotAllowed("It takes someone else to decide on this candidate.")
    elif edit:
        edited = typed.compared(candidate, edit)
        authority.check_edit(access, edited)
        basis = edited.basis
    elif kind == Draft.Kind.ACCEPT and candidate.missing:
        raise Refusal("Something is missing from this candidate. Edit it to complete it.")
    with transaction.atomic():
        # A new row, so that undo finds the latest mark by its id.
        mine(access).filter(candidate=candidate).delete()
        claims = [each.to_json() for each in edit]
        Draft.objects.create(
            user=access.member, candidate=candidate, kind=kind, text=text, seen=seen, edit=claims, basis=basis
        )


def undo(access: Access) -> Candidate | None:
    if draft := mine(access).last():
        draft.delete()
    return draft.candidate if draft else None


def stale(access: Access) -> dict[Draft, str]:
    """The marks whose subject has changed, each with a sentence that says how. They no longer count."""
    outdated = {}
    for draft in mine(access).select_related("candidate"):
        candidate = draft.candidate
        has_changed = not candidate.is_pending or candidate.changed > draft.seen
        if has_changed or (draft.edit and typed.compared(candidate, draft.claims).basis != draft.basis):
            outdated[candidate.pk] = draft
    news = {}
    for item in items.of(access, Candidate.objects.filter(pk__in=outdated)):
        says = listing([f"“{access.module.vocabulary.sentence(fact.claim)}”" for fact in item.standing])
        if item.entry:
            what = f"{item.entry.person} has {item.candidate.state} it"
        elif not item.candidate.is_pending:
            what = "a later run has replaced it"
        else:
            what = f"the card now says {says}" if says else "the facts that it bears on have changed"
        news[outdated[item.candidate.pk]] = f"Your mark on “{item.candidate.statement[:120]}” is cleared: {what}."
    return news


def clear_stale(access: Access, known: Collection[str] = ()) -> list[str]:
    """Returns the news of those whose ids are not `known`."""
    news = stale(access)
    Draft.objects.filter(pk__in=[draft.pk for draft in news]).delete()
    return [sentence for draft, sentence in news.items() if str(draft.pk) not in known]


def promote(access: Access) -> Entry | ReviewJob | None:
    drafts = list(mine(access).select_related("candidate__run__source"))
    marked, marks = {each.candidate_id for each in drafts}, []
    for draft in (each for each in drafts if each.kind != Draft.Kind.ASK):
        repeats = queue.repeats(access, draft.candidate).select_related("run__source").exclude(pk__in=marked)
        # One that arrived after the mark only adds evidence for the same claim.
        alike = [
            each
            for each in repeats
            if each.changed <= draft.seen
            and not each.is_conflict
            and not each.flagged
            and authority.may_decide(access, each)
        ]
        marked |= {each.pk for each in alike}
        verdict = Verdict(draft.kind)
        marks += [
            Mark(each.pk, verdict, draft.text, draft.seen, draft.claims, draft.basis)
            for each in (draft.candidate, *alike)
        ]
    entry = dispatch.promote(access, marks)
    if isinstance(entry, ReviewJob):
        # The marks stay until the worker has succeeded.
        drafts = [each for each in drafts if each.kind == Draft.Kind.ASK]
    with transaction.atomic():
        for draft in drafts:
            if Draft.objects.filter(pk=draft.pk).delete()[0] and draft.kind == Draft.Kind.ASK:
                Question.objects.create(candidate=draft.candidate, asker=access.member, text=draft.text)
    return entry
