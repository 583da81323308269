"""Compiles the parts of a pattern into conditions on fact rows."""

import datetime
import operator
import re
from collections.abc import Iterable
from functools import reduce
from typing import Any

from django.db.models import JSONField, Lookup, Q

from ontology.claims import CITING, OWN_TAGS
from ontology.errors import Refusal
from ontology.formats.cave import terms
from ontology.formats.cave.verbs import Verbs
from ontology.query.patterns import OPERATORS, Filter, Pattern, is_open
from ontology.revisions import revision_at, span_named
from ontology.snapshot import Snapshot
from ontology.values import Quantity, as_written, in_other_units
from ontology.values.names import LONGEST_NAME, name_key
from ontology.vocabulary import Vocabulary


@JSONField.register_lookup
class HasItem(Lookup):
    """A list holds this text. Django's own `contains` does not work on SQLite."""

    lookup_name, prepare_rhs, test = "has_item", False, "item.value = %s"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = self.process_lhs(compiler, connection)
        items = "jsonb_array_elements_text" if connection.vendor == "postgresql" else "json_each"
        sql = f"EXISTS (SELECT 1 FROM {items}({column}) AS item WHERE {self.test})"
        return sql, (*parameters, *[self.rhs] * self.test.count("%s"))


@JSONField.register_lookup
class HasItemStarting(HasItem):
    lookup_name, test = "has_item_starting", "substr(item.value, 1, length(CAST(%s AS text))) = %s"


def predicates(pattern: Pattern, verbs: Verbs) -> Q:
    """For a pattern whose verb is primary."""
    vocabulary, verb, attribute = verbs.vocabulary, pattern.verb, pattern.attribute
    if not is_open(attribute):
        name = verbs.attribute(attribute, "HAS" if is_open(verb) else verb)
        named = Q(predicate__in=[name, "has:title"] if name == "title" else [name])
        return named | Q(predicate__endswith=f" {attribute}") if is_open(verb) else named
    own = [
        name for name, rules in vocabulary.predicates.items() if not (rules.takes_card or rules.many or name == "type")
    ]
    attributes = Q(predicate__contains=":") | Q(predicate__in=own)
    if is_open(verb):
        return attributes if attribute else ~attributes if pattern.payload else Q()
    with_attribute = Q(predicate__startswith=f"has:{verb} ")
    if verb == "HAS":
        with_attribute = attributes & ~Q(predicate__regex=r"^has:[A-Z][A-Z-]* ")
    if attribute:
        return with_attribute
    relation = Q(predicate__in=relations(verb, verbs))
    return relation if pattern.payload or (not vocabulary.any_verb and verb != "HAS") else relation | with_attribute


def relations(verb: str, verbs: Verbs) -> list[str]:
    vocabulary = verbs.vocabulary
    also = {"ALIAS": ["alias"], "IS": ["type"] if vocabulary.is_typed else []}.get(verb, [])
    if vocabulary.predicate(verbs.predicate(verb)) is None and not also and verb != "HAS":
        known = ", ".join(sorted(name.upper() for name, rules in vocabulary.predicates.items() if rules.takes_card))
        raise Refusal(f"The {vocabulary.name} vocabulary has no verb {verb}. It has IS, HAS, {known}.")
    return [verbs.predicate(verb), *also]


def stated(vocabulary: Vocabulary) -> Q:
    """Where cards are untyped, leaves out the type and the title that every card gets without being told."""
    return Q() if vocabulary.is_typed else ~Q(predicate="type") & ~Q(predicate="title", stopgap=True)


def value_is(payload: str, vocabulary: Vocabulary) -> Q:
    """An `open` module compares as CAVE does, to the letter. Others need no quotes, and convert units of time."""
    value = terms.value_from(payload)
    if value.kind == "number" and (amount := as_written(value.text)):
        is_about = Q(value__startswith="~")
        return _amount("=", amount, vocabulary, any_unit=False) & (is_about if value.text[0] == "~" else ~is_about)
    same = Q(name__in=[value.text[:LONGEST_NAME], name_key(value.text)], value=value.text, object=None)
    is_quoted = Q(value_kind__in=("text", "code"))
    return same & (is_quoted if terms.is_literal(payload) else ~is_quoted) if vocabulary.any_verb else same


def of_filter(each: Filter, snapshot: Snapshot) -> Q:
    text = each.value
    if each.field == "context" and text.startswith("src:"):
        cites = Q(tags__has_item=CITING + text[4:]) | Q(tags__has_item_starting=f"{CITING}{text[4:]}#")
        return cites & snapshot.first_source_is_seen()
    if each.field == "context":
        return Q(contexts__has_item=terms.from_word(text))
    if each.field in ("tag", "whole tag"):
        tag = terms.from_word(text)
        tagged = Q(tags__has_item=tag)
        if each.field == "tag" and ":" not in tag:
            tagged |= Q(tags__has_item_starting=f"{tag}:")
        return tagged if f"{tag}:".startswith(OWN_TAGS) else tagged & snapshot.first_source_is_seen()
    if each.field == "tx":
        return _accepted(each, snapshot)
    if each.field == "value":
        if (amount := as_written(text)) is None:
            raise Refusal("WHERE value is compared with a number, perhaps with a unit: WHERE value > 1000 users")
        return _amount(each.operator, amount, snapshot.module.vocabulary, any_unit=not amount.unit)
    if not re.fullmatch(r"(?:[0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)%?", text):
        raise Refusal("WHERE conf is compared with a number such as 0.7, or 70%.")
    return _compared("confidence", each.operator, round(float(text.rstrip("%")) / (100 if "%" in text else 1), 6))


def _amount(sign: str, amount: Quantity, vocabulary: Vocabulary, *, any_unit: bool) -> Q:
    amounts = [amount] if vocabulary.any_verb else in_other_units(amount)
    return Q(number__isnull=False) & _any(
        _compared("number", sign, float(each.number)) & (Q() if any_unit else Q(unit=each.unit)) for each in amounts
    )


def _accepted(each: Filter, snapshot: Snapshot) -> Q:
    """A date stands for its whole day."""
    if each.value.isdecimal():
        return _compared("added", each.operator, int(each.value[:9]))
    start, end = span_named(each.value)
    before, last = (revision_at(snapshot.module, at) for at in (start - datetime.timedelta(microseconds=1), end))
    during = Q(added__gt=before, added__lte=last)
    bounds = {">": Q(added__gt=last), ">=": Q(added__gt=before), "<": Q(added__lte=before), "<=": Q(added__lte=last)}
    return (bounds | {"=": during, "!=": ~during})[each.operator]


def _compared(name: str, sign: str, value: float) -> Q:
    condition = Q(**{f"{name}__{OPERATORS[sign]}": value})
    return ~condition if sign == "!=" else condition


def _any(conditions: Iterable[Q]) -> Q:
    return reduce(operator.or_, conditions)
