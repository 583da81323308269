"""The queue: its list on one side, and one item with its source on the other."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from extraction import candidates, runs
from extraction.candidates import statements
from extraction.models import Candidate, Run
from extraction.sources import quotes, speakers
from ontology.access import Access
from ontology.access.web import for_members, number_in, page_of, text_in
from ontology.claims import Claim
from ontology.errors import Refusal
from ontology.models import Role
from review import queue
from review.changes import typed
from review.forms.editing import EditForm
from review.models import Draft, Question
from review.queue import drafts, items, questions

ITEMS_ON_A_PAGE, MOST_REPEATS, AROUND = 50, 10, 12


@require_safe
@for_members(Role.CONTRIBUTOR)
def queue_page(request: HttpRequest, access: Access) -> HttpResponse:
    stale = drafts.stale(access)
    everything = queue.listed(access, search=text_in(request.GET, "q"), run=number_in(request.GET, "run"))
    counts = everything.aggregate(
        all=Count("pk"),
        **{name.replace("-", ""): Count("pk", filter=test) for name, (_, test) in queue.FILTERS.items()},
    )
    shown = text_in(request.GET, "show")
    label = shown.replace("-", "") if shown in queue.FILTERS else "all"
    listed = everything.filter(queue.FILTERS[shown][1]) if shown in queue.FILTERS else everything
    page = page_of(listed, ITEMS_ON_A_PAGE, request, counts[label])
    rows, marks = list(page), {draft.candidate_id: draft for draft in drafts.mine(access) if draft not in stale}
    current = queue.pending(access).filter(pk=number_in(request.GET, "at") or 0).first()
    current = current or next((each for each in rows if each.pk not in marks), rows[0] if rows else None)
    context = {
        "page": page,
        "rows": [(each, marks.get(each.pk)) for each in rows],
        "filters": [(name, label, counts[name.replace("-", "")]) for name, (label, _) in queue.FILTERS.items()],
        "total": counts["all"],
        "shown": shown,
        "marked": len(marks),
        "stale": stale,
        "working": runs.visible(access).filter(state__in=(Run.State.QUEUED, Run.State.RUNNING)).exists(),
    }
    if current:
        at = rows.index(current) if current in rows else -1
        later = [each for each in (*rows[at + 1 :], *rows[: max(at, 0)]) if each.pk not in marks]
        context |= _pane(access, current, marks.get(current.pk))
        context |= {"previous": rows[at - 1] if at > 0 else None, "following": next(iter(rows[at + 1 :]), None)}
        context["then"] = later[0].pk if later else 0 if page.has_next() else current.pk
    return render(request, "queue/queue.html", context)


@require_POST
@for_members(Role.REVIEWER, "mark a candidate")
def mark(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    candidate, form = get_object_or_404(candidates.visible(access), pk=pk), request.POST
    kind, seen, edit = text_in(form, "kind") or "accept", number_in(form, "seen") or 0, []
    try:
        if same := text_in(form, "same"):
            edit = _as_the_suggested_card(access, items.of_one(access, candidate), same)
        if kind not in Draft.Kind.values:
            raise Refusal("Choose accept, reject or ask.")
        drafts.mark(
            access,
            candidate,
            Draft.Kind(kind),
            seen=seen,
            text=text_in(form, "question" if kind == "ask" else "reason"),
            edit=edit,
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _back(request, access, pk)
    return _back(request, access, number_in(form, "then"))


@for_members(Role.REVIEWER, "edit a candidate")
def edit(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    candidate = get_object_or_404(queue.pending(access).filter(is_batch=False, headline=""), pk=pk)
    item = items.of_one(access, candidate)
    form = EditForm(access.module, item.claims, request.POST or None)
    if form.is_valid():
        try:
            claims = typed.with_names(access, form.claims(), form.names())
            drafts.mark(access, candidate, Draft.Kind.ACCEPT, seen=number_in(request.POST, "seen") or 0, edit=claims)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if warning := typed.name_warning(claims):
                messages.warning(request, warning)
            return _back(request, access, None)
    return render(request, "queue/edit.html", {"item": item, "form": form, "titles": items.titles(access)})


@require_POST
@for_members(Role.REVIEWER, "undo a mark")
def undo(request: HttpRequest, access: Access) -> HttpResponse:
    drafts.clear_stale(access)
    candidate = drafts.undo(access)
    return _back(request, access, candidate.pk if candidate else None)


@require_POST
@for_members(Role.REVIEWER, "clear a mark")
def dismiss_news(request: HttpRequest, access: Access) -> HttpResponse:
    drafts.clear_stale(access)
    return _back(request, access, number_in(request.GET, "at"))


@require_POST
@for_members(Role.REVIEWER, "promote")
def promote(request: HttpRequest, access: Access) -> HttpResponse:
    try:
        # The page has already told of those that it names.
        if news := drafts.clear_stale(access, known=request.POST.getlist("stale")):
            raise Refusal(" ".join([*news[:3], "Nothing was promoted yet. Your other marks are kept."]))
        if entry := drafts.promote(access):
            return redirect(entry)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _back(request, access, None)


@require_POST
@for_members(Role.CONTRIBUTOR, "answer a question")
def answer(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    question = get_object_or_404(Question.objects.filter(candidate__in=queue.pending(access)), pk=pk)
    try:
        questions.answer(access, question, text_in(request.POST, "answer"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _back(request, access, question.candidate_id)


def _as_the_suggested_card(access: Access, item: items.QueueItem, key: str) -> list[Claim]:
    names = {}
    for card in access.snapshot().cards([key]):
        for ref, offered in item.suggestions:
            if any(match["id"] == key for match in offered):
                names[ref] = card.ref
    return typed.with_names(access, item.claims, names)


def _back(request: HttpRequest, access: Access, at: int | None) -> HttpResponse:
    """To the queue, with its filters. An `at` of 0 asks for the next page."""
    query = request.GET.copy()
    query.pop("at", None)
    if at is not None:
        query["at" if at else "page"] = str(at or (number_in(query, "page") or 1) + 1)
    return redirect(f"{reverse('queue', args=[access.module.slug])}?{query.urlencode()}")


def _pane(access: Access, candidate: Candidate, draft: Draft | None) -> dict[str, object]:
    pks = [candidate.pk, *queue.repeats(access, candidate).values_list("pk", flat=True)[:MOST_REPEATS]]
    found = items.of(access, candidates.visible(access).filter(pk__in=pks).order_by("pk"))
    if not (item := next((each for each in found if each.candidate == candidate), None)):
        return {}
    claims = list(draft.claims) if draft and draft.edit else item.claims
    return {
        "item": item,
        "candidate": item.candidate,
        "draft": draft,
        "edited": statements.statement(claims, access.module.vocabulary) if draft and draft.edit else "",
        "has_speakers": candidate.missing and speakers.to_name(access, candidate.run.source).exists(),
        "revision": item.candidate.diffed,
        "changes": [] if candidate.is_batch else items.before_and_after(access, claims),
        "repeats": [each for each in found if each is not item],
        "opposed": queue.contradicting(access, candidate)[:5],
        "questions": candidate.questions.select_related("asker", "answerer"),
        "passage": quotes.passage(item.quotes, AROUND, access.clearance),
    }
