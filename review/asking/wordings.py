"""Accepted rules, definitions and values that hold a question's words. They are offered, and are never its answer."""

from collections import Counter

from django.db.models import Q

from ontology.snapshot import Accepted, Snapshot
from ontology.values import names
from ontology.vocabulary import EVERY_CARD
from review.asking import answers, words

SHOWN, MOST_COMPARED, MOST_WORDS = 3, 1000, 8
MOST_VALUES, LONGEST_VALUE = 20, 4
PREDICATES = ("decision", "definition")


def holding(snapshot: Snapshot, question: str) -> list[Accepted]:
    """A rule has no name that anyone knows, and says more than a predicate can ask for."""
    asked = [word for word in words.split(question) if not word.is_small and len(word.key) > 1]
    wanted = list(dict.fromkeys(word.key for word in asked if not word.is_filler))[:MOST_WORDS]
    if not wanted:
        return []
    # Without its last letter, since "policy" is also spelled "policies".
    has_one = Q(*(Q(value__icontains=key[:-1] if len(key) > 3 else key) for key in wanted), _connector=Q.OR)
    rows = snapshot.facts().filter(has_one, predicate__in=PREDICATES).order_by("-pk")[:MOST_COMPARED]
    shared = {row: {word.key for word in asked} & set(names.words(row.value)) for row in rows}
    counts = Counter(key for keys in shared.values() for key in keys)
    fitting = [row for row, keys in shared.items() if 3 * len(keys & set(wanted)) >= len(wanted)]
    # A word that few of them hold says most.
    fitting.sort(key=lambda row: -sum(counts[key] ** -0.5 for key in shared[row]))
    return list(snapshot.accepted(fitting[:SHOWN]))


def with_a_value_in(snapshot: Snapshot, question: str) -> list[Accepted]:
    """As in "which suppliers are in Japan", which names a record only by a cell. One more than are shown."""
    said, spellings = question.split()[: words.MOST_WORDS], set[str]()
    for start in range(len(said)):
        for size in range(1, LONGEST_VALUE + 1):
            phrase = " ".join(said[start : start + size]).strip("?!.,;:\"'“”")
            # A bare number would fit any column.
            if not all(word.is_filler or word.text.isdigit() for word in words.split(phrase)):
                # The index of values heeds letter case.
                spellings |= {phrase, phrase.lower(), phrase.upper(), phrase.title(), phrase.capitalize()}
    predicates = [name for name in answers.predicates_in(snapshot) if name not in EVERY_CARD]
    rows = snapshot.facts().filter(predicate__in=predicates, name__in=spellings)
    return list(snapshot.accepted(rows.order_by("predicate", "name", "pk")[: MOST_VALUES + 1]))
