"""Where a module holds a person. It changes nothing."""

from dataclasses import dataclass

from extraction.privacy.wanted import Wanted
from extraction.sources import speakers
from ontology.access import Access
from ontology.claims import Ref
from ontology.models import Card, Decision, Fact, Module, User
from ontology.snapshot import Accepted, Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.storage.sieve import may_hold
from review.removal import copies, presence
from review.removal.presence import Presence

_TEXT_OF_A_FACT = ("value", "comment", "uncertainty", "contexts", "tags", "qualifiers")


@dataclass(frozen=True)
class Traces:
    sources: list[Presence]
    # By primary key, the cards that stand for the person: their name is its title, or is in its id.
    cards: dict[int, Ref]
    # Other facts, retired ones too, and decisions whose reason names them.
    facts: list[Accepted]
    decisions: list[Decision]
    # The keys under which the module remembers their role.
    remembered: list[str]
    # How many candidates, marks, questions and the like name them.
    copies: int
    # What cannot be removed: accounts, and the sources whose files cannot be searched.
    users: list[str]
    unsearched: list[Presence]

    @property
    def reasons(self) -> list[Decision]:
        """One decision for each reason, which is often typed once for many candidates."""
        return list({(decision.revision, decision.reason): decision for decision in self.decisions}.values())

    def __bool__(self) -> bool:
        return any((self.sources, self.cards, self.facts, self.decisions, self.remembered, self.copies))


def find(access: Access, wanted: Wanted) -> Traces:
    require_admin(access)
    module, snapshot = access.module, Snapshot.unrestricted(Module.latest(access.module.pk))
    sources = module.sources.filter(erased=None).select_related("upload", "module").order_by("pk")
    presences = [presence.of(wanted, each) for each in sources]
    cards, facts = _in_the_model(wanted, snapshot)
    reasons = snapshot.decisions().exclude(reason="").order_by("pk")
    known = module.people.filter(key__in=speakers.keys_of(module, wanted.spellings))
    return Traces(
        sources=[each for each in presences if each],
        cards=snapshot.refs(sorted(cards)),
        facts=list(snapshot.accepted(facts)),
        decisions=[each for each in reasons.iterator() if wanted.is_in(each.reason)],
        remembered=list(known.values_list("key", flat=True)),
        copies=copies.count(module, wanted),
        users=[name for name in User.objects.values_list("username", flat=True) if wanted.is_in(name)],
        unsearched=[each for each in presences if each.unsearched and not each],
    )


def parts(access: Access, wanted: Wanted) -> dict[str, Traces]:
    """Where each word of their name stands by itself. Only the admin can say whom it means there."""
    return {word: traces for word, part in wanted.parts.items() if (traces := find(access, part))}


def require_admin(access: Access) -> None:
    access.require_admin("remove a person, since that strikes text at every sensitivity")


def _in_the_model(wanted: Wanted, snapshot: Snapshot) -> tuple[set[int], list[Fact]]:
    rows = Card.objects.filter(may_hold(["key"], wanted.clues), module=snapshot.module, added__lte=snapshot.revision)
    cards, naming = {pk for pk, key in bulk.in_order(rows, "id", "key") if wanted.is_in(key)}, []
    likely = snapshot.history().filter(may_hold(_TEXT_OF_A_FACT, wanted.clues))
    for pk, subject, predicate, *texts in bulk.in_order(likely, "id", "subject", "predicate", *_TEXT_OF_A_FACT):
        if wanted.is_in(texts):
            naming.append(pk)
            if predicate == "title" and wanted.is_named(texts[0]):
                cards.add(subject)
    facts = (fact for some in chunked(naming) for fact in Fact.objects.filter(pk__in=some).order_by("pk"))
    return cards, [fact for fact in facts if cards.isdisjoint((fact.subject_id, fact.object_id))]
