"""The one path of every proposed claim, however it was made: matching, screening and diff."""

from collections.abc import Iterable, Iterator, Sequence

from extraction.candidates import diff
from extraction.candidates.diff import Comparison, Effect, Slots
from extraction.matching import handoffs
from extraction.matching.catalog import Catalog
from ontology.claims import Claim
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked

# How many claims of a batch are matched and compared at a time.
CHUNK = 4000


def assess(
    groups: Sequence[Sequence[Claim]],
    snapshot: Snapshot,
    level: int,
    *,
    names: Catalog | None = None,
    exact: bool = False,
) -> list[Comparison]:
    """For each group: its claims with their cards, whether they may be stored, and what accepting them would do.

    The groups come from one source, whose sensitivity is `level`. Claims that are fresh from an extractor or a form
    have names without ids, which are sought in `names`. Those of an import or a mapping are `exact`: only ids count,
    and one such group may be of any size.
    """
    vocabulary = snapshot.module.vocabulary
    if names:
        groups = _with_ids(groups, names, snapshot)
    if exact and len(groups) == 1:
        return [Comparison(list(exact_effects(groups[0], snapshot, level)), vocabulary)]
    # Cards may have come or changed since the claims were first matched.
    catalog = Catalog.around(_flat(groups), snapshot, level, exact=exact)
    matched = []
    for group in groups:
        matched.append([catalog.relink(claim, exact=exact) for claim in group])
    if not exact:
        retitled = [handoffs.retitled(before, after, vocabulary) for before, after in zip(groups, matched, strict=True)]
        if retitled != matched:
            # A card with the new title may stand already.
            return assess(retitled, snapshot, level)
    slots = Slots(_flat(matched), snapshot, catalog)
    comparisons = [Comparison(slots.effects(group, slots.leaving(group)), vocabulary) for group in matched]
    numbered = ((index, claim) for index, group in enumerate(matched) for claim in group)
    for one, other in diff.contradicting(numbered, vocabulary):
        comparisons[one].rivals.add(other)
        comparisons[other].rivals.add(one)
    return comparisons


def _with_ids(groups: Sequence[Sequence[Claim]], names: Catalog, snapshot: Snapshot) -> list[list[Claim]]:
    """All groups are linked together, so that one name is one card. A verb's inverse is turned round."""
    linked, verbs = iter(names.link(_flat(groups))), snapshot.verbs()
    result = []
    for group in groups:
        result.append([verbs.forwards(next(linked)) for _ in group])
    return result


def exact_effects(claims: Sequence[Claim], snapshot: Snapshot, level: int) -> Iterator[Effect]:
    """Of one exact group, a part at a time."""

    def parts(some_claims: Iterable[Claim]) -> Iterator[tuple[list[Claim], Slots]]:
        for part in chunked(some_claims, CHUNK):
            catalog = Catalog.around(part, snapshot, level, exact=True)
            matched = [catalog.relink(claim, exact=True) for claim in part]
            yield matched, Slots(matched, snapshot, catalog)

    # A retraction in one part clears the way for a claim in another.
    leaving: set[int] = set()
    for part, slots in parts(claim for claim in claims if claim.is_retraction):
        leaving |= slots.leaving(part)
    for part, slots in parts(claims):
        yield from slots.effects(part, leaving)


def _flat(groups: Sequence[Sequence[Claim]]) -> list[Claim]:
    return [claim for group in groups for claim in group]
