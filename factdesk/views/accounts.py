from allauth.account.views import password_reset
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.debug import sensitive_post_parameters

from factdesk import accounts, demo, sign_in
from factdesk.forms import SetupForm, SignInForm
from ontology.access.web import number_in, signed_in
from ontology.errors import NotAllowed, Refusal
from ontology.models import User


class SignIn(LoginView):
    template_name, form_class = "accounts/sign_in.html", SignInForm

    def has_an_admin(self) -> bool:
        return accounts.first_admin() is not None

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return sign_in.finish(self.request, form.get_user(), self.get_success_url())


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    """Without mail, allauth's page would promise a message that never comes."""
    response: HttpResponse = password_reset(request) if settings.HAS_MAIL else redirect("sign-in")
    return response


def profile(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        User.objects.filter(pk=signed_in(request).pk).update(wants_digest="digest" in request.POST)
        messages.success(request, "Saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html")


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


@login_not_required
@sensitive_post_parameters()
def reset_password(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    """Django's own view moves the token into a session, so that opening the link would write to the database."""
    user = PasswordResetConfirmView().get_user(uidb64)
    if not (isinstance(user, User) and default_token_generator.check_token(user, token)):
        return render(request, "accounts/password.html", {"validlink": False})
    form = SetPasswordForm(user, request.POST or None)
    if form.is_valid():
        return sign_in.finish(request, form.save(), reverse("home"))
    return render(request, "accounts/password.html", {"form": form, "validlink": True})


def user_list(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise NotAllowed("It takes a site admin to see the users.")
    for action, active in (("deactivate", False), ("reactivate", True)):
        if pk := number_in(request.POST, action):
            accounts.set_active(admin=signed_in(request), user=get_object_or_404(User, pk=pk), active=active)
            return redirect("users")
    if pk := number_in(request.POST, "second_factor"):
        Authenticator.objects.filter(user=pk).delete()
        return redirect("users")
    context: dict[str, object] = {"users": User.objects.order_by("username")}
    context["with_a_factor"] = set(Authenticator.objects.values_list("user", flat=True))
    if pk := number_in(request.POST, "user"):
        user = get_object_or_404(User, pk=pk, is_active=True)
        path = reverse(
            "reset", args=[urlsafe_base64_encode(str(pk).encode()), default_token_generator.make_token(user)]
        )
        accounts.forgive(user.username)
        context |= {"link": request.build_absolute_uri(path), "chosen": user}
    return render(request, "accounts/users.html", context)
