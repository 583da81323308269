"""Reads settings from the environment. A refusal never repeats the value, which may hold a password."""

import os
import zoneinfo
from contextlib import suppress
from urllib.parse import urlsplit

import dj_database_url

from ontology.errors import Refusal


def number(variable: str, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not (text.isdecimal() and int(text)):
        raise Refusal(f"{variable} must be a whole number above zero.")
    return int(text)


def address(variable: str, *schemes: str) -> str:
    text = os.environ.get(variable, "")
    with suppress(ValueError):
        parts = urlsplit(text)
        if not text or (parts.scheme in schemes and parts.hostname and parts.port != 0):
            return text
    raise Refusal(f"{variable} must be an address such as {schemes[0]}://host or {schemes[1]}://host:port.")


def time_zone() -> str:
    name = os.environ.get("FACTDESK_TIME_ZONE") or "UTC"
    try:
        return zoneinfo.ZoneInfo(name).key
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal("FACTDESK_TIME_ZONE must name a time zone, such as Europe/Dublin.") from None


def database() -> dj_database_url.DBConfig | None:
    if not (url := os.environ.get("DATABASE_URL")):
        return None
    with suppress(ValueError):
        settings = dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True)
        is_named = settings["NAME"] or "service" in settings.get("OPTIONS", {})
        if is_named and settings["ENGINE"] in ("django.db.backends.postgresql", "django.db.backends.sqlite3"):
            return settings
    raise Refusal("DATABASE_URL must be like postgres://user:password@host:5432/name, with symbols percent-encoded.")
