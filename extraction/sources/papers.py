"""Working papers: all the text outside the sources' segments and the ledger, and whose it is. None of it is hashed.

Hiding words and removing a person both go by this table. A test holds that no field of text is missing from it.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from django.apps import apps

from extraction.models import ProposedClaim
from ontology.models import Module, Source
from ontology.storage import bulk
from ontology.storage.sieve import may_hold


class Place(NamedTuple):
    # The ways to its module, and to the source that it came from, if any.
    module: str
    source: str
    fields: tuple[str, ...]
    # Altered, it would say what its author did not, so it goes whole.
    is_verbatim: bool = False
    # The same, but its row stays with these values, so that its author can be told.
    wiped: Mapping[str, Any] | None = None


class Sought(Protocol):
    @property
    def clues(self) -> Collection[str]: ...

    def is_in(self, value: Any) -> bool: ...

    def removed_from(self, value: Any) -> Any: ...


WIPED_DRAFT = {"kind": "", "text": "", "edit": [], "basis": "", "corrections": [], "is_edited": False, "is_wiped": True}
# By label, since some belong to a later stage.
PLACES = {
    "extraction.Candidate": Place(
        "run__module",
        "run__source",
        ("statement", "headline", "why", "notes", "missing", "suggestions", "conflicts_with"),
    ),
    "extraction.Run": Place("module", "source", ("warnings", "observations", "error", "mapping", "records")),
    "extraction.Upload": Place("source__module", "source", ("warnings", "restored")),
    "extraction.ModelReply": Place("source__module", "source", ("text",), is_verbatim=True),
    "extraction.Arrival": Place("feed__module", "source", ("error",)),
    "extraction.Speaker": Place("upload__source__module", "upload__source", ("role", "organisation")),
    "extraction.KnownPerson": Place("module", "given_in", ("role", "organisation")),
    "extraction.SavedMapping": Place("module", "", ("name", "settings")),
    "ontology.Record": Place("sync__module", "sync__source", ("cards",)),
    "ontology.Event": Place("module", "source", ("detail",)),
    "ontology.Token": Place("module", "", ("name",)),
    "review.Draft": Place(
        "candidate__run__module",
        "candidate__run__source",
        ("text", "edit", "corrections"),
        wiped=WIPED_DRAFT,
    ),
    "review.Holder": Place("card__module", "", ("name",), is_verbatim=True),
    "review.Question": Place("candidate__run__module", "candidate__run__source", ("text", "answer")),
    "review.ReviewJob": Place("module", "", ("arguments", "error")),
}


def holding(within: Module | Source, sought: Sought) -> Iterator[tuple[Any, int, Place, dict[str, Any]]]:
    """Each row that holds the words, by its model and key, with its texts."""
    for label, place in PLACES.items():
        if way := place.source if isinstance(within, Source) else place.module:
            model = apps.get_model(label)
            rows = model.objects.filter(may_hold(place.fields, sought.clues), **{way: within})
            for pk, *texts in bulk.in_order(rows, "pk", *place.fields):
                if sought.is_in(texts):
                    yield model, pk, place, dict(zip(place.fields, texts, strict=True))


def scrub(within: Module | Source, sought: Sought) -> None:
    for model, pk, place, texts in list(holding(within, sought)):
        row = model.objects.filter(pk=pk)
        if place.wiped:
            row.update(**place.wiped)
            continue
        if place.is_verbatim:
            row.delete()
            continue
        for name, text in texts.items():
            left = sought.removed_from(text)
            texts[name] = left[: model._meta.get_field(name).max_length] if isinstance(left, str) else left
        row.update(**texts)


def claiming(within: Module | Source, sought: Sought) -> set[int]:
    """The candidates whose claims hold the words."""
    way = "candidate__run__source" if isinstance(within, Source) else "candidate__run__module"
    claims = ProposedClaim.objects.filter(may_hold(["data"], sought.clues), **{way: within})
    rows = bulk.in_order(claims, "candidate", "data")
    return {candidate for candidate, data in rows if sought.is_in(list(_texts(data)))}


def _texts(data: Any) -> Iterator[Any]:
    """Without the keys and the vocabulary's own words, which are the same in many claims."""
    for name, value in data.items():
        if name not in ("type", "kind"):
            yield from _texts(value) if isinstance(value, dict) else [value]
