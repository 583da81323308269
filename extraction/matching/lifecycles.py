"""The accepted lists of stages, against which a table's are compared."""

from collections import defaultdict

from extraction.extractors.interface import Lifecycle
from ontology.snapshot import Snapshot


def accepted(snapshot: Snapshot) -> tuple[Lifecycle, ...]:
    facts, stages, holders = snapshot.facts().filter(negated=False), defaultdict(list), defaultdict(list)
    for key, stage in facts.filter(predicate="states").order_by("position", "pk").values_list("subject__key", "value"):
        stages[key].append(stage)
    for each in snapshot.accepted(facts.filter(predicate="lifecycle", object__isnull=False)):
        holders[each.claim.refs[1].id].append(each.claim.subject.title)
    return tuple(
        Lifecycle(card, (*card.names, *holders[card.id]), tuple(stages[card.id])) for card in snapshot.cards(stages)
    )
