"""What must hold of the model after a promotion, and can only be seen from all of it together."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from django.db.models import Q

from ontology.claims import Claim, Ref, Value
from ontology.errors import NotAllowed, Refusal
from ontology.models import Fact
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.values.names import name_key
from ontology.vocabulary import NAMING


class HiddenInTheWay(NotAllowed):
    """Only a fact above the person's clearance stops the change, so a preview must not say so."""


@dataclass
class Outcome:
    snapshot: Snapshot
    # That of the person who decides. A refusal names no card above it.
    clearance: Sensitivity
    added: list[Claim] = field(default_factory=list)
    # Those of the added claims whose names must be free. Imported and mapped records may share a title.
    named: list[Claim] = field(default_factory=list)
    retracted: list[Claim] = field(default_factory=list)
    retired: set[int] = field(default_factory=set)

    def check(self) -> None:
        vocabulary = self.snapshot.module.vocabulary
        visible = replace(self.snapshot, clearance=self.clearance)
        if self._dangles(visible):
            raise Refusal(
                "Other facts still mention a card that this would remove. They came later, or its author does not see "
                "them. Reject it, and propose the change yourself."
            )
        for name in {claim.predicate for claim in self.added}:
            if vocabulary[name].acyclic:
                self._check_cycles(name)
        retyping = (claim for claim in self.added if claim.predicate == "type" and not claim.subject.new)
        types = {claim.subject.id: claim.object_text for claim in retyping}
        if types:
            self._check_new_types(types)
        self._check_names(types)
        if visible != self.snapshot and self._dangles(self.snapshot):
            raise HiddenInTheWay("It takes someone else to decide on removing a card here.")

    def _dangles(self, snapshot: Snapshot) -> bool:
        gone = {claim.subject.id for claim in self.retracted if claim.predicate == "title"}
        if not gone:
            return False
        gone.difference_update(claim.subject.id for claim in self.added if claim.predicate == "title")
        is_named = any(ref.id in gone for claim in self.added for ref in claim.refs)
        for keys in chunked(gone):
            rows = self.snapshot.row_ids(keys)
            about = snapshot.facts().filter(Q(subject__in=rows) | Q(object__in=rows)).values_list("pk", flat=True)
            if is_named or not self.retired.issuperset(about):
                return True
        return False

    def _check_cycles(self, predicate: str) -> None:
        links = self.snapshot.facts().filter(predicate=predicate, negated=False)
        edges: dict[str, set[str]] = defaultdict(set)
        for pk, start, end in links.values_list("pk", "subject__key", "object__key"):
            if pk not in self.retired:
                edges[start].add(end)
        for claim in self.added:
            if claim.predicate != predicate or claim.negated or not isinstance(claim.object, Ref):
                continue
            reached, frontier = set[str](), {claim.object.id}
            while frontier:
                reached |= frontier
                frontier = {end for start in frontier for end in edges[start]} - reached
            if claim.subject.id in reached:
                said = self.snapshot.module.vocabulary.sentence(claim)
                raise Refusal(f"“{said}” would close a circle, so it cannot be accepted.")
            edges[claim.subject.id].add(claim.object.id)

    def _check_new_types(self, types: dict[str, str]) -> None:
        cards = self.snapshot.rows(types)
        facts = self.snapshot.facts().filter(Q(subject__in=cards) | Q(object__in=cards))
        staying = [fact.claim for fact in self.snapshot.accepted(facts) if fact.fact.pk not in self.retired]
        for claim in (*staying, *self.added):
            retyped = {ref: replace(ref, type=types[ref.id]) for ref in claim.refs if ref.id in types}
            if problem := self.snapshot.module.vocabulary.misfit(claim.swapping(retyped)):
                raise Refusal(f"A card's new type does not fit the facts that it has: {problem}.")

    def _check_names(self, types: dict[str, str]) -> None:
        """No two cards of one type answer to one name."""

        def place(claim: Claim) -> tuple[str, str]:
            return types.get(claim.subject.id, claim.subject.type), name_key(claim.object_text)

        naming = [claim for claim in self.named if claim.predicate in NAMING and not claim.negated]
        # A card that changes its type takes its name to the cards of that type.
        retyped = (claim.subject for claim in self.named if claim.predicate == "type" and not claim.subject.new)
        titled = {claim.subject.id for claim in naming if claim.predicate == "title"}
        naming += [Claim(card, "title", Value(card.title)) for card in retyped if card.id not in titled]
        # A name that only moves, as in a merge, is shared no more widely than before.
        moving = {
            (claim.subject.type, name_key(claim.object_text)) for claim in self.retracted if claim.predicate in NAMING
        }
        holders = self._holders({name_key(claim.object_text) for claim in naming}, types)
        for claim in naming:
            others = [fact for fact in holders[place(claim)] if fact[0].id != claim.subject.id]
            if others and claim.carries:
                # A revert may bring back what the two had in common before.
                left = Fact.objects.get(pk=claim.carries).retired or self.snapshot.revision + 1
                others = [(card, since) for card, since in others if since >= left]
            if others and place(claim) not in moving:
                card = others[0][0]
                raise Refusal(f"“{claim.object_text}” is already a name of the {card.type} “{card.title}”.")
            holders[place(claim)].append((claim.subject, 0 if claim.carries else self.snapshot.revision + 1))

    def _holders(self, names: set[str], types: dict[str, str]) -> dict[tuple[str, str], list[tuple[Ref, int]]]:
        """By type and name, the cards that will still have it, and the revision since which they do."""
        visible, holders = replace(self.snapshot, clearance=self.clearance), defaultdict(list)
        for some in chunked(names):
            for fact in visible.accepted(visible.facts().filter(predicate__in=NAMING, name__in=some, negated=False)):
                card = fact.claim.subject
                if fact.fact.pk not in self.retired:
                    holders[types.get(card.id, card.type), fact.fact.name].append((card, fact.fact.added))
        return holders
