"""Reads CAVE lines as claims of a vocabulary. Their cards have ids, and are given titles and types by `linking`."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import get_args

from ontology.claims import CITING, Claim, Qualifier, Ref, Value, ValueKind
from ontology.formats.cave import syntax, terms
from ontology.formats.cave.syntax import Line
from ontology.formats.cave.verbs import DECLARING, Verbs, is_declaration
from ontology.formats.imported import Imported, ImportedFile, Malformed, Stated
from ontology.values import value_of
from ontology.values.names import LONGEST_NAME
from ontology.vocabulary import READINGS

# Tags under this prefix carry what CAVE has no syntax for.
OURS = "factdesk-"
EXISTS = Value("true", "boolean")
_KINDS = ("", "card", *get_args(ValueKind))
# The id of a claim's subject, what tells it from the others of that subject, the claim, and its line.
Keyed = tuple[str, Hashable, Claim, Line]


def read(path: str, text: str, verbs: Verbs) -> Imported:
    lines, errors = syntax.parse(text)
    stated = claims_in(lines, verbs, errors)
    result = Imported([ImportedFile(path, text, stated)], format="cave")
    result.errors = [error.within(path) for error in sorted(errors, key=lambda each: each.line)]
    for line in lines:
        if not line.confidence and _declares(line):
            result.warnings.append(f"{path}, line {line.number} was skipped: a verb's declaration is never retracted.")
    return result


def claims_in(lines: Iterable[Line], verbs: Verbs, errors: list[Malformed]) -> list[Stated]:
    return [Stated(claim, line.number, line.length) for _, _, claim, line in latest(keyed(lines, verbs, errors))]


def keyed(lines: Iterable[Line], verbs: Verbs, errors: list[Malformed]) -> list[Keyed]:
    """Declarations hold for all the lines."""
    lines = [line for line in lines if line.confidence or not _declares(line)]
    for line in lines:
        if line.verb in DECLARING and _declares(line) and (why := verbs.declare(line.subject, line.verb, line.payload)):
            errors.append(Malformed(line.number, why))
    found = []
    for line in lines:
        if _declares(line) and not verbs.vocabulary.any_verb:
            continue
        try:
            claim = claim_of(line, verbs)
        except Malformed as error:
            errors.append(error)
            continue
        found.append((claim.subject.id, _key(claim, line, verbs), claim, line))
    return found


def latest(found: Iterable[Keyed]) -> Iterable[Keyed]:
    """Of the lines with one subject and one key, the last holds."""
    holding: dict[Hashable, Keyed] = {}
    for entry in found:
        key = entry[:2]
        if key in holding and not is_declaration(entry[2]):
            del holding[key]
        holding[key] = entry
    return holding.values()


def claim_of(line: Line, verbs: Verbs) -> Claim:
    ours = {
        name[len(OURS) :]: text for tag in line.tags if tag.startswith(OURS) for name, _, text in [tag.partition(":")]
    }
    is_escaped = "escaped" in ours
    (verb, backwards), subject, payload = verbs.primary(line.verb), line.subject, line.payload
    if backwards:
        if line.attribute or not payload:
            raise Malformed(line.number, f"{line.verb} reads backwards, so it needs a name as its object")
        subject, payload = payload, subject
    predicate = _predicate(verb, line, payload, verbs)
    rules = verbs.vocabulary.predicate(predicate)
    if rules is None:
        raise Malformed(line.number, f"the {verbs.vocabulary.name} vocabulary has no verb {line.verb}")
    kind, position = ours.get("kind", ""), ours.get("position", "0")
    if kind not in _KINDS or not (position.isascii() and position.isdecimal() and len(position) < 10):
        raise Malformed(line.number, f"a #{OURS} tag has a value that Factdesk does not write")
    is_card = rules.takes_card and not (rules.takes_value and _is_value(verb, payload))
    if kind == "card" or (is_card and not kind):
        target: Ref | Value = _ref(payload, is_escaped)
    elif not payload:
        target = EXISTS
    else:
        target = _value(payload, predicate, verbs)
        target = Value(terms.from_word(target.text) if is_escaped else target.text, kind or target.kind)  # type: ignore[arg-type]
    if predicate == "title" and (line.negated or _contexts(line) or len(terms.content(payload)) > LONGEST_NAME):
        predicate = predicate if is_escaped else "has:title"
    return Claim(
        subject=_ref(subject, is_escaped),
        predicate=predicate,
        object=target,
        negated=line.negated,
        confidence=line.confidence,
        contexts=_contexts(line),
        tags=_tags(line),
        qualifiers=tuple(Qualifier(kind, _condition(text, is_escaped)) for kind, text in line.qualifiers),  # type: ignore[arg-type]
        uncertainty=terms.from_word(ours["uncertainty"]) if ours.get("uncertainty") else line.uncertainty,
        important=line.important,
        comment=terms.from_word(line.comment) if is_escaped else line.comment,
        position=int(position),
    )


def as_meant(line: str) -> str:
    """With its escapes undone: all of them if it says that it has any, and always those of a citation or a URL."""
    if f"#{OURS}escaped" in line:
        return terms.from_word(line)
    return re.sub(r"(?:@src:|https?://)\S+", lambda match: terms.from_word(match[0]), line) if "%" in line else line


def is_condition(text: str) -> bool:
    try:
        return bool(syntax.condition_subject(terms.split(text)[0], 0)) and text == " ".join(text.split())
    except Malformed:
        return False


def _declares(line: Line) -> bool:
    declares = line.verb in DECLARING or (line.verb, line.payload) == ("IS", "verb")
    return declares and not (line.negated or line.attribute) and terms.is_verb(line.subject)


def _predicate(verb: str, line: Line, payload: str, verbs: Verbs) -> str:
    vocabulary = verbs.vocabulary
    if line.attribute:
        return verbs.attribute(line.attribute, verb)
    if verb == "IS" and vocabulary.is_typed and (terms.content(payload) in vocabulary.types or not vocabulary.any_verb):
        return "type"
    if (
        verb == "ALIAS"
        and terms.is_literal(payload)
        and len(payload) <= LONGEST_NAME
        and f"{OURS}kind:card" not in line.tags
    ):
        return "alias"
    return verbs.predicate(verb)


def _is_value(verb: str, payload: str) -> bool:
    """A quoted object is a thing with a name, such as an account. After IS, it is a description."""
    is_prose = terms.is_literal(payload) and (verb == "IS" or len(payload) > LONGEST_NAME)
    return not payload or is_prose or terms.is_reading(payload)


@lru_cache(maxsize=8192)
def _ref(term: str, is_escaped: bool) -> Ref:
    key = terms.from_word(terms.content(term)) if is_escaped else terms.key_of(term)
    return Ref(terms.content(key), id=key)


def _value(payload: str, predicate: str, verbs: Verbs) -> Value:
    value = terms.value_from(payload)
    if predicate == "type":
        return Value(value.text)
    # A vocabulary's own values are compared by what they mean, so that `weekly` agrees with "every week".
    is_declared = not verbs.vocabulary.any_verb and predicate in verbs.vocabulary.predicates
    return value_of(value.text) if is_declared and value.kind == "atom" else value


def _contexts(line: Line) -> tuple[str, ...]:
    if not line.contexts:
        return ()
    return tuple(dict.fromkeys(terms.from_word(each) for each in line.contexts if not each.startswith("src:")))


def _tags(line: Line) -> tuple[str, ...]:
    """`@src:` is evidence, never a context, so it is kept among the tags."""
    if not (line.tags or line.contexts):
        return ()
    tags = [terms.from_word(each) for each in line.tags if not each.startswith(OURS)]
    return tuple(dict.fromkeys([*tags, *(CITING + each[4:] for each in line.contexts if each.startswith("src:"))]))


def _condition(text: str, is_escaped: bool) -> str:
    if is_escaped:
        return terms.from_word(terms.content(text))
    return terms.content(text) if terms.is_literal(text) and not is_condition(terms.content(text)) else text


def _key(claim: Claim, line: Line, verbs: Verbs) -> Hashable:
    """An attribute or a reading is keyed without its value, so that a later one takes its place."""
    rules = verbs.vocabulary[claim.predicate]
    is_reading = isinstance(claim.object, Value) and claim.object.kind in READINGS and rules.takes_card
    by_name = is_reading or (bool(line.attribute) and not rules.many)
    target = None if by_name else claim.object
    return claim.predicate, claim.negated, target, *sorted(set(line.contexts))
