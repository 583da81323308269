"""Which verb and which attribute stand for which predicate."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace

from ontology.claims import Claim, Ref
from ontology.formats.cave import terms
from ontology.vocabulary import EVERY_CARD, Vocabulary

# Wider than CAVE's own, since a vocabulary file may use digits and underscores.
SPELLING = re.compile(r"[A-Z][A-Z0-9_-]{0,60}")
DECLARING = ("REVERSE", "RENAMED-TO")
INVERSES = {
    "CONTAINS": "PART-OF",
    "CAUSE": "CAUSED-BY",
    "PRECEDES": "FOLLOWS",
    "USES": "USED-BY",
    "NEEDS": "NEEDED-BY",
    "ENABLES": "ENABLED-BY",
    "BLOCKS": "BLOCKED-BY",
    "EXTENDS": "EXTENDED-BY",
}
STANDARD = {
    *("IS", "HAS", "ALIAS", "LIKE", "EXISTS", "FIX", "BECOMES", "YIELDS", "VS", "EXPECTS"),
    *("EXCEEDS", "IS-BELOW", "IS-AT-LEAST", "IS-AT-MOST", "EQUALS", "DIFFERS-FROM"),
    *DECLARING,
    *INVERSES,
    *INVERSES.values(),
}


def is_declaration(claim: Claim) -> bool:
    declares = claim.predicate in DECLARING or (claim.predicate, claim.object_text) == ("IS", "verb")
    return declares and not claim.negated and terms.is_verb(claim.subject.id)


class Verbs:
    """A vocabulary's verbs, with the inverses and new spellings that have been declared."""

    def __init__(self, vocabulary: Vocabulary, declarations: Iterable[tuple[str, str, str]] = ()) -> None:
        self.vocabulary = vocabulary
        own = (name for name in vocabulary.predicates if not (vocabulary.any_verb and name in EVERY_CARD))
        self._predicates = {name.upper(): name for name in own}
        # Each other spelling of a verb: the verb that facts are stored under, and whether it reads backwards.
        self._spellings: dict[str, tuple[str, bool]] = {}
        self._renamed: set[str] = set()
        # The verbs that accepted facts are stored under. Another meaning would put those facts out of reach.
        self.in_use: Container[str] = ()
        for primary, inverse in INVERSES.items():
            if inverse not in self._predicates:
                self._spellings[inverse] = primary, True
            elif primary not in self._predicates:
                self._spellings[primary] = inverse, True
        for declaration in declarations:
            self.declare(*declaration)

    def primary(self, verb: str) -> tuple[str, bool]:
        return self._spellings.get(verb, (verb, False))

    def declare(self, left: str, how: str, right: str) -> str | None:
        """Takes `A REVERSE B` or `A RENAMED-TO B`. If it cannot hold, it changes nothing and says why."""
        if not (terms.is_verb(left) and terms.is_verb(right)):
            return f"{how} joins two verbs in capitals"
        stored, backwards = self.primary(left)
        meant = stored, backwards != (how == "REVERSE")
        if self.primary(right) == meant or (left == right and how == "REVERSE"):
            return None if left != right or how == "REVERSE" else "a verb cannot be renamed to itself"
        taken = {*STANDARD, *self._predicates, *self._spellings, *(verb for verb, _ in self._spellings.values())}
        if right in taken or right in self.in_use:
            return f"{right} already has a meaning of its own"
        if how == "RENAMED-TO":
            if left in self._renamed:
                return f"{left} has already been renamed"
            self._renamed.add(left)
        self._spellings[right] = meant
        return None

    def forwards(self, claim: Claim) -> Claim:
        """The one form in which a fact is stored, whichever spelling of its verb was used."""
        if claim.predicate not in self._spellings or not self.vocabulary.any_verb:
            return claim
        verb, backwards = self._spellings[claim.predicate]
        if not backwards:
            return replace(claim, predicate=verb)
        if not isinstance(claim.object, Ref):
            return claim
        return replace(claim, subject=claim.object, predicate=verb, object=claim.subject)

    def predicate(self, verb: str) -> str:
        """For a primary verb. The vocabulary may have no such predicate."""
        return self._predicates.get(verb, verb)

    def attribute(self, name: str, verb: str = "HAS") -> str:
        """The predicate of `HAS name:`, or of `NEEDS name:`. A prefix reaches those that the bare name does not."""
        if verb != "HAS":
            return f"has:{verb} {name}"
        prefix, dot, rest = name.partition(".")
        if dot and rest and prefix in ("has", "meta"):
            return f"{prefix}:{terms.from_word(rest)}"
        if prefix == "card" and rest in EVERY_CARD:
            return rest
        return name if name == "title" or self._predicates.get(name.upper()) == name.lower() == name else f"has:{name}"

    def spelling(self, claim: Claim) -> tuple[str, str]:
        """The verb that a claim is written with, and its attribute if it has one."""
        name = claim.predicate
        if name in ("type", "alias"):
            return ("IS", "") if name == "type" else ("ALIAS", "")
        prefix, colon, field = name.partition(":")
        verb, _, rest = field.partition(" ")
        if prefix == "has" and verb != "HAS" and terms.is_verb(verb) and terms.is_word(rest):
            return verb, rest
        if colon:
            is_plain = self.attribute(field) == name and terms.is_word(field)
            return "HAS", field if is_plain else f"{prefix}.{terms.as_word(field)}"
        rules = self.vocabulary[name]
        if rules.takes_card or rules.many or name != name.lower():
            return name.upper(), ""
        return "HAS", name if self.attribute(name) == name else f"card.{name}"
