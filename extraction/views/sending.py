"""The page that shows what would leave for a language model, and from which it is sent."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from extraction import extractors, runs
from extraction.models import Run
from extraction.runs import sending, servers
from extraction.sources import outgoing
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, text_in
from ontology.errors import Refusal
from ontology.models import Role

REQUESTS_ON_A_PAGE = 10


@for_members(Role.CONTRIBUTOR)
def what_leaves(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source, module = source_or_404(access, pk), access.module
    every = {name: servers.set_up(name, module) for name in extractors.services()}
    waiting = source.runs.filter(state__in=(*Run.ACTIVE, Run.State.HELD)).last()
    wanted = [text_in(request.GET, "to"), waiting.extractor if waiting else "", module.extractor]
    wanted += sorted(every, key=lambda name: bool(every[name].lack))
    set_up = next(every[name] for name in wanted if name in every)
    shown = outgoing.of(source, module, set_up)
    if request.method == "POST":
        runs.require_change(access, source)
        try:
            if not shown.requests or text_in(request.POST, "seen") != shown.digest + set_up.host:
                raise Refusal("The text or its receiver has changed since the page was loaded. Nothing was sent.")
            return redirect(sending.send(access, source, set_up.extractor, with_the_rest="all" in request.POST))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(f"{reverse('sending', args=[module.slug, pk])}?to={set_up.extractor}")
    context = {
        "source": source,
        "set_up": set_up,
        "every": every.values(),
        "outgoing": shown,
        "page": Paginator(shown.requests, REQUESTS_ON_A_PAGE).get_page(request.GET.get("page")),
        "obstacle": sending.obstacle(access, source, set_up),
        "may_change": runs.may_change(access, source),
        "waiting": waiting,
        "others": sending.held(access, set_up.extractor).exclude(source=source).count(),
    }
    return render(request, "sources/sending.html", context)
