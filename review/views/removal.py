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
from review.removal import search

MOST_LISTED = 500


@for_members(Role.STEWARD, "remove a person")
def remove_person(request: HttpRequest, access: Access) -> HttpResponse:
    """Always by POST, so that the name is in no address, cookie or session."""
    search.require_admin(access)
    form = RemovalForm(request.POST or None)
    context: dict[str, object] = {"form": form, "listed": f":{MOST_LISTED}"}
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
        found = search.parts(access, wanted)
        parts = [(f"part{at}-", word, found[word]) for at, word in enumerate(wanted.parts) if word in found]
        context |= {"searched": True, "traces": search.find(access, wanted), "parts": parts}
    return render(request, "removal/person.html", context)
