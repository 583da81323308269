"""New cards from a name or a pasted list. They pass the gate as one candidate."""

import csv
import re
from dataclasses import dataclass

from extraction.matching import similarity
from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim, KnownCard, Ref, Value, cards_named
from ontology.errors import Refusal
from ontology.values.names import name_key, tidy
from ontology.vocabulary import Vocabulary
from review.changes import by_hand, typed

MOST_ROWS, MOST_LOOKALIKES = 300, 10
_BULLET = re.compile(r"^(?:[-*•–·▪]|\d{1,3}[.)])\s+")
_HEADINGS = {"name", "title", "card"}
_BLANKS = {"", "-", "–", "—", "?", "n/a", "na", "none", "tbd", "tbc", "unknown"}


@dataclass(frozen=True)
class Outcome:
    candidate: Candidate
    notes: list[str]


def propose(access: Access, text: str, card_type: str, relation: str, reason: str) -> Outcome:
    """`relation` is the predicate of a second column, with a minus where the first column is its object."""
    vocabulary, snapshot = access.module.vocabulary, access.snapshot()
    rows, notes = _without_headings(_rows(text, has_two=bool(relation)), vocabulary, card_type)
    if not 0 < len(rows) <= MOST_ROWS:
        raise Refusal(f"Give from 1 to {MOST_ROWS} names, one on each line.")
    known = snapshot.cards(snapshot.keys_named(name_key(row[0]) for row in rows))
    standing = {name_key(name) for card in known if card.type == card_type for name in card.names}
    claims: list[Claim] = []
    chosen = {name_key(name): Ref(name, card_type) for name, _ in reversed(rows)}
    for name, other in rows:
        card = chosen[name_key(name)]
        said = _claims(access, card, relation, other)
        claims += said or [Claim(card, "type", Value(card_type))] * (name_key(name) not in standing)
    if not claims:
        raise Refusal("Each of those is a card already.")
    if had := len(standing & chosen.keys()):
        notes.append(f"{had} of them {'is a card' if had == 1 else 'are cards'} already, and will not be made again.")
    linked = list(dict.fromkeys(typed.linked(access, list(dict.fromkeys(claims)), chosen.values())))
    level = by_hand.level_of(access, linked)
    return Outcome(by_hand.propose(access, linked, reason, level, notes=_lookalikes(linked)), notes)


def relations(vocabulary: Vocabulary) -> dict[str, str]:
    """What a second column can be."""
    named = {name: rules for name, rules in vocabulary.predicates.items() if rules.extracted or name == "alias"}
    inverse = {f"-{name}": rules.inverse_label for name, rules in named.items() if rules.takes_card}
    return {name: rules.label for name, rules in named.items()} | inverse


def _lookalikes(claims: list[Claim]) -> list[str]:
    """Among the list's own new cards. Those that resemble an accepted one are offered it."""
    new = [KnownCard(ref.id, ref.title, ref.type) for ref in cards_named(claims) if ref.new]
    return [
        f"“{card.title}” and “{fuller.title}” may be the same. If they are, untick one, or merge them afterwards."
        for card, fuller in similarity.pairs(new)[:MOST_LOOKALIKES]
    ]


def _rows(text: str, *, has_two: bool) -> list[tuple[str, str]]:
    lines = [line for line in text.splitlines() if re.search(r"[^\W_]", line)]
    if not has_two and len(lines) == 1 and "\t" not in text and re.search(r"[,;].*[,;]", text):
        lines = re.split(r"[,;]", lines[0])
    separator = next((mark for mark in "\t|;," if mark in text and (has_two or mark == "\t")), "\t")
    rows = []
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        first, *rest = [tidy(cell) for cell in cells if cell.strip() or separator != "|"] or [""]
        rest = [cell for cell in rest if cell]
        if rest and not has_two:
            raise Refusal("The list has a second column. Say what that is, or leave it out.")
        if len(rest) > 1 or (rest and not first):
            raise Refusal(
                f"The line with “{rest[0][:60]}” does not have a name and one more column. Paste two columns."
            )
        rows += [(_BULLET.sub("", first), "".join(rest))] * bool(first)
    if has_two and not any(other for _, other in rows):
        raise Refusal("The list has no second column. Paste two from a spreadsheet, or put a comma between them.")
    return rows


def _without_headings(
    rows: list[tuple[str, str]], vocabulary: Vocabulary, card_type: str
) -> tuple[list[tuple[str, str]], list[str]]:
    headings = {*_HEADINGS, *map(name_key, (card_type, *vocabulary.types[card_type].asked_as))}
    # A title can stand above the heading.
    for at, (first, second) in reversed(list(enumerate(rows[: min(3, len(rows) - 1)]))):
        is_heading = name_key(first).removesuffix(" name") in headings
        if is_heading and not any(other for _, other in rows[:at]) and (at == 0 or second):
            return rows[at + 1 :], [f"The line “{first}” is taken for a heading."]
    return rows, []


def _claims(access: Access, card: Ref, relation: str, other: str) -> list[Claim]:
    if not relation or other.casefold() in _BLANKS:
        return []
    predicate, is_inverse = relation.removeprefix("-"), relation.startswith("-")
    rules = access.module.vocabulary[predicate]
    names = [name.strip() for name in re.split(r"[,;]", other)] if rules.many or is_inverse else [other]
    if is_inverse:
        return [Claim(Ref(name), predicate, card) for name in names if name]
    return [Claim(card, predicate, typed.term(access.module, predicate, name)) for name in names if name]
