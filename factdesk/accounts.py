"""Creates users. There is no default password: the first admin comes from a signed link or the command line."""

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from filelock import FileLock

from ontology.errors import Refusal
from ontology.models import User

LINK_SECONDS = 24 * 3600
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
            if User.objects.filter(username__iexact=user.username).exists():
                raise IntegrityError
            user.save()
    except IntegrityError:
        raise Refusal(f"There is already a user “{name}”.") from None
    return user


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
