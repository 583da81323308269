from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction import candidates, runs
from extraction.candidates import rediffing, statements
from extraction.models import Candidate
from ontology import logic
from ontology.access import Access
from ontology.access.web import for_members, number_in, text_in
from ontology.errors import Refusal
from ontology.models import Role, Verdict
from review import queue
from review.audit import trail
from review.decisions import repeats
from review.decisions.authority import Stale
from review.forms.deciding import ConflictForm
from review.queue import items, questions
from review.queue.verdicts import Conflict
from review.queue.workspace import drafts_of

DEPENDENTS_SHOWN = 20


@for_members(Role.CONTRIBUTOR)
def conflict(request: HttpRequest, access: Access, pk: int, number: int) -> HttpResponse:
    run = get_object_or_404(runs.visible(access), pk=pk)
    if request.method == "POST":
        access.require(Role.STEWARD, "settle a conflict")
    access.module.refresh_from_db()
    candidate = get_object_or_404(candidates.visible(access), run=run, number=number)
    sides = _sides(access, candidate, number_in(request.GET, "with"))
    item, rivals = sides.item, sides.rivals
    if not (candidate.is_pending and (candidate.is_conflict or rivals)):
        said = (
            f"Candidate {number} is no longer pending: {item.fate}."
            if item.fate
            else f"Candidate {number} conflicts with nothing now."
        )
        typed = [text for name in ("reason", "value") if (text := text_in(request.POST, name))]
        messages.info(request, " ".join([said, *(f"You typed: “{text}”" for text in typed)]))
        return redirect(f"{run.get_absolute_url()}#candidate-{number}")
    form = ConflictForm(request.POST or None, [rival.candidate.pk for rival in rivals])
    if form.is_valid():
        given = form.cleaned_data
        try:
            if given["verdict"] == "ask":
                questions.ask(access, candidate, given["reason"])
                return redirect(candidate)
            said_by_form = {name: given[name] for name in ("reason", "seen", "value")}
            return redirect(sides.settle(Verdict(given["verdict"]), scopes=form.scopes(), **said_by_form) or run)
        except Stale as stale:
            rediffing.refresh(run, large_too=False)
            form.add_error(None, f"{stale} Nothing was changed. Look at both sides again.")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    snapshot = access.snapshot()
    linking = snapshot.facts().filter(object__in=[fact.fact.subject_id for fact in item.standing])
    other_sides = [statements.in_full(fact.claim, access.module.vocabulary) for fact in item.standing]
    other_sides += [rival.candidate.statement for rival in rivals]
    lowest = min((fact.fact.sensitivity for fact in item.standing), default=candidate.level)
    context = {
        "lower": lowest if lowest < candidate.level else None,
        "other_side": next(iter(other_sides), ""),
        "run": run,
        "item": item,
        "disputed": sides.disputed(item),
        "rivals": [(rival, form[f"scope{rival.candidate.pk}"], sides.disputed(rival)) for rival in rivals],
        "standing": trail.traced(snapshot, item.standing),
        "dependents": snapshot.refs(linking.values_list("subject", flat=True)[:DEPENDENTS_SHOWN]).values(),
        "repeats": repeats.of(access, candidate).count(),
        "opposed": queue.contradicting(access, candidate).exclude(pk__in=[rival.candidate.pk for rival in rivals])[:5],
        "is_edited": drafts_of(access).filter(candidate=candidate, is_edited=True).exists(),
        "is_of_a_card_itself": sides.is_of_a_card_itself,
        "questions": candidate.questions.select_related("asker", "answerer"),
        "titles": items.titles(access),
        "form": form,
        "revision": min(side.candidate.diffed for side in (item, *rivals)),
    }
    return render(request, "runs/conflict.html", context)


def _sides(access: Access, candidate: Candidate, other: int | None) -> Conflict:
    """Its rivals are those of its own run, and the one of another run that is asked for, if that contradicts it."""
    item, vocabulary = items.of_one(access, candidate), access.module.vocabulary
    pending = queue.pending(access).filter(is_batch=False)
    rivals = (
        items.of(access, pending.filter(run=candidate.run_id, number__in=candidate.rivals)) if candidate.rivals else []
    )
    for rival in items.of(access, pending.filter(pk=other).exclude(run=candidate.run_id)) if other else ():
        is_opposed = candidate.slot and candidate.slot == rival.candidate.slot and candidate.key != rival.candidate.key
        if is_opposed or any(logic.clash(ours, theirs, vocabulary) for ours in item.claims for theirs in rival.claims):
            rivals.append(rival)
    return Conflict(access, item, rivals)
