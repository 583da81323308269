"""What django-allauth may do here. Signing in proves who someone is, and never gives them a role."""

import logging
import string
from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import perform_login
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string

from ontology.access import secrets
from ontology.errors import Refusal
from ontology.models import User

logger = logging.getLogger(__name__)


def finish(request: HttpRequest, user: User, to: str) -> HttpResponse:
    """Every way in goes through here, so that none passes by a second factor."""
    response: HttpResponse = perform_login(request, user, email_verification="none", redirect_url=to)
    return response


def context(request: HttpRequest) -> dict[str, bool]:
    return {"has_mail": settings.HAS_MAIL, "has_company": bool(settings.OIDC_URL)}


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        # The page's header says who is signed in.
        if "logged_in" not in (message_template or ""):
            super().add_message(request, level, message_template, *args, **more)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.warning("The mail server did not take a message (%s).", type(error).__name__)
            raise Refusal("The mail server did not take the message. Try again later, or tell a site admin.") from error

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        # An error would tell a stranger that the address has an account.
        with suppress(Refusal):
            super().send_password_reset_mail(user, email, context)


class CompanyAccounts(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        """The account sees nothing until someone invites it."""
        return True


class SecondFactors(DefaultMFAAdapter):  # type: ignore[misc]
    def encrypt(self, text: str) -> str:
        return secrets.sealed("second-factor", text)

    def decrypt(self, encrypted_text: str) -> str:
        """If the installation's secret key has changed, no code fits, and a site admin turns the factor off."""
        return secrets.opened("second-factor", encrypted_text) or get_random_string(32, string.ascii_uppercase)
