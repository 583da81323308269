"""Puts a candidate's claims into one statement. It is derived from the claims, never copied from the source."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from extraction.findings.grounding import OUTCOMES
from extraction.models.candidates import RETIRE
from ontology.claims import Claim, Value
from ontology.values.names import is_plural
from ontology.vocabulary import UNNAMED, Vocabulary

MOST_SENTENCES = 4
_POLARITIES = {"+": "raises it", "-": "lowers it"}
_OF_A_HANDOFF = ("supplies-to", "supplier", "customer", "subject", "cadence")


def statement(claims: Sequence[Claim], vocabulary: Vocabulary) -> str:
    if retired := [vocabulary.sentence(claim) for claim in claims if claim.is_retraction]:
        rest = [claim for claim in claims if not claim.is_retraction]
        return f"{statement(rest, vocabulary)} Instead of: {retired[0]}" if rest else f"{RETIRE}{retired[0]}"
    claims = [claim for claim in claims if claim.predicate != "alias"] or claims
    if [claim.predicate for claim in claims] in ([outcome, "title"] for outcome in OUTCOMES):
        # That title is made of its own words.
        claims = claims[:1]
    if all(claim.predicate in _OF_A_HANDOFF for claim in claims) and claims[0].predicate == "supplies-to":
        return _handoffs(claims, vocabulary)
    if (
        len(claims) > 1
        and claims[0].predicate == "task"
        and all(_is_of_the_task(each, claims[0]) for each in claims[1:])
    ):
        return _task(claims, vocabulary)
    sentences = []
    for _, group in groupby(claims, lambda each: (each.subject, each.predicate, each.negated, each.contexts)):
        first, *rest = group
        subject, objects = first.subject.title or UNNAMED, [each.object_text or UNNAMED for each in (first, *rest)]
        if rest and first.predicate == "states" and not first.negated:
            sentences.append(f"{subject} {'have' if is_plural(subject) else 'has'} the stages {listing(objects)}.")
        elif rest and first.predicate == "values" and not first.negated:
            sentences.append(f"{subject} can be {listing(objects, 'or')}.")
        else:
            sentences.append(vocabulary.sentence(replace(first, object=Value(listing(objects))) if rest else first))
    more = len(sentences) - MOST_SENTENCES
    return " ".join([*sentences[:MOST_SENTENCES], *([f"And {more} more."] if more > 0 else [])])


def in_full(claim: Claim, vocabulary: Vocabulary) -> str:
    """One claim's sentence, with all else that accepting it would say."""
    extras = [f"{qualifier.kind.lower()} {qualifier.text}" for qualifier in claim.qualifiers]
    extras += [_POLARITIES[sign] for sign in _POLARITIES if claim.tag("polarity") == sign]
    extras += [f"± {claim.uncertainty}"] if claim.uncertainty else []
    extras += ["tentative"] if claim.is_tentative and not claim.is_retraction else []
    sentence = f"The title “{claim.object_text}”." if claim.predicate == "title" else vocabulary.sentence(claim)
    return f"{sentence.removesuffix('.')} ({', '.join(extras)})." if extras else sentence


def batch_statement(counts: dict[str, int]) -> str:
    adding = [counted(counts[name], noun) for name, noun in (("new_cards", "card"), ("added", "fact")) if counts[name]]
    said = [f"Add {listing(adding)}."] if adding else []
    verbs = {"changed": "Change", "retracted": "Retire", "confirmed": "Confirm"}
    said += [f"{verb} {counted(counts[name], 'fact')}." for name, verb in verbs.items() if counts[name]]
    said += [f"Remove {counted(counts['removed_cards'], 'card')}."] if counts["removed_cards"] else []
    return " ".join(said) or "Nothing is left to change."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _is_of_the_task(claim: Claim, task: Claim) -> bool:
    return claim.subject == task.subject and claim.predicate in ("owner", "due") and not claim.negated


def _task(claims: Sequence[Claim], vocabulary: Vocabulary) -> str:
    more = [f"{vocabulary[each.predicate].label}: {each.object_text or UNNAMED}." for each in claims[1:]]
    return " ".join([vocabulary.sentence(claims[0]), *more])


def _handoffs(claims: Sequence[Claim], vocabulary: Vocabulary) -> str:
    """Each `supplies-to` is followed by the claims of its interface card, if it has one."""
    sentences: list[str] = []
    for claim in claims:
        if claim.predicate == "supplies-to":
            sentences.append(vocabulary.sentence(claim))
        elif sentences and claim.predicate in ("subject", "cadence"):
            joint = " with " if claim.predicate == "subject" else ", "
            sentences[-1] = f"{sentences[-1].removesuffix('.')}{joint}{claim.object_text}."
    return " ".join(sentences)
