import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from extraction import extractors
from extraction.forms.servers import ServerForm
from extraction.runs import servers
from ontology.access.web import signed_in
from ontology.errors import Refusal
from ontology.models import Module, User


@sensitive_post_parameters()
def set_up(request: HttpRequest) -> HttpResponse:
    admin, panels = signed_in(request), []
    servers.require_admin(admin)
    for name in extractors.services():
        found = servers.set_up(name)
        form = ServerForm(found, request.POST if request.POST.get("extractor") == name else None)
        if form.is_valid():
            _act(request, admin, name, form)
            return redirect("language-models")
        panels.append((found, form))
    return render(request, "accounts/language_models.html", {"panels": panels, "modules": Module.objects.all()})


def _act(request: HttpRequest, admin: User, name: str, form: ServerForm) -> None:
    before = servers.set_up(name)
    if "forget" in request.POST:
        servers.forget_key(admin, name)
        messages.success(request, f"{before.service.title}: the key is removed.")
        return
    servers.save(admin, name, **form.cleaned_data)
    if before.server.key and not servers.set_up(name).server.key:
        messages.warning(request, "The address has changed, so the stored key was removed. Enter it again.")
    if "test" not in request.POST:
        messages.success(request, f"{before.service.title}: saved.")
        return
    try:
        messages.success(request, f"It works. {servers.test(admin, name)} Now choose it in a module's settings.")
    except Refusal as refusal:
        # The admin is on that page already.
        cause = re.sub(
            r" A site admin can check (.*?) under Language models(?:, or in \w+)?", r" Check \1", str(refusal)
        )
        messages.error(request, f"Saved, but the test failed. {cause}")
