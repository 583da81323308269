from django.db import models

from extraction.models.runs import Run
from ontology.claims import Pointer


class Lead(models.Model):
    """A passage that probably states something, from which no sound candidate came. The likeliest is stored first."""

    class State(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        PROPOSED = "proposed"

    run = models.ForeignKey(Run, models.CASCADE, related_name="leads")
    state = models.CharField(max_length=20, choices=State, default=State.OPEN)
    # Offsets count the text before redaction, as those of evidence do.
    segment = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    # A guess at the claim. Its ends are pointers, or None.
    predicate = models.CharField(max_length=100)
    subject = models.JSONField(null=True)
    object = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Lead {self.pk}"

    @property
    def pointer(self) -> Pointer:
        return Pointer(self.segment, self.start, self.segment, self.end)
