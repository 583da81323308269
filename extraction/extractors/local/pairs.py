"""What sentences say in words that no cue foresaw, by the classifiers' judgement."""

import itertools
import re
from collections.abc import Iterator

from extraction import classifiers
from extraction.extractors.local import literals
from extraction.extractors.local.naming import Name, name_of
from extraction.extractors.local.phrases import Phrase, Phrases
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.said import Said
from extraction.extractors.local.sentences import Sentence
from extraction.extractors.local.stance import Stance, is_hedged, stance
from extraction.extractors.local.words import KINDS, listed
from extraction.privacy import lexicon

SURE, SURE_OF_A_SENTENCE, FARTHEST = 0.55, 0.8, 12
# In words. In rambling speech the classifiers find relations that are not there.
LONGEST, LONGEST_DECISION = 34, 24
Span = tuple[int, int]
_POLARITIES = {"raises": "+", "lowers": "-"}
# What each end must look like. The classifier judges wording, and is easily led by it.
_UNIT, _THING = ("role",), ("process", "metric", "tool", "artifact", "state")
_ENDS = {
    "owner": (_THING, _UNIT),
    "source-of-truth": (("metric", "artifact", "state"), ("tool",)),
    "measured-by": (("role", "process"), ("metric",)),
    "supplies-to": (_UNIT, _UNIT),
    "produces": (_UNIT, ("artifact",)),
    "consumes": (_UNIT, ("tool", "artifact")),
    "part-of": (_UNIT, _UNIT),
    "governed-by": (("role", "process", "artifact"), ("decision",)),
    "influences": (("metric", "process", "artifact", "state"), ("metric",)),
    "target": (("metric",), ()),
    "cadence": (("process", "artifact"), ()),
}
_WORK = frozenset().union(*KINDS.values(), lexicon.TOOLS) - listed("vague") - {"it", "time", "times", "call", "case"}
_SETTLING = re.compile(
    r"\b(?:decid|decision|agree|settle|final|official|approv|sign|call|cho[os]|vote|verdict|rul|conclu|resolv|green|"
    r"go(?:ing)?[- ](?:ahead|with|forward)|land|lock|confirm|done deal|now on|effective|word|outcome|upshot)",
    re.IGNORECASE,
)


def candidates(phrases: Phrases) -> list[tuple[Span, Span]]:
    spans = sorted({*_values(phrases), *((each.start, each.end) for each in phrases.everything(pronouns=True))})
    return [(a, b) for a, b in itertools.combinations(spans, 2) if 0 <= b[0] - a[1] <= FARTHEST]


def said_in(sentence: Sentence, reading: Reading) -> Iterator[Said]:
    if not _ENDS.keys() <= reading.job.vocabulary.predicates.keys() or not 3 < sentence.text.count(" ") + 2 < LONGEST:
        return
    if said := _decision(sentence, reading):
        yield said
        return
    if sentence.text.endswith(":") or not _speaks_of_work(sentence, reading):
        return
    phrases = reading.phrases(sentence)
    values = _values(phrases)
    pairs = [pair for pair in candidates(phrases) if _worth_asking(pair, values, phrases, reading)]
    found = []
    for pair, odds in zip(
        pairs, classifiers.relations([token.text for token in sentence.doc], pairs) if pairs else (), strict=True
    ):
        for direction in "<>":
            odds[f"influences{direction}"] = sum(odds.get(name + direction, 0) for name in ("influences", *_POLARITIES))
        label = max(odds, key=odds.__getitem__)
        if label != "none" and odds[label] >= SURE and (said := _relation(label, odds, pair, values, phrases, reading)):
            found.append((odds[label], said))
    if found:
        yield max(found, key=lambda each: each[0])[1]


def _speaks_of_work(sentence: Sentence, reading: Reading) -> bool:
    """Most of a call does not, and this is far cheaper than a parse."""
    said = re.findall(r"[\w&-]+", sentence.text.lower())
    known = any(reading.gazetteer.spans(sentence.text)) or any(map(reading.gazetteer.exactly, said))
    signs = sum(word in _WORK for word in said) + any(literals.spans(sentence.text))
    return known or signs >= (1 if len(said) < 16 else 2)


def _values(phrases: Phrases) -> dict[Span, str]:
    text = phrases.sentence.text
    return {
        (phrases.at(start), phrases.at(end)): kind
        for kind, start, end in literals.spans(text)
        if phrases.at(start) < phrases.at(end)
    }


def _worth_asking(pair: tuple[Span, Span], values: dict[Span, str], phrases: Phrases, reading: Reading) -> bool:
    """Both ends look like something, and one is a name."""
    ends = [Phrase(phrases.sentence, *span) for span in pair if span not in values]
    names = [name_of(each, reading.gazetteer) for each in ends if not each.is_pronoun]
    return bool(names) and all(name and name.kinds for name in names)


def _relation(
    label: str,
    odds: dict[str, float],
    pair: tuple[Span, Span],
    values: dict[Span, str],
    phrases: Phrases,
    reading: Reading,
) -> Said | None:
    predicate, sentence = label[:-1], phrases.sentence
    subject, target = pair if label[-1] == ">" else pair[::-1]
    said = Said(predicate, [sentence], basis="strong")
    said.subjects = _names(subject, _ENDS[predicate][0], phrases, reading) if subject not in values else []
    if kind := {"target": "amount", "cadence": "every"}.get(predicate):
        rest = sentence.doc[target[0] :].text
        said.values = [literals.corrected(kind, [rest])[0]] if values.get(target) == kind else []
    elif target not in values:
        said.objects = _names(target, _ENDS[predicate][1], phrases, reading)
    start, end = sentence.doc[pair[0][0]].idx, sentence.doc[slice(*pair[1])].end_char
    held = stance(sentence.text[:start], sentence.text[start:end], sentence.text[end:])
    # A denial in unforeseen words, such as "can't work without", is as likely to be an assertion.
    if not (held and said.subjects and (said.objects or said.values)) or _is_past(sentence, pair):
        return None
    # Words with no verb are a label or an address.
    clause = max((token.i for token in sentence.doc[: pair[0][0]] if token.is_punct), default=0)
    if not any(token.pos_ in ("VERB", "AUX") for token in sentence.doc[clause:]):
        return None
    if held.negated and "without" not in sentence.text[start:end]:
        return None
    said.stance = Stance(hedged=held.hedged, cited=held.cited)
    if predicate == "influences":
        said.polarity = next((sign for name, sign in _POLARITIES.items() if odds[name + label[-1]] > 0.7), "")
    return None if said.subjects[0].title in {name.title for name in said.objects} else said


def _is_past(sentence: Sentence, pair: tuple[Span, Span]) -> bool:
    """Between the two ends or straight after them, a verb tells of something that happened once."""
    near = sentence.doc[pair[0][1] : pair[1][1] + 2]
    perfect = any(
        a.lower_ in ("has", "have") and b.tag_ == "VBN" and b.lower_ not in ("got", "been")
        for a, b in itertools.pairwise(near)
    )
    return perfect or any(token.tag_ == "VBD" for token in near[: pair[1][0] - pair[0][1]])


def _names(span: Span, kinds: tuple[str, ...], phrases: Phrases, reading: Reading) -> list[Name]:
    phrase = Phrase(phrases.sentence, *span)
    names = [name for each in phrases.listed_with(phrase) if (name := reading.name(each, kinds))]
    return [name for name in names if reading.is_nameable(name) and any(map(name.surely, kinds))]


def _decision(sentence: Sentence, reading: Reading) -> Said | None:
    text = sentence.text
    if text.count(" ") > LONGEST_DECISION:
        return None
    if (
        not _SETTLING.search(text)
        or is_hedged(text)
        or classifiers.sentence(text).get("decision", 0) < SURE_OF_A_SENTENCE
    ):
        return None
    # What was decided is the longest clause that does not itself announce the decision, or else the next sentence.
    clauses = re.split(r"[,:] (?:and |so )?| - | and (?=(?:that|it|the \w+) (?:is|has))", text)
    plain = [each for each in clauses if not _SETTLING.search(each) and each.count(" ") >= 3]
    if not plain and (announced := re.search(r"\b(?:to|is|on) (.{15,})", max(clauses, key=len))):
        plain = [announced[1]]
    places = [sentence]
    if not plain and (after := reading.following(sentence)) and after[0].segment.speaker == sentence.segment.speaker:
        plain, places = [after[0].text] * bool(re.match(r"(?i)we (?:are|will)\b", after[0].text)), [sentence, after[0]]
    decided = literals.operative(max(plain, key=len, default=""))
    return Said("decision", places, values=[decided], basis="strong") if decided else None
