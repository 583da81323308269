"""A module's webhooks and chats, and the log of what was sent to them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from ontology import jobs, sensitivity
from ontology.access import Access
from ontology.access.web import for_members, number_in
from ontology.errors import Refusal
from ontology.models import Role
from review.models import Delivery, Outlet
from review.team import outlets

DELIVERIES_SHOWN = 50


class OutletForm(forms.Form):
    kind = forms.ChoiceField(choices=Outlet.Kind)
    address = forms.CharField(
        max_length=2000,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="A webhook's https:// address, or a chat's as Apprise writes it (slack://…). It is not shown again.",
    )
    ceiling = forms.TypedChoiceField(
        label="Tell it of nothing above", choices=sensitivity.choices, coerce=int, initial=1
    )


@sensitive_post_parameters()
@for_members(Role.STEWARD, "see webhooks and chats")
def outlet_list(request: HttpRequest, access: Access) -> HttpResponse:
    outlets.require_admin(access)
    module, form = access.module, OutletForm(request.POST if "address" in request.POST else None)
    deliveries = Delivery.objects.filter(outlet__module=module).select_related("outlet").order_by("-pk")
    if form.is_valid():
        try:
            if signing := outlets.add(access, **form.cleaned_data):
                messages.success(request, signing, extra_tags="secret")
        except Refusal as refusal:
            form.add_error("address", str(refusal))
    elif pk := number_in(request.POST, "remove"):
        outlets.remove(access, get_object_or_404(module.outlets, pk=pk))
    elif pk := number_in(request.POST, "test"):
        outlets.queue(
            get_object_or_404(module.outlets, pk=pk), "test", {"text": "This is a test."}, module.get_absolute_url()
        )
    elif pk := number_in(request.POST, "retry"):
        jobs.retry(get_object_or_404(deliveries, pk=pk), tries=0)
    if request.method == "POST" and not form.errors:
        return redirect("outlets", module.slug)
    context = {"form": form, "outlets": module.outlets.order_by("pk"), "deliveries": deliveries[:DELIVERIES_SHOWN]}
    return render(request, "team/outlets.html", context)
