"""What is kept of a source's file, people and text."""

from collections.abc import Iterable
from itertools import starmap

from django.db import models
from django.urls import reverse
from django.utils import timezone

from extraction.segments import Mask, Segment
from ontology import sensitivity
from ontology.models import Module, Source
from ontology.storage import bulk


class Collection(models.Model):
    """The pages that came in one zip or folder, or were chosen together. It holds no text."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="collections")
    # How many files were not taken, for each reason.
    left_out = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Collection {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.module.slug, self.pk])


class Upload(models.Model):
    """What is known about a source's file."""

    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="upload")
    # Redacted, since a file's name can be personal. Empty until then.
    name = models.CharField(max_length=255, blank=True)
    size = models.PositiveBigIntegerField()
    # Since when its original file has been kept. None once that is deleted.
    stored = models.DateTimeField(null=True)
    # How a person has said that it should be read.
    options = models.JSONField(default=dict)
    # Where the uploader left the default, what the file says about itself is used instead.
    date_chosen = models.BooleanField(default=False)
    class_chosen = models.BooleanField(default=False)
    # Set when all the segments are stored.
    format = models.CharField(max_length=40, blank=True)
    kind = models.CharField(max_length=20, blank=True)
    warnings = models.JSONField(default=list)
    # For each table in it: where it stands among the segments, and what its columns seem to be.
    tables = models.JSONField(default=list)
    # The words that a steward has restored, which stay so if the file is read again.
    restored = models.JSONField(default=list)
    # Of the source's seal in the ledger. It goes with the text, which then cannot be guessed from the seal.
    salt = models.CharField(max_length=32, blank=True)
    # For a mapped table, the upload that it was mapped from.
    origin = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="uploads")
    # Shared by the versions of one page, which follow each other by their sources' ids.
    series = models.UUIDField(null=True, db_index=True)
    # For each place that is cited in an earlier version and is still said, the segment in which it stands here.
    echoes = models.JSONField(default=dict)
    # An earlier source of which this may be a later version. A person says whether it is.
    resembles = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name or "A file that is not read yet"

    @property
    def is_dated_by_upload(self) -> bool:
        return not self.date_chosen and self.source.date == timezone.localdate(self.source.uploaded)


class Speaker(models.Model):
    """A person in one source, and the role that stands in for them."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="speakers")
    token = models.CharField(max_length=30)
    # A keyed hash of their name.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    initials = models.CharField(max_length=20, blank=True)
    # The segment in which they first speak. None for someone who is only mentioned.
    first = models.PositiveIntegerField(null=True)
    role = models.CharField(max_length=80, blank=True)
    # Empty for one's own.
    organisation = models.CharField(max_length=80, blank=True)
    # The other source in which the role was given, if the module remembered it.
    given_in = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.token


class KnownPerson(models.Model):
    """A speaker whose role the module remembers for later calls."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="people")
    key = models.CharField(max_length=64)
    initials = models.CharField(max_length=20)
    role = models.CharField(max_length=80, blank=True)
    organisation = models.CharField(max_length=80, blank=True)
    # The source in which the role was given, and its level. The role goes with it, and is not used below that level.
    given_in = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "key"], name="one_person_for_a_key")]

    def __str__(self) -> str:
        return self.initials


class StoredSegment(models.Model):
    """A redacted segment."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="segments", db_index=False)
    index = models.PositiveIntegerField()
    text = models.TextField()
    locator = models.TextField()
    lines = models.JSONField(null=True)
    speaker = models.TextField(blank=True)
    kind = models.CharField(max_length=20)
    cells = models.JSONField(default=list)
    masks = models.JSONField(default=list)
    depth = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["source", "index"], name="one_segment_for_an_index")]

    def __str__(self) -> str:
        return self.locator

    @classmethod
    def write(cls, source: Source, numbered: Iterable[tuple[int, Segment]]) -> None:
        names = ("source", "index", "text", "locator", "lines", "speaker", "kind", "cells", "masks", "depth")

        def row(index: int, each: Segment) -> tuple[object, ...]:
            masks = [(mask.start, mask.end, mask.token) for mask in each.masks]
            said = each.text, each.locator, each.lines, each.speaker, each.kind, each.cells, masks, each.depth
            return source.pk, index, *said

        bulk.insert(cls, names, starmap(row, numbered))

    @property
    def segment(self) -> Segment:
        return Segment(
            text=self.text,
            locator=self.locator,
            lines=self.lines and (self.lines[0], self.lines[1]),
            speaker=self.speaker,
            kind=self.kind,  # type: ignore[arg-type]
            cells=tuple((start, end) for start, end in self.cells),
            masks=tuple(Mask(*mask) for mask in self.masks),
            depth=self.depth,
        )
