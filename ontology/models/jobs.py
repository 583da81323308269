from typing import ClassVar

from django.db import models


class BackgroundJob(models.Model):
    """Long work. This row, not the broker, says that it is due. `ontology.jobs` leases, retries and sweeps it."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"
        # It waits for a person.
        HELD = "held"

    ACTIVE = (State.QUEUED, State.RUNNING)
    # The Celery task that takes the row's id.
    task: ClassVar[str]

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    stage = models.CharField(max_length=40, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    # What it waits for, such as a model that is being fetched.
    waiting = models.CharField(max_length=200, blank=True, db_default="")
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.UUIDField(null=True)
    # When the sweeper should look at it: a queued job's message may be lost, and a running one's worker dead.
    due = models.DateTimeField(null=True, db_index=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE
