"""The only writer of cards, facts and ledger entries. It applies what a person decided, all of it or none."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from extraction import candidates, runs
from extraction.candidates import rediffing, relinking
from extraction.models import Candidate, ProposedClaim
from extraction.sources import parts, seals, uploads
from ontology.access import Access
from ontology.claims import Json
from ontology.errors import NotAllowed, Refusal
from ontology.ledger import writing
from ontology.models import Action, Card, Channel, Decision, Entry, Fact, Module, Role, Source, User, Verdict
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import Progress, unreported
from review.decisions import additions, audience, authority, rulings, strikes
from review.decisions.marks import Mark, check_marks


def decide(
    *,
    module: Module,
    user: User,
    marks: Sequence[Mark],
    channel: Channel,
    action: Action = Action.DECIDE,
    progress: Progress = unreported,
) -> Entry | None:
    """Returns None if there was nothing to do: no marks, or only decisions that this person has already made."""
    check_marks(marks)
    claims = ProposedClaim.objects.filter(candidate__in=[mark.candidate_id for mark in marks])
    is_large = claims[writing.CHUNK :].exists()
    with bulk.uncollected() if is_large else nullcontext(), writing.next_revision(module, large=is_large) as revision:
        access = authority.reviewer(user, module)
        undecided = _undecided(access, marks)
        if not undecided:
            return None
        decided = rulings.of(access, undecided)
        decisions = [revision.write(ruling, progress) for ruling in decided.values()]
        cited = {pk for ruling in decided.values() for pk in (ruling.source.pk, ruling.cited_source) if pk}
        _seal(revision, Source.objects.filter(pk__in=cited, seals=None).order_by("pk"))
        with revision.publish(action, user, channel) as entry:
            # A large batch takes long enough for either to have changed.
            if authority.reviewer(user, module) != access or _raised_since(decisions):
                raise Refusal("Your role or the source's sensitivity changed meanwhile. Nothing was promoted.")
            for candidate, decision in zip(decided, decisions, strict=True):
                _close(candidate, decision)
            relinking.follow(decisions, Snapshot.unrestricted(module))
        # Or the collector would walk all of a large batch once it is on again.
        del decided
    rediffing.catch_up_or_leave_it(module)
    return entry


def raise_source(*, source: Source, user: User, level: Sensitivity, channel: Channel) -> Entry | None:
    """Narrows a source's audience, and that of all which comes from it or rests on it alone."""
    module = source.module
    with writing.next_revision(module) as revision:
        access = authority.member(user, module)
        source.refresh_from_db()
        runs.require_change(access, source)
        if level <= source.sensitivity:
            raise Refusal(f"The source is already {Sensitivity(source.sensitivity).word}. It can only be raised.")
        raising, risen, vouched, has_facts = uploads.sharing_its_text(source, level), [], [], False
        while raising:
            # A card's name rises only once the corrections of its facts have, so earlier sources are looked at again.
            risen += raising
            vouched += _vouched_for(raising)
            for raised in raising:
                uploads.raise_level(raised, int(level))
            snapshot = Snapshot.unrestricted(module)
            if facts := audience.resting_on(risen, snapshot, level):
                access.require(Role.STEWARD, "raise a source from which facts have been promoted")
                revision.raise_facts(facts, int(level))
            copies = audience.copying(facts, snapshot, level)
            copies.update(sensitivity=level)
            audience.drop_observations(facts, snapshot, level)
            revision.raise_reasons(audience.settling(facts, copies, snapshot, level), int(level))
            reasons = {*audience.reasons_about(facts, copies, level), *audience.typed_in_place_of(raising, level)}
            raising, has_facts = sorted(reasons, key=lambda reason: reason.pk), has_facts or bool(facts)
        entry = None
        if vouched or has_facts:
            _seal(revision, vouched)
            with revision.publish(Action.RAISE, user, channel) as entry:
                # In the same transaction, since a candidate that names a raised card must rise with it.
                rediffing.catch_up(module)
    rediffing.catch_up(module, large_too=True)
    return entry


@contextmanager
def redacting(*, source: Source, user: User, channel: Channel) -> Iterator[None]:
    """Around any change to a source's text. Where decisions rest on it, an entry records that it was changed."""
    module = source.module
    with writing.next_revision(module) as revision:
        vouched = _vouched_for(parts.family(source))
        yield
        if not vouched:
            return
        _seal(revision, vouched)
        with revision.publish(Action.REDACT, user, channel):
            pass
    rediffing.catch_up_or_leave_it(module)


def extend_vocabulary(*, module: Module, addition: Json, user: User, channel: Channel) -> Entry:
    """Adds a card type or a predicate. Nothing is ever taken away, so every accepted fact still fits."""
    with writing.next_revision(module) as revision:
        authority.member(user, module).require(Role.STEWARD, "add to the vocabulary")
        module.vocabulary_additions = additions.with_addition(module, addition, revision.number)
        module.save(update_fields=["vocabulary_additions"])
        with revision.publish(Action.EXTEND, user, channel) as entry:
            pass
    rediffing.catch_up_or_leave_it(module)
    return entry


def strike(
    *, module: Module, rows: Sequence[Fact | Decision] = (), cards: Sequence[Card] = (), user: User, channel: Channel
) -> Entry:
    """Wipes text that should never have been accepted, by an entry that says so. A card loses its id too."""
    with writing.next_revision(module) as revision:
        authority.member(user, module).require_admin("strike text")
        facts, decisions = strikes.holding_text(module, rows, cards)
        if not facts and not decisions:
            raise Refusal("There is no text there to strike.")
        vouched = _vouched_for(strikes.sources_of(decisions))
        strikes.scrub_copies(module, facts, decisions)
        _seal(revision, vouched)
        holding: list[Fact | Decision] = [*facts, *decisions]
        for row in holding:
            revision.strike(row)
        for card in cards:
            revision.strike_id(card)
        with revision.publish(Action.STRIKE, user, channel) as entry:
            rediffing.catch_up(module)
    return entry


def _undecided(access: Access, marks: Sequence[Mark]) -> dict[Candidate, Mark]:
    found = candidates.visible(access).select_related("decision", "run__source").in_bulk(m.candidate_id for m in marks)
    undecided = {}
    for mark in marks:
        candidate = found.get(mark.candidate_id)
        if candidate is None:
            raise NotAllowed("A chosen candidate is no longer there.")
        if candidate.is_receipt:
            raise NotAllowed(f"It takes someone else to decide on candidate {candidate.number}.")
        if candidate.is_pending:
            undecided[candidate] = mark
            continue
        decision = candidate.decision
        entry = decision and access.module.entries.get(revision=decision.revision)
        same_verdicts = mark.verdict, rulings.PLAIN.get(mark.verdict)
        if not (decision and entry and entry.user == access.user and decision.verdict in same_verdicts):
            by = f" by {entry.person}" if entry else ""
            raise authority.Stale(f"Candidate {candidate.number} has already been {candidate.state}{by}.")
    return undecided


def _raised_since(decisions: list[Decision]) -> bool:
    levels = dict(Source.objects.filter(pk__in={each.source_id for each in decisions}).values_list("pk", "sensitivity"))
    return any(levels[each.source_id] > each.sensitivity for each in decisions)


def _close(candidate: Candidate, decision: Decision) -> None:
    state = Candidate.State.ACCEPTED if Verdict(decision.verdict).upholds else Candidate.State.REJECTED
    row = Candidate.objects.filter(pk=candidate.pk, state=Candidate.State.PENDING)
    if not row.update(state=state, decision=decision, sensitivity=decision.sensitivity):
        raise authority.Stale(f"Candidate {candidate.number} is no longer pending.")


def _vouched_for(sources: Iterable[Source]) -> list[Source]:
    """Those that the ledger cites. A tampered one is not sealed again, so that `verify` goes on saying so."""
    cited = (source for source in sources if source.seals.exists() or source.decisions.exists())
    return [source for source in cited if not seals.is_broken(source.pk)]


def _seal(revision: writing.Revision, sources: Iterable[Source]) -> None:
    for source in dict.fromkeys(sources):
        revision.seal(source, seals.fresh_digest(source.pk))
