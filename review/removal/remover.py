"""Removes the traces of a person that a site admin has chosen."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from extraction.candidates.statements import counted, listing
from extraction.privacy.wanted import Wanted
from extraction.sources import erasure, speakers
from ontology.access import Access
from ontology.models import Card, Channel, Decision, Entry, Event, Fact, Module
from review import controller
from review.removal import copies, presence, search


@dataclass(frozen=True)
class Ticks:
    """By primary key. What the search no longer finds is passed over."""

    # The sources to take the person out of, and those to erase whole.
    sources: Collection[int] = ()
    erase: Collection[int] = ()
    cards: Collection[int] = ()
    facts: Collection[int] = ()
    decisions: Collection[int] = ()


@dataclass(frozen=True)
class Removed:
    event: Event
    # The entry that struck text, if there was any.
    entry: Entry | None


def remove(access: Access, wanted: Wanted, choice: Ticks) -> Removed:
    """Each step is whole by itself. If one fails, the next search finds what is left."""
    traces, module = search.find(access, wanted), access.module
    facts: list[Fact | Decision] = [each.fact for each in traces.facts if each.fact.pk in choice.facts]
    reasons = [each for each in traces.decisions if each.pk in choice.decisions]
    cards = list(Card.objects.in_bulk([pk for pk in traces.cards if pk in choice.cards]).values())
    entry = None
    if facts or reasons or cards:
        entry = controller.strike(
            module=module, rows=[*facts, *reasons], cards=cards, user=access.member, channel=Channel.WEB
        )
    erased = [each for each in (*traces.sources, *traces.unsearched) if each.source.pk in choice.erase]
    cleaned = [
        each for each in traces.sources if each.source.pk in choice.sources and each.source.pk not in choice.erase
    ]
    for each in erased:
        erasure.erase(access, each.source)
    for each in cleaned:
        presence.remove(access, wanted, each)
    # The keys are how a source's speakers are found, so they stay for as long as a source is left as it is.
    if all(each.source.pk in (*choice.sources, *choice.erase) for each in traces.sources):
        for key in traces.remembered:
            speakers.forget(access, key)
    done = {
        "taken out of {}": (len(cleaned), "source"),
        "{} erased": (len(erased), "source"),
        "{} struck": (len(cards), "card"),
        "the text of {} struck": (len(facts), "fact"),
        "{} wiped": (len(reasons), "reason"),
    }
    detail = listing([words.format(counted(*amount)) for words, amount in done.items() if amount[0]])
    with transaction.atomic():
        Module.locked(module.pk)
        copies.scrub(module, wanted)
        event = Event.objects.create(module=module, kind=Event.Kind.REMOVE, user=access.user, detail=detail)
    return Removed(event, entry)
