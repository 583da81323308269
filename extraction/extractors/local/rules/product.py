"""What a sentence brings to a product's model: something that users can do, a new part, or a new domain."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extraction.extractors.local import literals
from extraction.extractors.local.rules import statements
from extraction.extractors.local.rules.actions import Action, actions_from, singular
from extraction.extractors.local.rules.naming import Name, name_of
from extraction.extractors.local.rules.parts import KIND_WORDS, is_a_product, is_people
from extraction.extractors.local.rules.reading import Reading
from extraction.extractors.local.rules.said import Said
from extraction.extractors.local.rules.stance import Stance, is_hedged, stance
from extraction.extractors.local.sentences import Sentence
from extraction.extractors.local.words import either, listed
from extraction.extractors.titles import shortened
from ontology.values.names import name_key

_ADVERBS = rf"(?:{either('adverbs')} |easily |soon )*"
_IS = rf"(?:(?:(?:will|should|must) {_ADVERBS})?be|is|are)"
# Each ends just before the verb. Where it has a `who`, that must be people.
_ABILITIES = [
    re.compile(rf"{pattern} {_ADVERBS}(?=[a-z])", re.IGNORECASE)
    for pattern in (
        rf"\b(?P<who>\w+) {_ADVERBS}(?:can|could|may|{_IS} {_ADVERBS}able to)",
        r"\b(?:lets?|letting) (?!us\b)(?:[\w-]+ ){0,2}?(?P<who>\w+s|user|people|anyone|staff|you)",
        r"\b(?:allow|enabl|permit)\w* (?:[\w-]+ ){0,2}?(?P<who>\w+) to",
        r"\b(?:(?:ability|option|a way)(?: for \w+)?|(?:now|it) possible(?: for \w+)?) to",
        r"^as an? [\w -]{3,30}, I (?:can|(?:want|need|would like) to(?: be able to)?)",
    )
]
_ADDS = re.compile(
    r"\b(?:add(?:s|ed|ing)?|introduc(?:e|es|ed|ing)|implement(?:s|ed|ing)?|creat(?:e|es|ed|ing)|buil(?:d|ds|t|ding)"
    r"|extract(?:s|ed|ing)?|gains?|ships?) (?P<support>support for )?|\b(?=a new )",
    re.IGNORECASE,
)
_SET_APART = re.compile(
    r"\b(?:(?:split|mov|separat|extract|pull|carv|break|turn|mak)\w* (?:out )?"
    r"(?P<name>[\w -]{3,40}?) (?:out )?(?:into )?"
    r"|(?:is|are|be|becomes?|gets?) (?:now )?)"
    r"(?P<what>(?:its own|their own|a (?:separate|new|distinct)) (?:domain|area|bounded context))\b",
    re.IGNORECASE,
)
_A_KIND = rf"an? (?:new )?(?P<kind>{'|'.join(KIND_WORDS)})"
_KIND_THEN_NAME = re.compile(rf"\b{_A_KIND}(?:,? called|,? named|[,:]) (?!(?:which|that|and|but|so)\b)", re.IGNORECASE)
_NAME_THEN_KIND = re.compile(rf"\b(?:is|becomes|will be) (?:now )?{_A_KIND}\b(?! [a-z]+(?:\.|$))", re.IGNORECASE)
_IN_A_DOMAIN = re.compile(r"\b(?:in|to|of|under|within|owned by) (?=the [\w -]{3,30} (?:domain|area)\b)", re.IGNORECASE)
_WHO = re.compile(r"\b(?:(?:an?|each|every|any) )?\w+$", re.IGNORECASE)
# What will not stay true of a part.
_PASSING = re.compile(r"\bnew (?![aeiou])| (?:(?:last|this|next) (?:week|month|sprint)|yesterday|today)$")
_WHICH = re.compile(r",? (?:which|that) |, ")
_WISHED = re.compile(r"\b(?:should|could|would|propos\w+|suggest\w*|plan(?:s|ning)? to|wants? to)\b", re.IGNORECASE)


def said_in(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    if not is_a_product(reading.job.vocabulary):
        return
    for find in (_abilities, _domains, _declarations, _additions):
        if found := list(find(sentence, reading)):
            yield from found
            yield from _placed(found, reading)
            return


def _abilities(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    text = sentence.text
    matches = (match for pattern in _ABILITIES for match in pattern.finditer(text))
    match = next((each for each in matches if "who" not in each.groupdict() or is_people(each["who"])), None)
    if not match or not (held := _held(text, match.start(), match.end())):
        return
    phrases = reading.phrases(sentence)
    who = _WHO.search(text[: match.end("who")]) if "who" in match.groupdict() else None
    lead = f"{who[0].capitalize()} can " if who else ""
    actions = list(actions_from(phrases, phrases.at(match.end())))
    starts = [*(sentence.doc[each.at].idx for each in actions), len(text)]
    for action, start, end in zip(actions, starts, starts[1:], strict=False):
        if name := _capability(action, sentence, reading):
            what = re.sub(r"(?:,? (?:and|or|then|they|can))*[ ,]*$", "", literals.clause(text[start:end]))
            described = shortened(lead + what)
            yield Said("description", [sentence], [name], values=[described], stance=held)


def _capability(action: Action, sentence: Sentence, reading: Reading) -> Name | None:
    """From "export a saved calendar", "Calendar export"."""
    title = action.noun
    if thing := action.thing:
        tokens = sentence.doc[thing.start : thing.end]
        # What describes the thing is no part of the name, unless it is joined to it: "two-factor code".
        first = next(
            (at for at, each in enumerate(tokens) if each.tag_ not in ("VBN", "JJ") or not each.whitespace_), 0
        )
        said = singular(tokens[first:].text).removeprefix("own ")
        if name_key(said.rpartition(" ")[2]) in listed("shop_talk") | listed("empty") or tokens[0].tag_ == "CD":
            return None
        title = f"{said} {title}".strip()
    return Name(title[0].upper() + title[1:], ("capability",), sentence)


def _domains(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    text = sentence.text
    if not (match := _SET_APART.search(text)) or not (held := _held(text, match.start(), match.end())):
        return
    phrases = reading.phrases(sentence)
    found = (
        phrases.after(phrases.at(match.start("name"))) if match["name"] else phrases.before(phrases.at(match.start()))
    )
    rest = literals.clause(_WHICH.sub("", text[match.end() :], count=1) if _WHICH.match(text, match.end()) else "")
    described = shortened(rest or literals.clause(text[match.start("what") :]))
    if names := [name for each in found if (name := reading.name(each, ("domain",)))]:
        domains = [replace(name, kinds=("domain",)) for name in names]
        yield Said("description", [sentence], domains, values=[described], stance=held)


def _declarations(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    """The text itself says what kind of thing a name is."""
    text = sentence.text
    match = _KIND_THEN_NAME.search(text) or _NAME_THEN_KIND.search(text)
    if not match or not (held := _held(text, match.start(), match.end())):
        return
    phrases, kind = reading.phrases(sentence), KIND_WORDS[match["kind"].lower()]
    is_after = match.re is _KIND_THEN_NAME
    found = phrases.after(phrases.at(match.end()))[:1] if is_after else phrases.before(phrases.at(match.start()))
    if names := [name for each in found if not each.is_pronoun and (name := reading.name(each, (kind,)))]:
        yield Said("type", [sentence], [replace(name, kinds=(kind,)) for name in names], values=[kind], stance=held)


def _additions(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    text, seen = sentence.text, set()
    for match in _ADDS.finditer(text):
        phrases = reading.phrases(sentence)
        phrase = next(iter(phrases.after(phrases.at(match.end()))), None)
        name = reading.name(phrase, ()) if phrase and not phrase.is_pronoun and phrase.end not in seen else None
        if not phrase or not name or name.known or not (held := _held(text, match.start(), match.end())):
            continue
        # Any other thing that is added is as likely a comment or a meeting.
        if not name.kinds and not match["support"]:
            continue
        seen.add(phrase.end)
        # A link that the sentence gives it brings the card, and says more than its own name would.
        if any(name.title == each.title for said in statements.said_in(sentence, reading) for each in said.names):
            continue
        which = _WHICH.match(text, phrase.span[1])
        start = (
            which.end() if which and which[0] != ", " else match.start("support") if match["support"] else match.end()
        )
        described = shortened(_PASSING.sub("", literals.clause(text[start:])))
        name = replace(name, kinds=("capability",)) if match["support"] else name
        if name_key(described.rpartition(" ")[2]) in KIND_WORDS:
            yield Said("type", [sentence], [name], values=[name.kinds[0]], stance=held)
        else:
            yield Said("description", [sentence], [name], values=[described], stance=held)


def _placed(found: list[Said], reading: Reading) -> Iterator[Said]:
    """The domain that the same sentence puts them in."""
    sentence = found[0].sentences[0]
    names = [name for said in found for name in said.subjects if "domain" not in name.kinds]
    if names and (match := _IN_A_DOMAIN.search(sentence.text)):
        phrases = reading.phrases(sentence)
        for phrase in phrases.after(phrases.at(match.end()))[:1]:
            if domain := name_of(phrase, reading.gazetteer, ("domain",)):
                domain = replace(domain, title=re.sub(r" (?:domain|area)$", "", domain.title), kinds=("domain",))
                yield Said("domain", [sentence], names, [domain], stance=found[0].stance)


def _held(text: str, start: int, end: int) -> Stance | None:
    """An RFC speaks of what is to be, so a proposal counts, as a hypothesis. What users cannot do is only status."""
    before, core = _WISHED.sub("", text[:start]), _WISHED.sub("", text[start:end])
    held = stance(before, core, text[end:], core)
    if not held or held.negated or re.search(r"\b(?:not|no|never)\b", f"{before.rpartition(',')[2]} {text[end:][:6]}"):
        return None
    is_story = text.lower().startswith("as a")
    return replace(held, hedged=is_hedged(text[:end]) or (not is_story and bool(_WISHED.search(text[:end]))))
