"""Finds the revision that a number, a date or a time names."""

import datetime

from dateutil import parser
from django.utils import timezone

from ontology.errors import Refusal
from ontology.models import Entry, Module


def revision_at(module: Module, when: datetime.datetime) -> int:
    entry = Entry.objects.filter(module=module, time__lte=when).order_by("-revision").first()
    return entry.revision if entry else 0


def revision_named(module: Module, when: str) -> int:
    """From a revision, a date (its end) or a date and time."""
    return int(when[:18]) if when.isdecimal() else revision_at(module, span_named(when)[1])


def span_named(when: str, *, or_revision: bool = True) -> tuple[datetime.datetime, datetime.datetime]:
    """The first and the last moment of a date, or of a time's minute or second."""
    try:
        first, last = (
            (moment if moment.tzinfo else timezone.make_aware(moment)).astimezone(datetime.UTC)
            for moment in _ends(when.strip())
        )
        if not 1970 <= first.year < 9000:
            raise ValueError
    except (ValueError, OverflowError):
        what = "neither a revision nor a date. Write it like 12," if or_revision else "not a date. Write it like"
        raise Refusal(f"“{when[:40]}” is {what} 2026-03-31 or 31 Mar 2026.") from None
    return first, last


def _ends(when: str) -> tuple[datetime.datetime, datetime.datetime]:
    # What the text leaves out is taken from the default, so two defaults give both ends of what it names.
    earliest, latest = datetime.datetime.min, datetime.datetime.max.replace(day=28)  # noqa: DTZ901
    zones = {"UTC": datetime.UTC, timezone.localtime().tzname() or "": timezone.get_current_timezone()}

    def zone(name: str | None, offset: int | None) -> datetime.tzinfo | None:
        if offset is not None:
            return datetime.timezone(datetime.timedelta(seconds=offset))
        return zones.get(name, timezone.get_current_timezone()) if name else None

    starts_with_the_year = when[:4].isdecimal()
    first, last = (parser.parse(when, default=default, tzinfos=zone) for default in (earliest, latest))
    if first.date() != last.date():
        raise ValueError
    if not starts_with_the_year and parser.parse(when, default=earliest, tzinfos=zone, dayfirst=True) != first:
        raise Refusal(f"“{when[:40]}” can be read with the day or the month first. Write it like 31 Mar 2026.")
    if first.microsecond == last.microsecond == 0:
        last = last.replace(microsecond=999999)
    return first, last
