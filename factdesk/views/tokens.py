from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from extraction.forms import LevelField
from ontology import tokens
from ontology.access import Access
from ontology.models import Role
from ontology.web import for_members, number_in


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=60)
    proposes = forms.BooleanField(label="It may add sources, read them, and propose", required=False)
    days = forms.TypedChoiceField(
        label="Lasts",
        choices=[(30, "30 days"), (90, "90 days"), (365, "A year"), (0, "Until revoked")],
        coerce=int,
        initial=90,
    )

    def __init__(self, access: Access, *args: Any) -> None:
        super().__init__(*args)
        self.fields["clearance"] = LevelField(access, label="Sees up to")
        self.fields["proposes"].disabled = not access.contributes


@for_members(Role.VIEWER)
def token_list(request: HttpRequest, access: Access) -> HttpResponse:
    if "revoke" in request.POST:
        if not tokens.revoke(access, number_in(request.POST, "revoke") or 0):
            raise Http404
        messages.success(request, "The token is revoked.")
        return redirect("tokens", access.module.slug)
    form, secret = TokenForm(access, request.POST or None), ""
    if form.is_valid():
        secret, form = tokens.create(access, **form.cleaned_data), TokenForm(access)
    context = {"form": form, "secret": secret, "tokens": tokens.visible(access), "now": timezone.now()}
    return render(request, "modules/tokens.html", context | {"api": request.build_absolute_uri("/api/v1/")})
