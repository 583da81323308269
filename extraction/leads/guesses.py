"""A stored lead with its words drawn from the source: its passage, and the claim that a proposal starts from."""

from collections.abc import Iterable
from dataclasses import dataclass

from extraction.extractors.interface import MOST_CLAUSE_WORDS
from extraction.extractors.local.learned.wording import bare_name, fluent
from extraction.findings.grounding import OUTCOMES
from extraction.models import Lead
from extraction.privacy import screen
from extraction.sources import quotes
from extraction.sources.quotes import Excerpt
from ontology.access import Access
from ontology.claims import Pointer

_KINDS = {
    "decision": "A decision or a rule",
    "task": "A task",
    "question": "An open question",
    "owner": "Who owns something",
    "source-of-truth": "Where something is kept",
    "supplies-to": "A handoff",
    "consumes": "What someone uses",
    "produces": "What someone makes",
    "measured-by": "How something is measured",
    "governed-by": "Which policy applies",
    "part-of": "Where a team belongs",
    "influences": "What drives a number",
    "cadence": "How often something happens",
    "states": "A stage",
    "target": "A target",
    "definition": "A definition",
}


@dataclass(frozen=True)
class Guess:
    lead: Lead
    quote: Excerpt
    subject: str
    object: str

    @property
    def kind(self) -> str:
        return _KINDS.get(self.lead.predicate, "A fact")


def drawn(access: Access, source_id: int, leads: Iterable[Lead]) -> list[Guess]:
    """Those whose passage went with a removed person are left out."""
    ends = {lead: [Pointer(*end) if end else None for end in (lead.subject, lead.object)] for lead in leads}
    places = [(source_id, at) for lead, some in ends.items() for at in (lead.pointer, *some) if at]
    found = quotes.draw(places, access.clearance)
    guesses = []
    for lead, pointers in ends.items():
        quote = found.get((source_id, lead.pointer))
        if not quote or not screen.TOKEN.sub("", quote.text).strip():
            continue
        subject, target = (found[source_id, at].text if at and (source_id, at) in found else "" for at in pointers)
        rules = access.module.vocabulary.predicate(lead.predicate)
        if lead.predicate in OUTCOMES:
            # The card is titled after its clause, which the person will want to reword.
            clause = screen.TOKEN.sub("someone", fluent(target or quote.text)).split()
            subject, target = "", " ".join(clause[:MOST_CLAUSE_WORDS])
        else:
            subject, target = _title(subject), _title(target) if rules and rules.takes_card else _plain(target)
        guesses.append(Guess(lead, quote, subject, target))
    return guesses


def _plain(text: str) -> str:
    return "" if screen.TOKEN.search(text) else fluent(text)


def _title(text: str) -> str:
    name = bare_name(_plain(text))
    return name[:1].upper() + name[1:] if name.partition(" ")[0].islower() else name
