"""The form in which a language model states a finding, be it an extractor's or someone's own agent."""

import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from extraction.extractors.interface import Basis, Finding, Quote
from ontology.claims import Claim, Ref, Value
from ontology.values import value_of
from ontology.vocabulary import Vocabulary


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    first_segment: int
    last_segment: int = -1
    quote: str = Field(description="The words that say it, copied exactly.")
    subject: str = Field(description="A card's name. Empty if the text names none.")
    subject_type: str = ""
    predicate: str
    object: str = Field(description="A card's name, or the value. Empty if the text names none.")
    object_type: str = Field("", description="A card type, or value.")
    negated: bool = False
    basis: Basis = "explicit"
    hedged: bool = False
    cited: bool = Field(False, description="The speaker names a document or system as the source.")
    contexts: list[str] = Field([], description="Periods such as 2026, 2026-Q1 or 2026-03, or named scopes.")
    polarity: Literal["+", "-", ""] = Field("", description="For an influence: whether more gives more, or less.")
    position: int = Field(0, description="The place in an ordered list, from 1. Otherwise 0.")
    handed_over: str = Field("", description="For a handoff: what is handed over, if the text says.")
    cadence: str = Field("", description="For a handoff: how often, if the text says.")
    uncertainty: str = Field("", description="How far a number may be off, if the text says.")
    code: bool = Field(False, description="The value is code, to be kept exactly.")
    subject_alias: str = Field("", description="Another name that the text gives the subject.")
    object_alias: str = ""
    owner: str = Field("", description="For a task: who is to do it, if the text says.")
    due: str = Field("", description="For a task: by when, in the text's own words.")
    minor: bool = Field(False, description="True, but few would miss it.")

    @field_validator("basis", "subject_type", "object_type", mode="before")
    @classmethod
    def _in_small_letters(cls, given: Any) -> Any:
        """A schema does not hold every model to the letter case of its choices."""
        return given.strip().lower() if isinstance(given, str) else given


def predicate_named(given: str, vocabulary: Vocabulary) -> str:
    """In the vocabulary's own spelling, whatever the letter case."""
    if given in vocabulary.predicates:
        return given
    plain = re.sub(r"[ _]", "-", given.strip()).lower()
    if known := next((name for name in vocabulary.predicates if name.lower() == plain), None):
        return known
    if not vocabulary.any_verb:
        return given
    return given.strip().lower() if plain.startswith("has:") else plain.upper()


def finding_of(item: Item, vocabulary: Vocabulary, first_segment: int = 0) -> Finding:
    name = predicate_named(item.predicate, vocabulary)
    predicate = vocabulary.predicate(name)
    is_value = predicate and predicate.takes_value and (item.object_type == "value" or not predicate.takes_card)
    value = Value(item.object.strip("`"), "code") if item.code else value_of(item.object.strip())
    aliases = ((item.subject, item.subject_alias), (item.object, "" if is_value else item.object_alias))
    claim = Claim(
        subject=Ref(item.subject, item.subject_type),
        predicate=name,
        object=value if is_value else Ref(item.object, item.object_type),
        negated=item.negated,
        contexts=tuple(dict.fromkeys(filter(None, item.contexts)))[:5],
        tags=(f"polarity:{item.polarity}",) if item.polarity else (),
        uncertainty=item.uncertainty,
        position=min(max(item.position, 0), 1000),
    )
    return Finding(
        claim,
        Quote(
            item.first_segment + first_segment, max(item.first_segment, item.last_segment) + first_segment, item.quote
        ),
        basis=item.basis,
        hedged=item.hedged,
        cited=item.cited,
        handed_over=Ref(item.handed_over, "artifact") if item.handed_over else None,
        cadence=item.cadence,
        aliases=tuple(pair for pair in aliases if all(pair)),
        minor=item.minor,
        owner=Ref(item.owner, "role") if name == "task" and item.owner else None,
        due=item.due if name == "task" else "",
    )
