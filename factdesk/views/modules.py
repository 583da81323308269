import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from extraction import extractors
from extraction.candidates import visible
from extraction.runs import servers
from extraction.runs.metering import used_this_month
from factdesk import demo
from factdesk.forms import ModuleForm, SettingsForm
from ontology.access import Access, access_of, modules_of
from ontology.access.modules import create_module
from ontology.access.web import for_members, signed_in
from ontology.errors import NotAllowed, Refusal
from ontology.models import Event, Role, User
from review import queue


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    accesses = [access for module in modules_of(user) if (access := access_of(user, module))]
    rows = [
        (access, sum(access.snapshot().type_counts().values()), queue.waiting(visible(access))) for access in accesses
    ]
    has_demo = any(access.module.is_demo for access in accesses)
    return render(request, "modules/home.html", {"rows": rows, "has_demo": has_demo})


def create(request: HttpRequest) -> HttpResponse:
    _admin(request)
    form = ModuleForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            return redirect(create_module(slug=given["slug"], name=given["name"], vocabulary_name=given["vocabulary"]))
        except Refusal as refusal:
            form.add_error("slug", str(refusal))
    return render(request, "modules/create.html", {"form": form})


@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    return redirect(demo.set_up(_admin(request)))


@require_safe
@for_members(Role.VIEWER)
def enter(request: HttpRequest, access: Access) -> HttpResponse:
    return redirect("sources" if access.contributes else "cards", access.module.slug)


@for_members(Role.STEWARD, "change the settings")
def settings(request: HttpRequest, access: Access) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=copy.copy(access.module))
    if form.is_valid():
        # The same row holds the revision, which a promotion may be moving.
        form.instance.save(update_fields=SettingsForm.Meta.fields)
        if changed := "; ".join(f"{form[name].label}: {form.cleaned_data[name]}" for name in form.changed_data):
            Event.objects.create(module=access.module, kind=Event.Kind.SETTINGS, user=access.user, detail=changed)
        messages.success(request, "The settings are saved.")
        return redirect("settings", access.module.slug)
    context = {
        "form": form,
        "tokens": used_this_month(access.module),
        "set_ups": [servers.set_up(name, access.module) for name in extractors.services()],
    }
    return render(request, "modules/settings.html", context)


def _admin(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_superuser:
        raise NotAllowed("It takes a site admin to create a module.")
    return user
