"""A reviewer's marks and edits. They stay private, and can be changed, until one Promote sends them on."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from extraction import candidates
from extraction.candidates import diff
from extraction.candidates.statements import counted, listing
from extraction.matching import handoffs
from extraction.models import Candidate, ProposedClaim
from ontology.access import Access
from ontology.claims import cards_named
from ontology.errors import NotAllowed, Refusal
from ontology.ledger.hashing import STRUCK
from ontology.models import Role
from ontology.values.names import name_key
from review import queue
from review.changes import typed
from review.decisions import authority, reasons
from review.models import Draft
from review.queue import corrections, items, previews
from review.queue.corrections import Correction
from review.queue.editing import Edit
from review.queue.workspace import Shown, Workspace, drafts_of


class Contradicts(Refusal):
    """The claims cannot stand beside another of the reviewer's marks."""


def mark(
    access: Access, candidate: Candidate, kind: Draft.Kind, *, seen: int, text: str = "", as_in: Workspace | None = None
) -> None:
    """It accepts the claims as the workspace shows them, or as an earlier one did."""
    _check(access, candidate, seen, text)
    workspace = Workspace(access)
    draft = workspace.drafts.get(candidate.pk) or Draft(user=access.member, candidate=candidate)
    if candidate.is_conflict and not (draft.is_edited and kind == Draft.Kind.ACCEPT):
        raise Refusal("This is a conflict. Open it, and settle it with a reason.")
    shown = (as_in or workspace).shown([candidate]).get(candidate.pk) if kind == Draft.Kind.ACCEPT else None
    if kind == Draft.Kind.ACCEPT:
        claims = shown.claims if shown else workspace.proposed(candidate)
        if not all(map(diff.is_complete, claims)):
            raise Refusal("Something is missing from this candidate. Edit it to complete it.")
        if shown:
            authority.check_edit(access, typed.compared(access.module, {candidate: claims})[candidate])
        if workspace.contradicting(candidate, claims):
            raise Contradicts("This contradicts a candidate that you have marked as accepted. Choose between them.")
    draft.kind, draft.marked, draft.text, draft.seen = kind, timezone.now(), text, seen
    _save(draft, shown)


def accept_instead(access: Access, candidate: Candidate, *, seen: int, text: str = "") -> None:
    """Accepts it, and turns the marks that it contradicts into rejections."""
    workspace = Workspace(access)
    with transaction.atomic():
        for other in workspace.contradicting(candidate, workspace.claims_of(candidate)):
            mark(access, other.candidate, Draft.Kind.REJECT, seen=other.seen, text=other.text or text)
        # Its page showed the new cards as those marks spelled and typed them.
        mark(access, candidate, Draft.Kind.ACCEPT, seen=seen, text=text, as_in=workspace)


def save_edit(access: Access, candidate: Candidate, edit: Edit, *, seen: int, text: str = "") -> None:
    """Marks it as accepted too, unless it then contradicts another mark."""
    _check(access, candidate, seen, text)
    authority.check_edit(access, typed.compared(access.module, {candidate: edit.claims})[candidate])
    previews.tried(access, candidate, edit.claims)
    with transaction.atomic():
        workspace = Workspace(access)
        last = workspace.corrections[-1].order if workspace.corrections else 0
        made = [replace(correction, order=order) for order, correction in enumerate(edit.corrections, last + 1)]
        draft = workspace.drafts.get(candidate.pk) or Draft(user=access.member, candidate=candidate)
        draft.kind, draft.text, draft.seen, draft.is_edited = "", text, seen, True
        draft.edit = [claim.to_json() for claim in edit.claims]
        draft.corrections += [correction.to_json() for correction in made]
        _save(draft, None)
        _correct_other_edits(workspace, candidate, made)
        _renew_marks(access, made)
        with suppress(Contradicts):
            mark(access, candidate, Draft.Kind.ACCEPT, seen=seen, text=text)


def drop_edit(access: Access, candidate: Candidate) -> None:
    """Its corrections go with it, and so does its mark."""
    with transaction.atomic():
        for draft in drafts_of(access).filter(candidate=candidate, is_edited=True):
            dropped = [Correction.from_json(stored) for stored in draft.corrections]
            draft.is_edited, draft.corrections = False, []
            _unmark(draft)
            _renew_marks(access, dropped)


def give_reason(access: Access, candidate: Candidate, text: str) -> None:
    """For a candidate that is marked already."""
    reasons.check_text(text)
    if not drafts_of(access).filter(candidate=candidate).update(text=text):
        raise Refusal("That mark is gone, so the reason was not saved.")


def undo(access: Access) -> Candidate | None:
    if draft := drafts_of(access).exclude(kind="").last():
        _unmark(draft)
    return draft.candidate if draft else None


def news(workspace: Workspace) -> dict[Draft, str]:
    """For each mark or edit that no longer counts, a sentence that says why."""
    access, sentences = workspace.access, {}
    told = {pk: draft for pk, draft in workspace.stale.items() if draft.kind or draft.is_edited or draft.is_wiped}
    for item in items.of(access, Candidate.objects.filter(pk__in=told)) if told else ():
        draft = told[item.candidate.pk]
        says = listing([f"“{workspace.vocabulary.sentence(fact.claim)}”" for fact in item.standing])
        what = item.fate or (
            f"the card now says {says}" if says else "a card that it names, or a fact that it bears on, has changed"
        )
        what = "it held words that have since been hidden, or a removed person's" if draft.is_wiped else what
        on = f"“{item.statement[:120]}”" if item.statement != STRUCK else f"a candidate of run {item.candidate.run_id}"
        parts = [f"Your mark on {on} is cleared: {what}."]
        if item.candidate.is_pending:
            parts += ["Your edit is kept."] if draft.is_edited else []
        else:
            edited = workspace.statement(item.candidate, Shown(draft.claims, "", True)) if draft.is_edited else ""
            parts += [f"Your {name} was: “{text}”" for name, text in (("edit", edited), ("reason", draft.text)) if text]
        sentences[draft] = " ".join(parts)
    if hidden := list(_out_of_reach(access)):
        whose = "its candidate is" if len(hidden) == 1 else "their candidates are"
        sentences[hidden[0]] = f"You have lost {counted(len(hidden), 'mark')}: {whose} now above your clearance."
    return sentences


def clear_stale(access: Access, known: Collection[str] = ()) -> list[str]:
    """Returns the news of those whose ids are not `known`."""
    workspace = Workspace(access)
    untold = [sentence for draft, sentence in news(workspace).items() if str(draft.pk) not in known]
    for draft in workspace.stale.values():
        if draft.candidate.is_pending:
            _unmark(draft)
        else:
            draft.delete()
    _out_of_reach(access).delete()
    return untold


def _out_of_reach(access: Access) -> QuerySet[Draft]:
    own = Draft.objects.filter(user=access.user, candidate__run__module=access.module).order_by("pk")
    return own.exclude(Exists(candidates.within_clearance(access).filter(pk=OuterRef("candidate"))))


def reach(access: Access, candidate: Candidate, made: Sequence[Correction]) -> tuple[int, int]:
    """How many other pending candidates follow these corrections, and how many cannot."""
    handles = {f"name:{name_key(correction.name)}" for correction in made}
    naming = ProposedClaim.objects.filter(Q(subject__in=handles) | Q(object__in=handles)).values("candidate")
    others = list(queue.pending(access).filter(pk__in=naming).exclude(pk=candidate.pk).select_related("run__source"))
    workspace, cards = Workspace(access), {correction.card.id for correction in made}
    shown, following = workspace.shown(others), 0
    for other in others:
        claims = shown[other.pk].claims if other.pk in shown else workspace.proposed(other)
        following += any(ref.id in cards for ref in cards_named(claims))
    return following, len(others) - following


def _check(access: Access, candidate: Candidate, seen: int, text: str) -> None:
    access.require(Role.REVIEWER, "mark a candidate")
    reasons.check_text(text)
    items.require_pending(access, candidate)
    if not authority.may_decide(access, candidate):
        if candidate.is_conflict and not access.stewards:
            raise NotAllowed("This is a conflict, which a steward settles.")
        raise NotAllowed("It takes someone else to decide on this candidate.")
    if candidate.changed > seen:
        raise authority.Stale("The facts or cards that it bears on have just changed. Look at it again.")


def _save(draft: Draft, shown: Shown | None) -> None:
    draft.is_wiped = False
    if shown:
        draft.edit, draft.basis = [claim.to_json() for claim in shown.claims], shown.basis
    elif not draft.is_edited:
        draft.edit, draft.basis = [], ""
    try:
        with transaction.atomic():
            draft.save()
    except IntegrityError:
        raise Refusal("That was sent twice at once, or the candidate has just gone. Look at it again.") from None


def _unmark(draft: Draft) -> None:
    draft.kind = ""
    if draft.is_edited or draft.text:
        _save(draft, None)
    else:
        draft.delete()


def _correct_other_edits(workspace: Workspace, candidate: Candidate, made: Sequence[Correction]) -> None:
    vocabulary = workspace.vocabulary
    for draft in workspace.drafts.values():
        if draft.is_edited and draft.candidate != candidate and not draft.candidate.is_exact:
            claims = corrections.corrected(draft.claims, made, vocabulary)
            # The basis stays, so that a mark which was out of date still is.
            _save(draft, Shown(handoffs.retitled(draft.claims, claims, vocabulary), draft.basis, is_edited=True))


def _renew_marks(access: Access, changed: Sequence[Correction]) -> None:
    """Takes the accepted marks that name these cards through the corrections as they are now."""
    workspace = Workspace(access)
    names = {name_key(name) for correction in changed for name in (correction.name, correction.card.title)}
    touched = []
    for draft in workspace.marks.values() if names else ():
        cards = cards_named([*draft.claims, *workspace.proposed(draft.candidate)])
        if draft.is_accept and draft.candidate.is_editable and any(name_key(ref.title) in names for ref in cards):
            touched.append(draft)
    brought = workspace.brought(but_for=[draft.candidate for draft in touched])
    for draft in touched:
        shown = workspace.reworked([draft.candidate], brought).get(draft.candidate_id)
        _save(draft, shown)
        claims = shown.claims if shown else workspace.proposed(draft.candidate)
        brought += [ref for ref in cards_named(claims) if ref.new]
        # The correction may have made it a conflict, which its reviewer has not seen.
        if shown and previews.of(access, draft.candidate, claims, is_changed=True).problem:
            _unmark(draft)
