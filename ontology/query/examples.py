"""Questions that a module can answer, to start from."""

from collections.abc import Iterator
from dataclasses import dataclass

from ontology.claims import HIGH, Claim, Ref
from ontology.formats.cave import terms
from ontology.formats.cave.verbs import Verbs, is_declaration
from ontology.snapshot import Snapshot
from ontology.vocabulary import EVERY_CARD

LOOKED_AT, MOST_RELATIONS, MOST_ATTRIBUTES = 300, 3, 2


@dataclass(frozen=True)
class Example:
    about: str
    text: str


def drawn_from(snapshot: Snapshot) -> list[Example]:
    latest = (
        snapshot.facts().filter(negated=False).exclude(predicate__in=EVERY_CARD).exclude(predicate__startswith="meta:")
    )
    claims = [each.claim for each in snapshot.accepted(latest.order_by("-added", "-pk")[:LOOKED_AT])]
    return list(_examples([each for each in claims if not is_declaration(each)], snapshot.verbs()))


def _examples(claims: list[Claim], verbs: Verbs) -> Iterator[Example]:
    vocabulary = verbs.vocabulary

    def name(ref: Ref) -> str:
        """A title reads better than an id that was minted."""
        fits = vocabulary.ids != "name" and not set(ref.title) & set('"`“”\n')
        return terms.quoted(ref.title) if fits else terms.term_of(ref.id)

    links = [each for each in claims if isinstance(each.object, Ref)]
    relations = list({each.predicate: each for each in links}.values())
    for claim in relations[:MOST_RELATIONS]:
        verb, target = verbs.spelling(claim)[0], claim.refs[1]
        about = vocabulary.sentence(Claim(Ref("What"), claim.predicate, target)).rstrip(".")
        yield Example(
            f"{about if about.startswith('What') else about.replace('What', 'what', 1)}?", f"?x {verb} {name(target)}"
        )
    attributes = {each.predicate: each for each in claims if verbs.spelling(each)[1]}
    for claim in list(attributes.values())[:MOST_ATTRIBUTES]:
        verb, attribute = verbs.spelling(claim)
        yield Example(f"The {attribute} of everything that has one", f"?x {verb} {attribute}: ?value")
    subjects = {(each.subject, each.predicate) for each in links}
    if chain := next((each for each in links if (each.refs[1], each.predicate) in subjects), None):
        yield Example(
            f"From {chain.subject.title}, link after link", f"{name(chain.subject)} {verbs.spelling(chain)[0]}+ ?x"
        )
    if claims:
        yield Example(f"All that {claims[0].subject.title} says", f"{name(claims[0].subject)} ?verb")
        yield Example("Whatever is only tentative", f"?x ?verb WHERE conf < {HIGH}")
