"""The folders and mailboxes of a module: when each was last looked at, what failed, and what has vanished."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from extraction import feeds
from extraction.feeds import mailboxes
from extraction.forms.feeds import FolderForm, MailboxForm
from extraction.models import Arrival
from ontology.access import Access, secrets
from ontology.access.web import for_members, number_in
from ontology.errors import Refusal
from ontology.models import Role

FAILURES_SHOWN = 10


@sensitive_post_parameters()
@for_members(Role.STEWARD, "see what arrives by itself")
def feed_list(request: HttpRequest, access: Access) -> HttpResponse:
    shown = access.module.feeds.filter(sensitivity__lte=access.clearance).order_by("pk")
    if pk := number_in(request.POST, "feed"):
        feed = get_object_or_404(shown, pk=pk)
        if "remove" in request.POST:
            feeds.remove(access, feed)
        elif password := request.POST.get("password"):
            feeds.require_admin(access)
            secrets.keep(mailboxes.password_name(feed), password)
        feeds.look_now(feed)
        return redirect("feeds", access.module.slug)
    adding = request.POST.get("add")
    forms = {
        form.prefix: form(access, request.POST if adding == form.prefix else None) for form in (FolderForm, MailboxForm)
    }
    for kind, form in ((kind, form) for kind, form in forms.items() if form.is_valid()):
        feeds.require_admin(access)
        given = dict(form.cleaned_data)
        level, password = given.pop("sensitivity"), given.pop("password", "")
        try:
            feeds.add(access, str(kind), given, level, password)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "It is watched. What it holds now will appear under Sources within a minute.")
            return redirect("feeds", access.module.slug)
    within = Q(source=None) | Q(source__sensitivity__lte=access.clearance)
    rows = [
        (
            feed,
            feed.arrivals.filter(within, state=Arrival.State.REFUSED).order_by("-pk")[:FAILURES_SHOWN],
            feed.arrivals.filter(state=Arrival.State.WAITING).count(),
        )
        for feed in shown
    ]
    return render(request, "sources/feeds.html", {"rows": rows, "forms": forms, "vanished": feeds.vanished(access)})


@require_POST
@for_members(Role.STEWARD, "say what a vanished file means")
def answer_about(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = feeds.answer(access, get_object_or_404(feeds.vanished(access), pk=pk), withdraws="withdraw" in request.POST)
    return redirect(run) if run else redirect("feeds", access.module.slug)
