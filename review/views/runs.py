from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from extraction import candidates, extractors, runs
from extraction.candidates import rediffing
from extraction.candidates.proposals import WHO_ARE_WE
from extraction.models import Candidate, Lead, Run
from extraction.sources import speakers, uploads, versions
from extraction.tables import saved
from ontology.access import Access
from ontology.access.web import by_htmx, for_members, text_in
from ontology.errors import NotAllowed, Refusal
from ontology.models import Entry, Role, Verdict
from review import queue
from review.audit import differences
from review.decisions import picks
from review.decisions.authority import Stale
from review.decisions.marks import Mark
from review.forms.deciding import PickForm
from review.forms.exchange import RunExportForm
from review.jobs import dispatch
from review.models import ReviewJob
from review.queue import items, promotion
from review.queue.items import QueueItem
from review.queue.workspace import Workspace
from review.team import assignments

CANDIDATES_ON_A_PAGE, CARDS_ON_A_PAGE = 100, 50


@for_members(Role.CONTRIBUTOR)
def run_page(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = get_object_or_404(runs.visible(access), pk=pk)
    context = {"run": run, "source": run.source, "may_change": runs.may_change(access, run.source)}
    if by_htmx(request):
        return render(request, "runs/progress.html", context) if run.active else HttpResponseClientRefresh()
    # Turning the page sends the form too, so that the pick and the reason come along.
    turned_to, workspace, status = text_in(request.POST, "page"), Workspace(access), 200
    form = PickForm(None if turned_to else request.POST or None)
    if request.method == "POST":
        access.require(Role.REVIEWER, "decide")
        try:
            if form.is_valid():
                return redirect(_decide(request, workspace, run, form) or run)
        except Stale as stale:
            rediffing.refresh(run)
            form.add_error(None, f"{stale} Nothing was promoted. The page now shows what stands, with your ticks kept.")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 403 if isinstance(refusal, NotAllowed) else 200
    revision = rediffing.revision_of(run)
    found = candidates.visible(access).filter(run=run)
    page = Paginator(found, CANDIDATES_ON_A_PAGE).get_page(turned_to or request.GET.get("page"))
    is_table = bool(run.source.upload.tables) and run.state == Run.State.DONE
    mapped = list(runs.visible(access).filter(source__upload__origin=run.source).order_by("-pk")[:10])
    if is_table and len(mapped) == 1 and not (page.paginator.count or run.all_warnings or run.observations):
        # This week's export says nothing new about the model, so its records are what one came for.
        return redirect(mapped[0])
    shown = workspace.over(items.of(access, found[max(0, page.start_index() - 1) : page.end_index()]))
    pick, ticked = _turned(request, shown)
    lacks_a_team = run.source.upload.kind == "document" and any(
        each.candidate.is_pending and WHO_ARE_WE in each.missing for each in shown
    )
    context |= {
        "form": form,
        "pick": pick,
        "shown": workspace.digest,
        "reason": text_in(request.POST, "reason"),
        "revision": revision,
        "page": page,
        "items": shown,
        "unfolded": [each for each in shown if not each.is_folded],
        "folded": [each for each in shown if each.is_folded],
        "leads": items.leads(access, run),
        "dismissed": Lead.objects.filter(run__source=run.source, state=Lead.State.DISMISSED).count(),
        "lacks_a_team": lacks_a_team,
        "titles": items.titles(access) if lacks_a_team else (),
        # With one candidate, there is nothing to choose between.
        "ticked": ticked or (["1"] if page.paginator.count == 1 and page[0].is_routine else []),
        "absent": access.snapshot().cards(run.records.get("absent_cards", [])),
        "saved": saved.likely_for(access, run.source) if is_table and not mapped else None,
        "waiting": queue.waiting(found),
        "any_tickable": access.reviews
        and found.filter(state=Candidate.State.PENDING).exclude(status="conflict").exists(),
        "is_sent": bool(extractors.named(run.extractor).sends_to),
        "in_other_runs": queue.pending(access)
        .filter(run__source__in=versions.every(run.source))
        .exclude(run=run)
        .count(),
        "resembled": run.source.upload.resembles_id
        and not uploads.is_cited(run.source)
        and access.module.sources.filter(
            pk=run.source.upload.resembles_id, erased=None, sensitivity__lte=access.clearance
        ).first(),
        "members": assignments.members(access, run.source.sensitivity) if access.reviews else [],
        "speakers": speakers.to_name(access, run.source),
        "latest": run.source.runs.filter(kind=run.kind).latest("pk"),
        "export": RunExportForm(access, initial={"ceiling": max(1, run.source.sensitivity)}),
        "observations": items.observations(access, run),
        "mapped": mapped,
        "promoting": dispatch.under_way(access.module)
        .filter(kind__in=(ReviewJob.Kind.PROMOTE, ReviewJob.Kind.REVERT))
        .exists(),
    }
    return render(request, "runs/run.html", context, status=status)


@require_safe
@for_members(Role.CONTRIBUTOR)
def batch(request: HttpRequest, access: Access, pk: int, number: int) -> HttpResponse:
    found = candidates.visible(access).filter(run=pk, is_batch=True).select_related("run__source__upload")
    candidate = get_object_or_404(found, number=number)
    page = Paginator(differences.cards_of_batch(candidate), CARDS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"candidate": candidate, "run": candidate.run, "page": page}
    context["differences"] = differences.of_batch(candidate, page, access.clearance)
    return render(request, "runs/batch.html", context)


def _decide(request: HttpRequest, workspace: Workspace, run: Run, form: PickForm) -> Entry | ReviewJob | None:
    given, ticked = form.cleaned_data, request.POST.getlist("number")
    if text_in(request.POST, "shown") not in ("", workspace.digest):
        raise Stale("Your marks or edits have changed since this page was loaded.")
    verdict = Verdict(given["verdict"])
    marked_otherwise = {pk for pk, draft in workspace.marks.items() if draft.kind != verdict}
    marks: dict[int, Mark] = {}
    for text in (given["pick"], ",".join(ticked)):
        picked = picks.marks(
            workspace.access, run, {verdict: text}, given["reason"], given["seen"], not_routine=marked_otherwise
        )
        marks |= {mark.candidate_id: mark for mark in picked}
    if not marks:
        everything = (
            "“all” leaves out conflicts, hypotheses and whatever else needs a closer look, and nothing is left."
        )
        raise Refusal(everything if given["pick"] else "Tick some candidates, or type their numbers.")
    return promotion.promote(workspace, promotion.picked(workspace, list(marks.values())))


def _turned(request: HttpRequest, shown: list[QueueItem]) -> tuple[str, list[str]]:
    """The pick and the ticks to show. What was ticked on another page is kept in the pick."""
    here, ticked = {str(item.candidate.number) for item in shown}, request.POST.getlist("number")
    pick = text_in(request.POST, "pick")
    return pick or ",".join(number for number in ticked if number not in here), ticked
