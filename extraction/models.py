"""Everything that holds a source's text or is derived from it, and so goes when the source is erased."""

from collections.abc import Iterable

from django.db import models
from django.urls import reverse

from extraction.confidence import band
from extraction.segments import Mask, Segment
from ontology import bulk, sensitivity
from ontology.claims import Claim, Pointer
from ontology.models import Decision, Module, Source, User


class Upload(models.Model):
    """What is known about a source's file."""

    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="upload")
    # Redacted, since a file's name can be personal. Empty until then.
    name = models.CharField(max_length=255, blank=True)
    size = models.PositiveBigIntegerField()
    # Since when its original file has been kept. None once that is deleted.
    stored = models.DateTimeField(null=True)
    # How a person has said that it should be read.
    options = models.JSONField(default=dict)
    # Where the uploader left the default, what the file says about itself is used instead.
    date_chosen = models.BooleanField(default=False)
    class_chosen = models.BooleanField(default=False)
    # Set when all the segments are stored.
    format = models.CharField(max_length=40, blank=True)
    kind = models.CharField(max_length=20, blank=True)
    warnings = models.JSONField(default=list)
    # For each table in it: where it stands among the segments, and what its columns seem to be.
    tables = models.JSONField(default=list)
    # For a mapped table, the upload that it was mapped from.
    origin = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name or f"Source {self.pk}"


class Speaker(models.Model):
    """A person in one source, and the role that stands in for them."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="speakers")
    token = models.CharField(max_length=30)
    # A keyed hash of their name.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    initials = models.CharField(max_length=20, blank=True)
    # The segment in which they first speak. None for someone who is only mentioned.
    first = models.PositiveIntegerField(null=True)
    role = models.CharField(max_length=80, blank=True)
    # Empty for one's own.
    organisation = models.CharField(max_length=80, blank=True)

    def __str__(self) -> str:
        return self.token


class KnownPerson(models.Model):
    """A speaker whose role the module remembers for later calls."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="people")
    key = models.CharField(max_length=64)
    initials = models.CharField(max_length=20)
    role = models.CharField(max_length=80, blank=True)
    organisation = models.CharField(max_length=80, blank=True)
    # That of the source on which the role was given. It is not used for a source below that.
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "key"], name="one_person_for_a_key")]

    def __str__(self) -> str:
        return self.initials


class StoredSegment(models.Model):
    """A redacted segment."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="segments", db_index=False)
    index = models.PositiveIntegerField()
    text = models.TextField()
    locator = models.TextField()
    lines = models.JSONField(null=True)
    speaker = models.TextField(blank=True)
    kind = models.CharField(max_length=20)
    cells = models.JSONField(default=list)
    masks = models.JSONField(default=list)
    depth = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["source", "index"], name="one_segment_for_an_index")]

    def __str__(self) -> str:
        return self.locator

    @classmethod
    def write(cls, source: Source, numbered: Iterable[tuple[int, Segment]]) -> None:
        names = ("source", "index", "text", "locator", "lines", "speaker", "kind", "cells", "masks", "depth")
        rows = (
            (
                source.pk,
                index,
                each.text,
                each.locator,
                each.lines,
                each.speaker,
                each.kind,
                each.cells,
                masks,
                each.depth,
            )
            for index, each in numbered
            for masks in [[(mask.start, mask.end, mask.token) for mask in each.masks]]
        )
        bulk.insert(cls, names, rows)

    @property
    def segment(self) -> Segment:
        return Segment(
            text=self.text,
            locator=self.locator,
            lines=self.lines and (self.lines[0], self.lines[1]),
            speaker=self.speaker,
            kind=self.kind,  # type: ignore[arg-type]
            cells=tuple((start, end) for start, end in self.cells),
            masks=tuple(Mask(*mask) for mask in self.masks),
            depth=self.depth,
        )


class Run(models.Model):
    """One extraction or import of one source. This row, not the broker, says that work is due."""

    class Kind(models.TextChoices):
        EXTRACT = "extract"
        IMPORT = "import"
        MANUAL = "manual"
        AGENT = "agent"
        CONNECT = "connect"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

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
    starter = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True)

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    stage = models.CharField(max_length=20, choices=Stage, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.UUIDField(null=True)
    # When the sweeper should look at it: a queued run's message may be lost, and a running one's worker dead.
    due = models.DateTimeField(null=True, db_index=True)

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
    def active(self) -> bool:
        return self.state in (Run.State.QUEUED, Run.State.RUNNING)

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


class ModelReply(models.Model):
    """A model's answer for one chunk of a source."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="replies")
    key = models.CharField(max_length=64, db_index=True)
    text = models.TextField()

    def __str__(self) -> str:
        return self.key


class TokenUse(models.Model):
    """Apart from the runs, so that discarding a source does not give its tokens back."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="+")
    month = models.DateField()
    tokens = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["module", "month"], name="one_count_for_a_month")]

    def __str__(self) -> str:
        return f"{self.month:%B %Y}"


class Candidate(models.Model):
    class State(models.TextChoices):
        PENDING = "pending"
        ACCEPTED = "accepted"
        REJECTED = "rejected"
        SUPERSEDED = "superseded"
        # Still being written, and shown to nobody.
        UNFINISHED = "unfinished"

    class Status(models.TextChoices):
        CANDIDATE = "candidate"
        HYPOTHESIS = "hypothesis"
        CONFLICT = "conflict"

    class Diff(models.TextChoices):
        NEW = "new", "New"
        PATCH = "patch", "Adds to a card"
        CONFIRMS = "confirms", "Confirms"
        CONFLICTS = "conflicts", "Conflict"
        NEEDS_INFO = "needs-info", "Needs info"

    run = models.ForeignKey(Run, models.CASCADE, related_name="candidates", db_index=False)
    number = models.PositiveIntegerField()
    is_batch = models.BooleanField(default=False)
    state = models.CharField(max_length=20, choices=State, default=State.PENDING)
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="candidate")

    confidence = models.FloatField()
    why = models.TextField()
    tentative = models.BooleanField(default=False)
    # It comes from a passage that instructs an assistant.
    flagged = models.BooleanField(default=False)
    # Shown collapsed, as one of a crowd from one passage.
    folded = models.BooleanField(default=False)
    missing = models.JSONField(default=list)
    notes = models.JSONField(default=list)
    # For each new card's id, the accepted cards that its name may mean: their ids, titles and similarity.
    suggestions = models.JSONField(default=dict)
    rejected_before = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="+")

    # Stands in place of a statement that would list too many claims, as for a merge.
    headline = models.TextField(blank=True)

    # The rest is the diff, which is renewed when the accepted facts change.
    statement = models.TextField()
    status = models.CharField(max_length=20, choices=Status)
    diff = models.CharField(max_length=20, choices=Diff)
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    high_risk = models.BooleanField(default=False)
    # Its place in the inbox, lowest first.
    impact = models.PositiveSmallIntegerField(default=0)
    # Digests of what it says, and of the one value that it gives a card, to find repeats and rivals in other runs.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    slot = models.CharField(max_length=64, blank=True, db_index=True)
    # The facts that it contradicts, the ids of their cards, and the numbers of its rivals in the same run.
    contradicts = models.JSONField(default=list)
    conflicts_with = models.JSONField(default=list)
    rivals = models.JSONField(default=list)
    counts = models.JSONField(default=dict)
    # Digests of the facts that it would confirm or retire: now, and when it was proposed.
    basis = models.CharField(max_length=64)
    proposed_basis = models.CharField(max_length=64)
    # The revision of the last diff, and the one at which `basis` last changed.
    diffed = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["state", "impact", "id"])]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_candidate_for_a_number")]

    def __str__(self) -> str:
        return f"Candidate {self.number}"

    def get_absolute_url(self) -> str:
        return f"{reverse('queue', args=[self.run.module.slug])}?at={self.pk}"

    @property
    def band(self) -> str:
        return band(self.confidence)

    @property
    def is_pending(self) -> bool:
        return self.state == Candidate.State.PENDING

    @property
    def is_conflict(self) -> bool:
        return self.status == Candidate.Status.CONFLICT

    @property
    def is_routine(self) -> bool:
        """Whether `all` picks it."""
        plain = self.status == Candidate.Status.CANDIDATE and not self.missing
        return self.is_pending and plain and not self.flagged and not self.rejected_before_id


class ProposedClaim(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="claims")
    data = models.JSONField()
    evidence = models.JSONField()
    # Handles on its cards, by which a promotion finds the candidates that it touches.
    subject = models.CharField(max_length=210, db_index=True)
    object = models.CharField(max_length=210, db_index=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Proposed claim {self.pk}"

    @property
    def claim(self) -> Claim:
        return Claim.from_json(self.data)

    @property
    def pointers(self) -> tuple[Pointer, ...]:
        return tuple(Pointer(*each) for each in self.evidence)
