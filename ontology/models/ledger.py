import json

from django.db import models
from django.urls import reverse

from ontology.models.facts import Fact, Source
from ontology.models.modules import Module, User


class Action(models.TextChoices):
    DECIDE = "decide"
    # A card type or a predicate was added to the vocabulary.
    EXTEND = "extend"
    RAISE = "raise"
    # A source's text was hidden, restored or erased.
    REDACT = "redact"
    REVERT = "revert"
    STRIKE = "strike"


class Channel(models.TextChoices):
    WEB = "web", "in the browser"
    COMMAND = "command", "on the command line"
    DEMO = "demo", "while setting up the demo"


class Verdict(models.TextChoices):
    ACCEPT = "accept", "Accepted"
    REJECT = "reject", "Rejected"
    REPLACE = "replace", "Replaced"
    KEEP = "keep", "Kept what stood"
    BOTH = "both", "Both hold"
    NEITHER = "neither", "Neither held"

    @property
    def promotes(self) -> bool:
        return self not in (Verdict.REJECT, Verdict.KEEP)

    @property
    def upholds(self) -> bool:
        """Whether what the candidate says is accepted. Neither promotes another value in its place."""
        return self.promotes and self != Verdict.NEITHER

    @property
    def settles(self) -> bool:
        return self not in (Verdict.ACCEPT, Verdict.REJECT)


class Entry(models.Model):
    """One link of a module's hash chain. Writing it publishes every row that carries its revision."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="entries", db_index=False)
    revision = models.PositiveIntegerField()
    action = models.CharField(max_length=20, choices=Action)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # The user's name at the time, which the hash covers.
    person = models.CharField(max_length=150)
    channel = models.CharField(max_length=20, choices=Channel)
    time = models.DateTimeField()
    # Of what is hashed. From 2 on, an entry covers the vocabulary and seals its sources.
    version = models.PositiveSmallIntegerField(default=1, db_default=1)
    vocabulary = models.CharField(max_length=64, blank=True, default="", db_default="")
    previous = models.CharField(max_length=64, blank=True)
    digest = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "revision"], name="one_entry_for_a_revision")]

    def __str__(self) -> str:
        return f"Revision {self.revision}"

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.module.slug, self.revision])

    @property
    def addition(self) -> str:
        """What it added to the vocabulary, in words."""
        for added in json.loads(self.module.vocabulary_additions or "[]"):
            if added["revision"] == self.revision:
                return (
                    f"Added the {'card type' if 'type' in added else 'relation'} “{added['name']}” to the vocabulary."
                )
        return ""


class Decision(models.Model):
    """A verdict on one candidate. Its entry says who gave it, and when."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    source = models.ForeignKey(Source, models.PROTECT, related_name="decisions")
    # Plain numbers, since runs and candidates are erased with their source.
    run = models.PositiveBigIntegerField()
    number = models.PositiveIntegerField()
    verdict = models.CharField(max_length=20, choices=Verdict)
    reason = models.TextField(blank=True)
    # The reviewer changed the candidate before accepting it.
    edited = models.BooleanField(default=False)
    # The revision that it undoes.
    reverts = models.PositiveIntegerField(null=True)
    sensitivity = models.PositiveSmallIntegerField()
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)

    class Meta:
        indexes = [
            models.Index(fields=["module", "revision"]),
            models.Index(fields=["module", "reverts"], condition=models.Q(reverts__isnull=False), name="reverts"),
        ]

    def __str__(self) -> str:
        return f"Decision on candidate {self.number} of run {self.run}"

    def _withhold(self, is_withheld: bool) -> None:
        self.reason = "" if is_withheld else self.reason

    # Set by the annotation of `Snapshot.decisions` as a row is read, so that no page has to remember it.
    is_withheld = property(fset=_withhold)


class Rejection(models.Model):
    """The key of a rejected claim, by which it is known when it comes back."""

    decision = models.ForeignKey(Decision, models.PROTECT, related_name="rejections")
    key = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.key


class Amendment(models.Model):
    """A sensitivity that was raised later: a fact's, or that of a decision's reason, which is about one."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    fact = models.ForeignKey(Fact, models.PROTECT, null=True, related_name="amendments")
    decision = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="amendments")
    sensitivity = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["module", "revision"])]

    def __str__(self) -> str:
        return f"Amendment {self.pk}"


class Strike(models.Model):
    """Says that a fact's text or a decision's reason was wiped. Its digest stays, so the chain still verifies."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    fact = models.OneToOneField(Fact, models.PROTECT, null=True, related_name="strike")
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="strike")

    class Meta:
        indexes = [models.Index(fields=["module", "revision"])]

    def __str__(self) -> str:
        return f"Strike {self.pk}"


class Seal(models.Model):
    """A salted digest of what pages show of a source. Its latest one must fit the source as it is."""

    module = models.ForeignKey(Module, models.PROTECT, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    source = models.ForeignKey(Source, models.PROTECT, related_name="seals")
    digest = models.CharField(max_length=64)

    class Meta:
        indexes = [models.Index(fields=["module", "revision"])]

    def __str__(self) -> str:
        return f"Seal {self.pk}"
