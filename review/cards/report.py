"""A report on a module or one team, as plain tables. The page prints them, and the workbook has a sheet for each."""

import datetime
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import xlsxwriter
from django.utils import timezone

from extraction.candidates import statements
from ontology.claims import Claim, Ref
from ontology.ledger.hashing import STRUCK
from ontology.revisions import revision_at
from ontology.snapshot import Snapshot
from ontology.vocabulary import EVERY_CARD, IDENTITY, OPEN_ITEM
from review.cards import handoffs, open_items

MOST = 3000
# The tables show these of any card, and the next only of some types: of the subject's, or of the object's.
_IN_THE_TABLES = ("owner", "source-of-truth", "decision", "governed-by")
_OF_SOME_TYPES = {
    "target": ("metric",),
    "formula": ("metric",),
    "definition": ("metric", "term"),
    "owns": ("tool",),
    "consumes": ("tool",),
    "measured-by": ("metric",),
}
_SHOWN_ELSEWHERE = "supplies-to supplier customer subject task question due"
# What a card of each type should say.
_EXPECTED = {"process": ("owner",), "tool": ("owner",), "metric": ("owner", "source-of-truth", "target")}


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


class Report:
    def __init__(self, snapshot: Snapshot, team: Ref | None, since: datetime.date) -> None:
        self.snapshot, self.team, self.since, self.vocabulary = snapshot, team, since, snapshot.module.vocabulary
        # The labels of the predicates that have more facts than a report can hold.
        self.cut_short: list[str] = []
        # The team and its parts, and with them all that they are linked to.
        self._units = self._with_parts(team) if team else None
        self._scope = None if self._units is None else self._linked_to(self._units)
        self._claims = {name: self._stated(name) for name in self.vocabulary.predicates if self._is_reported(name)}
        self._of: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, claims in self._claims.items():
            for claim in claims:
                self._of[claim.subject.id, name].append(_qualified(claim.object_text, claim))
                self._of[claim.refs[-1].id, f"-{name}"] += [_qualified(claim.subject.title, claim)] * (
                    len(claim.refs) > 1
                )
        self._cards = self._typed()

    def tables(self) -> list[Table]:
        usual = list(self._of_a_business()) if "owner" in self.vocabulary.predicates else []
        stated = (claim for claims in self._claims.values() for claim in claims)
        others = [*(claim for claim in stated if not (usual and _is_in_a_table(claim))), *self._unlisted()]
        # Stages keep their order.
        others.sort(key=lambda claim: (claim.subject.title, claim.predicate))
        rest = [
            (claim.subject.title, self.vocabulary[claim.predicate].label, _qualified(claim.object_text, claim))
            for claim in others
        ]
        return [
            *usual,
            *[Table("Other facts" if usual else "Facts", ("Card", "What", "Says"), rest)] * bool(rest),
            Table("Gaps", ("Card", "Type", "Lacks"), list(self._gaps())),
            Table(f"Changes since {self.since.isoformat()}", ("Date", "Change", "Fact"), self._changes()),
        ]

    def _of_a_business(self) -> Iterator[Table]:
        owned = [claim for claim in self._claims["owner"] if claim.subject.type != OPEN_ITEM]
        rows: list[tuple[str, ...]]
        rows = [(_qualified(claim.object_text, claim), claim.subject.title, claim.subject.type) for claim in owned]
        yield Table("Owners", ("Team", "Owns", "Type"), sorted(rows))
        columns = {"Owner": "owner -owns", "Used by": "-consumes", "Source of truth for": "-source-of-truth"}
        yield self._by_type("Systems", "tool", columns)
        columns = {"Owner": "owner", "Target": "target", "Source of truth": "source-of-truth"}
        yield self._by_type(
            "Metrics", "metric", columns | {"Defined as": "formula definition", "Measures": "-measured-by"}
        )
        links = [link for link in handoffs.links(self.snapshot) if self._is_own(*link[:2])]
        yield Table(
            "Handoffs", ("From", "To", "What"), sorted((start.title, end.title, what) for start, end, what in links)
        )
        decisions = self._by_type("Decisions", "decision", {"What was decided": "decision", "Binds": "-governed-by"})
        rows = [(text or title, binds) for title, text, binds in decisions.rows if text or title != STRUCK]
        yield Table("Decisions that bind it" if self.team else "Decisions", decisions.columns[1:], rows)
        yield self._by_type("Terms", "term", {"Defined as": "definition"})
        items = [item for item in open_items.items(self.snapshot) if not item.is_closed and self._is_own(item.owner)]
        rows = []
        for item in items:
            # A day stays in the form by which a spreadsheet sorts.
            rows.append((item.owner.title if item.owner else "", item.text, item.due if item.day else item.when))
        yield Table("Open items", ("Owner", "What", "Due"), rows)

    def _by_type(self, name: str, card_type: str, columns: dict[str, str]) -> Table:
        rows = [
            (card.title, *("; ".join(self._said(card, names)) for names in columns.values()))
            for card in self._cards[card_type]
        ]
        return Table(name, (card_type.capitalize(), *columns), rows)

    def _said(self, card: Ref, names: str) -> list[str]:
        return [said for name in names.split() for said in self._of.get((card.id, name), ())]

    def _gaps(self) -> Iterator[tuple[str, ...]]:
        # Where a list was cut short, what seems to be missing may only be beyond its end.
        for card_type, expected in _EXPECTED.items() if not self.cut_short else ():
            for card in self._cards[card_type]:
                wanted = (name for name in expected if name in self.vocabulary.predicates)
                lacking = [name for name in wanted if not self._said(card, "owner -owns" if name == "owner" else name)]
                if lacking:
                    yield card.title, card_type, ", ".join(name.replace("-", " ") for name in lacking)

    def _changes(self) -> list[tuple[str, ...]]:
        start = timezone.make_aware(datetime.datetime.combine(self.since, datetime.time()))
        before, snapshot = revision_at(self.snapshot.module, start), self.snapshot
        facts = snapshot.history() if self._scope is None else snapshot.history(self._scope)
        facts = facts.exclude(predicate__in=IDENTITY).exclude(predicate__startswith="meta:")
        added = facts.filter(added__gt=before, retired=None).order_by("-added", "pk")[:MOST]
        retired = facts.filter(added__lte=before, retired__gt=before, retired__lte=snapshot.revision).order_by(
            "-retired"
        )[:MOST]
        days = dict(snapshot.module.entries.filter(revision__gt=before).values_list("revision", "time"))
        rows: list[tuple[str, ...]] = []
        for change, some in (("Added", added), ("Retired", retired)):
            self.cut_short += [f"{change} facts"] * (len(some) == MOST)
            for found in snapshot.accepted(some):
                day = timezone.localdate(days[found.fact.retired or found.fact.added])
                rows.append((day.isoformat(), change, statements.in_full(found.claim, self.vocabulary)))
        return sorted(rows, key=lambda row: row[0], reverse=True)

    def _is_reported(self, name: str) -> bool:
        return self.vocabulary[name].extracted and name not in _SHOWN_ELSEWHERE.split()

    def _stated(self, name: str) -> list[Claim]:
        facts = self.snapshot.facts(self._scope)
        if self._scope is not None and name in ("consumes", "source-of-truth", "owns"):
            # A tool's row must name all who rely on it.
            facts |= self.snapshot.facts(to=self._scope)
        facts = facts.filter(predicate=name, negated=False).exclude(value=STRUCK)
        rows = list(facts.order_by("position", "pk")[:MOST])
        self.cut_short += [self.vocabulary[name].label] * (len(rows) == MOST)
        return [fact.claim for fact in self.snapshot.accepted(rows)]

    def _unlisted(self) -> list[Claim]:
        """Denials, and facts of predicates that no extractor proposes, such as a mapping's."""
        listed = [*self._claims, *_SHOWN_ELSEWHERE.split()]
        facts = self.snapshot.facts(self._scope).exclude(predicate__in=listed, negated=False).exclude(value=STRUCK)
        rows = list(
            facts.exclude(predicate__in=EVERY_CARD).exclude(predicate__startswith="meta:").order_by("pk")[:MOST]
        )
        self.cut_short += ["Other facts"] * (len(rows) == MOST)
        return [fact.claim for fact in self.snapshot.accepted(rows)]

    def _typed(self) -> dict[str, list[Ref]]:
        cards = defaultdict(list)
        for card_type in ("decision", "term", *_EXPECTED):
            rows = self.snapshot.facts(self._scope).filter(predicate="type", name=card_type)
            refs = self.snapshot.refs(rows.values_list("subject", flat=True)[:MOST])
            self.cut_short += [card_type.capitalize()] * (len(refs) == MOST)
            cards[card_type] = sorted(refs.values(), key=lambda card: card.title.casefold())
        return cards

    def _with_parts(self, team: Ref) -> dict[int, Ref]:
        found, frontier = set[int](), set(self.snapshot.row_ids([team.id]))
        while frontier:
            found |= frontier
            parts = self.snapshot.facts(to=frontier).filter(predicate="part-of", negated=False)
            frontier = set(parts.values_list("subject", flat=True)) - found
        return self.snapshot.refs(found)

    def _linked_to(self, units: dict[int, Ref]) -> list[int]:
        """What they own, use, make, and are measured or bound by. Another team's affairs are its own."""
        owned = (
            self.snapshot.facts(to=list(units))
            .filter(predicate="owner", negated=False)
            .values_list("subject", flat=True)
        )
        own = [*units, *owned[:MOST]]
        outward = self.snapshot.facts(own).filter(value="", negated=False)
        outward = outward.exclude(predicate__in=("owner", "part-of", "supplies-to", "supplier", "customer"))
        return list({*own, *filter(None, outward.values_list("object", flat=True)[:MOST])})

    def _is_own(self, *cards: Ref | None) -> bool:
        return self._units is None or any(card in self._units.values() for card in cards)


def workbook(title: str, tables: list[Table]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title})
        bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True, "valign": "top"})
        for table in tables:
            sheet = book.add_worksheet(table.name)
            for number, row in enumerate([table.columns, *table.rows]):
                for column, cell in enumerate(row):
                    # As a string, so that no cell is ever a formula or a link.
                    sheet.write_string(number, column, cell, wrapped if number else bold)
            sheet.autofit(400)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    return file.getvalue()


def _is_in_a_table(claim: Claim) -> bool:
    return claim.predicate in _IN_THE_TABLES or claim.refs[-1].type in _OF_SOME_TYPES.get(claim.predicate, ())


def _qualified(text: str, claim: Claim) -> str:
    text = f"Not {text}" if claim.negated else text
    more = [*claim.contexts, *["tentative"] * claim.is_tentative]
    return f"{text} ({', '.join(more)})" if more else text
