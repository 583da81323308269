"""What a model is shown with each request: redacted, numbered segments, and the cards that bear on them."""

import json

from extraction.extractors.llm.chunks import Chunk
from extraction.extractors.llm.system_prompt import rules
from extraction.privacy.screen import may_be_a_person
from ontology.claims import Json, KnownCard
from ontology.values.names import words

MOST_CARDS = 150


def passage(chunk: Chunk) -> str:
    """As JSON, so that no text in a source can pass for the end of the passage."""
    return json.dumps(contents(chunk), ensure_ascii=False)


def contents(chunk: Chunk) -> Json:
    said = {word for each in chunk.segments for word in words(each.text)}
    shares = [(share, card) for card in chunk.job.cards if (share := _share(card, said)) >= 0.5]
    shares = [pair for pair in shares if not any(may_be_a_person(name, pair[1].type) for name in pair[1].names)]
    relevant = [card for _, card in sorted(shares, key=lambda pair: (-pair[0], pair[1].id))[:MOST_CARDS]]
    cards = [{"title": card.title, "type": card.type, "aliases": card.aliases} for card in relevant]
    date = chunk.job.date and chunk.job.date.isoformat()
    return {"date": date, "accepted_cards": cards, **chunk.content}


def likely_tokens(chunk: Chunk) -> int:
    return tokens_in(rules(chunk.job.vocabulary) + passage(chunk))


def tokens_in(text: str) -> int:
    """Roughly. By bytes, since other scripts take more tokens for a letter."""
    return round(len(text.encode()) / 3.6)


def _share(card: KnownCard, said: set[str]) -> float:
    names = (set(words(name)) for name in card.names)
    return max((len(name & said) / len(name) for name in names if name), default=0)
