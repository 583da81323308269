"""The card types and predicates that a module allows, read from a data file."""

import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ontology.claims import Claim, Ref, Value
from ontology.errors import Refusal
from ontology.values.names import LONGEST_NAME, is_plural, words

BUILT_IN = ("business", "product", "open")
# The facts that make a card. Every card has exactly one of each.
IDENTITY = ("title", "type")
NAMING = ("title", "alias")
EVERY_CARD = (*IDENTITY, "alias", "status", "body")
# The type of tasks and open questions, which pages and exports keep apart from the lasting cards.
OPEN_ITEM = "open-item"
# The status of one that is done with.
CLOSED = "closed"
UNNAMED = "(not named)"
READINGS = ("number", "date")
# Undeclared fields, kept under a prefix: `has:` for an attribute and `meta:` for a file's own bookkeeping.
_FIELD = re.compile(r"(?:has|meta):(\S.{0,90})")
_VERB = re.compile(r"[A-Z][A-Z0-9-]{0,60}")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class CardType(_Strict):
    about: str = ""
    # What a minted id starts with.
    prefix: str = Field("", max_length=40)
    # Other words for it, by which a question may ask.
    asked_as: tuple[str, ...] = ()


class Predicate(_Strict):
    about: str = ""
    # Card types, groups or `any`; for the object also `value`. A new card takes the first that fits.
    subject: tuple[str, ...] = Field(("any",), min_length=1)
    object: tuple[str, ...] = Field(("value",), min_length=1)
    many: bool = False
    acyclic: bool = False
    high_risk: bool = False
    # False for what only an import or a person states.
    extracted: bool = True
    # Templates over {subject} and {object}.
    sentence: str = ""
    negative: str = ""
    # Headings on the subject's card and on the object's.
    label: str = ""
    inverse_label: str = ""
    # Other words by which a question may ask for it: what the subject does, and what the object does.
    # One that ends in a question mark only hints.
    asked_as: tuple[str, ...] = ()
    inverse_asked_as: tuple[str, ...] = ()

    @property
    def takes_value(self) -> bool:
        return "value" in self.object

    @property
    def takes_card(self) -> bool:
        return self.object != ("value",)


class _File(_Strict):
    about: str = ""
    ids: Literal["token", "slug", "name"] = "token"
    contexts: Literal["overlap", "exact"] = "overlap"
    any_verb: bool = False
    types: dict[str, CardType] = Field(min_length=1)
    groups: dict[str, tuple[str, ...]] = {}
    predicates: dict[str, Predicate]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    name: str
    about: str
    ids: Literal["token", "slug", "name"]
    contexts: Literal["overlap", "exact"]
    any_verb: bool
    types: dict[str, CardType]
    # Groups are spelled out, so `subject` and `object` list card types only, and perhaps `value`.
    predicates: dict[str, Predicate]

    @property
    def is_typed(self) -> bool:
        """False where every card is just a thing, so that its type goes without saying."""
        return len(self.types) > 1 or not self.any_verb

    def predicate(self, name: str) -> Predicate | None:
        return self.predicates.get(name) or _undeclared(self, name)

    def __getitem__(self, name: str) -> Predicate:
        predicate = self.predicates.get(name) or _undeclared(self, name)
        if predicate is None:
            raise KeyError(name)
        return predicate

    def allows_many(self, claim: Claim) -> bool:
        """A thing can be many things, but `win-rate IS 23%` is a reading, of which there is one."""
        is_reading = claim.predicate == "IS" and isinstance(claim.object, Value) and claim.object.kind in READINGS
        return self[claim.predicate].many and not is_reading

    def misfit(self, claim: Claim) -> str | None:
        """Why a matched claim does not fit, if it does not."""
        predicate = self.predicate(claim.predicate)
        if predicate is None:
            return f"the {self.name} vocabulary has no predicate “{claim.predicate}”"
        said = claim.object_text
        longest = len(said) if claim.predicate in NAMING else 0
        for ref in claim.refs:
            if not (ref.id and ref.title.strip() and said.strip()):
                return "a name or a value is empty"
            longest = max(longest, len(ref.id), len(ref.title))
        if longest > LONGEST_NAME:
            return f"a name is longer than {LONGEST_NAME} characters"
        if claim.subject.type not in predicate.subject:
            return f"“{claim.predicate}” cannot be said of a card of type {claim.subject.type}"
        if isinstance(claim.object, Value):
            if claim.predicate == "type" and claim.object.text not in self.types:
                return f"the {self.name} vocabulary has no type “{claim.object.text}”"
            return None if predicate.takes_value else f"“{claim.predicate}” must name a card"
        if claim.object.type not in predicate.object:
            return f"“{claim.predicate}” cannot point to a card of type {claim.object.type}"
        return None

    def sentence(self, claim: Claim) -> str:
        predicate = self[claim.predicate]
        said = claim.object_text if isinstance(claim.object, Ref) else claim.object_text.rstrip(".")
        ends = {"subject": claim.subject.title or UNNAMED, "object": said if claim.object_text else UNNAMED}
        if claim.predicate == "title" and said == claim.subject.title:
            ends["subject"] = claim.subject.id
        if claim.predicate == "alias" and said == claim.subject.title:
            ends["subject"] = "The card"
        template = predicate.negative if claim.negated else predicate.sentence
        if claim.subject.type not in ("tool", "business") and is_plural(ends["subject"]):
            template = re.sub(r"^(\{subject\} )(\w+s)\b", lambda match: match[1] + _plural_verb(match[2]), template)
        text = re.sub(r"\{(subject|object)\}", lambda match: ends[match[1]], template)
        return f"{text.removesuffix('.')} ({', '.join(claim.contexts)})." if claim.contexts else text


@cache
def built_in(name: str, additions: str = "") -> Vocabulary:
    return parse(_data(name), name, additions)


@cache
def parse(text: str, name: str = "custom", additions: str = "") -> Vocabulary:
    """`additions` is what stewards have added since, as JSON: for each a `name`, and a `type` or a `predicate`."""
    file = _validated(text)
    for added in json.loads(additions or "[]"):
        if "type" in added:
            file.types[added["name"]] = CardType(**added["type"])
        else:
            file.predicates[added["name"]] = Predicate(**added["predicate"])
    shared = {key: Predicate(**fields) for key, fields in yaml.safe_load(_data("card")).items()}
    if taken := sorted(shared.keys() & file.predicates.keys()):
        raise Refusal(f"Every card already has “{taken[0]}”. Give that predicate another name.")
    for key in (*file.types, *file.predicates):
        if not re.fullmatch(r"[A-Za-z][\w-]{0,60}", key):
            raise Refusal(f"“{key}” cannot name a type or predicate. Use letters, digits and hyphens.")
    groups = {**file.groups, "any": tuple(file.types)}

    def spelled_out(key: str, ends: tuple[str, ...], *also: str) -> tuple[str, ...]:
        types = tuple(dict.fromkeys(each for end in ends for each in groups.get(end, (end,))))
        if unknown := [each for each in types if each not in file.types and each not in also]:
            raise Refusal(f"The predicate “{key}” names the type “{unknown[0]}”, which the file does not declare.")
        return types

    predicates = {
        key: _worded(key, each).model_copy(
            update={"subject": spelled_out(key, each.subject), "object": spelled_out(key, each.object, "value")}
        )
        for key, each in (file.predicates | shared).items()
    }
    return Vocabulary(name, file.about, file.ids, file.contexts, file.any_verb, file.types, predicates)


def _plural_verb(verb: str) -> str:
    return {"is": "are", "has": "have", "does": "do", "was": "were"}.get(verb) or words(verb)[0]


def _validated(text: str) -> _File:
    try:
        return _File.model_validate(yaml.safe_load(text))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Refusal(f"The vocabulary is not valid YAML{f' at line {mark.line + 1}' if mark else ''}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its top level"
        raise Refusal(f"The vocabulary is wrong at {where}: {first['msg']}.") from error


def _worded(key: str, predicate: Predicate) -> Predicate:
    """Fills in the wording that the file left out."""
    said = key.replace("-", " ").replace("_", " ").lower()
    if predicate.takes_card:
        sentence, negative = f"{{subject}} {said} {{object}}.", f"It is not so that {{subject}} {said} {{object}}."
    else:
        sentence, negative = (
            f"The {said} of {{subject}} is {{object}}.",
            f"The {said} of {{subject}} is not {{object}}.",
        )
    defaults = {
        "sentence": sentence,
        "negative": negative,
        "label": said.capitalize(),
        "inverse_label": f"{said.capitalize()} (from other cards)",
    }
    return predicate.model_copy(update={name: text for name, text in defaults.items() if not getattr(predicate, name)})


@lru_cache(maxsize=10_000)
def _undeclared(vocabulary: Vocabulary, name: str) -> Predicate | None:
    types = tuple(vocabulary.types)
    if field := _FIELD.fullmatch(name):
        return _worded(field[1], Predicate(subject=types, object=("value",)))
    if vocabulary.any_verb and _VERB.fullmatch(name):
        return _worded(name, Predicate(subject=types, object=(*types, "value"), many=True))
    return None


def _data(name: str) -> str:
    return (resources.files("ontology") / "vocabularies" / f"{name}.yaml").read_text("utf-8")
