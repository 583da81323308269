"""Removes the traces of a person that a site admin has chosen."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from extraction.candidates.statements import counted, listing
from extraction.privacy.wanted import Wanted
from extraction.sources import erasure, speakers
from ontology.access import Access
from ontology.models import Card, Channel, Decision, Entry, Event, Fact, Module, Source
from review import controller
from review.decisions import strikes
from review.removal import copies, presence, report, search

_DONE = {
    "taken out of {}": "source",
    "{} erased": "source",
    "{} struck": "card",
    "the text of {} struck": "fact",
    "{} wiped": "reason",
}
# By those words, the primary keys. A name and one of its parts may be in the same source.
_Done = dict[str, set[int]]


@dataclass(frozen=True)
class Ticks:
    """By primary key. What the search no longer finds is passed over."""

    # The sources to take the person out of, and those to erase whole.
    sources: Collection[int] = ()
    erase: Collection[int] = ()
    cards: Collection[int] = ()
    facts: Collection[int] = ()
    decisions: Collection[int] = ()
    # For a part of the name: whether it goes from candidates and notes too.
    copies: bool = False
    # These same fields for each of the name's parts, in their order. A job stores this, so it holds no word.
    parts: Sequence[Mapping[str, Any]] = ()


@dataclass(frozen=True)
class Removed:
    # It counts sources of every level, so it is only for the admin who asked.
    detail: str
    # The entry that struck text, if there was any.
    entry: Entry | None


def remove(access: Access, wanted: Wanted, choice: Ticks) -> Removed:
    """Each step is whole by itself. If one fails, the next search finds what is left."""
    module, done, entry = access.module, defaultdict[str, set[int]](set), None
    # All is searched first, while the originals that tell where a name stands are still there.
    pairs = zip(wanted.parts.values(), choice.parts, strict=False)
    chosen = [(part, Ticks(**ticks)) for part, ticks in pairs if any(ticks.values())]
    searches = [(sought, ticks, search.find(access, sought)) for sought, ticks in (*chosen, (wanted, choice))]
    for sought, ticks, traces in searches:
        entry = _strike(access, traces, ticks, done) or entry
        _clean_sources(access, sought, traces, ticks, done)
    detail = listing([words.format(counted(len(done[words]), noun)) for words, noun in _DONE.items() if done[words]])
    with transaction.atomic():
        Module.locked(module.pk)
        for sought, ticks, _ in searches:
            if sought is wanted or ticks.copies:
                copies.scrub(module, sought)
        Event.objects.create(module=module, kind=Event.Kind.REMOVE, user=access.user)
    report.drop_all(module)
    return Removed(detail, entry)


def _strike(access: Access, traces: search.Traces, ticks: Ticks, done: _Done) -> Entry | None:
    # An earlier part of the same removal may have struck some already.
    facts = [fact.fact for fact in traces.facts if fact.fact.pk in ticks.facts]
    ticked = {(decision.revision, decision.reason) for decision in traces.decisions if decision.pk in ticks.decisions}
    reasons = [decision for decision in traces.decisions if (decision.revision, decision.reason) in ticked]
    cards = list(Card.objects.in_bulk([pk for pk in traces.cards if pk in ticks.cards]).values())
    rows: list[Fact | Decision] = [*facts, *reasons]
    if not any(strikes.holding_text(access.module, rows, cards)):
        return None
    for words, struck in (("{} struck", cards), ("the text of {} struck", facts), ("{} wiped", reasons)):
        done[words].update(row.pk for row in struck)
    return controller.strike(module=access.module, rows=rows, cards=cards, user=access.member, channel=Channel.WEB)


def _clean_sources(access: Access, sought: Wanted, traces: search.Traces, ticks: Ticks, done: _Done) -> None:
    for found in (*traces.sources, *traces.unsearched):
        source = found.source
        is_ticked = source.pk in ticks.erase or (source.pk in ticks.sources and found)
        # What was mapped from an upload is erased with it.
        if not is_ticked or not Source.objects.filter(pk=source.pk, erased=None).exists():
            continue
        with controller.redacting(source=source, user=access.member, channel=Channel.WEB):
            if source.pk in ticks.erase:
                erasure.erase(access, source)
            else:
                presence.remove(access, sought, found)
        done["{} erased" if source.pk in ticks.erase else "taken out of {}"].add(source.pk)
    # The keys are how a source's speakers are found, so they stay for as long as a source is left as it is.
    if all(found.source.pk in (*ticks.sources, *ticks.erase) for found in traces.sources):
        for key in traces.remembered:
            speakers.forget(access, key)
