from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from factdesk import accounts, mail
from factdesk.forms import AccountForm, InvitationForm, StandingForm
from ontology.access import Access, members
from ontology.access.web import for_members, number_in, signed_in
from ontology.errors import Refusal
from ontology.models import Role


@for_members(Role.STEWARD, "manage members")
def member_list(request: HttpRequest, access: Access) -> HttpResponse:
    module = access.module
    if request.method == "POST":
        try:
            _act(request, access)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("members", module.slug)
    listed = module.memberships.select_related("user").order_by("-role", "user__username")
    context = {
        "rows": [
            (each, StandingForm(initial={"role": each.role, "clearance": each.clearance}, auto_id=f"{each.pk}-%s"))
            for each in listed
        ],
        "form": InvitationForm(),
        "invitations": module.invitations.filter(until__gt=timezone.now()).select_related("inviter").order_by("pk"),
    }
    return render(request, "modules/members.html", context)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := members.invitation(token)) is None:
        message = "It has been used, withdrawn or has expired. Ask the steward for a new one."
        return render(request, "refusal.html", {"title": "This link no longer works", "message": message}, status=404)
    form = AccountForm(request.POST if request.method == "POST" and not request.user.is_authenticated else None)
    if request.method == "POST" and request.user.is_authenticated:
        return redirect(members.accept(token, signed_in(request)))
    if form.is_valid():
        try:
            with transaction.atomic():
                user = accounts.create_user(name=form.cleaned_data["name"], password=form.cleaned_data["password"])
                module = members.accept(token, user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, user)
            return redirect(module)
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation})


def _act(request: HttpRequest, access: Access) -> None:
    member = number_in(request.POST, "member")
    form = (StandingForm if member else InvitationForm)(request.POST)
    if pk := number_in(request.POST, "withdraw"):
        access.module.invitations.filter(pk=pk).delete()
    elif pk := number_in(request.POST, "remove"):
        removed = get_object_or_404(access.module.memberships, pk=pk)
        members.remove(access, removed)
        messages.success(request, f"{removed.user} is no longer a member.")
    elif not form.is_valid():
        raise Refusal("Choose a role and a clearance.")
    elif member:
        members.change(access, get_object_or_404(access.module.memberships, pk=member), **form.cleaned_data)
        messages.success(request, "The membership is changed.")
    else:
        address = form.cleaned_data.pop("address", "")
        link = request.build_absolute_uri(reverse("join", args=[members.invite(access, **form.cleaned_data)]))
        # Shown after a redirect, so that reloading the page makes no second one.
        messages.success(request, link, extra_tags="link")
        if address:
            mail.send_invitation(access, address, link)
            messages.success(request, "The link is also on its way by e-mail.")
