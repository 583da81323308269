"""What reverting an entry would do, or why it cannot be done. It writes nothing."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Max

from extraction.candidates.assessment import assess
from ontology.access import Access
from ontology.claims import Claim, Ref, cards_named
from ontology.errors import Refusal
from ontology.models import Entry, Fact
from ontology.snapshot import Snapshot, Standing
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.storage.digests import digest_of
from ontology.vocabulary import IDENTITY
from review.decisions import plan
from review.decisions.undoing import Undoing, reverted_in


@dataclass(frozen=True)
class Revert:
    """What reverting an entry would do now."""

    entry: Entry
    retired: list[Standing]
    restored: list[Standing]
    # These stay on other evidence. The first lose the entry's, and the second get back what it withdrew.
    unconfirmed: list[Standing]
    reconfirmed: list[Standing]
    level: int
    # The entry moved these, and a later one retired them.
    retired_since: list[Standing]

    @cached_property
    def claims(self) -> list[Claim]:
        claims = [fact.claim.retracted() for fact in self.retired]
        claims += [replace(fact.claim, carries=fact.pk) for fact in self.restored]
        # A candidate needs a claim, so where only evidence changes it names a fact that stays.
        return claims or [(self.unconfirmed or self.reconfirmed)[0].claim]

    @property
    def cards(self) -> list[tuple[str, list[Ref]]]:
        going, coming = _titled(self.retired), _titled(self.restored)
        return [
            ("Cards that go", [card for key, card in going.items() if key not in coming]),
            ("Cards that come back", [card for key, card in coming.items() if key not in going]),
        ]

    @property
    def facts(self) -> list[tuple[str, list[Claim]]]:
        """Without the titles and types of the cards that go or come."""
        whole, listed = {card.id for _, cards in self.cards for card in cards}, []
        for heading, facts in (
            ("Facts that go", self.retired),
            ("Facts that come back", self.restored),
            ("Facts that stay on other evidence, and lose this entry's", self.unconfirmed),
            ("Facts that get evidence back", self.reconfirmed),
            ("Facts that stay retired, unless you first revert the later entry that retired them", self.retired_since),
        ):
            claims = (fact.claim for fact in facts)
            listed.append(
                (
                    heading,
                    [claim for claim in claims if claim.predicate not in IDENTITY or claim.subject.id not in whole],
                )
            )
        return listed

    @property
    def digest(self) -> str:
        parts = self.retired, self.restored, self.unconfirmed, self.reconfirmed
        return digest_of(repr([[fact.pk for fact in facts] for facts in parts]))


def refuse_if_reverted(access: Access, entry: Entry) -> None:
    if later := reverted_in(access.snapshot(), entry.revision):
        raise Refusal(f"Revision {later} has already reverted it.")


def preview(access: Access, entry: Entry) -> Revert:
    """It refuses a revert that cannot be done, and says why."""
    refuse_if_reverted(access, entry)
    snapshot = access.snapshot()
    if not (undoing := Undoing(snapshot, entry.revision)):
        raise Refusal("Nothing that this entry accepted still stands, and it retired nothing.")
    parts = [_facts(snapshot, keys) for keys in (undoing.retiring, undoing.restoring, undoing.staying, undoing.renewed)]
    decided = snapshot.decisions().filter(revision=entry.revision).aggregate(level=Max("sensitivity"))["level"]
    level = max(decided, *(fact.sensitivity for facts in parts for fact in facts))
    revert = Revert(entry, parts[0], parts[1], parts[2], parts[3], level, _facts(snapshot, undoing.retired_since))

    (comparison,) = assess([revert.claims], snapshot, access.clearance, exact=True)
    for fact in _facts(snapshot, [standing.pk for standing in comparison.contradicted[:1]]):
        said = access.module.vocabulary.sentence(fact.claim)
        last = snapshot.evidence().filter(fact=fact.pk).aggregate(last=Max("decision__revision"))["last"]
        raise Refusal(f"It would contradict “{said}”, which revision {last} accepted. Revert that first.")
    returning = {fact.claim.subject.id for fact in revert.restored if fact.claim.predicate == "type"}
    for card in cards_named(comparison.claims):
        if card.new and card.id not in returning:
            raise Refusal(f"The card “{card.title}” has since been merged or removed. Revert that first.")
    plan.tried(comparison, snapshot, access.clearance, level, is_whole=True, reverts=entry.revision)
    return replace(revert, level=max(level, comparison.level))


def _titled(facts: list[Standing]) -> dict[str, Ref]:
    return {fact.claim.subject.id: fact.claim.subject for fact in facts if fact.claim.predicate == "title"}


def _facts(snapshot: Snapshot, keys: Collection[int]) -> list[Standing]:
    found = []
    for some in chunked(sorted(keys)):
        briefs = snapshot.in_brief(Fact.objects.filter(pk__in=bulk.listed(some), sensitivity__lte=snapshot.clearance))
        found += [fact._replace(claim=fact.claim.bare()) for fact in briefs]
    return found
