"""Creates users. There is no default password: the first admin comes from a signed link or the command line."""

import datetime
import re

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import FileLock

from extraction.models import Candidate
from ontology.errors import NotAllowed, Refusal
from ontology.models import FailedSignIn, User

LINK_SECONDS = 24 * 3600
MOST_FAILURES, PAUSE = 8, datetime.timedelta(minutes=15)
_signer = signing.TimestampSigner(salt="factdesk.setup")


def create_user(*, name: str, password: str, admin: bool = False) -> User:
    user = User(username=User.normalize_username(name), is_superuser=admin)
    try:
        user.clean_fields(exclude=["password"])
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    user.set_password(password)
    try:
        with transaction.atomic():
            if User.objects.filter(username__iregex=f"^{re.escape(user.username)}$").exists():
                raise IntegrityError
            user.save()
    except IntegrityError:
        raise Refusal(f"There is already a user “{name}”.") from None
    return user


def set_active(*, admin: User, user: User, active: bool) -> None:
    """An account is never deleted, since the ledger names it. Inactive, it opens nothing, nor do its tokens."""
    if user == admin:
        raise Refusal("You cannot deactivate your own account. Ask another site admin.")
    User.objects.filter(pk=user.pk).update(is_active=active)
    if not active:
        # Their conflicts go to whoever is next.
        Candidate.objects.filter(assignee=user).update(assignee=None, is_announced=False)


def sign_in(name: str, password: str) -> User:
    """The attempt is counted before the password is checked, so that guesses sent together are all counted."""
    FailedSignIn.objects.filter(time__lt=timezone.now() - PAUSE).delete()
    attempt = FailedSignIn.objects.create(name=_key(name))
    if FailedSignIn.objects.filter(name=attempt.name).count() > MOST_FAILURES:
        attempt.delete()
        raise NotAllowed(
            f"Too many wrong passwords. Wait {PAUSE.seconds // 60} minutes, or ask a site admin for a reset."
        )
    # Names differ by more than their case. SQLite itself ignores case only in ASCII.
    typed, known = User.normalize_username(name), list(User.objects.values_list("username", flat=True))
    alike = (other for other in known if other.casefold() == typed.casefold())
    user = authenticate(username=typed if typed in known else next(alike, typed), password=password)
    if not isinstance(user, User):
        raise NotAllowed("The name or the password is wrong.")
    forgive(name)
    return user


def forgive(name: str) -> None:
    FailedSignIn.objects.filter(name=_key(name)).delete()


def _key(name: str) -> str:
    return salted_hmac("factdesk.sign-in", name.casefold(), algorithm="sha256").hexdigest()


def first_admin() -> User | None:
    return User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()


def setup_token() -> str:
    return _signer.sign("admin")


def opens_setup(token: str) -> bool:
    """Only while the token is recent and there has never been an admin."""
    try:
        _signer.unsign(token, max_age=LINK_SECONDS)
    except signing.BadSignature:
        return False
    return not User.objects.filter(is_superuser=True).exists()


def create_first_admin(*, token: str, name: str, password: str) -> User:
    with FileLock(settings.HOME / "setup.lock"):
        if not opens_setup(token):
            raise Refusal("This link has been used or has expired.")
        return create_user(name=name, password=password, admin=True)
