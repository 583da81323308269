"""The inbox, assigning work, saying that a fact is wrong, and saying whether one is still true."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction import candidates, runs
from ontology.access import Access, access_of
from ontology.access.web import for_members, number_in, text_in
from ontology.errors import Refusal
from ontology.models import Role, User
from ontology.snapshot import Accepted
from ontology.vocabulary import IDENTITY
from review.audit import trail
from review.decisions import reasons
from review.models import Question
from review.queue import items
from review.team import assignments, disputes, due, notices
from review.views.cards import card_or_404

NOTICES_ON_A_PAGE = 50


@for_members(Role.VIEWER)
def inbox(request: HttpRequest, access: Access) -> HttpResponse:
    found = notices.visible(access)
    if request.method == "POST":
        opened = found.filter(pk=number_in(request.POST, "open") or 0)
        (opened or found.filter(pk__lte=number_in(request.POST, "up_to") or 0)).update(is_read=True)
        return redirect(next((one.link for one in notices.worded(access, opened)), request.path))
    listed = found.select_related("candidate__run__module", "run__source__upload", "run__module", "fact")
    page = Paginator(listed, NOTICES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "team/inbox.html", {"page": page, "notices": notices.worded(access, page)})


@require_POST
@for_members(Role.REVIEWER, "assign work")
def assign(request: HttpRequest, access: Access) -> HttpResponse:
    visible, user = candidates.visible(access), number_in(request.POST, "to")
    if pk := number_in(request.POST, "question"):
        question = get_object_or_404(Question, pk=pk, candidate__in=visible)
        assignments.assign(access, question, user)
        return redirect(question.candidate)
    if pk := number_in(request.POST, "candidate"):
        assignments.assign(access, candidate := get_object_or_404(visible, pk=pk), user)
        owner = access_of(User.objects.get(pk=user), access.module) if user else None
        if owner and not items.of(owner, visible.filter(pk=pk))[0].decidable:
            messages.warning(request, f"{owner.member} can look into it, but someone else must decide on it.")
        return redirect(candidate)
    run = get_object_or_404(runs.visible(access), pk=number_in(request.POST, "run") or 0)
    assignments.assign(access, run, user)
    return redirect(run)


@require_POST
@for_members(Role.STEWARD, "name a team's steward")
def name_steward(request: HttpRequest, access: Access) -> HttpResponse:
    card = card_or_404(access.snapshot(), text_in(request.POST, "id"))
    assignments.name_steward(access, card.ref, number_in(request.POST, "to"))
    return redirect(access.module.card_url(card.id))


@for_members(Role.VIEWER)
def dispute(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    fact, error = _standing(access, pk), ""
    if request.method == "POST":
        try:
            disputes.raise_one(access, fact, text_in(request.POST, "reason"))
        except Refusal as refusal:
            error = str(refusal)
        else:
            messages.success(
                request, "Thank you. A steward will look at it, and you will hear the outcome in your inbox."
            )
            if warning := reasons.name_warning(text_in(request.POST, "reason")):
                messages.warning(request, warning)
            if "due" in request.GET:
                return redirect("due", access.module.slug)
            return redirect(access.module.card_url(fact.claim.subject.id))
    return render(
        request, "team/dispute.html", {"fact": fact, "error": error, "reason": text_in(request.POST, "reason")}
    )


@for_members(Role.REVIEWER, "say whether facts are still true")
def due_page(request: HttpRequest, access: Access) -> HttpResponse:
    if pk := number_in(request.POST, "fact"):
        if not due.facts(access.snapshot()).filter(pk=pk).exists():
            messages.info(request, "Someone has dealt with that fact meanwhile.")
        elif not due.confirm(access, _standing(access, pk)):
            messages.info(request, "Your confirmation waits in the queue for someone else's decision.")
        return redirect(request.get_full_path())
    facts, skipped = due.of_a_member(access, everyones="all" in request.GET), number_in(request.GET, "skip") or 0
    shown = trail.traced(access.snapshot(), facts[skipped : skipped + 1])
    return render(request, "team/due.html", {"each": next(iter(shown), None), "count": len(facts), "skip": skipped + 1})


def _standing(access: Access, pk: int) -> Accepted:
    snapshot = access.snapshot()
    return next(snapshot.accepted([get_object_or_404(snapshot.facts().exclude(predicate__in=IDENTITY), pk=pk)]))
