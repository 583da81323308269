from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction import candidates, runs
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Channel, Module, Role, Verdict
from ontology.snapshot import Snapshot
from ontology.web import for_members, signed_in
from review import controller, queue, trail
from review.authority import Stale
from review.controller import Mark
from review.forms import ConflictForm


@for_members(Role.CONTRIBUTOR)
def conflict(request: HttpRequest, access: Access, pk: int, number: int) -> HttpResponse:
    run = get_object_or_404(runs.visible(access), pk=pk)
    found = candidates.visible(access).filter(run=run)
    form = ConflictForm(request.POST or None)
    if request.method == "POST":
        access.require(Role.STEWARD, "settle a conflict")
    if form.is_valid():
        candidate, given = get_object_or_404(found, number=number), form.cleaned_data
        marks = [Mark(candidate.pk, Verdict(given["verdict"]), given["reason"], given["seen"])]
        if given["verdict"] == Verdict.REPLACE:
            # The other sides in the same source lose with the same stroke.
            losers = found.filter(number__in=candidate.rivals, state="pending")
            marks += [Mark(each.pk, Verdict.KEEP, given["reason"], given["seen"]) for each in losers]
        try:
            entry = controller.decide(module=access.module, user=signed_in(request), marks=marks, channel=Channel.WEB)
            return redirect("entry", access.module.slug, entry.revision) if entry else redirect(run)
        except Stale as stale:
            form.add_error(None, f"{stale} Nothing was changed. Look at both sides again.")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    revision = candidates.refresh(run)
    candidate = get_object_or_404(found, number=number)
    if not (candidate.is_pending and candidate.is_conflict):
        now = "conflicts with nothing now" if candidate.is_pending else f"has been {candidate.state}"
        messages.info(request, f"Candidate {number} {now}.")
        return redirect(f"{run.get_absolute_url()}#candidate-{number}")
    items = queue.items(access, found.filter(number__in=[number, *candidate.rivals]))
    item = next(each for each in items if each.candidate == candidate)
    snapshot = Snapshot.of(Module.objects.get(pk=run.module_id), access.clearance)
    context = {
        "run": run,
        "item": item,
        "rivals": [each for each in items if each is not item],
        "standing": trail.traced(snapshot, item.standing),
        "form": form,
        "revision": revision,
    }
    return render(request, "runs/conflict.html", context)
