"""Receives, raises and discards sources."""

import datetime
import hashlib
from dataclasses import dataclass, field, replace
from functools import partial
from typing import BinaryIO

from django.db import transaction
from django.utils import timezone

from extraction import runs
from extraction.models import Arrival, Candidate, Collection, Run, Upload
from extraction.readers import Options, limits
from extraction.sources import erasure, originals, parts, speakers, versions
from ontology.access import Access
from ontology.errors import NotAllowed, Refusal
from ontology.models import Module, Role, Source, SourceClass
from ontology.sensitivity import Sensitivity

# People talking are experts on their own work. Records are observations.
CLASS_OF_KIND = {
    "transcript": SourceClass.EXPERT,
    "chat": SourceClass.COMMUNITY,
    "document": SourceClass.EXPERT,
    "table": SourceClass.OBSERVATIONAL,
}


@dataclass(frozen=True)
class Details:
    """What the uploader says about a source. A date or class that is left out is taken from the file."""

    date: datetime.date | None = None
    source_class: int | None = None
    sensitivity: int = Sensitivity.INTERNAL
    options: Options = field(default_factory=Options)


@dataclass(frozen=True)
class Receipt:
    run: Run
    # The module had these bytes already, and `run` is its earlier run.
    seen_before: bool = False
    # If it had them at a lower level: whether it raised that.
    warning: str = ""


def receive(
    access: Access,
    name: str,
    file: BinaryIO,
    details: Details | None = None,
    *,
    extractor: str = "",
    again: bool = False,
    queue: bool = True,
    collection: Collection | None = None,
    version_of: Source | None = None,
) -> Receipt:
    details = details or Details()
    if version_of:
        version_of = _latest_version(access, version_of)
        # Editing a page does not widen its audience, or change how it is read.
        own = details.options if details.options != Options() else Options(**version_of.upload.options)
        details = replace(details, sensitivity=max(details.sensitivity, version_of.sensitivity), options=own)
        collection = collection or version_of.upload.collection
    require_leave_to_add(access, details)
    size = file.seek(0, 2)
    limits.check_size(size)
    file.seek(0)
    source = new_source(access, hashlib.file_digest(file, "sha256").hexdigest(), details)  # type: ignore[arg-type]
    file.seek(0)
    originals.keep(source, name, iter(lambda: file.read(1 << 20), b""))
    try:
        with transaction.atomic():
            # Two uploads of one file at once make one source.
            Module.locked(access.module.pk)
            earlier = runs.visible(access).filter(source__digest=source.digest, kind=Run.Kind.EXTRACT).order_by("-pk")
            # A page may go back to what it once said, and that is a new version.
            earlier = earlier.filter(source=version_of) if version_of else earlier
            # Asking for the file to be read in another way makes another source.
            alike = (run for run in earlier if details.options in (Options(), Options(**run.source.upload.options)))
            if last := next(alike, None):
                _renew_original(last.source, source)
                was_only_read = last.extractor == runs.READ_ONLY != extractor
                has_lapsed = last.state in (Run.State.FAILED, Run.State.CANCELLED) or parts.is_due_again(last.source)
                warning = _raise_as_asked(access, last.source, details.sensitivity)
                last.source.refresh_from_db()
                if again or was_only_read or (has_lapsed and not last.active):
                    return Receipt(runs.start(access, last.source, extractor=extractor, queue=queue), warning=warning)
                return Receipt(last, seen_before=True, warning=warning)
            source.save()
            chosen = {"date_chosen": details.date is not None, "class_chosen": details.source_class is not None}
            Upload.objects.create(
                source=source,
                size=size,
                stored=timezone.now(),
                options=vars(details.options),
                collection=collection,
                **chosen,
            )
            if version_of:
                versions.join(source, version_of)
                last_run = version_of.runs.filter(kind=Run.Kind.EXTRACT).order_by("pk").last()
                extractor = extractor or (last_run.extractor if last_run and runs.stays_here(last_run) else "")
            return Receipt(runs.start(access, source, extractor=extractor, queue=queue))
    except BaseException:
        originals.remove(source)
        raise


def make_a_version(access: Access, source: Source, previous: Source) -> Run:
    """For a source that was uploaded as a new one. It is run again, for its changes only."""
    runs.require_change(access, source)
    with transaction.atomic():
        _require_undecided(source, "So it can no longer become a version of another.")
        previous = _latest_version(access, previous)
        if Upload.objects.filter(source=source).exclude(series=None).exists():
            raise Refusal("It is a version already.")
        versions.join(source, previous)
        versions.carry_the_team(source)
        raise_level(source, previous.sensitivity)
        return runs.start_afresh(access, source, keep_marked=True)


def _latest_version(access: Access, source: Source) -> Source:
    latest = versions.every(source).filter(module=access.module, erased=None).last()
    if latest is None or latest.sensitivity > access.clearance:
        raise Refusal("There is no such source in this module, so nothing can be its later version.")
    # A version supersedes what is pending from the earlier one.
    runs.require_change(access, latest)
    return latest


def require_leave_to_add(access: Access, details: Details) -> None:
    access.require(Role.CONTRIBUTOR, "add a source")
    require_clearance(access, details.sensitivity)
    if details.date and is_future(details.date):
        raise Refusal("The source's date is in the future.")


def is_future(date: datetime.date) -> bool:
    """With a day's grace, for an uploader in a later time zone."""
    return date > timezone.localdate() + datetime.timedelta(1)


def require_clearance(access: Access, level: int) -> None:
    if level > access.clearance:
        raise NotAllowed("That sensitivity is above your clearance, so you could not follow the run.")


def _renew_original(earlier: Source, copy: Source) -> None:
    if not originals.exists(earlier):
        name, data = originals.load(copy)
        originals.keep(earlier, name, [data])
        Upload.objects.filter(source=earlier).update(stored=timezone.now())
    originals.remove(copy)


def new_source(access: Access, digest: str, details: Details) -> Source:
    return Source(
        module=access.module,
        digest=digest,
        date=details.date or timezone.localdate(),
        source_class=SourceClass.EXPERT if details.source_class is None else details.source_class,
        sensitivity=int(details.sensitivity),
        uploader=access.user,
    )


def correct(access: Access, source: Source, *, date: datetime.date, source_class: int) -> None:
    runs.require_change(access, source)
    with transaction.atomic():
        _require_undecided(source, "Its date and kind are in the ledger now, so they can no longer change.")
        Source.objects.filter(pk=source.pk).update(date=date, source_class=source_class)
        Upload.objects.filter(source=source).update(date_chosen=True, class_chosen=True)


def raise_level(source: Source, level: int) -> None:
    """Raises the source and what was made of it. Facts that were promoted from it are the controller's to raise."""
    Source.objects.filter(pk=source.pk, sensitivity__lt=level).update(sensitivity=level)
    Candidate.objects.filter(run__source=source, sensitivity__lt=level).update(sensitivity=level)
    # At its new level it may repeat facts, and name cards, that were hidden from it. So its diffs are due again.
    Candidate.objects.filter(run__source=source, state=Candidate.State.PENDING).update(diffed=0)
    layouts = [
        table["layout"]
        for tables in Upload.objects.filter(source=source).values_list("tables", flat=True)
        for table in tables
    ]
    # A template gives its table's headings away.
    source.module.mappings.filter(layout__in=layouts, sensitivity__lt=level).update(sensitivity=level)
    speakers.raise_what_it_told(source, level)
    source.refresh_from_db()


def sharing_its_text(source: Source, below: int) -> list[Source]:
    """What must rise with it: what was mapped from it, its other versions, and the exports compared with it."""
    others = versions.every(source).filter(sensitivity__lt=below).exclude(pk=source.pk)
    rising = [member for version in (source, *others) for member in parts.family(version)]
    # The list grows as it is read, since a later workbook may hold the sheets of other mappings too.
    for member in rising:
        for later in parts.later_exports(member).filter(sensitivity__lt=below):
            rising += [part for part in parts.family(later) if part not in rising]
    return rising


def heed_marking(source: Source, marked: Sensitivity | None) -> list[str]:
    """Raises a source to the level that its file is marked with. Returns a warning if it did."""
    if marked is None or marked <= source.sensitivity:
        return []
    raise_level(source, int(marked))
    # A later version that came before this one was read took its level from it.
    for later in versions.every(source).filter(pk__gt=source.pk, decisions=None):
        raise_level(later, int(marked))
    return [f"The file is marked {marked.word}, so that is its sensitivity."]


def discard(access: Access, source: Source) -> None:
    """Removes a wrong upload, with its file, text, runs and candidates, and all that was mapped from it."""
    runs.require_change(access, source)
    with transaction.atomic():
        runs.lock(source)
        family, previous = parts.family(source), versions.earlier(source).last()
        if is_the_latest := previous is not None and versions.every(source).last() == source:
            Arrival.objects.filter(source=source).update(source=previous)
        for member in reversed(family):
            _require_undecided(member, "Decisions rest on it, so it cannot be discarded. A steward can erase it.")
            speakers.forget_what_it_told(member)
            # What is on record about it, such as a download, must stay on record.
            if member.events.exists():
                erasure.remove_text(member, access.user)
            else:
                Source.objects.filter(pk=member.pk).delete()
            transaction.on_commit(partial(originals.remove, member))
        if previous and is_the_latest:
            _bring_back(access, previous)


def _bring_back(access: Access, version: Source) -> None:
    """The discarded version may have superseded candidates that this one still says."""
    last = version.runs.filter(kind=Run.Kind.EXTRACT).order_by("pk").last()
    superseded = Candidate.objects.filter(run__source__in=versions.every(version), state=Candidate.State.SUPERSEDED)
    if last and last.state == Run.State.DONE and superseded.exists():
        runs.again(access, version, last.extractor if runs.stays_here(last) else "")


def _require_undecided(source: Source, otherwise: str) -> None:
    runs.lock(source)
    if is_cited(source):
        raise Refusal(f"Candidates of this source have been decided. {otherwise}")


def is_cited(source: Source) -> bool:
    return source.decisions.exists() or source.seals.exists()


def _raise_as_asked(access: Access, source: Source, level: int) -> str:
    """For bytes that the module has at a lower level. Returns what the uploader must be told."""
    if level <= max(source.sensitivity, Sensitivity.INTERNAL):
        return ""
    was, asked, family = Sensitivity(source.sensitivity).word, Sensitivity(level).word, sharing_its_text(source, level)
    if runs.may_change(access, source) and not any(map(is_cited, family)):
        for member in family:
            raise_level(member, level)
        return f"The module had this file as {was}. It is now {asked}."
    why = "decisions rest on it" if runs.may_change(access, source) else "someone else uploaded it"
    return f"The module has this file as {was}. It was not raised to {asked}, since {why}. Raise it on its own page."
