"""Which accepted facts a series of records may take back: those that it alone gave, and that no record still gives."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property

from django.db.models import Exists, OuterRef

from extraction.candidates.diff import Effect
from extraction.matching import lineage
from ontology import logic, syncs
from ontology.claims import Claim
from ontology.formats.cave.verbs import is_declaration
from ontology.models import Evidence, Sync
from ontology.snapshot import Snapshot, Standing
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY


class Ownership:
    def __init__(self, name: str, snapshot: Snapshot) -> None:
        self.name, self.snapshot, self.vocabulary = name, snapshot, snapshot.module.vocabulary
        # A series that no fact cites has nothing to take back.
        is_cited = Exists(Evidence.objects.filter(source=OuterRef("source")))
        self.sources = set(syncs.of_series(snapshot.module, name).filter(is_cited).values_list("source", flat=True))

    def leaving(
        self, cards: Iterable[str], let_go: Set[str], held: Set[str], coming: Sequence[Claim]
    ) -> list[Standing]:
        """Looks at the facts about `cards`. `let_go` and `held` are digests of claims, and `coming` is what is new."""
        if not self.sources:
            return []
        single = {logic.slot(each, self.vocabulary): each for each in coming if not self.vocabulary.allows_many(each)}
        named = {(each.subject.id, each.predicate) for each in coming if each.predicate in IDENTITY}
        leaving, unnamed = list[Standing](), list[Standing]()
        for some in chunked(self._unheld(cards, let_go, held, single)):
            given = self._givers(each.pk for each, _ in some)
            for each, was_held in some:
                if not (given[each.pk] and given[each.pk] <= (self._mapped if was_held else self.sources)):
                    continue
                # A card keeps its title and type until it gets others, or goes.
                stays = each.claim.predicate in IDENTITY and (each.claim.subject.id, each.claim.predicate) not in named
                (unnamed if stays else leaving).append(each)
        touched = {ref.id for each in (*leaving, *unnamed) for ref in each.claim.refs}
        touched -= {ref.id for each in coming for ref in each.refs}
        return [*leaving, *self._emptied(touched, {each.pk for each in leaving}, held)]

    def lacking_evidence(self, effects: list[Effect]) -> Iterator[bool]:
        """For claims that are already accepted: whether this series has yet to be cited for them."""
        for some in chunked(effects):
            given = self._givers(each.pk for effect in some for each in effect.confirms)
            yield from (all(given[each.pk].isdisjoint(self.sources) for each in effect.confirms) for effect in some)

    def _unheld(
        self, cards: Iterable[str], let_go: Set[str], held: Set[str], single: dict[object, Claim]
    ) -> Iterator[tuple[Standing, bool]]:
        for each in self.snapshot.standing(sorted(cards)):
            digests = set(map(syncs.claim_digest, self.merged.as_it_was_said(each.claim)))
            if not held.isdisjoint(digests) or is_declaration(each.claim):
                continue
            is_let_go = not let_go.isdisjoint(digests)
            # A value that a steward let in by settling a conflict is on no record's list.
            rival = None if is_let_go else single.get(logic.slot(each.claim, self.vocabulary))
            outdated = is_let_go or (rival and logic.contradict(each.claim, rival, self.vocabulary))
            if outdated and self._elsewhere.isdisjoint(digests):
                yield each, is_let_go

    def _emptied(self, cards: Set[str], leaving: Set[int], held: Set[str]) -> Iterator[Standing]:
        """The title and type of each card that only mappings brought, and of which nothing is left."""
        for keys in chunked(sorted(cards)):
            rows = self.snapshot.row_ids(keys)
            about = self.snapshot.facts(rows).exclude(predicate__in=IDENTITY).values_list("pk", "subject__key")
            mentions = self.snapshot.facts(to=rows).values_list("pk", "object__key")
            used = {key for pk, key in (*about, *mentions) if pk not in leaving}
            names = list(self.snapshot.standing(set(keys) - used, IDENTITY))
            given = self._givers(each.pk for each in names)
            for each in names:
                digest = syncs.claim_digest(each.claim)
                if digest in held or digest in self._elsewhere or not given[each.pk] <= self._mapped:
                    used.add(each.claim.subject.id)
            yield from (each for each in names if each.claim.subject.id not in used)

    def _givers(self, facts: Iterable[int]) -> dict[int, set[int]]:
        """The sources that are cited for each fact."""
        sources = defaultdict(set)
        for some in chunked(facts):
            cited = Evidence.objects.filter(
                fact__in=some, decision__revision__lte=self.snapshot.revision, withdrawn=None
            )
            for fact, source, run in cited.values_list("fact", "source", "decision__run"):
                # A fact that a revert brought back is still the mapping's, and inherited its evidence.
                if source != self._reverts.get(run):
                    sources[fact].add(source)
        return sources

    @cached_property
    def merged(self) -> lineage.Merged:
        return lineage.Merged(self.snapshot)

    @cached_property
    def _mapped(self) -> set[int]:
        return set(Sync.objects.filter(module=self.snapshot.module).values_list("source", flat=True))

    @cached_property
    def _reverts(self) -> dict[int, int]:
        """The source that holds the reason of each, by run."""
        runs = Sync.objects.filter(module=self.snapshot.module).values("undone_by")
        return dict(self.snapshot.decisions().filter(run__in=runs).values_list("run", "source"))

    @cached_property
    def _elsewhere(self) -> set[str]:
        return set(syncs.held_elsewhere(self.name, self.snapshot))
