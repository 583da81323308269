"""What sentences that match a cue say."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extraction.extractors.local import literals
from extraction.extractors.local.actions import singular
from extraction.extractors.local.cues import Cue, Slot, cues_for
from extraction.extractors.local.naming import UNITS, Name
from extraction.extractors.local.phrases import Phrase
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.said import Said
from extraction.extractors.local.sentences import Sentence
from extraction.extractors.local.stance import Stance, stance
from extraction.extractors.local.words import finder, listed
from ontology.names import words

_CONTINUOUS = re.compile(r"\b(?:is|are|be|been|am|what)\b")
_RIDERS = ("cadence", "VS")
_OWNED = ("process", "metric", "tool", "artifact")


def said_in(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    text = " " + sentence.text
    present = set(re.findall(r"[a-z]+", text.lower()))
    cues = (cue for cue in cues_for(reading.job.vocabulary) if not any(map(present.isdisjoint, cue.needs)))
    taken: set[int] = set()
    for cue, match in ((each, match) for each in cues for match in each.pattern.finditer(text)):
        own = _own_words(cue, match)
        if not taken & own and (said := _fill(cue, match, sentence, reading)):
            taken |= own
            yield said


def _own_words(cue: Cue, match: re.Match[str]) -> set[int]:
    """Two cues may not rest on the same words. A cadence or an alternative may ride on another fact's verb."""
    slots = (range(*match.span(slot.name)) for slot in cue.slots if slot.place == "middle")
    own = set(range(*match.span())).difference(*slots)
    return {at for at in own if match.string[at] not in " ,"} if cue.predicate not in _RIDERS else {-match.end()}


def _fill(cue: Cue, match: re.Match[str], sentence: Sentence, reading: Reading) -> Said | None:
    said = Said(cue.predicate, [sentence], basis=cue.basis, polarity=cue.polarity)
    start, end = match.start(), match.end() - 1
    for slot in cue.slots:
        if slot.name == "x" and cue.predicate == "has:":
            said.predicate = f"has:{'-'.join(words(match['x']))}"
            continue
        if slot.name not in ("s", "o", "x"):
            said.values = _values(slot, match, said, reading)
            if not said.values:
                return None
            continue
        phrases = _phrases(slot, cue, match, sentence, reading)
        names = _names(phrases, slot, cue, reading)
        if not names and not (slot.name == "x" and slot.place == "middle" and match["x"].count(" ") < 6):
            return None
        setattr(said, {"s": "subjects", "o": "objects", "x": "handed_over"}[slot.name], names)
        if phrases:
            start, end = min(start, phrases[0].span[0]), max(end, phrases[-1].span[1])
    # "We handle it" is said of anything, so an unnamed owner is asked after only for what is surely a card.
    if cue.basis != "explicit" and not all(map(reading.is_nameable, said.objects)):
        said.subjects = [name for name in said.subjects if any(map(name.surely, _OWNED))]
        if not said.subjects:
            return None
    if not all(map(reading.is_nameable, said.subjects)) and not any(
        each.surely("artifact") for each in said.handed_over
    ):
        return None
    if cue.unsaid and not _fill_from_context(said, cue, reading):
        return None
    text, has_clause = sentence.text, any(slot.name == "clause" for slot in cue.slots)
    # What is handed over may hold a clause of its own: "anything they can not reproduce".
    core = text[start:end].replace(match["x"], "it") if match.groupdict().get("x") else text[start:end]
    held = Stance() if cue.undecided else stance(text[:start], core, "" if has_clause else text[end:], match[0].strip())
    if (
        held is None
        or (held.negated and has_clause)
        or {n.title for n in said.subjects} & {n.title for n in said.objects}
    ):
        return None
    said.stance = held.inverted() if cue.negated else held
    return said


def _fill_from_context(said: Said, cue: Cue, reading: Reading) -> bool:
    """For a cue that leaves its subject unsaid: "our" is the speaker's team, and a bare "the target" the last topic."""
    sentence = said.sentences[0]
    if cue.unsaid == "we":
        subject = reading.we(sentence)
    else:
        allowed = reading.job.vocabulary[cue.predicate].subject
        subject = next(
            (name for name in reading.earlier(sentence, allowed, before=99) if name.looks_like(allowed[0])), None
        )
    said.subjects = [subject] if subject and reading.is_nameable(subject) else []
    return bool(said.subjects)


def _phrases(slot: Slot, cue: Cue, match: re.Match[str], sentence: Sentence, reading: Reading) -> list[Phrase]:
    phrases, doc = reading.phrases(sentence), sentence.doc
    if slot.place == "first":
        at = phrases.at(match.start() - (match[0][0] != " "))
        if cue.beside:
            return phrases.ending_at(at)
        # "The team producing it" and "is producing it" differ by the auxiliary.
        if at >= len(doc) or (doc[at].lower_.endswith("ing") and not _CONTINUOUS.search(doc[max(0, at - 3) : at].text)):
            return []
        return phrases.ending_at(at) if doc[at].text == "," else phrases.before(at)
    start, end = (phrases.at(offset - 1) for offset in match.span(slot.name))
    if slot.place == "last":
        return phrases.after(start)
    found = phrases.after(start, end)
    # It may trail off in a few words, such as "for this year", but not in another clause.
    rest = doc[found[-1].end : end] if found else ()
    return [] if any(token.pos_ in ("AUX", "PRON", "CCONJ") or token.text == "," for token in rest) else found


def _names(phrases: list[Phrase], slot: Slot, cue: Cue, reading: Reading) -> list[Name]:
    predicate = reading.job.vocabulary[cue.predicate if cue.predicate != "has:" else "has:any"]
    allowed = {"s": predicate.subject, "o": predicate.object, "x": ("artifact",)}[slot.name]
    if cue.predicate in ("definition", "formula") and any(phrase.is_pronoun for phrase in phrases):
        return []
    names = [name for phrase in phrases if (name := reading.name(phrase, allowed))]
    # Only an owner or a supplier is worth asking after when the source names just a person.
    asks = (cue.predicate, slot.name) in (("owner", "o"), ("supplies-to", "s"))
    names = [name for name in names if reading.is_nameable(name) or (asks and name.is_person)]
    if (cue.predicate, slot.name) == ("IS", "o"):
        # "Are" before anything but a plural says how they are, and not what.
        names = [name for name in names if not slot.kind or singular(name.title) != name.title or name.known]
        return [name if name.known else replace(name, title=singular(name.title)) for name in names]
    if slot.kind == "fault":
        return [name for name in names if words(name.title)[-1] in listed("defects")]
    if slot.kind == "code":
        return [name for name in names if f"`{name.title}`" in name.sentence.text]
    if cue.predicate == "definition" and not slot.kind:
        return names
    if cue.predicate == "part-of" and slot.name == "s":
        names = [name for name in names if name.kinds and name.kinds[0] in UNITS]
    return [
        name
        for name in names
        if (any(map(name.looks_like, slot.kind.split("|"))) if slot.kind else name.could_be(allowed))
    ]


def _values(slot: Slot, match: re.Match[str], said: Said, reading: Reading) -> list[str]:
    sentence, rest = said.sentences[0], match.string[match.start(slot.name) :]
    later = [each for each in reading.following(sentence, 2) if each.segment.speaker == sentence.segment.speaker]
    if slot.name == "literal" and (exact := re.match(literals.EXACT, rest)):
        return [exact[0]]
    if slot.name == "fault":
        return finder("faults").findall(rest)[:1]
    if slot.name in ("amount", "every", "literal"):
        value, used = literals.corrected(
            "every" if slot.name == "every" else "amount", [rest, *(each.text for each in later)]
        )
        said.sentences += later[:used]
        return [value] if value else []
    if slot.name == "list":
        return literals.stages(rest)
    # "That means we are late" draws a conclusion, and defines nothing.
    concludes = said.predicate == "definition" and re.match(r"(?i)(?:that )?(?:i|we|you|they|it|there|that|if)\b", rest)
    return [clause] if not concludes and (clause := literals.operative(rest)) else []
