"""What sentences that match a cue say."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extraction.extractors.local import literals
from extraction.extractors.local.rules.actions import singular
from extraction.extractors.local.rules.cues import Cue, Slot, cues_for
from extraction.extractors.local.rules.naming import Name
from extraction.extractors.local.rules.phrases import Phrase
from extraction.extractors.local.rules.reading import Reading
from extraction.extractors.local.rules.said import Said
from extraction.extractors.local.rules.stance import Stance, stance
from extraction.extractors.local.sentences import Sentence
from extraction.extractors.local.words import finder, listed
from ontology.values.names import words

_CONTINUOUS = re.compile(r"\b(?:is|are|be|been|am|what)\b")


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
    """Two cues may not rest on the same words. An alternative may ride on another fact's verb."""
    slots = (range(*match.span(slot.name)) for slot in cue.slots if slot.place == "middle")
    own = set(range(*match.span())).difference(*slots)
    return {at for at in own if match.string[at] not in " ,"} if cue.predicate != "VS" else {-match.end()}


def _fill(cue: Cue, match: re.Match[str], sentence: Sentence, reading: Reading) -> Said | None:
    said = Said(cue.predicate, [sentence], basis=cue.basis)
    start, end = match.start(), match.end() - 1
    for slot in cue.slots:
        if slot.name == "x":
            said.predicate = f"has:{'-'.join(words(match['x']))}"
            continue
        if slot.name not in ("s", "o"):
            said.values = _values(slot, match, said, reading)
            if not said.values:
                return None
            continue
        phrases = _phrases(slot, cue, match, sentence, reading)
        names = _names(phrases, slot, cue, reading)
        if not names:
            return None
        setattr(said, "subjects" if slot.name == "s" else "objects", names)
        start, end = min(start, phrases[0].span[0]), max(end, phrases[-1].span[1])
    if cue.of_we:
        if not (team := reading.we(sentence)) or not reading.is_nameable(team):
            return None
        said.subjects = [team]
    text, has_clause = sentence.text, any(slot.name == "clause" for slot in cue.slots)
    after = "" if has_clause else text[end:]
    held = Stance() if cue.undecided else stance(text[:start], text[start:end], after, match[0].strip())
    if (
        held is None
        or (held.negated and has_clause)
        or {n.title for n in said.subjects} & {n.title for n in said.objects}
    ):
        return None
    said.stance = held
    return said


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
    allowed = predicate.subject if slot.name == "s" else predicate.object
    names = [name for phrase in phrases if (name := reading.name(phrase, allowed)) and reading.is_nameable(name)]
    if (cue.predicate, slot.name) == ("IS", "o"):
        # "Are" before anything but a plural says how they are, and not what.
        names = [name for name in names if not slot.kind or singular(name.title) != name.title or name.known]
        return [name if name.known else replace(name, title=singular(name.title)) for name in names]
    if slot.kind == "fault":
        return [name for name in names if words(name.title)[-1] in listed("defects")]
    if slot.kind == "code":
        return [name for name in names if f"`{name.title}`" in name.sentence.text]
    return [name for name in names if not slot.kind or set(slot.kind.split("|")) & set(name.kinds)]


def _values(slot: Slot, match: re.Match[str], said: Said, reading: Reading) -> list[str]:
    sentence, rest = said.sentences[0], match.string[match.start(slot.name) :]
    later = [each for each in reading.following(sentence, 2) if each.segment.speaker == sentence.segment.speaker]
    if slot.name == "literal" and (exact := re.match(literals.EXACT, rest)):
        return [exact[0]]
    if slot.name == "fault":
        return finder("faults").findall(rest)[:1]
    if slot.name == "literal":
        value, used = literals.corrected([rest, *(each.text for each in later)])
        said.sentences += later[:used]
        return [value] if value else []
    return [clause] if (clause := literals.operative(rest)) else []
