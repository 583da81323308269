"""What people have said about tables, which holds for later ones."""

from django.db import models

from ontology import sensitivity
from ontology.models import Module


class SavedMapping(models.Model):
    module = models.ForeignKey(Module, models.CASCADE, related_name="mappings")
    name = models.CharField(max_length=100)
    settings = models.JSONField()
    # A digest of the headings of the table that it was last saved for.
    layout = models.CharField(max_length=32)
    # That of the same table, since a template gives its headings away.
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    saved = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "name"], name="one_mapping_for_a_name")]

    def __str__(self) -> str:
        return self.name


class ColumnChoice(models.Model):
    """What a person has said that a column is. It holds for every table with the same headings."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="column_choices")
    key = models.CharField(max_length=32)
    kind = models.CharField(max_length=20)
    # A steward has said that it is not personal, though it looks so.
    cleared = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "key"], name="one_choice_for_a_column")]

    def __str__(self) -> str:
        return self.kind
