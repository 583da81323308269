from django.db import models

from extraction.models.sources import Collection
from ontology import sensitivity
from ontology.models import BackgroundJob, Module, Source


class Feed(BackgroundJob):
    """A folder or a mailbox from which sources arrive by themselves. Each look at it is a job."""

    task = "extraction.tasks.look_at_feed"

    class Kind(models.TextChoices):
        FOLDER = "folder"
        MAILBOX = "mailbox"

    module = models.ForeignKey(Module, models.CASCADE, related_name="feeds")
    kind = models.CharField(max_length=20, choices=Kind)
    # A folder's path, or a mailbox's host, port, user, folder and senders. Its password is among the secrets.
    settings = models.JSONField()
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    next_look = models.DateTimeField(db_index=True)
    # How far a mailbox has been read.
    place = models.JSONField(default=dict)

    def __str__(self) -> str:
        given = self.settings
        return str(given["path"]) if self.kind == Feed.Kind.FOLDER else f"{given['user']} at {given['host']}"


class Arrival(models.Model):
    """One file of a folder, or one message. Its path or id may be personal, so it is known by a keyed hash."""

    class State(models.TextChoices):
        # It may still be being written.
        WAITING = "waiting"
        TAKEN = "taken"
        REFUSED = "refused"
        # A steward is asked what that means, and has then answered.
        VANISHED = "vanished"
        ANSWERED = "answered"

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="arrivals")
    key = models.CharField(max_length=64)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    # A file's size and time at the last look, and the hash of the bytes that were last taken.
    stamp = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, blank=True)
    # Its latest version.
    source = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")
    # With its name, redacted.
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "key"], name="one_arrival_for_a_key")]

    def __str__(self) -> str:
        return f"Arrival {self.pk}"
