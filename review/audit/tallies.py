"""The figures of one ledger entry. Those of a large batch take seconds, so a worker counts them beforehand."""

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from extraction.models import Candidate
from ontology.claims import Json
from ontology.models import Action, Module
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY
from review.audit import differences
from review.models import Tally

SHOWN = 50
# An entry with a batch of more claims than this is counted beforehand.
KEPT_FROM = 20_000


def of(after: Snapshot) -> Json:
    """For the entry that made this snapshot: counts, and the primary keys of the first few cards and facts."""
    kept = _valid(after.module).filter(revision=after.revision, clearance=after.clearance).first()
    return kept.figures if kept else after.remembered("tally", lambda: _count(after))


def keep(module: Module) -> None:
    module = Module.latest(module.pk)
    large = Candidate.objects.filter(decision__module=module, is_batch=True, counts__claims__gt=KEPT_FROM)
    kept = set(_valid(module).values_list("revision", "clearance"))
    for revision, level in large.order_by().values_list("decision__revision", "decision__sensitivity").distinct():
        for clearance in Sensitivity:
            if clearance >= level and (revision, clearance) not in kept:
                counted = {"figures": _count(Snapshot.of(module, clearance, revision)), "as_of": module.revision}
                Tally.objects.update_or_create(counted, module=module, revision=revision, clearance=clearance)


def _valid(module: Module) -> QuerySet[Tally]:
    """Only a raise changes what a clearance sees of an earlier revision."""
    raised = module.entries.filter(action=Action.RAISE).aggregate(last=Max("revision"))["last"]
    return Tally.objects.filter(module=module, as_of__gte=raised or 0)


def _count(after: Snapshot) -> Json:
    revision = after.revision
    before = Snapshot(after.module, after.clearance, revision - 1)
    added, retired = after.history().filter(added=revision), after.history().filter(retired=revision)
    was_there = Exists(before.facts(OuterRef("subject")).filter(predicate="title"))
    new_cards = list(added.filter(~was_there, predicate="title").order_by("pk").values_list("subject", flat=True))
    touched = added.values("subject").union(retired.values("subject"))
    changed = after.facts(touched).filter(was_there, predicate="title")  # type: ignore[arg-type]
    changed_cards = list(changed.order_by("pk").values_list("subject", flat=True))
    # The title and type of a card that comes or goes are counted as the card.
    naming = added.filter(~was_there, predicate__in=IDENTITY).count()
    is_there = Exists(after.facts(OuterRef("subject")).filter(predicate="title"))
    unnaming = retired.filter(~is_there, predicate__in=IDENTITY)
    relevelled = retired.filter(Exists(after.given_again()))
    retired = retired.filter(is_there | ~Q(predicate__in=IDENTITY)).exclude(Exists(after.given_again()))
    cited = after.evidence().filter(decision__revision=revision, fact__added__lt=revision)
    return {
        "counts": {
            "cards_added": len(new_cards),
            "cards_changed": len(changed_cards),
            "cards_removed": unnaming.filter(predicate="title").count(),
            "facts_added": added.count() - naming - relevelled.count(),
            "facts_retired": retired.count(),
            "facts_confirmed": cited.exclude(fact__predicate__in=IDENTITY).values("fact").distinct().count(),
        },
        "cards_added": new_cards[:SHOWN],
        "cards_changed": changed_cards[:SHOWN],
        "facts_retired": list(retired.order_by("pk").values_list("pk", flat=True)[:SHOWN]),
        # One more than is shown, to tell that there are more.
        "cards_touched": list(differences.cards_between(before, after)[: SHOWN + 1]),
        "orphans": [snapshot.remembered("orphans", snapshot.orphans().count) for snapshot in (before, after)],
    }
