from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ontology.access import Access
from ontology.access.web import for_members
from ontology.errors import Refusal
from ontology.models import Role
from review import verifying
from review.forms.removal import RemovalForm
from review.removal import finding, removing

MOST_LISTED = 500


@for_members(Role.STEWARD, "remove a person")
def remove_person(request: HttpRequest, access: Access) -> HttpResponse:
    """Always by POST and with no redirect, so that the name is in no address, cookie or session."""
    finding.require_admin(access)
    form = RemovalForm(request.POST or None)
    context: dict[str, object] = {"form": form, "listed": f":{MOST_LISTED}"}
    if form.is_valid():
        wanted = form.cleaned_data["spellings"]
        if "remove" in request.POST:
            try:
                context["removed"] = removing.remove(access, wanted, form.choice())
                context["verified"] = verifying.on_record(access)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        context |= {"searched": True, "traces": finding.find(access, wanted), "parts": finding.parts(access, wanted)}
    return render(request, "removal/person.html", context)
