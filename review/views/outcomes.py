"""The list of open items, and the page of what one meeting settled."""

import datetime
from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from extraction.candidates import claim_rows
from extraction.models import ProposedClaim
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, text_in
from ontology.errors import Refusal
from ontology.models import Role
from review import queue
from review.cards import open_items
from review.changes import direct
from review.views.cards import card_or_404

ITEMS_ON_A_PAGE = 100


@for_members(Role.VIEWER)
def item_list(request: HttpRequest, access: Access) -> HttpResponse:
    if request.method == "POST":
        _close(request, access)
        return redirect(request.get_full_path())
    every, shows_closed = open_items.items(access.snapshot()), "closed" in request.GET
    shown = [item for item in every if item.is_closed == shows_closed]
    if "by_date" in request.GET:
        shown.sort(key=lambda item: item.last_day or datetime.date.max)
    page = Paginator(shown, ITEMS_ON_A_PAGE).get_page(request.GET.get("page"))
    groups = groupby(page, lambda item: None if "by_date" in request.GET else item.owner)
    closed = sum(item.is_closed for item in every)
    context = {"page": page, "groups": [(owner, list(items)) for owner, items in groups], "shows_closed": shows_closed}
    return render(request, "cards/open_items.html", context | {"closed": closed, "open": len(every) - closed})


@require_safe
@for_members(Role.VIEWER)
def meeting(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    settled = open_items.settled_in(source, access.snapshot())
    if not settled and not access.contributes:
        # A viewer knows of a source only through what was accepted from it.
        raise Http404
    pending = queue.pending(access).filter(run__source=source, is_batch=False)
    proposed = claim_rows.read(ProposedClaim.objects.filter(candidate__in=pending)).values()
    accepted = {outcome.card.id for outcome in settled}
    unreviewed = [
        one
        for rows in proposed
        for one in open_items.of_claims(row.claim for row in rows)
        if one.card.id not in accepted
    ]
    text = open_items.as_text(f"{source.upload}, {open_items.in_words(source.date)}", settled)
    sections = [
        (heading, *([outcome for outcome in some if outcome.kind == kind] for some in (settled, unreviewed)))
        for kind, heading in open_items.KINDS.items()
    ]
    context = {"source": source, "sections": sections, "text": text if settled else "", "unreviewed": len(unreviewed)}
    return render(request, "cards/meeting.html", context)


def _close(request: HttpRequest, access: Access) -> None:
    access.require(Role.CONTRIBUTOR, "close an open item")
    card, reopen = card_or_404(access.snapshot(), text_in(request.POST, "id")), "reopen" in request.POST
    try:
        reason = text_in(request.POST, "reason") or ("It is not done after all." if reopen else "It is done.")
        is_done = direct.decide_if_allowed(access, direct.close(access, card, reason, reopen=reopen))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        done = f"{'Reopened' if reopen else 'Closed'}: {card.title}"
        messages.success(request, done if is_done else "It is proposed, and waits in the queue for a decision.")
