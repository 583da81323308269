from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from extraction import runs
from ontology.access import Access
from ontology.ledger.verification import Checkpoint
from ontology.models import Role
from ontology.web import for_members
from review import trail
from review.changelog import change_log

ENTRIES_ON_A_PAGE, DECISIONS_OF_AN_ENTRY, DECISIONS_ON_A_PAGE = 15, 5, 50


@require_safe
@for_members(Role.VIEWER)
def entry_list(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.snapshot()
    page = Paginator(trail.entries(snapshot), ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    revisions = [entry.revision for entry in page]
    shown = defaultdict(list)
    for each in trail.ruled(access, trail.first_decisions(snapshot, revisions, DECISIONS_OF_AN_ENTRY)):
        shown[each.decision.revision].append(each)
    totals = dict(snapshot.decisions().filter(revision__in=revisions).values_list("revision").annotate(Count("pk")))
    rows = [
        (entry, shown[entry.revision], totals.get(entry.revision, 0) - len(shown[entry.revision])) for entry in page
    ]
    return render(request, "audit/list.html", {"page": page, "rows": rows})


@require_safe
@for_members(Role.VIEWER)
def entry(request: HttpRequest, access: Access, revision: int) -> HttpResponse:
    snapshot = access.snapshot()
    found = get_object_or_404(trail.entries(snapshot), revision=revision)
    decisions = snapshot.decisions().filter(revision=revision).select_related("source__upload").order_by("pk")
    page = Paginator(decisions, DECISIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    raised = snapshot.history().filter(amendments__revision=revision).order_by("pk")
    context = {
        "entry": found,
        "log": change_log(access, found),
        "page": page,
        "decisions": trail.ruled(access, list(page)),
        "runs": runs.visible(access).filter(pk__in=decisions.values("run")),
        "raised": list(snapshot.accepted(raised[:100])),
    }
    return render(request, "audit/entry.html", context)


@require_safe
@for_members(Role.VIEWER)
def checkpoint(request: HttpRequest, access: Access) -> HttpResponse:
    name = f"{access.module.slug}-checkpoint-{access.module.revision}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(Checkpoint.of(access.module).to_json(), "application/json", headers=headers)
