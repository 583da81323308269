"""Finds the revision that a number, a date or a time names."""

import datetime

from django.utils import timezone

from ontology.errors import Refusal
from ontology.models import Entry, Module


def revision_at(module: Module, when: datetime.datetime) -> int:
    entry = Entry.objects.filter(module=module, time__lte=when).order_by("-revision").first()
    return entry.revision if entry else 0


def revision_named(module: Module, when: str) -> int:
    """From a revision, a date (its end) or a date and time."""
    return int(when[:18]) if when.isdecimal() else revision_at(module, span_named(when)[1])


def span_named(when: str) -> tuple[datetime.datetime, datetime.datetime]:
    """The first and the last moment of a date, or of a time's second."""
    try:
        start = datetime.datetime.fromisoformat(when)
        is_day = len(when) <= len("2026-03-31")
        end = (
            datetime.datetime.combine(start, datetime.time.max)
            if is_day
            else start.replace(microsecond=start.microsecond or 999999)
        )
        first, last = (
            (each if each.tzinfo else timezone.make_aware(each)).astimezone(datetime.UTC) for each in (start, end)
        )
        if first.year < 1970:
            raise ValueError
    except (ValueError, OverflowError):
        raise Refusal(
            f"“{when[:40]}” is neither a revision nor a date. Write it like 12, or like 2026-03-31."
        ) from None
    return first, last
