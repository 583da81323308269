"""What a token can do. The REST API and the MCP server are thin callers of these."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from django.db.models import Count, Q

from extraction import candidates, runs
from extraction.extractors.items import Item
from extraction.imports import agents
from extraction.matching import similarity
from extraction.matching.catalog import cards_in
from extraction.models import Run
from extraction.segments import Segment
from extraction.sources import collections, speakers, uploads
from factdesk import serializers
from ontology.access import Access
from ontology.claims import Json, KnownCard
from ontology.errors import NotAllowed, NotFound, Refusal
from ontology.models import Entry, Source
from ontology.query import answers
from ontology.sensitivity import Sensitivity
from ontology.vocabulary import IDENTITY
from review.audit import trail
from review.queue import items


def kinds(access: Access) -> Json:
    snapshot, vocabulary = access.snapshot(), access.module.vocabulary
    counts = dict(snapshot.facts().filter(predicate="type").values_list("value").annotate(Count("pk")))
    shown = {"about", "subject", "object", "many"}
    return {
        "module": access.module.slug,
        "vocabulary": vocabulary.name,
        "revision": snapshot.revision,
        "types": [
            {"name": name, "about": each.about, "cards": counts.get(name, 0)} for name, each in vocabulary.types.items()
        ],
        "predicates": [
            {"name": name, **each.model_dump(mode="json", include=shown)}
            for name, each in vocabulary.predicates.items()
            if each.extracted
        ],
        "any_verb": vocabulary.any_verb,
    }


def cards(access: Access, search: str, card_type: str, limit: int, offset: int) -> Json:
    snapshot = access.snapshot()
    titles = snapshot.titles_like(search, card_type).order_by("name", "pk")
    keys = list(titles.values_list("subject__key", flat=True)[_page(limit, offset)])
    found = {card.id: card for card in snapshot.cards(keys)}
    return _paged("cards", (_card(found[key]) for key in keys), limit, offset)


def similar_cards(access: Access, name: str, card_type: str) -> Json:
    index = similarity.Index(cards_in([Segment(name, "")], access.snapshot(), least=0.01))
    matches = index.matches(name, (card_type,) if card_type else tuple(access.module.vocabulary.types))
    return {"cards": [_card(each.card) | {"similarity": each.score} for each in matches], "next": None}


def card(access: Access, key: str, when: str, limit: int, offset: int) -> Json:
    snapshot = access.as_of(when)
    if not (known := snapshot.cards([key])):
        raise NotFound("There is no card with that id.")
    rows = snapshot.row_ids([key])
    about = snapshot.facts().filter(Q(subject__in=rows) | Q(object__in=rows)).exclude(predicate__in=IDENTITY)
    found = map(serializers.of_fact, snapshot.accepted(about.order_by("pk")[_page(limit, offset)]))
    return _card(known[0]) | {"revision": snapshot.revision} | _paged("facts", found, limit, offset)


def facts(access: Access, when: str, limit: int, offset: int) -> Json:
    snapshot = access.as_of(when)
    found = map(serializers.of_listed_fact, serializers.listed_facts(snapshot, _page(limit, offset)))
    return {"revision": snapshot.revision} | _paged("facts", found, limit, offset)


def evidence(access: Access, fact: int) -> Json:
    snapshot = access.snapshot()
    for each in trail.traced(snapshot, snapshot.accepted(snapshot.history().filter(pk=fact))):
        return {
            "fact": serializers.of_fact(each),
            "accepted": each.added and _entry(each.added),
            "retired": each.retired and _entry(each.retired),
            "evidence": list(map(_citation, each.citations)),
        }
    raise NotFound("There is no fact with that id.")


def query(access: Access, text: str, aliases: bool, when: str, limit: int, offset: int) -> Json:
    snapshot = access.as_of(when)
    return serializers.of_answer(answers.answer(snapshot, text, aliases=aliases, limit=limit, offset=offset), snapshot)


def ask(access: Access, text: str) -> Json:
    return serializers.of_question(access, text)


def audit(access: Access, limit: int, offset: int) -> Json:
    return _paged("entries", map(_entry, trail.entries(access.snapshot())[_page(limit, offset)]), limit, offset)


def entry(access: Access, revision: int, limit: int, offset: int) -> Json:
    snapshot = access.snapshot()
    if (found := trail.entries(snapshot).filter(revision=revision).first()) is None:
        raise NotFound("There is no such revision.")
    rows = list(snapshot.decisions().filter(revision=revision).order_by("pk")[_page(limit, offset)])
    decisions = (
        {
            "run": str(each.decision.run),
            "number": each.decision.number,
            "verdict": each.decision.verdict,
            "reason": each.decision.reason,
            "statement": each.statement,
            "added": [claim.to_json() for claim in each.added],
            "retired": [claim.to_json() for claim in each.retired],
            "evidence": list(map(_citation, each.citations)),
        }
        for each in trail.ruled(access, rows)
    )
    return _entry(found) | _paged("decisions", decisions, limit, offset)


def add_source(
    access: Access,
    name: str,
    file: BinaryIO,
    details: uploads.Details,
    *,
    extract: bool,
    queue: bool,
    version_of: Source | None = None,
) -> uploads.Receipt:
    _require_proposing(access)
    return uploads.receive(
        access, name, file, details, extractor="" if extract else runs.READ_ONLY, queue=queue, version_of=version_of
    )


def add_pages(access: Access, name: str, file: BinaryIO, details: uploads.Details, *, extract: bool) -> Json | None:
    """None unless the file is a zip of pages. The answer is the first page's run, with all their `runs`."""
    _require_proposing(access)
    if not (pages := collections.pages_in(name, file, details.options)):
        return None
    delivery = collections.receive(access, pages, details, extractor="" if extract else runs.READ_ONLY)
    if not delivery.receipts:
        raise Refusal(" ".join(["No page could be added.", *delivery.warnings[:5]]))
    numbers = [str(receipt.run.pk) for _, receipt in delivery.receipts]
    return run(access, delivery.receipts[0][1].run.pk) | {"runs": numbers, "warnings": delivery.warnings}


def added(access: Access, receipt: uploads.Receipt) -> Json:
    document = run(access, receipt.run.pk)
    return document | {"warnings": [*filter(None, [receipt.warning]), *document["warnings"]]}


def segments(access: Access, source_id: int, limit: int, offset: int) -> Json:
    source = _source(access, source_id)
    roles = {token: each.title for token, each in speakers.stand_ins(source).items()}
    # Until the whole source is stored, its sensitivity may still rise.
    rows = source.segments.filter(index__gte=offset)[: limit + 1] if source.upload.format else []
    found = ({"index": row.index, "locator": row.locator, "speaker": row.speaker, "text": row.text} for row in rows)
    about = {"source": source.pk, "name": str(source.upload), "date": source.date.isoformat(), "roles": roles}
    return about | _paged("segments", found, limit, offset)


def propose(access: Access, source_id: int, items: Sequence[Item]) -> Json:
    made, dropped = agents.propose(access, _source(access, source_id), items)
    reasons = [{"index": index, "why": why} for index, why in dropped.items()]
    return serializers.of_run(access, made) | {"dropped": reasons, "next": None}


def run(access: Access, number: int, limit: int = 100, offset: int = 0) -> Json:
    found = run_numbered(access, number)
    document = serializers.of_run(access, found, _page(limit, offset))
    return document | {"stage": found.stage} | _paged("candidates", document["candidates"], limit, offset)


def pending(access: Access, limit: int, offset: int) -> Json:
    _require_proposing(access)
    found = candidates.visible(access).filter(state="pending").order_by("pk")[_page(limit, offset)]
    return _paged("candidates", map(serializers.of_candidate, items.of(access, found)), limit, offset)


def run_numbered(access: Access, number: int) -> Run:
    _require_proposing(access)
    if (found := runs.visible(access).filter(pk=number).first()) is None:
        raise NotFound("There is no such run.")
    return found


def level_named(access: Access, word: str | None) -> Sensitivity:
    return Sensitivity[word.upper()] if word else min(Sensitivity.INTERNAL, access.clearance)


def _source(access: Access, pk: int) -> Source:
    _require_proposing(access)
    found = access.module.sources.filter(pk=pk, sensitivity__lte=access.clearance, erased=None).select_related("upload")
    if (source := found.first()) is None:
        raise NotFound("There is no such source.")
    return source


def _require_proposing(access: Access) -> None:
    if not access.contributes:
        raise NotAllowed("This token only reads what is accepted. For sources and candidates, make one that proposes.")


def _page(limit: int, offset: int) -> slice:
    """One more than is shown, to learn whether there is a next page."""
    return slice(offset, offset + limit + 1)


def _paged(name: str, items: Iterable[Any], limit: int, offset: int) -> Json:
    items = list(items)
    return {name: items[:limit], "next": offset + limit if len(items) > limit else None}


def _card(known: KnownCard) -> Json:
    return {"id": known.id, "title": known.title, "type": known.type, "aliases": list(known.aliases)}


def _entry(each: Entry) -> Json:
    return {name: getattr(each, name) for name in ("revision", "action", "person", "channel", "hash")} | {
        "time": each.time.isoformat()
    }


def _citation(each: trail.Citation) -> Json:
    source = each.source
    about = {"source": source.pk, "name": "" if source.erased else str(source.upload), "date": source.date.isoformat()}
    return about | {"erased": bool(source.erased)} | (each.quote.to_json() if each.quote else {})
