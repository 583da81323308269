from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from factdesk.forms import TokenForm
from ontology.access import Access, tokens
from ontology.access.web import for_members, number_in
from ontology.models import Role


@for_members(Role.VIEWER)
def token_list(request: HttpRequest, access: Access) -> HttpResponse:
    if "revoke" in request.POST:
        if not tokens.revoke(access, number_in(request.POST, "revoke") or 0):
            raise Http404
        messages.success(request, "The token is revoked.")
        return redirect("tokens", access.module.slug)
    form = TokenForm(access, request.POST or None)
    if form.is_valid():
        # Shown after a redirect, so that reloading the page makes no second one.
        messages.success(request, tokens.create(access, **form.cleaned_data), extra_tags="secret")
        return redirect("tokens", access.module.slug)
    context = {"form": form, "tokens": tokens.visible(access), "now": timezone.now()}
    return render(request, "modules/tokens.html", context | {"api": request.build_absolute_uri("/api/v1/")})
