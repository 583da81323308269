from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path, reverse_lazy
from django.views.generic import RedirectView

from factdesk.api import rest
from factdesk.views import accounts, errors, language_models, members, modules, tokens

in_a_module: list[URLPattern | URLResolver] = [
    path("", modules.enter, name="module"),
    path("members/", members.member_list, name="members"),
    path("settings/", modules.settings, name="settings"),
    path("tokens/", tokens.token_list, name="tokens"),
    path("", include("extraction.urls")),
    path("", include("review.urls")),
]
change_password = auth.PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url=reverse_lazy("home")
)
handler500 = errors.server_error
urlpatterns = [
    path("", modules.home, name="home"),
    path("setup/<token>/", accounts.setup, name="setup"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("account/", accounts.profile, name="profile"),
    # In place of allauth's own, which would not count wrong passwords as ours does.
    path("account/login/", login_not_required(RedirectView.as_view(pattern_name="sign-in", query_string=True))),
    path("account/password/reset/", accounts.forgot_password),
    path("account/", include("allauth.urls")),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", change_password, name="password"),
    path("password/<uidb64>/<token>/", accounts.reset_password, name="reset"),
    path("users/", accounts.user_list, name="users"),
    path("language-models/", language_models.set_up, name="language-models"),
    path("join/<token>/", members.join, name="join"),
    path("modules/new/", modules.create, name="new-module"),
    path("modules/demo/", modules.open_demo, name="demo"),
    path("api/v1/", rest.urls()),
    path("m/<slug:slug>/", include(in_a_module)),
]
