from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from factdesk import accounts, demo
from factdesk.forms import SetupForm
from ontology.errors import Refusal


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.opens_setup(token):
        message = (
            "It has been used, or has expired. Sign in, or restart Factdesk for a new link if there is no admin yet."
        )
        return render(request, "refusal.html", {"title": "This link no longer works", "message": message}, status=404)
    form = SetupForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            admin = accounts.create_first_admin(token=token, name=given["name"], password=given["password"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, admin)
            return redirect(demo.set_up(admin) if given["demo"] else "home")
    return render(request, "accounts/setup.html", {"form": form})
