"""What reviewers have under way, or have noted beside the cards. None of it is part of the accepted model."""

import uuid
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.db.models.deletion import Collector
from django.urls import reverse
from django.utils import timezone

from extraction.models import Candidate
from ontology.claims import Claim
from ontology.models import BackgroundJob, Card, Module, User
from review.models.team import Notice


def with_a_notice(collector: Collector, field: "models.Field[Any, Any]", drafts: "QuerySet[Draft]", using: str) -> None:
    """Deletes drafts with their candidate, by whichever way that goes, and tells their authors."""
    lost = drafts.filter(candidate__state=Candidate.State.PENDING).values_list("user", "candidate__run__module")
    for user, module in lost.order_by().distinct():
        about = {"user_id": user, "module_id": module, "kind": Notice.Kind.MARKS_GONE}
        if not Notice.objects.filter(is_read=False, **about).exists():
            Notice.objects.create(key=uuid.uuid4().hex, **about)
    models.CASCADE(collector, field, drafts, using)


class Draft(models.Model):
    """A reviewer's mark, reason and edit for one candidate. It is private until they promote."""

    class Kind(models.TextChoices):
        ACCEPT = "accept"
        REJECT = "reject"

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    candidate = models.ForeignKey(Candidate, with_a_notice, related_name="drafts")
    # Empty once the mark is undone or cleared. The reason and the edit stay.
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    marked = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)
    seen = models.PositiveIntegerField()
    # The claims as they were shown, if they are not those proposed, and the digest of the facts that they bear on.
    edit = models.JSONField(default=list)
    basis = models.CharField(max_length=64, blank=True)
    # The reviewer changed this very candidate. Otherwise its claims only follow their other marks and edits.
    is_edited = models.BooleanField(default=False)
    # What the edit says of new cards, which holds for every candidate that names them.
    corrections = models.JSONField(default=list)
    # It held words that were hidden or removed. It stays only until its author has been told.
    is_wiped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "candidate"], name="one_draft_for_a_candidate")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, edited" if self.is_edited and self.is_accept else self.get_kind_display()

    @property
    def is_accept(self) -> bool:
        return self.kind == Draft.Kind.ACCEPT

    @property
    def claims(self) -> list[Claim]:
        return [Claim.from_json(stored) for stored in self.edit]


class Question(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="questions")
    asker = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    answerer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answer = models.TextField(blank=True)
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Question {self.pk}"


class ReviewJob(BackgroundJob):
    """What a person asked for that would take a web request too long. A worker does it in their name."""

    task = "review.tasks.promote"

    class Kind(models.TextChoices):
        PROMOTE = "promote", "Promoting a large batch"
        REVERT = "revert", "Reverting a large promotion"
        SEARCH = "search", "Searching for a person"
        REMOVE = "remove", "Removing a person"
        VERIFY = "verify", "Verifying the ledger"
        EXPORT = "export", "Making an export"

    module = models.ForeignKey(Module, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.PROMOTE)
    # Emptied once it has ended.
    arguments = models.JSONField()
    outcome = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Job {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.module.slug, self.pk])


class Tally(models.Model):
    """The figures of a large entry, as one clearance sees it. It holds no text, and can be counted again."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    clearance = models.PositiveSmallIntegerField()
    # The module's revision when it was counted.
    as_of = models.PositiveIntegerField()
    figures = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "revision", "clearance"], name="one_tally")]

    def __str__(self) -> str:
        return f"Tally {self.pk}"


class Holder(models.Model):
    """Who holds a role today. It is outside the ledger, so that it can be erased."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Holder {self.pk}"


class Distinction(models.Model):
    """Two cards whose names are alike, and which a reviewer has said are not the same."""

    one = models.ForeignKey(Card, models.CASCADE, related_name="+")
    other = models.ForeignKey(Card, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="one_distinction_for_a_pair")]

    def __str__(self) -> str:
        return f"Distinction {self.pk}"
