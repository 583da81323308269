"""What reviewers have under way. None of it is part of the accepted model, and it goes with its candidate."""

from django.db import models
from django.urls import reverse

from extraction.models import Candidate
from ontology.claims import Claim
from ontology.models import BackgroundJob, Module, User


class Draft(models.Model):
    """A reviewer's mark, private until they promote."""

    class Kind(models.TextChoices):
        ACCEPT = "accept"
        REJECT = "reject"
        ASK = "ask"

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="drafts")
    kind = models.CharField(max_length=10, choices=Kind)
    # The reason, or the question.
    text = models.TextField(blank=True)
    seen = models.PositiveIntegerField()
    # The claims as edited, and the digest of the facts that they would then confirm or retire.
    edit = models.JSONField(default=list)
    basis = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "candidate"], name="one_draft_for_a_candidate")]

    def __str__(self) -> str:
        return "Accept, edited" if self.edit else self.get_kind_display()

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(map(Claim.from_json, self.edit))


class Question(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="questions")
    asker = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    answerer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answer = models.TextField(blank=True)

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
        REMOVE = "remove", "Removing a person"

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
