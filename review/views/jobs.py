from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from ontology.access import Access
from ontology.access.web import by_htmx, for_members
from ontology.models import Role
from review.models import ReviewJob


@require_safe
@for_members(Role.REVIEWER)
def job_page(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    job, slug = get_object_or_404(ReviewJob, pk=pk, module=access.module, user=access.member), access.module.slug
    if by_htmx(request) and not job.active:
        return HttpResponseClientRefresh()
    if job.state != ReviewJob.State.DONE or job.kind == ReviewJob.Kind.REMOVE:
        return render(request, "jobs/job.html", {"job": job})
    if "revision" in job.outcome:
        return redirect("entry", slug, job.outcome["revision"])
    return redirect("run", slug, job.outcome["run"]) if "run" in job.outcome else redirect("audit", slug)
