"""What each mapped record has said. It holds digests and card ids only, and outlasts an erased source."""

from django.db import models

from ontology.models.facts import Source
from ontology.models.modules import Module


class Sync(models.Model):
    """One run of a mapping. Its records count once the ledger shows that all its batches were promoted."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="+", db_index=False)
    # A digest of the name under which its runs belong together.
    series = models.CharField(max_length=64)
    source = models.ForeignKey(Source, models.CASCADE, related_name="syncs")
    # Plain numbers, since runs are erased with their source: its run, its batches, and a run that reverts it.
    run = models.PositiveBigIntegerField(unique=True)
    # None until the run has ended. Empty if its records changed no fact, and so count at once.
    batches = models.JSONField(null=True)
    undone_by = models.PositiveBigIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["module", "series"])]

    def __str__(self) -> str:
        return f"Sync of run {self.run}"


class Record(models.Model):
    """A record that was new, changed or gone in one sync."""

    sync = models.ForeignKey(Sync, models.CASCADE, related_name="records")
    # A digest of its key.
    key = models.CharField(max_length=32)
    # Of its lines.
    digest = models.CharField(max_length=32)
    # False while one of its claims is in conflict, so that the next run looks at it again.
    settled = models.BooleanField(default=True)
    # The digests of its claims, joined by spaces, and the ids of their subjects. Both are empty once it is gone.
    claims = models.TextField(blank=True)
    cards = models.JSONField(default=list)
    segment = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.key
