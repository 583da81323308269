from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from extraction import runs
from extraction.models import REASON, Upload
from ontology.access import Access
from ontology.access.web import for_members, number_in, saved_as, text_in
from ontology.errors import Refusal
from ontology.models import Action, Entry, Role
from ontology.revisions import revision_named
from review import queue
from review.audit import differences, history, sheet, tallies, trail
from review.audit.changelog import change_log
from review.changes import revert_previews
from review.decisions.undoing import reverted_in
from review.forms.audit import AuditForm
from review.jobs import dispatch
from review.queue import items

ENTRIES_ON_A_PAGE, DECISIONS_OF_AN_ENTRY, DECISIONS_ON_A_PAGE, FACTS_ON_A_PAGE, SOURCES_OFFERED = 10, 5, 50, 100, 200
CARDS_ON_A_PAGE, REVISIONS_OFFERED = 50, 30
# Of an entry's facts.
TRIED_AT_ONCE = 1000


@require_safe
@for_members(Role.VIEWER)
def entry_list(request: HttpRequest, access: Access) -> HttpResponseBase:
    form, snapshot = AuditForm(request.GET), access.snapshot()
    search = history.Search(access, **form.cleaned_data) if form.is_valid() else history.Search(access)
    if "csv" in request.GET and form.is_valid():
        return StreamingHttpResponse(
            sheet.as_csv(search), "text/csv; charset=utf-8", headers=saved_as(f"{access.module.slug}-audit.csv")
        )
    page = Paginator(search.timeline(), ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    entries = access.module.entries.in_bulk([pk for _, table, pk in page if table == "entry"])
    events = access.module.events.select_related("user", "source__upload").in_bulk(
        [pk for _, table, pk in page if table == "event"]
    )
    decisions = search.decisions().filter(revision__in=[each.revision for each in entries.values()])
    shown = defaultdict(list)
    for each in trail.ruled(access, trail.first_decisions(decisions, DECISIONS_OF_AN_ENTRY), search.cards):
        shown[each.decision.revision].append(each)
    totals = dict(decisions.values_list("revision").annotate(Count("pk")))
    amended = search.amended(
        [entry.revision for entry in entries.values() if entry.action in (Action.RAISE, Action.STRIKE)]
    )
    rows: list[dict[str, object]] = []
    for _, table, pk in page:
        if table == "event":
            rows.append({"event": events[pk]})
            continue
        revision = entries[pk].revision
        more = totals.get(revision, 0) - len(shown[revision])
        rows.append({"entry": entries[pk], "decisions": shown[revision], "more": more, "amended": amended[revision]})
    cited = Upload.objects.filter(source__in=snapshot.decisions().values("source")).exclude(format=REASON)
    form.offer_sources(cited.order_by("-pk")[:SOURCES_OFFERED])
    context = {"page": page, "rows": rows, "form": form, "titles": items.titles(access)}
    context["card"] = search.card and next(iter(snapshot.cards([search.card])), None)
    return render(request, "audit/list.html", context)


@require_safe
@for_members(Role.VIEWER)
def entry(request: HttpRequest, access: Access, revision: int) -> HttpResponse:
    snapshot = access.snapshot()
    found = get_object_or_404(trail.entries(snapshot), revision=revision)
    decisions = snapshot.decisions().filter(revision=revision).select_related("source__upload").order_by("pk")
    before = decisions.filter(pk__lt=number_in(request.GET, "decision") or 0).count()
    page = Paginator(decisions, DECISIONS_ON_A_PAGE).get_page(
        request.GET.get("page") or before // DECISIONS_ON_A_PAGE + 1
    )
    amended = history.Search(access).amended_in(revision)
    ruled = trail.ruled(access, list(page))
    context = {
        "entry": found,
        "log": change_log(access, found),
        "page": page,
        "decisions": ruled,
        "runs": runs.visible(access).filter(pk__in=decisions.values("run")).exclude(kind="manual")[:3],
        "amended": list(snapshot.accepted(amended[:FACTS_ON_A_PAGE])),
        "waiting": queue.pending(access).exists(),
        "reverted_in": reverted_in(snapshot, revision),
    }
    if access.stewards and not context["reverted_in"]:
        context["obstacle"] = _against_reverting(access, found)
    if any(each.has_more for each in ruled):
        ends = access.snapshot(revision - 1), access.snapshot(revision)
        cards = tallies.of(ends[1])["cards_touched"]
        context |= {"differences": differences.between(*ends, cards[: tallies.SHOWN]), "more": cards[tallies.SHOWN :]}
    return render(request, "audit/entry.html", context)


def _against_reverting(access: Access, entry: Entry) -> str:
    """Why it cannot be reverted, where that is quick to find out."""
    try:
        if not dispatch.is_large(access, entry, than=TRIED_AT_ONCE):
            revert_previews.preview(access, entry)
    except Refusal as refusal:
        return str(refusal)
    return ""


@require_safe
@for_members(Role.VIEWER)
def compare(request: HttpRequest, access: Access) -> HttpResponse:
    module, given = access.module, [text_in(request.GET, name) for name in ("from", "to")]
    try:
        ends = sorted(
            revision_named(module, text) if text else default
            for text, default in zip(given, (max(0, module.revision - 1), module.revision), strict=True)
        )
        earlier, later = map(access.snapshot, ends)
    except Refusal as refusal:
        return render(request, "audit/compare.html", {"error": refusal, "given": given})
    page = Paginator(differences.cards_between(earlier, later), CARDS_ON_A_PAGE).get_page(request.GET.get("page"))
    visible = trail.entries(access.snapshot())
    context = {
        "given": [text or end for text, end in zip(given, ends, strict=True)],
        "earlier": earlier.revision,
        "later": later.revision,
        "entries": visible.filter(revision__gt=earlier.revision, revision__lte=later.revision)[:ENTRIES_ON_A_PAGE],
        "recent": visible[:REVISIONS_OFFERED],
        "page": page,
        "differences": differences.between(earlier, later, list(page)),
    }
    return render(request, "audit/compare.html", context)
