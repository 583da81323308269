from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction import candidates, runs
from extraction.candidates import rediffing
from ontology.access import Access
from ontology.access.web import for_members
from ontology.errors import Refusal
from ontology.models import Role, Verdict
from review.audit import trail
from review.decisions.authority import Stale
from review.forms.deciding import ConflictForm
from review.queue import items, questions, verdicts

DEPENDENTS_SHOWN = 20


@for_members(Role.CONTRIBUTOR)
def conflict(request: HttpRequest, access: Access, pk: int, number: int) -> HttpResponse:
    run, form = get_object_or_404(runs.visible(access), pk=pk), ConflictForm(request.POST or None)
    if request.method == "POST":
        access.require(Role.STEWARD, "settle a conflict")
    access.module.refresh_from_db()
    found = candidates.visible(access).filter(run=run)
    candidate = get_object_or_404(found, number=number)
    if not (candidate.is_pending and candidate.is_conflict):
        now = "conflicts with nothing now" if candidate.is_pending else f"has been {candidate.state}"
        messages.info(request, f"Candidate {number} {now}.")
        return redirect(f"{run.get_absolute_url()}#candidate-{number}")
    sides = items.of(access, found.filter(number__in=[number, *candidate.rivals]))
    item = next(each for each in sides if each.candidate == candidate)
    rivals = [each for each in sides if each is not item]
    if form.is_valid():
        given = form.cleaned_data
        try:
            if given["verdict"] == "ask":
                questions.ask(access, candidate, given["reason"])
                return redirect(candidate)
            entry = verdicts.settle(access, item, rivals, **given | {"verdict": Verdict(given["verdict"])})
            return redirect("entry", access.module.slug, entry.revision) if entry else redirect(run)
        except Stale as stale:
            rediffing.refresh(run, large_too=False)
            form.add_error(None, f"{stale} Nothing was changed. Look at both sides again.")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    snapshot = access.snapshot()
    linking = snapshot.facts().filter(object__in=[each.fact.subject_id for each in item.standing])
    context = {
        "run": run,
        "item": item,
        "rivals": rivals,
        "standing": trail.traced(snapshot, item.standing),
        "dependents": snapshot.refs(linking.values_list("subject", flat=True)[:DEPENDENTS_SHOWN]).values(),
        "questions": candidate.questions.select_related("asker", "answerer"),
        "titles": items.titles(access),
        "form": form,
        "revision": min(side.candidate.diffed for side in sides),
    }
    return render(request, "runs/conflict.html", context)
