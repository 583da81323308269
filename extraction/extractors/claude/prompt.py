"""What Claude is shown: rules built from the vocabulary, then one passage of redacted, numbered segments."""

import json
from functools import cache
from importlib import resources

from extraction.extractors.interface import Job
from ontology.claims import KnownCard
from ontology.names import words
from ontology.vocabulary import Vocabulary

MOST_CARDS = 150


@cache
def rules(vocabulary: Vocabulary) -> str:
    """The same for every request of a module, so that it can be cached."""

    def ends(types: tuple[str, ...]) -> str:
        return "any card" if set(types) == set(vocabulary.types) else " or ".join(types)

    predicates = [
        f"- {name} ({ends(each.subject)} -> {ends(each.object)}): {each.about or each.sentence}"
        for name, each in vocabulary.predicates.items()
        if each.extracted
    ]
    if vocabulary.any_verb:
        predicates.append("- has:<attribute> (any card -> value): any attribute, such as has:timeout.")
    types = [f"- {name}: {each.about}" for name, each in vocabulary.types.items()]
    template = (resources.files(__package__) / "rules.txt").read_text("utf-8")
    return template.format(about=vocabulary.about, types="\n".join(types), predicates="\n".join(predicates))


def passage(job: Job, chunk: range) -> str:
    """As JSON, so that no text in a source can pass for the end of the passage."""
    segments = [
        {"n": at, **({"speaker": each.speaker} if each.speaker else {"kind": each.kind}), "text": each.text}
        for at, each in zip(chunk, job.segments[chunk.start : chunk.stop], strict=True)
    ]
    said = {word for each in job.segments[chunk.start : chunk.stop] for word in words(each.text)}
    shares = [(share, card) for card in job.cards if (share := _share(card, said)) >= 0.5]
    relevant = [card for _, card in sorted(shares, key=lambda pair: (-pair[0], pair[1].id))[:MOST_CARDS]]
    cards = [{"title": card.title, "type": card.type, "aliases": card.aliases} for card in relevant]
    date = job.date and job.date.isoformat()
    people = {token: each.title for token, each in job.stand_ins.items()}
    return json.dumps(
        {"date": date, "roles": people, "accepted_cards": cards, "segments": segments}, ensure_ascii=False
    )


def _share(card: KnownCard, said: set[str]) -> float:
    names = (set(words(name)) for name in card.names)
    return max((len(name & said) / len(name) for name in names if name), default=0)
