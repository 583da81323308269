"""The page on which a reviewer edits a candidate."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from extraction import candidates
from extraction.candidates.statements import counted
from extraction.models import Candidate
from ontology.access import Access
from ontology.access.web import for_members, number_in
from ontology.errors import Refusal
from ontology.models import Role
from review.changes import typed
from review.decisions import reasons
from review.forms.editing import EditForm
from review.models import Draft
from review.queue import drafts, editing, items
from review.queue.workspace import Workspace, drafts_of
from review.views.queue import address, back


@for_members(Role.REVIEWER, "edit a candidate")
def edit(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    candidate = get_object_or_404(candidates.visible(access).filter(Candidate.EDITABLE), pk=pk)
    workspace = Workspace(access)
    (item,) = workspace.over([items.of_one(access, candidate)])
    draft = item.draft
    claims = draft.claims if item.fate and draft and draft.edit else workspace.claims_of(item.candidate)
    # A strike leaves a candidate without its claims.
    form = EditForm(access.module, claims, request.POST or None, draft.text if draft else "") if claims else None
    if form and not item.fate and form.is_valid():
        try:
            made = editing.resolved(access, claims, form.typed())
            seen, reason = number_in(request.POST, "seen") or 0, form.cleaned_data["reason"]
            if made.claims == claims and not (made.corrections or item.is_edited or item.is_conflict or item.missing):
                drafts.mark(access, item.candidate, Draft.Kind.ACCEPT, seen=seen, text=reason)
            else:
                drafts.save_edit(access, item.candidate, made, seen=seen, text=reason)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if warning := reasons.name_warning(reason):
                messages.warning(request, warning)
            if tell_of(request, access, item.candidate, made):
                messages.success(request, "It is marked as accepted, as you see it here.")
            return back(request, access, pk)
    context = {"item": item, "form": form, "titles": items.titles(access), "queue": address(request, access, pk)}
    return render(request, "queue/edit.html", context)


@require_POST
@for_members(Role.REVIEWER, "drop an edit")
def drop(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    candidate = get_object_or_404(candidates.visible(access), pk=pk)
    (item,) = Workspace(access).over([items.of_one(access, candidate)])
    drafts.drop_edit(access, candidate)
    if item.is_edited:
        messages.info(request, f"Your edit is dropped, with its mark. It read: “{item.statement[:500]}”")
    return back(request, access, pk)


def tell_of(request: HttpRequest, access: Access, candidate: Candidate, made: editing.Edit) -> bool:
    """Says what else a saved edit did. Returns whether the candidate is now marked."""
    if warning := typed.name_warning(made.claims):
        messages.warning(request, warning)
    following, unable = drafts.reach(access, candidate, made.corrections) if made.corrections else (0, 0)
    if following:
        messages.info(request, f"The change also holds for {counted(following, 'other pending candidate')}.")
    if unable:
        messages.warning(request, f"It does not fit {counted(unable, 'other pending candidate')} with that name.")
    return drafts_of(access).filter(candidate=candidate).exclude(kind="").exists()
