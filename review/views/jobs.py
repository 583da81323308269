from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from ontology.access import Access
from ontology.access.web import by_htmx, for_members
from ontology.jobs.leases import MOST_ATTEMPTS
from ontology.models import Role
from review.exports import prepared
from review.jobs import steps
from review.models import ReviewJob
from review.views import removal


@require_safe
@for_members(Role.VIEWER)
def job_page(request: HttpRequest, access: Access, pk: int) -> HttpResponseBase:
    job, slug = get_object_or_404(ReviewJob, pk=pk, module=access.module, user=access.member), access.module.slug
    if by_htmx(request) and not job.active:
        return HttpResponseClientRefresh()
    is_done, kept = job.state == ReviewJob.State.DONE, job.outcome
    if is_done and job.kind == ReviewJob.Kind.VERIFY:
        access.require(Role.STEWARD, "verify the ledger")
        return render(request, "audit/verify.html", {"verified": kept | {"time": job.finished}})
    if is_done and job.kind == ReviewJob.Kind.SEARCH:
        return removal.searched(request, access, job)
    if is_done and job.kind == ReviewJob.Kind.EXPORT and "download" in request.GET:
        file = prepared.opened(access, kept)
        return FileResponse(file, as_attachment=True, filename=kept["name"], content_type=kept["type"])
    if not (is_done or job.active) and job.attempts >= MOST_ATTEMPTS and (entry := steps.entry_made_by(job)):
        return redirect(entry)
    if not is_done or job.kind in (ReviewJob.Kind.REMOVE, ReviewJob.Kind.EXPORT):
        return render(request, "jobs/job.html", {"job": job})
    if "revision" in job.outcome:
        return redirect("entry", slug, job.outcome["revision"])
    return redirect("run", slug, job.outcome["run"]) if "run" in job.outcome else redirect("audit", slug)
