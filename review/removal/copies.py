"""A module's working papers: all the text outside its sources and its ledger. None of it is hashed."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from extraction.models import Candidate, KnownPerson, ModelReply, ProposedClaim, Run, SavedMapping, Speaker
from extraction.privacy.wanted import Wanted
from ontology.models import Event, Module, Record, Token
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from review.decisions import strikes
from review.models import Draft, Question, ReviewJob

# Each model, its way to its module, and its fields that can hold a name.
PLACES: dict[Any, tuple[str, tuple[str, ...]]] = {
    Candidate: ("run__module", ("statement", "headline", "why", "notes", "missing", "suggestions", "conflicts_with")),
    Draft: ("candidate__run__module", ("text", "edit", "corrections")),
    Question: ("candidate__run__module", ("text", "answer")),
    ReviewJob: ("module", ("arguments", "error")),
    Run: ("module", ("warnings", "observations", "error", "mapping", "records")),
    ModelReply: ("source__module", ("text",)),
    Speaker: ("upload__source__module", ("role", "organisation")),
    KnownPerson: ("module", ("role", "organisation")),
    SavedMapping: ("module", ("name", "settings")),
    Record: ("sync__module", ("cards",)),
    Event: ("module", ("detail",)),
    Token: ("module", ("name",)),
}


def count(module: Module, wanted: Wanted) -> int:
    rows = {(model, pk) for model, pk, _ in _naming(module, wanted)}
    return len(rows | {(Candidate, pk) for pk in _claiming(module, wanted)})


def scrub(module: Module, wanted: Wanted) -> None:
    for some in chunked(_claiming(module, wanted)):
        strikes.blank(some)
    for model, pk, texts in list(_naming(module, wanted)):
        row: QuerySet[Any] = model.objects.filter(pk=pk)
        if model in (Draft, ModelReply):
            # Altered, either would say what its author did not.
            row.delete()
        else:
            row.update(**{name: _fitted(model, name, wanted.removed_from(text)) for name, text in texts.items()})


def _naming(module: Module, wanted: Wanted) -> Iterator[tuple[Any, int, dict[str, Any]]]:
    for model, (way, names) in PLACES.items():
        for pk, *texts in bulk.in_order(model.objects.filter(**{way: module}), "id", *names):
            if wanted.is_in(texts):
                yield model, pk, dict(zip(names, texts, strict=True))


def _claiming(module: Module, wanted: Wanted) -> set[int]:
    rows = bulk.in_order(ProposedClaim.objects.filter(candidate__run__module=module), "candidate", "data")
    return {candidate for candidate, data in rows if wanted.is_in(list(_texts(data)))}


def _texts(data: Any) -> Iterator[Any]:
    """Without the keys, which are the same in every claim."""
    for each in data.values():
        yield from _texts(each) if isinstance(each, dict) else [each]


def _fitted(model: Any, name: str, value: Any) -> Any:
    return value[: model._meta.get_field(name).max_length] if isinstance(value, str) else value
