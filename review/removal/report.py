"""What a search for a person found, as the boxes to tick. A job keeps it in a private file, for about an hour."""

import datetime
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from extraction.privacy.wanted import Wanted
from extraction.sources import originals
from ontology.access import Access
from ontology.models import Module
from review.models import ReviewJob
from review.removal import search

MOST_LISTED, KEPT_FOR = 500, datetime.timedelta(hours=1)


@dataclass(frozen=True)
class Report:
    spellings: list[str]
    # Rendered, and empty if there is nothing to tick.
    places: SafeString
    # Whether the name, or a word of it, is anywhere in the module.
    is_found: bool
    # The accounts that have the name.
    users: list[str]


def of(access: Access, wanted: Wanted) -> Report:
    traces, found = search.find(access, wanted), search.parts(access, wanted)
    parts = [(f"part{at}-", word, found[word]) for at, word in enumerate(wanted.parts) if word in found]
    context = {"module": access.module, "traces": traces, "parts": parts, "listed": f":{MOST_LISTED}"}
    places = render_to_string("removal/traces.html", context) if traces or traces.unsearched or parts else ""
    return Report(wanted.spellings, SafeString(places), bool(traces or parts), traces.users)


def set_aside(report: Report) -> str:
    return originals.set_aside([report.spellings, report.places, report.is_found, report.users])


def kept_by(job: ReviewJob) -> Report | None:
    is_recent = job.finished and timezone.now() - job.finished < KEPT_FOR
    if not (is_recent and originals.is_set_aside(job.outcome["report"])):
        return None
    spellings, places, is_found, users = originals.what_was_set_aside(job.outcome["report"])
    return Report(spellings, SafeString(places), is_found, users)


def drop_all(module: Module) -> None:
    """What a removal or an erasure takes away must stay in none of them."""
    for job in ReviewJob.objects.filter(module=module, kind=ReviewJob.Kind.SEARCH, outcome__has_key="report"):
        originals.drop_what_was_set_aside(job.outcome["report"])
