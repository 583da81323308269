"""Who looks after what, and who has been told. A notice holds no text: it is worded when it is read."""

import uuid

from django.db import models

from extraction.models import Candidate, Feed, Run
from ontology import sensitivity
from ontology.models import BackgroundJob, Card, Decision, Fact, Module, User


class TeamSteward(models.Model):
    """The member to whom a team's conflicts and due facts go."""

    card = models.OneToOneField(Card, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Team steward {self.pk}"


class Dispute(models.Model):
    """A member has said that a fact is wrong, and has not yet heard the outcome."""

    fact = models.ForeignKey(Fact, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    candidate = models.ForeignKey(Candidate, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fact", "user"], name="one_dispute_of_a_fact")]

    def __str__(self) -> str:
        return f"Dispute {self.pk}"


class Notice(models.Model):
    class Kind(models.TextChoices):
        ASSIGNED = "assigned", "Assigned to you"
        QUESTION = "question", "A question for you"
        ANSWERED = "answered", "Your question has an answer"
        CONFLICT = "conflict", "A conflict to settle"
        WITHDRAWN = "withdrawn", "A fact is no longer said"
        DISPUTED = "disputed", "Someone says that a fact is wrong"
        WAITING = "waiting", "Sources have come in, and wait for a reviewer"
        VANISHED = "vanished", "A file is gone from a watched folder"
        FAILING = "failing", "A watched folder or mailbox is failing"
        DUE = "due", "Facts are due: are they still true?"
        RETIRED = "retired", "You said that a fact was wrong, and it no longer stands"
        KEPT = "kept", "You said that a fact was wrong, and it still stands"
        OUT_OF_VIEW = "out-of-view", "You said that a fact was wrong, and it is now above your clearance"
        RAISED = "raised", "A source that you added is now above your clearance. Nothing of it is lost"
        MARKS_GONE = "marks-gone", "Some of your marks or edits are gone: their source was discarded or erased"

    module = models.ForeignKey(Module, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    # Nobody is told twice under one key.
    key = models.CharField(max_length=64)
    # What it is about. It is shown only to a reader who may see that now.
    candidate = models.ForeignKey(Candidate, models.CASCADE, null=True, related_name="+")
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="+")
    feed = models.ForeignKey(Feed, models.CASCADE, null=True, related_name="+")
    fact = models.ForeignKey(Fact, models.CASCADE, null=True, related_name="+")
    decision = models.ForeignKey(Decision, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)
    mailed = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["user", "module", "key"], name="one_notice_for_a_key")]

    def __str__(self) -> str:
        return self.get_kind_display()


class Outlet(models.Model):
    """A webhook or a chat. Its address may hold a token, so it is among the secrets."""

    class Kind(models.TextChoices):
        WEBHOOK = "webhook"
        CHAT = "chat"

    module = models.ForeignKey(Module, models.CASCADE, related_name="outlets")
    kind = models.CharField(max_length=20, choices=Kind)
    # A webhook's host, or a chat's service.
    label = models.CharField(max_length=200)
    ceiling = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    # The last entry that it has been told of.
    revision = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}: {self.label}"


class Delivery(BackgroundJob):
    """One message for an outlet. It holds numbers and links, and no word of a source or a card."""

    task = "review.tasks.deliver"

    outlet = models.ForeignKey(Outlet, models.CASCADE, related_name="deliveries")
    # The same at each try, so that a receiver can tell a repeat.
    uid = models.UUIDField(default=uuid.uuid4)
    payload = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
