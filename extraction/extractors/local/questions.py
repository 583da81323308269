"""A question with its short answer. The question gives the topic and the predicate, and the answer the other end."""

import re
from collections.abc import Iterator

from extraction.extractors.local import literals
from extraction.extractors.local.cues import Asking, askings_for
from extraction.extractors.local.naming import Name, name_of
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.said import Said
from extraction.extractors.local.sentences import Sentence
from extraction.extractors.local.stance import Stance, is_hedged
from extraction.extractors.local.words import either

# A longer one is an argument, and seldom gets a short answer.
LONGEST = 24
_RUN_UP = re.compile(
    rf"(?:(?:no|nope|yes|yeah|yep|oh|well|ah|so|right|ok|okay|easy|sorry|us|me|i think|i believe|{either('adverbs')}|"
    r"(?:that|it|this|those|they)(?: one)? (?:is|are|would be|will be)|in|on|to|with|by|under|from)\b[,.]? ?)*",
    re.IGNORECASE,
)
_NO_ANSWER = re.compile(
    r"\b(?:no idea|not sure|do not know|good question|dunno|depends|nobody|no one|used to|was)\b", re.I
)
_ENDS = re.compile(
    r"(?:'s)?(?: (?:do|does|is|are|now|still|these days|mostly|always|i think|for that))*\s*(?:$|[.,!:;-])", re.I
)


def said_by(question: Sentence, reading: Reading) -> Iterator[Said]:
    speaker = question.segment.speaker
    later = reading.following(question, 5)
    # In a document, the answer is simply what follows.
    answers = [each for each in later if each.segment.speaker != speaker or not speaker][:3]
    if (
        not answers
        or question.text.count(" ") > LONGEST
        or answers[0].is_question
        or _NO_ANSWER.search(answers[0].text[:40])
    ):
        return
    answers = [each for each in answers if each.segment.speaker == answers[0].segment.speaker]
    for asking in askings_for(reading.job.vocabulary):
        if asking.pattern.search(question.text) and (said := _answered(asking, question, answers, reading)):
            yield said
            return


def _answered(asking: Asking, question: Sentence, answers: list[Sentence], reading: Reading) -> Said | None:
    answer, predicate = answers[0], reading.job.vocabulary[asking.predicate]
    said = Said(asking.predicate, [question, answer], basis="strong", stance=Stance(hedged=is_hedged(answer.text)))
    start = run_up.end() if (run_up := _RUN_UP.match(answer.text)) else 0
    names: list[Name] = []
    if asking.answer in ("amount", "every"):
        opening = next((at for kind, at, _ in literals.spans(answer.text) if kind == asking.answer), 99)
        value, used = literals.corrected(asking.answer, [each.text for each in answers])
        said.values, said.sentences = [value] * (opening <= start + 12), [question, *answers[: used + 1]]
    elif asking.answer == "clause":
        said.values = (
            [clause]
            if (clause := literals.operative(re.sub(r"(?i)^(?:it|that) (?:is|means) ", "", answer.text)))
            else []
        )
    else:
        phrases = reading.phrases(answer)
        found = phrases.after(phrases.at(start))
        short = found and _ENDS.match(answer.text, found[-1].span[1])
        named = (
            reading.name(each, predicate.subject if asking.reversed else predicate.object)
            for each in found
            if short and not each.is_pronoun
        )
        names = [name for name in named if name and name.looks_like(asking.answer) and reading.is_nameable(name)]
    if not names and not said.values:
        return None
    topic = _topic(asking, question, reading, {name.title for name in names})
    if topic is None:
        return None
    said.subjects, said.objects = (names, [topic]) if asking.reversed else ([topic], names)
    return said


def _topic(asking: Asking, question: Sentence, reading: Reading, answered: set[str]) -> Name | None:
    """What the question names, or else what was spoken of just before it, or just after by the same speaker."""

    def named_in(sentence: Sentence) -> list[Name]:
        phrases = reading.phrases(sentence).everything()
        names = [name for each in phrases if (name := name_of(each, reading.gazetteer))]
        return sorted(names, key=lambda name: not name.known)

    def fits(name: Name) -> bool:
        return name.title not in answered and not name.is_person and any(map(name.looks_like, asking.topics))

    own = named_in(question)
    if asking.answer == "clause" and question.text.count(" ") > LONGEST / 2:
        return None
    if topic := next(filter(fits, own), None):
        return topic
    if asking.answer == "clause" and re.match(
        r"(?i)(?:\w+,? )?what (?:is an?|do (?:we|you) mean by|counts as)\b", question.text
    ):
        return own[-1] if own else None
    afterthought = [each for each in reading.following(question) if each.index == question.index]
    around = (
        *(name for each in afterthought for name in named_in(each) if name.known),
        *reading.earlier(question, asking.topics),
    )
    return next(filter(fits, around), None)
