import uuid

from django.db import models

from ontology import sensitivity
from ontology.claims import Claim, Pointer, Qualifier, Ref, Value
from ontology.models.modules import Module, User
from ontology.values.names import LONGEST_NAME

_STANDING = ("retired", "sensitivity")


class SourceClass(models.IntegerChoices):
    REGULATORY = 0
    CLINICAL = 1
    OBSERVATIONAL = 2
    EXPERT = 3
    COMMUNITY = 4
    ANECDOTAL = 5

    @property
    def plainly(self) -> str:
        """For pages. Exports and commands keep the names, which are those of the claims format."""
        return ("Law or contract", "Study or audit", "Records", "First-hand", "Chat", "Hearsay")[self]


class Source(models.Model):
    """The identity of an input. It holds no text, so it can outlast the input's erasure."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="sources")
    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    # SHA-256 of the bytes.
    digest = models.CharField(max_length=64)
    # When it was said, not when it was uploaded.
    date = models.DateField()
    source_class = models.PositiveSmallIntegerField(choices=SourceClass)
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    # None for the machine's operator.
    uploader = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    uploaded = models.DateTimeField(auto_now_add=True)
    erased = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["module", "digest"])]

    def __str__(self) -> str:
        return f"Source {self.pk}"

    @property
    def class_in_words(self) -> str:
        return SourceClass(self.source_class).plainly


class Card(models.Model):
    """Only the id is fixed. A card's title, type and everything else are facts."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=LONGEST_NAME)
    added = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "key"], name="one_card_for_a_key")]

    def __str__(self) -> str:
        return self.key


class Fact(models.Model):
    CLAIM_FIELDS = (
        *("subject_id", "predicate", "object_id", "value", "value_kind", "negated", "confidence", "contexts", "tags"),
        *("qualifiers", "uncertainty", "important", "comment", "position"),
    )

    module = models.ForeignKey(Module, models.PROTECT, related_name="+", db_index=False)
    subject = models.ForeignKey(Card, models.PROTECT, related_name="facts", db_index=False)
    predicate = models.CharField(max_length=100)
    # Either a card or a value.
    object = models.ForeignKey(Card, models.PROTECT, null=True, related_name="mentions")
    value = models.TextField(blank=True)
    value_kind = models.CharField(max_length=10, blank=True)
    negated = models.BooleanField(default=False)
    confidence = models.FloatField()
    contexts = models.JSONField(default=list)
    tags = models.JSONField(default=list)
    qualifiers = models.JSONField(default=list)
    uncertainty = models.TextField(blank=True)
    important = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    position = models.PositiveIntegerField(default=0)

    # Derived from the value, for look-ups: its start (for a title or alias, its key), and its number and unit.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    number = models.FloatField(null=True)
    unit = models.CharField(max_length=100, blank=True)

    # The level today, which an amendment may have raised above the level that it was accepted at.
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    accepted_sensitivity = models.PositiveSmallIntegerField()
    added = models.PositiveIntegerField()
    decision = models.ForeignKey("ontology.Decision", models.PROTECT, related_name="added_facts")
    retired = models.PositiveIntegerField(null=True)
    retired_by = models.ForeignKey(
        "ontology.Decision", models.PROTECT, null=True, related_name="retired_facts", db_index=False
    )
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)

    class Meta:
        indexes = [
            models.Index(fields=["subject", "predicate"]),
            models.Index(fields=["module", "predicate", "name"]),
            models.Index(fields=["module", "added"]),
            # These two hold all that it takes to count cards and find the unlinked ones, without reading a row.
            models.Index(
                fields=["module", "added", "subject", *_STANDING],
                condition=models.Q(predicate="title", negated=False),
                name="card_titles",
            ),
            models.Index(
                fields=["subject", "added", *_STANDING], condition=models.Q(object__isnull=False), name="card_links"
            ),
            models.Index(fields=["module", "retired"], condition=models.Q(retired__isnull=False), name="retired_facts"),
            models.Index(
                fields=["retired_by"], condition=models.Q(retired_by__isnull=False), name="retiring_decisions"
            ),
        ]

    def __str__(self) -> str:
        return f"Fact {self.pk}"

    def claim(self, refs: dict[int, Ref]) -> Claim:
        """Takes the refs of its cards, by primary key."""
        return Claim(
            subject=refs[self.subject_id],
            predicate=self.predicate,
            object=refs[self.object_id] if self.object_id else Value(self.value, self.value_kind),  # type: ignore[arg-type]
            negated=self.negated,
            confidence=self.confidence,
            contexts=tuple(self.contexts),
            tags=tuple(self.tags),
            qualifiers=tuple(Qualifier(*each) for each in self.qualifiers),
            uncertainty=self.uncertainty,
            important=self.important,
            comment=self.comment,
            position=self.position,
        )


class Evidence(models.Model):
    """Points into a source. It holds no quote, so erasing the source erases the words."""

    fact = models.ForeignKey(Fact, models.PROTECT, related_name="evidence")
    # The decision that added or confirmed the fact.
    decision = models.ForeignKey("ontology.Decision", models.PROTECT, related_name="evidence")
    # The decision's own, unless this was inherited, or is the reason for a value that a steward typed.
    source = models.ForeignKey(Source, models.PROTECT, related_name="+")
    first = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    # The row that this one was inherited from. A revert follows it, to reach the facts that carry an entry on.
    parent = models.PositiveBigIntegerField(null=True)
    # The revision of the revert that took it back, while the fact stayed.
    withdrawn = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["parent"], condition=models.Q(parent__isnull=False), name="inherited_evidence"),
            models.Index(fields=["withdrawn"], condition=models.Q(withdrawn__isnull=False), name="withdrawn_evidence"),
        ]

    def __str__(self) -> str:
        return f"Evidence {self.pk}"

    @property
    def pointer(self) -> Pointer:
        return Pointer(self.first, self.start, self.last, self.end)
