"""Questions that this model can answer, to show what may be asked."""

from ontology.snapshot import Snapshot

SHOWN = 6
_WORDED = {
    "owner": "Who owns {subject}?",
    "consumes": "What does {subject} use?",
    "source-of-truth": "Where is the source of truth for {subject}?",
    "supplies-to": "Who hands work to {object}?",
    "target": "What is the target for {subject}?",
    "cadence": "How often is {subject}?",
    "measured-by": "How is {subject} measured?",
}


def drawn_from(snapshot: Snapshot) -> list[str]:
    return snapshot.remembered("questions", lambda: _drawn(snapshot))


def _drawn(snapshot: Snapshot) -> list[str]:
    predicates, facts = snapshot.module.vocabulary.predicates, snapshot.facts().filter(negated=False)
    rows = (row for name in _WORDED if name in predicates for row in facts.filter(predicate=name)[:1])
    questions = [
        _WORDED[fact.claim.predicate].format(subject=fact.claim.subject.title, object=fact.claim.object_text)
        for fact in snapshot.accepted(rows)
    ]
    questions += [f"Tell me about {title}" for title in snapshot.titles().values_list("value", flat=True)[:2]]
    return [question for question in questions if len(question) < 90][:SHOWN]
