"""What is done to a module's ledger as a whole: reverting, striking and verifying."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from ontology.access import Access
from ontology.access.web import for_members, number_in, saved_as, text_in
from ontology.errors import Refusal
from ontology.ledger.verification import Checkpoint
from ontology.models import Channel, Decision, Fact, Role
from review import controller
from review.audit import trail
from review.audit.changelog import change_log
from review.changes import revert_previews
from review.jobs import dispatch
from review.models import ReviewJob

LONGEST_CHECKPOINT = 10_000


@for_members(Role.STEWARD, "revert a promotion")
def revert(request: HttpRequest, access: Access, revision: int) -> HttpResponse:
    entry, reason = (
        get_object_or_404(trail.entries(access.snapshot()), revision=revision),
        text_in(request.POST, "reason"),
    )
    context: dict[str, object] = {"entry": entry, "reason": reason}
    try:
        if request.method == "POST":
            return redirect(dispatch.revert(access, entry, reason, text_in(request.POST, "shown")))
    except Refusal as refusal:
        context["error"] = str(refusal)
    try:
        if dispatch.is_large(access, entry):
            revert_previews.refuse_if_reverted(access, entry)
            context["log"] = change_log(access, entry)
        else:
            context["revert"] = revert_previews.preview(access, entry)
    except Refusal as refusal:
        context["obstacle"] = str(refusal)
    return render(request, "audit/revert.html", context)


@require_POST
@for_members(Role.STEWARD, "strike text")
def strike(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot, rows, cards = access.snapshot(), list[Fact | Decision](), []
    if key := text_in(request.POST, "card"):
        cards.append(get_object_or_404(snapshot.rows([key])))
    elif fact := number_in(request.POST, "fact"):
        rows.append(get_object_or_404(snapshot.history(), pk=fact))
    else:
        rows.append(get_object_or_404(snapshot.decisions(), pk=number_in(request.POST, "decision") or 0))
    return redirect(
        controller.strike(module=access.module, rows=rows, cards=cards, user=access.member, channel=Channel.WEB)
    )


@require_safe
@for_members(Role.VIEWER)
def checkpoint(request: HttpRequest, access: Access) -> HttpResponse:
    name = f"{access.module.slug}-checkpoint-{access.module.revision}.json"
    return HttpResponse(Checkpoint.of(access.module).to_json(), "application/json", headers=saved_as(name))


@for_members(Role.STEWARD, "verify the ledger")
def verify(request: HttpRequest, access: Access) -> HttpResponse:
    context: dict[str, object] = {}
    if request.method == "POST":
        try:
            file = request.FILES.get("checkpoint")
            saved = Checkpoint.parse(file.read(LONGEST_CHECKPOINT)) if file else None
            if isinstance(verified := dispatch.verify(access, saved), ReviewJob):
                return redirect(verified)
            context["verified"] = verified
        except Refusal as refusal:
            context["error"] = refusal
    return render(request, "audit/verify.html", context)
