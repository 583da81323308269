"""What a reviewer does in the queue: marking, asking, undoing and promoting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction import candidates
from extraction.models import Candidate
from ontology.access import Access
from ontology.access.web import for_members, number_in, text_in
from ontology.errors import Refusal
from ontology.models import Role
from review.decisions import reasons
from review.models import Draft, Question
from review.queue import drafts, editing, items, previews, promotion, questions
from review.queue.workspace import Workspace
from review.views.edits import tell_of
from review.views.queue import address, back, page_at


@require_POST
@for_members(Role.REVIEWER, "mark a candidate")
def mark(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    candidate, form = get_object_or_404(candidates.visible(access), pk=pk), request.POST
    kind, seen, reason = text_in(form, "kind") or "accept", number_in(form, "seen") or 0, text_in(form, "reason")
    try:
        if same := text_in(form, "same"):
            edit = _as_the_suggested_card(access, candidate, same)
            drafts.save_edit(access, candidate, edit, seen=seen, text=reason)
            if not tell_of(request, access, candidate, edit):
                return back(request, access, pk)
        elif kind == "ask":
            questions.ask(access, candidate, text_in(form, "question"))
            messages.success(request, "Your question is sent. Any contributor can answer it under Questions.")
        elif kind == "instead":
            drafts.accept_instead(access, candidate, seen=seen, text=reason)
        elif kind in Draft.Kind.values:
            drafts.mark(access, candidate, Draft.Kind(kind), seen=seen, text=reason)
        else:
            raise Refusal("Choose accept, reject or ask.")
    except Refusal as refusal:
        return _refused(request, access, candidate, refusal, "reason", "question")
    return back(request, access, number_in(form, "then"))


@require_POST
@for_members(Role.REVIEWER, "give a reason")
def reason(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """For a mark that was just made. It answers with one line, and leaves the page as it is."""
    candidate, problem = get_object_or_404(candidates.visible(access), pk=pk), ""
    text = text_in(request.POST, "reason")
    try:
        drafts.give_reason(access, candidate, text)
    except Refusal as refusal:
        problem = str(refusal)
    return render(request, "queue/reason_saved.html", {"problem": problem, "warning": reasons.name_warning(text)})


@require_POST
@for_members(Role.REVIEWER, "undo a mark")
def undo(request: HttpRequest, access: Access) -> HttpResponse:
    drafts.clear_stale(access)
    candidate = drafts.undo(access)
    return back(request, access, candidate.pk if candidate else None)


@require_POST
@for_members(Role.REVIEWER, "clear a mark")
def dismiss_news(request: HttpRequest, access: Access) -> HttpResponse:
    drafts.clear_stale(access)
    return back(request, access, number_in(request.GET, "at"))


@for_members(Role.REVIEWER, "promote")
def promote(request: HttpRequest, access: Access) -> HttpResponse:
    """It lists the marks first. No key on that page promotes by itself, so stray typing cannot."""
    if request.method == "POST":
        try:
            return _promote(request, access)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    workspace = Workspace(access)
    marks = promotion.marks_of(workspace)
    listed = []
    for item in workspace.over(
        items.of(access, Candidate.objects.filter(pk__in=workspace.marks).order_by("impact", "pk"))
    ):
        # A merge's headline does not say what moves.
        is_summed_up = item.candidate.headline and workspace.marks[item.candidate.pk].is_accept
        listed.append((item, previews.of(access, item.candidate, item.claims).changes if is_summed_up else []))
    context = {
        "items": listed,
        "marked": len(marks),
        "repeats": len(promotion.with_repeats(workspace, marks)) - len(marks),
        "digest": promotion.digest(marks),
        "stale": drafts.news(workspace),
        "queue": address(request, access, number_in(request.GET, "at")),
    }
    return render(request, "queue/promote.html", context)


@require_POST
@for_members(Role.CONTRIBUTOR, "answer a question")
def answer(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    question = get_object_or_404(Question.objects.filter(candidate__in=candidates.visible(access)), pk=pk)
    try:
        questions.answer(access, question, text_in(request.POST, "answer"))
    except Refusal as refusal:
        return _refused(request, access, question.candidate, refusal, "answer")
    return back(request, access, question.candidate_id)


def _promote(request: HttpRequest, access: Access) -> HttpResponse:
    # The page has already told of those that it names.
    if news := drafts.clear_stale(access, known=request.POST.getlist("stale")):
        raise Refusal(" ".join([*news[:3], "Nothing was promoted yet. Your other marks are kept."]))
    workspace = Workspace(access)
    marks = promotion.marks_of(workspace)
    if text_in(request.POST, "shown") not in ("", promotion.digest(marks)) and marks:
        raise Refusal("Your marks have changed since this list was made. Nothing was promoted. Look at it again.")
    entry = promotion.promote(workspace, marks)
    return redirect(entry) if entry else back(request, access, None)


def _refused(request: HttpRequest, access: Access, candidate: Candidate, refusal: Refusal, *names: str) -> HttpResponse:
    """The same item, with what was typed. Where it has no field for that any more, the message repeats it."""
    typed = {name: text for name in names if (text := text_in(request.POST, name))}
    has_a_field = candidate.is_pending and not isinstance(refusal, questions.Answered) and not candidate.is_conflict
    echo = [] if has_a_field else [f"You typed: “{text}”" for text in typed.values()]
    messages.error(request, " ".join([str(refusal), *echo]))
    return page_at(request, access, candidate.pk, typed if candidate.is_pending else {})


def _as_the_suggested_card(access: Access, candidate: Candidate, key: str) -> editing.Edit:
    (item,) = Workspace(access).over([items.of_one(access, candidate)])
    names = {}
    for card in access.snapshot().cards([key]):
        for ref, offered in item.suggestions:
            if any(match["id"] == key for match in offered):
                names[ref] = card.ref
    if not names:
        raise Refusal(f"That card is no longer offered{f', since {item.fate}' if item.fate else ''}.")
    return editing.resolved(access, item.claims, editing.Typed(item.claims, names, same=names.keys()))
