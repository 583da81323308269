from django.contrib.auth.models import AbstractUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from ontology import sensitivity, vocabulary
from ontology.errors import Busy
from ontology.sensitivity import Sensitivity


class User(AbstractUser):
    """A superuser is a site admin: a steward everywhere, with full clearance."""

    wants_digest = models.BooleanField(default=True, db_default=True)


class Role(models.IntegerChoices):
    VIEWER = 1
    CONTRIBUTOR = 2
    REVIEWER = 3
    STEWARD = 4


class Module(models.Model):
    class Extractor(models.TextChoices):
        """A name that is added here is offered beside those of `extraction.extractors.EXTRACTORS`."""

        LOCAL = "local"
        CLAUDE = "claude"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=100)
    vocabulary_name = models.CharField(max_length=20, default="business")
    vocabulary_file = models.TextField(blank=True)
    # The types and predicates that stewards have added, as JSON. Only the controller changes it.
    vocabulary_additions = models.TextField(blank=True, default="", db_default="")
    created = models.DateTimeField(auto_now_add=True)
    is_demo = models.BooleanField(default=False)

    extractor = models.CharField(max_length=20, default=Extractor.LOCAL.value)
    # These two hold for any language model. An empty model follows the default.
    claude_model = models.CharField(max_length=100, blank=True)
    claude_ceiling = models.PositiveSmallIntegerField(choices=sensitivity.choices, default=Sensitivity.INTERNAL.value)
    # Otherwise only the first source waits until a person has seen what would leave.
    holds_each_source = models.BooleanField(default=False, db_default=False)
    # The extractor and address for which someone has.
    seen_receiver = models.CharField(max_length=300, blank=True, db_default="")
    monthly_token_cap = models.PositiveBigIntegerField(null=True, blank=True)
    decide_own_uploads = models.BooleanField(default=True)
    # How long an upload's original file is kept.
    retention_days = models.PositiveSmallIntegerField(
        default=30, validators=[MinValueValidator(1), MaxValueValidator(3650)]
    )

    # After so long without being said again, a fact is asked about.
    review_days = models.PositiveSmallIntegerField(
        default=180, db_default=180, validators=[MinValueValidator(1), MaxValueValidator(3650)]
    )

    # The last published entry. Rows that carry a later revision are invisible to readers.
    revision = models.PositiveIntegerField(default=0)
    # The lease of whoever is writing the next revision.
    writer = models.UUIDField(null=True, editable=False)
    writer_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("module", args=[self.slug])

    def busy(self) -> Busy:
        return Busy(f"A large batch is being promoted in {self}. Nothing changed. Try again in a minute.")

    def card_url(self, key: str, **query: int) -> str:
        """An imported id can hold any character, so it goes in the query."""
        return reverse("card", args=[self.slug], query={"id": key, **query})

    @classmethod
    def latest(cls, pk: int) -> "Module":
        """Read afresh, for its revision of this moment."""
        return cls.objects.get(pk=pk)

    @classmethod
    def locked(cls, pk: int) -> "Module":
        """Keeps out the controller, and whoever else changes candidates, until the transaction ends."""
        return cls.objects.select_for_update().get(pk=pk)

    @property
    def vocabulary(self) -> vocabulary.Vocabulary:
        if self.vocabulary_file:
            return vocabulary.parse(self.vocabulary_file, additions=self.vocabulary_additions)
        return vocabulary.built_in(self.vocabulary_name, self.vocabulary_additions)


class Membership(models.Model):
    module = models.ForeignKey(Module, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)
    clearance = models.PositiveSmallIntegerField(choices=sensitivity.choices, default=Sensitivity.INTERNAL.value)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.module}"


class Invitation(models.Model):
    """A link that makes one person a member."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="invitations")
    inviter = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.PositiveSmallIntegerField(choices=Role)
    clearance = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    digest = models.CharField(max_length=64, unique=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Token(models.Model):
    """Lets a script or an agent act for one member, in one module."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="tokens")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    proposes = models.BooleanField()
    clearance = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    created = models.DateTimeField(auto_now_add=True)
    until = models.DateTimeField(null=True)
    used = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def scope(self) -> str:
        return "reads and proposes" if self.proposes else "only reads"


class FailedSignIn(models.Model):
    # A keyed hash, since people type their password into the name's field.
    name = models.CharField(max_length=64, db_index=True)
    time = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Failed sign-in {self.pk}"
