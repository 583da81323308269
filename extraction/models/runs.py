"""Runs, and what a language model cost and answered in them."""

from django.db import models
from django.urls import reverse

from ontology.models import BackgroundJob, Module, Source, User


class Run(BackgroundJob):
    """One extraction, import or mapping of one source."""

    task = "extraction.tasks.process_run"

    class Kind(models.TextChoices):
        EXTRACT = "extract"
        IMPORT = "import"
        MANUAL = "manual"
        AGENT = "agent"
        CONNECT = "connect"
        # Its file has vanished, and what only it said is proposed for retiring.
        WITHDRAW = "withdraw"

    class Stage(models.TextChoices):
        READ = "read"
        REDACT = "redact"
        EXTRACT = "extract"
        GROUND = "ground"
        MATCH = "match"
        DIFF = "diff"

    module = models.ForeignKey(Module, models.CASCADE, related_name="runs")
    source = models.ForeignKey(Source, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.EXTRACT)
    extractor = models.CharField(max_length=20, blank=True)
    # The extractor was picked for this source, in place of the module's.
    is_chosen = models.BooleanField(default=False, db_default=False)
    # It does not repeat what earlier runs of its source have proposed.
    only_adds = models.BooleanField(default=False, db_default=False)
    # Whether it waits for a person before it sends anything. None leaves that to the module.
    holds = models.BooleanField(null=True)
    # The language model and host that it asked.
    sent_to = models.CharField(max_length=400, blank=True, db_default="")
    starter = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # It came from a watched folder or a mailbox.
    by_feed = models.BooleanField(default=False, db_default=False)
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Whoever should look at its outcome has been told. Runs from before there were notices count as told.
    is_announced = models.BooleanField(default=False, db_default=True, db_index=True)
    created = models.DateTimeField(auto_now_add=True)
    stage = models.CharField(max_length=20, choices=Stage, blank=True)

    warnings = models.JSONField(default=list)
    # How many findings were dropped, for each reason.
    dropped = models.JSONField(default=dict)
    # Each has a kind, the index of its segment, and perhaps a note.
    observations = models.JSONField(default=list)
    # For a mapped table: the mapping, and how many records were new, changed, unchanged, gone or failed.
    mapping = models.JSONField(default=dict)
    records = models.JSONField(default=dict)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.module.slug, self.pk])

    @property
    def is_exact(self) -> bool:
        """Whether its claims name cards by id alone."""
        return self.kind in (Run.Kind.IMPORT, Run.Kind.CONNECT)

    @property
    def steps(self) -> list[tuple[str, str]]:
        """Each stage's name, and whether it is done, current or still to come."""
        stages = [Run.Stage.READ, Run.Stage.MATCH, Run.Stage.DIFF] if self.mapping else list(Run.Stage)
        at = stages.index(Run.Stage(self.stage)) if self.stage else -1
        return [(each.label, "done" if n < at else "current" if n == at else "") for n, each in enumerate(stages)]

    @property
    def all_warnings(self) -> list[str]:
        dropped = self.dropped.items()
        return [
            *self.warnings,
            *(f"{n} {'findings were' if n > 1 else 'finding was'} dropped: {why}." for why, n in dropped),
        ]


class ModelReply(models.Model):
    """A model's answer for one chunk of a source."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="replies")
    key = models.CharField(max_length=64, db_index=True)
    text = models.TextField()
    # The chunk's segments, where they are known.
    first = models.PositiveIntegerField(null=True)
    last = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.key


class ModelServer(models.Model):
    """What a site admin has entered for one extractor. Its key is kept among the secrets."""

    extractor = models.CharField(max_length=20, unique=True)
    address = models.CharField(max_length=250, blank=True)
    model = models.CharField(max_length=100, blank=True)
    context_tokens = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.extractor


class TokenUse(models.Model):
    """Apart from the runs, so that discarding a source does not give its tokens back."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="+")
    month = models.DateField()
    tokens = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "month"], name="one_count_for_a_month")]

    def __str__(self) -> str:
        return f"{self.month:%B %Y}"
