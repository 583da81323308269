"""Findings from sentences that match a cue."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from extraction.extractors.interface import Finding
from extraction.extractors.local import literals
from extraction.extractors.local.cues import Cue, Slot, cues_for
from extraction.extractors.local.naming import Name
from extraction.extractors.local.phrases import PRONOUNS, Phrase
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.sentences import Sentence, quote, with_tokens
from extraction.extractors.local.stance import Stance, stance
from extraction.periods import periods_in
from extraction.privacy import screen
from ontology.claims import Claim, Ref, Value
from ontology.values import value_of

TITLE_WORDS = 8
_DANGLING = re.compile(r"(?: (?:the|a|an|to|of|for|on|in|at|by|with|and|or|from|every|that|is|are|be))+$")


@dataclass
class _Filled:
    """What a cue's slots hold."""

    names: dict[str, list[Name]] = field(default_factory=dict)
    values: list[str] = field(default_factory=list)
    # The characters of the sentence that it takes, and the sentences that it rests on.
    start: int = 0
    end: int = 0
    sentences: list[Sentence] = field(default_factory=list)


def findings_in(sentence: Sentence, reading: Reading) -> Iterator[Finding]:
    text = " " + sentence.text
    present = set(re.findall(r"[a-z]+", text.lower()))
    taken: set[int] = set()
    for cue in cues_for(reading.job.vocabulary):
        if any(present.isdisjoint(need) for need in cue.needs):
            continue
        for match in cue.pattern.finditer(text):
            own = _own_words(cue, match)
            filled = None if taken & own else _fill(cue, match, sentence, reading)
            held = filled and _stance(cue, match, filled, sentence)
            if filled and held and (found := list(_findings(cue, filled, held, sentence, reading))):
                taken |= own
                reading.stated.setdefault(sentence, []).extend(itertools.chain(*filled.names.values()))
                yield from found


def _own_words(cue: Cue, match: re.Match[str]) -> set[int]:
    slots = (range(*match.span(slot.name)) for slot in cue.slots if slot.place == "middle")
    own = set(range(*match.span())).difference(*slots)
    return {at for at in own if match.string[at] != " "} if cue.predicate != "cadence" else {-match.end()}


def _fill(cue: Cue, match: re.Match[str], sentence: Sentence, reading: Reading) -> _Filled | None:
    filled = _Filled(start=match.start(), end=match.end() - 1, sentences=[sentence])
    for slot in cue.slots:
        if slot.name in ("s", "o", "x"):
            phrases = _phrases(slot, match, sentence, reading)
            names = _names(phrases, slot, cue, reading)
            if not names and not (slot.name == "x" and phrases):
                return None
            filled.names[slot.name] = names
            filled.sentences += [name.sentence for name in names]
            filled.start, filled.end = min(filled.start, phrases[0].span[0]), max(filled.end, phrases[-1].span[1])
        else:
            filled.values = _values(slot, match, filled, reading)
            if not filled.values:
                return None
    return filled


def _phrases(slot: Slot, match: re.Match[str], sentence: Sentence, reading: Reading) -> list[Phrase]:
    phrases = reading.phrases(sentence)
    if slot.place == "first":
        at = phrases.at(match.start())
        continuous = at < len(sentence.doc) and sentence.doc[at].lower_.endswith("ing")
        # "The team producing it" and "is producing it" differ by the auxiliary.
        if continuous and not re.search(r"\b(?:is|are|be|been|am|what)\b", sentence.doc[max(0, at - 3) : at].text):
            return []
        return phrases.before(at)
    start, end = (phrases.at(offset - 1) for offset in match.span(slot.name))
    if slot.place == "last":
        return phrases.after(start)
    found = phrases.after(start, end)
    # It may trail off in a few words, such as "for this year", but not in another clause.
    rest = sentence.doc[found[-1].end : end] if found else ()
    return [] if any(token.pos_ in ("AUX", "PRON") or token.text == "," for token in rest) else found


def _names(phrases: list[Phrase], slot: Slot, cue: Cue, reading: Reading) -> list[Name]:
    predicate = reading.job.vocabulary[cue.predicate]
    allowed = {"s": predicate.subject, "o": predicate.object, "x": tuple(reading.job.vocabulary.types)}[slot.name]
    names = [name for phrase in phrases if (name := reading.name(phrase, allowed))]
    if cue.predicate in ("definition", "formula") and any(phrase.is_pronoun for phrase in phrases):
        return []
    # Only an owner is worth asking after when the source names just a person.
    asks = (cue.predicate, slot.name, cue.basis) == ("owner", "o", "explicit")
    names = [name for name in names if not name.is_person or name.title in reading.job.stand_ins or asks]
    return [name for name in names if not slot.kind or name.looks_like(slot.kind)]


def _values(slot: Slot, match: re.Match[str], filled: _Filled, reading: Reading) -> list[str]:
    sentence = filled.sentences[0]
    rest = match.string[match.start(slot.name) :]
    if slot.name == "amount":
        later = [each for each in reading.following(sentence) if each.segment.speaker == sentence.segment.speaker]
        value, from_later = literals.amount(rest, later[0].text if later else "")
        filled.sentences += later[:from_later]
        return [value] if value else []
    if slot.name == "every":
        return [literals.cadence(rest)]
    if slot.name == "list":
        return literals.stages(rest)
    said = literals.clause(rest)
    substance = [word for word in said.lower().split() if word not in PRONOUNS and len(word) > 2]
    return [with_tokens(said)] if len(substance) >= 3 else []


def _stance(cue: Cue, match: re.Match[str], filled: _Filled, sentence: Sentence) -> Stance | None:
    text = sentence.text
    has_clause = any(slot.name == "clause" for slot in cue.slots)
    held = stance(
        text[: filled.start],
        text[filled.start : filled.end],
        "" if has_clause else text[filled.end :],
        match[0].strip(),
    )
    return None if held and held.negated and has_clause else held


def _findings(cue: Cue, filled: _Filled, held: Stance, sentence: Sentence, reading: Reading) -> Iterator[Finding]:
    job, by_number = reading.job, sorted(filled.sentences, key=lambda each: each.number)
    said = quote(by_number[0], by_number[-1], job.segments)
    subjects = [name.ref for name in filled.names.get("s", [])] or [Ref(_title(filled.values[0]), "decision")]
    objects: list[Ref | Value] = [name.ref for name in filled.names.get("o", [])]
    objects += [value_of(text) for text in filled.values]
    periods = tuple(each.context for each in periods_in(sentence.text, job.date)) if cue.predicate == "target" else ()
    handed = filled.names.get("x", [])
    for subject, (position, target) in itertools.product(subjects, enumerate(objects, 1)):
        claim = Claim(
            subject,
            cue.predicate,
            target,
            negated=held.negated != cue.negated,
            contexts=periods[:1],
            tags=(f"polarity:{cue.polarity}",) if cue.polarity else (),
            position=position if cue.predicate == "states" else 0,
        )
        yield Finding(
            claim,
            said,
            basis="strong" if by_number[0] is not sentence else cue.basis,
            hedged=held.hedged,
            cited=held.cited,
            handed_over=Ref(handed[0].title, "artifact") if handed else None,
            cadence=literals.cadence(sentence.text[filled.start :]) if handed else "",
        )


def _title(decided: str) -> str:
    words = (
        re.sub(r"^(?:we|they) (?:are|will)(?: going to)? ", "", decided, flags=re.IGNORECASE).partition(",")[0].split()
    )
    title = screen.PERSON.sub("someone", _DANGLING.sub("", " ".join(words[:TITLE_WORDS])))
    return title[:1].upper() + title[1:]
