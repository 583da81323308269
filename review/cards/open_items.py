"""Tasks and open questions, and what one meeting settled."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from ontology.claims import Claim, Ref
from ontology.models import Fact, Source
from ontology.snapshot import Snapshot
from ontology.values.periods import last_day_in
from ontology.vocabulary import CLOSED

MOST = 2000
KINDS = {"decision": "Decided", "task": "To do", "question": "Left open"}


@dataclass(frozen=True)
class Outcome:
    card: Ref
    kind: str
    text: str
    owner: Ref | None
    due: str
    is_closed: bool
    # The first source that it rests on, of those that the reader may see.
    source: Source | None = None
    # When its due date was said, which is what "next month" counts from.
    due_said: datetime.date | None = None

    @property
    def day(self) -> datetime.date | None:
        try:
            return datetime.date.fromisoformat(self.due)
        except ValueError:
            return None

    @property
    def last_day(self) -> datetime.date | None:
        return self.day or last_day_in(self.due, self.due_said)

    @property
    def when(self) -> str:
        if self.day:
            return in_words(self.day)
        return f"{self.due}, as said on {in_words(self.due_said)}" if self.due and self.due_said else self.due

    @property
    def is_overdue(self) -> bool:
        return not self.is_closed and self.last_day is not None and self.last_day < timezone.localdate()

    def __str__(self) -> str:
        more = [self.owner.title if self.owner else "", self.due and f"due {self.when}", "closed" * self.is_closed]
        said = self.text[:1].upper() + self.text[1:]
        return f"{said} ({', '.join(filter(None, more))})" if any(more) else said


def items(snapshot: Snapshot) -> list[Outcome]:
    """By owner, and for each the soonest first."""
    found = _outcomes(snapshot, snapshot.facts().filter(predicate__in=("task", "question")))
    found.sort(key=lambda item: item.last_day or datetime.date.max)
    return sorted(found, key=lambda item: (not item.owner, item.owner and item.owner.title.casefold()))


def settled_in(source: Source, snapshot: Snapshot) -> list[Outcome]:
    cited = snapshot.evidence().filter(source=source).values("fact")
    return _outcomes(snapshot, snapshot.facts().filter(pk__in=cited, predicate__in=KINDS))


def of_claims(claims: Iterable[Claim], sources: dict[tuple[str, str], Source] | None = None) -> list[Outcome]:
    """`sources` is by card and predicate."""
    by_card: dict[Ref, dict[str, Claim]] = defaultdict(dict)
    for claim in (claim for claim in claims if not claim.negated and not claim.is_retraction):
        by_card[claim.subject][claim.predicate] = claim
    outcomes = []
    for card, said in by_card.items():
        due, status = (said[name].object_text if name in said else "" for name in ("due", "status"))
        owner = said["owner"].refs[-1] if "owner" in said else None
        for kind in (kind for kind in KINDS if kind in said):
            source, of_due = ((sources or {}).get((card.id, name)) for name in (kind, "due"))
            due_said = of_due.date if of_due else None
            outcomes.append(Outcome(card, kind, said[kind].object_text, owner, due, status == CLOSED, source, due_said))
    return outcomes


def as_text(title: str, outcomes: Iterable[Outcome]) -> str:
    """For an e-mail."""
    listed, lines = list(outcomes), [title]
    for kind, heading in KINDS.items():
        if own := [f"- {outcome}" for outcome in listed if outcome.kind == kind]:
            lines += ["", heading, *own]
    return "\n".join(lines)


def _outcomes(snapshot: Snapshot, stating: QuerySet[Fact]) -> list[Outcome]:
    rows = list(stating.order_by("-pk")[:MOST])[::-1]
    details = snapshot.facts([row.subject_id for row in rows]).filter(predicate__in=("owner", "due", "status"))
    cited = snapshot.evidence().filter(fact__in=[*rows, *details], source__erased=None).order_by("-pk")
    sources = {}
    for row in cited.exclude(fact__predicate__in=("owner", "status")).select_related("source__upload", "fact__subject"):
        sources[row.fact.subject.key, row.fact.predicate] = row.source
    return of_claims((fact.claim for fact in snapshot.accepted([*rows, *details])), sources)


def in_words(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"
