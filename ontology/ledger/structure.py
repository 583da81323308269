"""What no digest covers, but follows from rows that one does: which revision and which module a row belongs to."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from ontology.models import Amendment, Card, Decision, Entry, Evidence, Fact, Module, Seal, Strike


def faults(module: Module) -> Iterator[str]:
    """Each is found in one statement, so that a promotion made meanwhile is no fault."""
    facts = Fact.objects.filter(module=module)
    withdrawn = Evidence.objects.filter(withdrawn__isnull=False, decision__module=module)
    cards = Card.objects.filter(module=module, added__lte=F("module__revision"))
    # With the module in it, SQLite would read a whole batch for each card.
    naming = Fact.objects.filter(subject=OuterRef("pk"))
    inherited = Evidence.objects.filter(parent__isnull=False, decision__module=module)
    same_place = {name: OuterRef(name) for name in ("source", "first", "start", "last", "end")}
    tests: dict[str, QuerySet[Any]] = {
        "a fact was added outside its decision's entry": facts.exclude(
            added=F("decision__revision"), decision__module=module
        ),
        "a fact was retired outside any entry": facts.filter(retired__isnull=False).exclude(
            Exists(Decision.objects.filter(pk=OuterRef("retired_by"), module=module, revision=OuterRef("retired")))
        ),
        "a fact that stands names a decision that retired it": facts.filter(retired=None, retired_by__isnull=False),
        "a fact names a card of another module": facts.filter(
            ~Q(subject__module=module) | (Q(object__isnull=False) & ~Q(object__module=module))
        ),
        "a card was added outside the entry of its first fact": cards.filter(
            ~Exists(naming.filter(added=OuterRef("added"))) | Exists(naming.filter(added__lt=OuterRef("added")))
        ),
        "a card was moved to a later revision": facts.filter(subject__added__gt=F("added")),
        "evidence was withdrawn outside any entry": _outside(withdrawn, "withdrawn", "decision__module"),
        "evidence was inherited from another passage": inherited.exclude(
            Exists(Evidence.objects.filter(pk=OuterRef("parent"), **same_place))
        ),
        "a decision rests on a source of another module": Decision.objects.filter(module=module).exclude(
            source__module=module
        ),
        "an entry is of another account than the one that it names": Entry.objects.filter(module=module).exclude(
            user__isnull=False, person=F("user__username")
        ),
    }
    for model in (Decision, Amendment, Strike, Seal):
        rows = _outside(model.objects.filter(module=module), "revision", "module")
        # Only a batch's decisions and seals are written ahead of their entry.
        if model in (Amendment, Strike):
            rows |= model.objects.filter(module=module, revision__gt=F("module__revision"))
        tests[f"a row of {model._meta.db_table} lies outside any entry"] = rows
    yield from (what for what, rows in tests.items() if rows.exists())


def _outside(rows: QuerySet[Any], revision: str, module: str) -> QuerySet[Any]:
    """Those whose revision is neither an entry's, nor the one that is being written."""
    entry = Entry.objects.filter(module=OuterRef(module), revision=OuterRef(revision))
    return rows.filter(~Exists(entry)).exclude(**{revision: F(f"{module}__revision") + 1})
