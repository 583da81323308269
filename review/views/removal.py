from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ontology.access import Access
from ontology.access.web import for_members
from ontology.errors import Refusal
from ontology.models import Role
from review.audit import verification
from review.forms.removal import RemovalForm
from review.jobs import dispatch
from review.models import ReviewJob
from review.removal import report, search


@for_members(Role.STEWARD, "remove a person")
def remove_person(request: HttpRequest, access: Access) -> HttpResponse:
    """Always by POST, so that the name is in no address, cookie or session."""
    search.require_admin(access)
    form = RemovalForm(request.POST or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        wanted = form.cleaned_data["spellings"]
        if "remove" in request.POST:
            try:
                removed = dispatch.remove(access, wanted, form.ticks())
                if isinstance(removed, ReviewJob):
                    return redirect(removed)
                context |= {"removed": removed, "verified": verification.on_record(access)}
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        context["found"] = found = dispatch.search_for(access, wanted)
        if isinstance(found, ReviewJob):
            return redirect(found)
    return render(request, "removal/person.html", context)


def searched(request: HttpRequest, access: Access, job: ReviewJob) -> HttpResponse:
    search.require_admin(access)
    if not (found := report.kept_by(job)):
        messages.info(request, "That search is no longer kept. Search again.")
        return redirect("remove-person", access.module.slug)
    form = RemovalForm(initial={"spellings": "\n".join(found.spellings)})
    return render(request, "removal/person.html", {"form": form, "found": found})
