"""Scores a run's candidates against labelled facts. docs/extractors.md gives the labels' format and the method."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ontology.claims import Json

NAMED = {
    "supplies-to",
    "owner",
    "source-of-truth",
    "measured-by",
    "produces",
    "consumes",
    "part-of",
    "governed-by",
    "influences",
}
WORDED = {"definition", "decision"}
SCORED = NAMED | WORDED | {"target", "cadence", "states"}
LINES_APART = 4
_FILLER = {"the", "a", "an", "our", "of", "for", "team", "department", "s"}
# Predicate, subject, object, negated.
_Triple = tuple[str, str, str, bool]


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    wrong: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    @property
    def precision(self) -> float:
        return self.counts["right"] / max(1, self.counts["right"] + self.counts["wrong"])

    @property
    def recall(self) -> float:
        return self.counts["right"] / max(1, self.counts["required"])


def score(candidates: list[Json], labels: list[Json]) -> Score:
    result, found = Score(), dict[int, Json]()
    labels = sorted(labels, key=lambda each: each.get("optional", False))
    for candidate in candidates:
        if candidate["flagged"] or candidate["diff"] == "needs-info":
            continue
        triples = _triples(candidate)
        result.wrong += [] if triples else [candidate["statement"]]
        for triple in triples:
            fitting = (at for at, label in enumerate(labels) if at not in found and _fits(triple, candidate, label))
            if (at := next(fitting, None)) is None:
                result.wrong.append(" ".join(map(str, triple[:3])))
            else:
                found[at] = candidate
    for at, label in enumerate(labels):
        if not label.get("optional"):
            conflicts = label.get("diff") == "conflicts"
            result.counts.update(required=1, right=int(at in found), conflicts=int(conflicts))
            result.counts["conflicts found"] += conflicts and at in found and found[at]["diff"] == "conflicts"
            result.missed += (
                [] if at in found else [" ".join([label["predicate"], *label.get("subject", [])[:1], *label["object"]])]
            )
    result.counts["wrong"] = len(result.wrong)
    return result


def _triples(candidate: Json) -> list[_Triple]:
    triples = []
    for claim in candidate["claims"]:
        subject, target = (term.get("title") or term.get("value") for term in (claim["subject"], claim["object"]))
        predicate = {"formula": "definition", "owns": "owner"}.get(claim["predicate"], claim["predicate"])
        ends = (target, subject) if claim["predicate"] == "owns" else (subject, target)
        triples += [(predicate, *ends, claim["negated"])] if predicate in SCORED else []
    return list(dict.fromkeys(triples))


def _fits(triple: _Triple, candidate: Json, label: Json) -> bool:
    predicate, subject, target, negated = triple
    if (predicate, negated) != (label["predicate"], label.get("negated", False)) or not _is_near(candidate, label):
        return False
    if predicate == "decision":
        return _has_most(label["object"], f"{subject} {target}")
    # A handoff's cadence is on a card whose title a label cannot foresee.
    if not (_is_named(label["subject"], subject) or (predicate == "cadence" and _holds(label["subject"], subject))):
        return False
    return (_has_most if predicate in WORDED else _is_named if predicate in NAMED else _holds)(label["object"], target)


def _is_near(candidate: Json, label: Json) -> bool:
    cited = [each["lines"] for each in candidate["evidence"] if each["lines"]]
    labelled = [label["lines"], *label.get("also", [])] if label.get("lines") else []
    return not (cited and labelled) or any(
        a - LINES_APART <= last and first <= b + LINES_APART for first, last in cited for a, b in labelled
    )


def _words(text: str) -> set[str]:
    found = re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?", text.lower())
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word) for word in found if word not in _FILLER}


def _is_named(names: list[str], said: str) -> bool:
    return any(2 * len(_words(said) & _words(name)) >= max(1, len(_words(said) | _words(name))) for name in names)


def _holds(values: list[str], said: str) -> bool:
    return any(_words(value) and _words(value) <= _words(said) for value in values)


def _has_most(key_words: list[str], said: str) -> bool:
    return 2 * sum(_words(word) <= _words(said) for word in key_words) > len(key_words)
