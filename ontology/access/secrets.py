"""Keeps keys for other services, encrypted with the installation's secret key, which is not in the database."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from ontology.models import Secret


def keep(name: str, value: str) -> None:
    Secret.objects.update_or_create(name=name, defaults={"sealed": sealed(name, value)})


def recall(name: str) -> str:
    """Empty if there is none, or the installation's secret key has changed since."""
    secret = Secret.objects.filter(name=name).first()
    return opened(name, secret.sealed) if secret else ""


def sealed(name: str, value: str) -> str:
    return _cipher(name).encrypt(value.encode()).decode()


def opened(name: str, text: str) -> str:
    try:
        return _cipher(name).decrypt(text).decode()
    except InvalidToken:
        return ""


def forget(name: str) -> None:
    Secret.objects.filter(name=name).delete()


def _cipher(name: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("factdesk.secrets", name, algorithm="sha256").digest()))
