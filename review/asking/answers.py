"""The facts that answer a question. Where there are none it says so, and offers no near miss in their place."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from extraction.candidates.statements import listing
from extraction.findings.grounding import OUTCOMES
from ontology.claims import Ref
from ontology.errors import Refusal
from ontology.models import Fact
from ontology.snapshot import Accepted, Snapshot
from ontology.values import names
from ontology.vocabulary import CLOSED, IDENTITY, NAMING, Vocabulary
from review.asking import cues, mentions, words
from review.asking.mentions import Mention
from review.asking.reading import Question, Reading
from review.asking.words import Word

MOST_FACTS, LONGEST_QUESTION = 100, 2000
NOT_KNOWN = "The model holds no accepted fact that answers this."
_OF_A_HANDOFF = ("cadence", "supplies-to")


@dataclass
class Answer:
    facts: list[Accepted] = field(default_factory=list)
    # How the question was read, as sentences with a gap.
    read_as: list[str] = field(default_factory=list)
    # Why there is no answer, or what else the asker should know.
    note: str = ""
    # The cards that it names, or failing that may mean.
    cards: list[Ref] = field(default_factory=list)
    # For searching the sources: for each thing that it asks about, its spellings.
    terms: list[list[str]] = field(default_factory=list)
    # Words that a passage had better hold too.
    hints: list[str] = field(default_factory=list)


def answer(snapshot: Snapshot, text: str) -> Answer:
    if not text.strip() or len(text) > LONGEST_QUESTION:
        raise Refusal(f"Ask a question of up to {LONGEST_QUESTION:,} characters, such as: Who owns refunds?")
    vocabulary, known = snapshot.module.vocabulary, mentions.names_in(snapshot)
    asking = _cues_of(snapshot)
    typed = words.split(text)
    said = mentions.respelled(typed, known, asking)
    question = Question(said, mentions.find(said, snapshot, known, asking), vocabulary, asking)
    found = _declined(question) or _looked_up(snapshot, question)
    if len(found.facts) > MOST_FACTS:
        found.facts, found.note = found.facts[:MOST_FACTS], f"These are the first {MOST_FACTS}."
    found.note = found.note or ("" if found.facts else NOT_KNOWN)
    named = [card for mention in question.mentions for card in mention.cards.values()]
    found.cards = list(dict.fromkeys([*named, *([] if found.facts else mentions.near(said, snapshot, known))]))
    found.terms, found.hints = _terms(snapshot, question, typed)
    return found


def _cues_of(snapshot: Snapshot) -> cues.Cues:
    """With the attributes and verbs that facts use and the vocabulary does not list."""
    vocabulary, listed = snapshot.module.vocabulary, cues.of(snapshot.module.vocabulary)
    more = [name for name in predicates_in(snapshot) if name not in vocabulary.predicates]
    added = {
        name: list(cues.of_predicate(name, vocabulary[name], set())) for name in more if vocabulary.predicate(name)
    }
    known = listed.known | {cue.phrase for some in added.values() for cue in some}
    return replace(listed, predicates=listed.predicates | added, known=known)


def predicates_in(snapshot: Snapshot) -> list[str]:
    used = snapshot.remembered("predicates", lambda: _predicates_in(snapshot))
    return [name for name in used if not name.startswith("meta:")]


def _predicates_in(snapshot: Snapshot) -> list[str]:
    """One step in the index for each, where DISTINCT would read every fact."""
    found, every = [""], Fact.objects.filter(module=snapshot.module).order_by("predicate")
    while len(found) < 500 and (
        name := every.filter(predicate__gt=found[-1]).values_list("predicate", flat=True).first()
    ):
        found.append(name)
    return [name for name in found[1:] if snapshot.facts().filter(predicate=name).exists()]


def _declined(question: Question) -> Answer | None:
    """What no standing fact can answer, whichever way the question is read."""
    if question.is_about_the_past:
        return Answer(note="Only what stands today is answered here. A card's page shows what it used to say.")
    if question.has({"why"}):
        return Answer(note="The model holds what is so, and not why. A fact's evidence may say more.")
    return Answer() if question.asks_what_a_word_means else None


def _looked_up(snapshot: Snapshot, question: Question) -> Answer:
    # Where "is" is a predicate, "what is X" asks what X is before it asks which things are X.
    if question.asks_what_a_card_is and (meaning := _without_a_predicate(snapshot, question)).facts:
        return meaning
    found = _of_a_handoff(snapshot, question) or _in_two_steps(snapshot, question) or _answered(snapshot, question)
    return found if found.facts else _by_topic(snapshot, question) or found


def _answered(snapshot: Snapshot, question: Question) -> Answer:
    readings, vocabulary = question.readings(), question.vocabulary
    left = question.unexplained(readings)
    if not readings:
        return _not_understood(left) if left else _without_a_predicate(snapshot, question)
    is_denied, facts = question.is_denied(readings), dict[int, Accepted]()
    for reading in readings:
        rows = _facts_for(snapshot, reading)
        rows = rows.filter(negated=True) if is_denied else rows
        facts |= {
            found.fact.pk: found for found in snapshot.accepted(rows.order_by("position", "pk")[: MOST_FACTS + 1])
        }
    # A word that nothing explains may be a fact's scope, such as EMEA or Q1, or its value.
    scoped = [found for found in facts.values() if _is_scoped_to(found, left)]
    if left and not scoped:
        return _not_understood(left)
    answering = {found.claim.predicate for found in scoped} or {readings[0].predicate}
    read_as = [_in_words(reading, vocabulary) for reading in readings if reading.predicate in answering]
    result = Answer(scoped, [f"It is not so that {said}" if is_denied else said for said in dict.fromkeys(read_as)])
    untyped = (replace(reading, types=frozenset()) for reading in readings if reading.types and reading.cued)
    if not (scoped or is_denied) and any(_facts_for(snapshot, reading).exists() for reading in untyped):
        result.note = "No card of the kind that you ask for is recorded there, but others are. See the card's page."
        return result
    asks_for_a_thing = question.has({"what"}) and answering == {"supplies-to"} and not question.asked_types()
    return _with_what_is_handed(snapshot, result) if asks_for_a_thing else result


def _with_what_is_handed(snapshot: Snapshot, found: Answer) -> Answer:
    """That one team supplies another does not say with what. Their handoff's card does."""
    links = {(link.fact.subject_id, link.fact.object_id or 0) for link in found.facts if not link.claim.negated}
    cards: set[int] = set()
    for start, end in links:
        cards |= snapshot.linking("supplier", [start]) & snapshot.linking("customer", [end])
    handed = list(snapshot.accepted(snapshot.facts(cards).filter(predicate="subject", negated=False).order_by("pk")))
    note = "What is handed over is not recorded." if links and not handed else ""
    return replace(found, facts=[*handed, *found.facts], note=note)


def _of_a_handoff(snapshot: Snapshot, question: Question) -> Answer | None:
    """As in "how often does Sales send the forecast", which names the handoff's card only by its links."""
    readings = [Reading(name, None, None, cued=frozenset(question.cued.get(name, ()))) for name in _OF_A_HANDOFF]
    if not (question.mentions and all(reading.cued for reading in readings)):
        return None
    if question.unexplained(readings) or question.is_denied(readings):
        return None
    linked = []
    for mention in question.mentions:
        end = "supplier" if question.is_subject(mention, "supplies-to") else "customer"
        linked.append(snapshot.linking(end, mention.cards) | snapshot.linking("subject", mention.cards))
    cadences = snapshot.facts(set.intersection(*linked)).filter(predicate="cadence").order_by("pk")
    facts = list(snapshot.accepted(cadences[: MOST_FACTS + 1]))
    return Answer(facts, ["How often it is handed over"]) if facts else None


def _in_two_steps(snapshot: Snapshot, question: Question) -> Answer | None:
    """As in "who owns the system where churn lives": the cards that answer its end are asked about in turn."""
    strong = sorted({at for some in question.cued.values() for at, cue in some.items() if cue.weight > cues.HINT})
    for at in sorted(question.kinds) if question.mentions and strong else ():
        has_an_opening = question.said[at - 1].plain == "the" and strong[0] < at - 1
        if not has_an_opening or at > question.mentions[0].place.start or strong[-1] < at:
            continue
        shifted = [
            replace(one, place=range(one.place.start - at + 1, one.place.stop - at + 1)) for one in question.mentions
        ]
        inner = _answered(
            snapshot, replace(question, said=[Word("which", "which"), *question.said[at:]], mentions=shifted)
        )
        named = {pk for mention in question.mentions for pk in mention.cards}
        ends = {pk for found in inner.facts for pk in (found.fact.subject_id, found.fact.object_id) if pk} - named
        if not ends:
            return replace(inner, facts=[])
        between = Mention(range(at, at + 1), snapshot.refs(ends))
        outer = _answered(snapshot, replace(question, said=question.said[: at + 1], mentions=[between]))
        return Answer(outer.facts and [*outer.facts, *inner.facts], [*inner.read_as, *outer.read_as], outer.note)
    return None


def _by_topic(snapshot: Snapshot, question: Question) -> Answer | None:
    """A decision has no name that anyone knows, so it is asked for by a word in it: "what did we decide about pets"."""
    strong = {
        name: some for name, some in question.cued.items() if any(cue.weight > cues.HINT for cue in some.values())
    }
    predicates = [name for name in OUTCOMES if name in strong or name in question.asked_types()]
    used = {*question.kinds, *(at for name in predicates for at in question.cued[name])}
    topic = [
        word for at, word in enumerate(question.said) if at not in used and (at in question.named or not word.is_filler)
    ]
    if not (predicates and topic) or question.has({"who", "when"}):
        return None
    rows = snapshot.facts().filter(predicate__in=predicates)
    titled = snapshot.facts(OuterRef("subject")).filter(predicate__in=NAMING)
    for word in topic:
        rows = rows.filter(Q(value__icontains=word.key[:-1]) | Exists(titled.filter(name__contains=word.key)))
    facts = [
        found
        for found in snapshot.accepted(rows.order_by("-pk")[: 5 * MOST_FACTS])
        if {word.key for word in topic} <= set(names.words(f"{found.claim.subject.title} {found.claim.object_text}"))
    ]
    labels = listing([question.vocabulary[name].label for name in predicates], "or")
    return Answer(facts, [f"{labels}, with the words “{' '.join(word.text for word in topic)}”"]) if facts else None


def _without_a_predicate(snapshot: Snapshot, question: Question) -> Answer:
    """It names only cards, or only a type."""
    cards = {pk: card for mention in question.mentions for pk, card in mention.cards.items()}
    if not cards:
        types = sorted(question.asked_types())
        typed = snapshot.facts().filter(predicate="type", name__in=types).order_by("pk")[: MOST_FACTS + 1]
        return Answer(list(snapshot.accepted(typed)), [f"Every card of the type {listing(types, 'or')}"] * bool(types))
    titles = listing([card.title for card in cards.values()])
    is_cued = any(cue.weight > cues.COPULA for some in question.cued.values() for cue in some.values())
    if (
        is_cued
        or question.asked_types()
        or question.has({"who", "whos", "whom", "where", "when", "how", "many", "much"})
    ):
        return Answer(note=f"The model records nothing of that kind about {titles}.")
    facts, rows = snapshot.facts().exclude(predicate__in=(*IDENTITY, "status")), list(cards)
    if question.has({"is", "are", "whats"}) and not question.has({"about"}):
        if question.has({"our", "current", "currently", "now", "today", "latest"}) and _is_measured(cards, question):
            return Answer(note=f"The model holds no current value of {titles}.")
        meanings = [
            name
            for name, rules in question.vocabulary.predicates.items()
            if name == "IS" or cues.WHAT_IS in rules.asked_as
        ]
        facts, read_as = facts.filter(subject__in=rows, predicate__in=meanings), f"What {titles} is"
    else:
        facts, read_as = facts.filter(Q(subject__in=rows) | Q(object__in=rows)), f"All that is known of {titles}"
    return Answer(
        list(snapshot.accepted(facts.exclude(predicate__startswith="meta:").order_by("pk")[: MOST_FACTS + 1])),
        [read_as],
    )


def _is_measured(cards: dict[int, Ref], question: Question) -> bool:
    return any(card.type in question.cues.types.get("metric", ()) for card in cards.values())


def _facts_for(snapshot: Snapshot, reading: Reading) -> QuerySet[Fact]:
    subjects, objects = (None if cards is None else list(cards) for cards in (reading.subjects, reading.objects))
    # "Does Finance own it?" is also answered by the one who does.
    is_single = not snapshot.module.vocabulary[reading.predicate].many
    rows = snapshot.facts(subjects, None if subjects and is_single else objects).filter(predicate=reading.predicate)
    if reading.types:
        far = snapshot.facts(OuterRef("object" if subjects else "subject"))
        rows = rows.filter(Exists(far.filter(predicate="type", value__in=reading.types)))
    if reading.predicate in ("task", "question") and subjects is None:
        rows = rows.exclude(Exists(snapshot.facts(OuterRef("subject")).filter(predicate="status", value=CLOSED)))
    return rows


def _is_scoped_to(found: Accepted, left: Sequence[Word]) -> bool:
    is_short = len(found.claim.refs) == 1 and len(found.claim.object_text) < 40
    scope = set(names.words(" ".join([*found.claim.contexts, found.claim.object_text * is_short])))
    return all(word.key in scope for word in left)


def _not_understood(left: Sequence[Word]) -> Answer:
    return Answer(note=f"No card or relation goes with “{' '.join(word.text for word in left[:6])}” in this question.")


def _in_words(reading: Reading, vocabulary: Vocabulary) -> str:
    def end(cards: dict[int, Ref] | None) -> str:
        return listing([card.title for card in cards.values()], "or") if cards else "…"

    before, _, after = vocabulary[reading.predicate].sentence.removesuffix(".").partition("{subject}")
    subject = end(reading.subjects) if "{subject}" in vocabulary[reading.predicate].sentence else ""
    return subject.join(part.replace("{object}", end(reading.objects)) for part in (before, after))


def _terms(snapshot: Snapshot, question: Question, typed: Sequence[Word]) -> tuple[list[list[str]], list[str]]:
    terms = []
    for mention in question.mentions:
        cards = snapshot.cards([card.id for card in mention.cards.values()])
        as_typed = " ".join(typed[at].text for at in mention.place)
        terms.append([as_typed, *(name for card in cards for name in card.names)][:10])
    asking = {*question.kinds, *(at for some in question.cued.values() for at in some)}
    free = {at: word.text for at, word in enumerate(typed) if at not in question.named and not word.is_small}
    terms += [[text] for at, text in free.items() if at not in asking and not typed[at].is_filler]
    hints = [text for at, text in free.items() if at in asking]
    return (terms, hints) if terms else ([[text] for text in free.values()], [])
