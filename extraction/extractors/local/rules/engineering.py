"""What an open model takes from a sentence's shape: a category's members, tasks, steps, and why things failed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from extraction.extractors.local.rules import statements
from extraction.extractors.local.rules.actions import actions_from, singular
from extraction.extractors.local.rules.naming import Name
from extraction.extractors.local.rules.phrases import Phrase
from extraction.extractors.local.rules.reading import Reading
from extraction.extractors.local.rules.said import Said
from extraction.extractors.local.rules.stance import Stance, is_hedged, stance
from extraction.extractors.local.sentences import PERSON, Sentence
from extraction.extractors.local.words import either, finder, forms, listed
from extraction.nlp.language import english

if TYPE_CHECKING:
    from spacy.tokens import Token

LONGEST_EVENT = 8
_EXAMPLES = re.compile(r",? (?:such as|including) |, (?:like|from) ")
_TASK = re.compile(
    rf"(?:\b(?:we|someone|somebody) (?:{either('adverbs')} )*(?P<modal>should|must|needs? to|ha(?:ve|s) to)"
    rf"|^(?:todo|to do|action(?: item)?|follow-up|next step):) (?:{either('adverbs')} )*",
    re.IGNORECASE,
)
_STEPS = re.compile(r"^first,? (?:we |you )?(?=\w).*?,? (?:and )?then (?:we |you )?", re.IGNORECASE)
_REASON = re.compile(r",? (?:because(?: of)?|due to) |(?P<so>, (?:so|which is why) )")
_AFTER_A_VERB = ("out", "of", "up", "down", "off", "with", "not")
_MAKING = ("add", "write", "create", "build")


def said_in(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    if reading.job.vocabulary.any_verb:
        for find in (_categories, _tasks, _steps, _failures):
            yield from find(sentence, reading)


def _categories(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    """What is said of "brokers such as A and B" is said of each, and each is a broker."""
    if not (match := _EXAMPLES.search(sentence.text)):
        return
    phrases, doc = reading.phrases(sentence), sentence.doc
    members = phrases.after(phrases.at(match.end()))
    while match[0] == ", from " and members and doc[members[-1].end : members[-1].end + 1].text == "to":
        members += phrases.after(members[-1].end + 1) or [Phrase(sentence, len(doc), len(doc))]
    found = phrases.ending_at(phrases.at(match.start()))
    category = reading.name(found[0], ()) if found else None
    names = [name for each in members if each.text and not each.is_pronoun and (name := reading.name(each, ()))]
    names = list(filter(reading.is_nameable, names))
    if not category or not names:
        return
    # "The job, from start to finish" names no category.
    if singular(category.title) == category.title and found[0].determiner not in ("every", "each", "any", "a", "an"):
        return
    category = category if category.known else replace(category, title=singular(category.title))
    plain = replace(sentence)
    plain.text = sentence.text[: match.start()] + sentence.text[members[-1].span[1] :].removeprefix(",")
    for said in statements.said_in(plain, reading):
        if [singular(each.title) for each in said.subjects] == [category.title]:
            yield replace(said, subjects=[*names, category])
    yield Said("IS", [sentence], names, [category], basis="strong")


def _tasks(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    """From "we must rotate the keys", that the keys need rotation."""
    text = sentence.text
    if not (match := _TASK.search(text)) or not (held := stance(text[: match.start()], "", text[match.end() :])):
        return
    phrases = reading.phrases(sentence)
    # What should be done is only suggested.
    held = Stance(hedged=held.hedged or is_hedged(match[0]) or (match["modal"] or "").lower() == "should")
    for action in actions_from(phrases, phrases.at(match.end())):
        if not (action.thing and action.noun) or not (thing := reading.name(action.thing, ())) or thing.is_person:
            continue
        subject, need = thing, Name(action.noun, (), sentence)
        if action.verb in _MAKING:
            end = action.thing.end
            wanting = phrases.after(end + 1) if sentence.doc[end : end + 1].text in ("for", "to", "on", "in") else []
            if not (named := reading.name(wanting[0], ()) if wanting else reading.we(sentence)):
                continue
            subject, need = named, thing
        yield Said("NEEDS", [sentence], [subject], [need], stance=held)


def _steps(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    if not (match := _STEPS.match(sentence.text)):
        return
    phrases = reading.phrases(sentence)
    first = next(token.i for token in sentence.doc[1:] if token.lower_ not in (",", "we", "you"))
    steps = [next(actions_from(phrases, at), None) for at in (first, phrases.at(match.end()))]
    names = [
        Name(f"{step.verb} {step.thing.text}", (), sentence)
        for step in steps
        if step and step.thing and not PERSON.search(step.thing.text)
    ]
    if len(names) == 2:
        yield Said("PRECEDES", [sentence], names[:1], names[1:], stance=Stance(hedged=is_hedged(sentence.text)))


def _failures(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    """A reason counts only where something went wrong. Most of what follows "because" is opinion."""
    text = sentence.text
    match = _REASON.search(text)
    if not match or not finder("failures").search(text) or finder("suppositions").search(text):
        return
    phrases = reading.phrases(sentence)
    joint = phrases.at(match.end())
    left, right = (
        _event(sentence, 0, phrases.at(match.start()), reading),
        _event(sentence, joint, len(sentence.doc), reading),
    )
    if match[0].endswith((" of ", " to ")):
        right = next((reading.name(each, ()) for each in phrases.after(joint)), None)
    if left and right and not right.is_person and not text[: match.start()].endswith(" not"):
        cause, effect = (left, right) if match["so"] else (right, left)
        yield Said("CAUSE", [sentence], [cause], [effect], basis="strong", stance=Stance(hedged=is_hedged(text)))


def _event(sentence: Sentence, start: int, end: int, reading: Reading) -> Name | None:
    """A clause as a name: its subject, its verb and its object, as in "importer dropping rows"."""
    phrases = reading.phrases(sentence)
    for verb in (each for each in sentence.doc[start:end] if _is_a_main_verb(each)):
        subject = next((each for each in phrases.before(verb.i) if each.start >= start), None)
        if not subject or subject.is_pronoun or not (name := reading.name(subject, ())) or name.is_person:
            continue
        denied, at = any(each.dep_ == "neg" for each in verb.children), verb.i + 1
        while sentence.doc[at : at + 1].text in _AFTER_A_VERB:
            at += 1
        things = phrases.after(at, end)[:1]
        said = [name.title, *["not"] * denied, *_participle(verb)]
        said += [each.text for each in sentence.doc[verb.i + 1 : at] if each.text != "not"]
        title = " ".join([*said, *(each.text.replace("`", "") for each in things)])
        is_whole = (verb.pos_ != "AUX" or things) and not any(each.is_pronoun for each in things)
        fits = len(title.split()) <= LONGEST_EVENT and not PERSON.search(title)
        return Name(title, (), sentence) if is_whole and fits else None
    return None


def _participle(verb: "Token") -> list[str]:
    """So that the clause reads as a thing. "Pool is empty" needs none: "pool empty"."""
    if verb.pos_ == "AUX":
        return []
    if verb.tag_ in ("VBG", "VBN"):
        return [verb.text]
    return [forms(english().get_pipe("lemmatizer").lemmatize(verb)[0])[2]]  # type: ignore[attr-defined]


def _is_a_main_verb(token: "Token") -> bool:
    is_verb = token.pos_ in ("VERB", "AUX") and token.dep_ not in ("aux", "auxpass", "amod", "compound")
    return is_verb and token.lower_ not in listed("reporting")
