from django.db import models
from django.urls import reverse

from extraction.models.runs import Run
from ontology import sensitivity
from ontology.claims import Claim, Pointer, band
from ontology.models import Decision, User

# How the statement of one that only retires begins.
RETIRE = "Retire: "


class Candidate(models.Model):
    # Nobody has marked it, edited it or asked about it.
    UNTOUCHED = models.Q(drafts=None, questions=None)
    # As `takes_a_steward` and `is_editable`, for a query.
    TAKES_A_STEWARD = models.Q(status="conflict") | models.Q(high_risk=True) | models.Q(reverts__isnull=False)
    EDITABLE = models.Q(is_batch=False, headline="", withdraws=None)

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
        WITHDRAWN = "withdrawn", "No longer said"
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
    # The revision that it would undo.
    reverts = models.PositiveIntegerField(null=True)

    # The fact that it would retire, since a later version of its source no longer says it.
    withdraws = models.PositiveBigIntegerField(null=True)
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Whoever should settle it has been told.
    is_announced = models.BooleanField(default=False, db_default=False)

    # Set on a receipt: the twin that those below this level see in place of a proposal which touches hidden facts.
    shown_below = models.PositiveSmallIntegerField(null=True)

    # The rest is the diff, which is renewed when the accepted facts change.
    statement = models.TextField()
    status = models.CharField(max_length=20, choices=Status)
    diff = models.CharField(max_length=20, choices=Diff)
    sensitivity = models.PositiveSmallIntegerField(choices=sensitivity.choices)
    high_risk = models.BooleanField(default=False)
    # Its place in the queue, lowest first.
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
    # The revision of the last diff, and the one at which its basis, status or cards last changed.
    diffed = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["state", "impact", "id"]), models.Index(fields=["run", "number"])]
        constraints = [
            models.UniqueConstraint(
                fields=["run", "number"], condition=models.Q(shown_below=None), name="one_candidate_for_a_number"
            )
        ]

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
    def takes_a_steward(self) -> bool:
        return bool(self.is_conflict or self.high_risk or self.reverts)

    @property
    def is_conflict(self) -> bool:
        return self.status == Candidate.Status.CONFLICT

    @property
    def is_receipt(self) -> bool:
        return self.shown_below is not None

    @property
    def is_exact(self) -> bool:
        """Whether its claims name cards by id alone, as those of a rename, a merge and a revert do too."""
        return bool(self.headline) or self.run.is_exact

    @property
    def level(self) -> int:
        """Its source may have been raised since it was diffed."""
        return max(self.sensitivity, self.run.source.sensitivity)

    @property
    def diff_in_words(self) -> str:
        if self.diff == Candidate.Diff.PATCH and (self.headline or self.is_batch):
            return "Changes cards"
        is_retiring = self.diff == Candidate.Diff.PATCH and self.statement.startswith(RETIRE)
        return "Retires a fact" if is_retiring else self.get_diff_display()

    @property
    def is_editable(self) -> bool:
        return not self.is_batch and not self.headline and not self.withdraws

    @property
    def is_routine(self) -> bool:
        """Whether `all` picks it."""
        plain = self.status == Candidate.Status.CANDIDATE and not self.missing and not self.withdraws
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
