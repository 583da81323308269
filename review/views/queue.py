"""The queue: its list on one side, and one item with its source on the other."""

from collections.abc import Mapping

from django.core.paginator import Page
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from extraction import candidates, runs
from extraction.models import Candidate, Run
from extraction.sources import quotes, speakers
from ontology.access import Access
from ontology.access.web import for_members, number_in, page_of, text_in
from ontology.models import Role
from ontology.values.names import name_key
from review import queue
from review.decisions import repeats
from review.queue import drafts, items, previews
from review.queue.items import QueueItem
from review.queue.workspace import Workspace
from review.team import assignments

ITEMS_ON_A_PAGE, MOST_REPEATS, AROUND = 50, 10, 12


@require_safe
@for_members(Role.CONTRIBUTOR)
def queue_page(request: HttpRequest, access: Access) -> HttpResponse:
    return page_at(request, access, number_in(request.GET, "at"))


def page_at(
    request: HttpRequest, access: Access, at: int | None, typed: Mapping[str, str] | None = None
) -> HttpResponse:
    """`typed` is what a refused form held, which the page gives back."""
    workspace = Workspace(access)
    within = {name: number_in(request.GET, name) for name in ("run", "source", "collection")}
    everything = queue.listed(access, search=text_in(request.GET, "q"), **within)
    filters = queue.filters(access)
    tests = {name.replace("-", ""): test for name, (_, test) in filters.items()}
    counts = everything.aggregate(all=Count("pk"), **{name: Count("pk", filter=test) for name, test in tests.items()})
    showing = text_in(request.GET, "show")
    label = showing.replace("-", "") if showing in filters else "all"
    listed = everything.filter(tests[label]) if label in tests else everything
    page = page_of(listed.prefetch_related("run__source__upload"), ITEMS_ON_A_PAGE, request, counts[label])
    rows, marks = list(page), workspace.marks
    shown = workspace.shown(rows)
    current = queue.pending(access).filter(pk=at).first() if at else None
    has_gone = bool(at) and current is None
    current = current or next((row for row in rows if row.pk not in marks), rows[0] if rows else None)
    context = {
        "here": reverse("queue", args=[access.module.slug]),
        "page": page,
        "rows": [(row, workspace.statement(row, shown.get(row.pk)), marks.get(row.pk)) for row in rows],
        "filters": [(name, label, counts[name.replace("-", "")]) for name, (label, _) in filters.items()],
        "total": counts["all"],
        "shown": showing,
        "marked": len(marks),
        "stale": drafts.news(workspace),
        "has_gone": has_gone,
        "typed": typed or {},
        "working": not rows and runs.visible(access).filter(state__in=Run.ACTIVE).exists(),
    }
    if current:
        context |= _pane(workspace, current) | _neighbours(workspace, current, listed, page)
    response = render(request, "queue/queue.html", context)
    if typed is not None:
        response["HX-Replace-Url"] = address(request, access, at)
    return response


def address(request: HttpRequest, access: Access, at: int | None) -> str:
    """Of the queue, with its filters. An `at` of 0 asks for the next page."""
    query = request.GET.copy()
    query.pop("at", None)
    if at is not None:
        query["at" if at else "page"] = str(at or (number_in(query, "page") or 1) + 1)
    return f"{reverse('queue', args=[access.module.slug])}?{query.urlencode()}"


def back(request: HttpRequest, access: Access, at: int | None) -> HttpResponse:
    return redirect(address(request, access, at))


def _neighbours(
    workspace: Workspace, current: Candidate, listed: QuerySet[Candidate], page: "Page[Candidate]"
) -> dict[str, object]:
    """Where the keys lead: the item and its page for J and K, and the next item without a mark."""
    rows, keys = list(page), listed.values_list("pk", flat=True)
    at = rows.index(current) if current in rows else -1
    previous = (rows[at - 1].pk, page.number) if at > 0 else None
    following = (rows[at + 1].pk, page.number) if at + 1 < len(rows) else None
    if at == 0 and page.has_previous():
        previous = next(((pk, page.number - 1) for pk in keys[page.start_index() - 2 :][:1]), None)
    if not following and page.has_next():
        following = next(((pk, page.number + 1) for pk in keys[page.end_index() :][:1]), None)
    later = [row for row in (*rows[at + 1 :], *rows[: max(at, 0)]) if row.pk not in workspace.marks]
    # What takes a steward is left for last.
    later.sort(key=lambda row: row.takes_a_steward and not workspace.access.stewards)
    last = next((draft for draft in reversed(workspace.marks.values())), None)
    if last and last.candidate == current:
        last = None
    return {
        "previous": previous,
        "following": following,
        "then": later[0].pk if later else 0 if page.has_next() else current.pk,
        "last": last,
        "last_statement": last
        and workspace.statement(last.candidate, workspace.shown([last.candidate]).get(last.candidate_id)),
    }


def _pane(workspace: Workspace, candidate: Candidate) -> dict[str, object]:
    access = workspace.access
    pks = [candidate.pk, *repeats.of(access, candidate).values_list("pk", flat=True)[:MOST_REPEATS]]
    found = items.of(access, candidates.visible(access).filter(pk__in=pks).order_by("pk"))
    if not (own := [item for item in found if item.candidate == candidate]):
        return {}
    (item,) = workspace.over(own)
    candidate, is_changed = item.candidate, item.claims != own[0].claims
    clashes = workspace.contradicting(candidate, item.claims) if item.tickable and not candidate.is_batch else []
    shown = workspace.shown(draft.candidate for draft in clashes)
    opposed = queue.contradicting(access, candidate).exclude(pk__in=[draft.candidate_id for draft in clashes])
    return {
        "item": item,
        "candidate": candidate,
        "has_speakers": item.missing and speakers.to_name(access, candidate.run.source).exists(),
        "revision": candidate.diffed,
        "preview": previews.of(access, candidate, item.claims, is_changed=is_changed and not item.is_conflict),
        "type_notes": _type_notes(workspace, item, own[0]),
        "repeats": [other for other in found if other.candidate != candidate],
        "clashes": [
            (draft.candidate, workspace.statement(draft.candidate, shown.get(draft.candidate_id))) for draft in clashes
        ],
        "opposed": opposed[:5] if candidate.slot else [],
        "questions": candidate.questions.select_related("asker", "answerer", "assignee"),
        "members": assignments.members(access, candidate.sensitivity) if access.reviews else [],
        "passage": quotes.passage(item.quotes, AROUND, access.clearance),
        # What is no longer said is quoted from an earlier version.
        "passage_source": (
            access.module.sources.get(pk=item.quotes[0].source_id)
            if candidate.withdraws and item.quotes
            else candidate.run.source
        ),
    }


def _type_notes(workspace: Workspace, item: QueueItem, proposed: QueueItem) -> list[str]:
    """Where a new card's type gave way to the reviewer's other marks and edits, or could not."""
    notes, elsewhere = [], [*workspace.brought([item.candidate]), *(made.card for made in workspace.corrections)]
    types = {name_key(card.title): card.type for card in elsewhere}
    proposed_types = {name_key(card.title): card.type for card in proposed.cards}
    for card in (card for card in item.cards if card.new):
        key = name_key(card.title)
        if types.get(key, card.type) != card.type:
            notes.append(
                f"Elsewhere you have “{card.title}” as a {types[key]}, which does not fit what is said here. "
                "Accepting this makes a second card of that name."
            )
        elif (
            key in types
            and proposed_types.get(key, card.type) != card.type
            and not (item.draft and item.draft.is_edited)
        ):
            notes.append(f"“{card.title}” is a {card.type} here, as in another of your marks or edits.")
    return notes
