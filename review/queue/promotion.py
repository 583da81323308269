"""Sends a reviewer's verdicts to the controller, with their edits and the repeats that the verdicts hold for."""

from collections.abc import Sequence
from dataclasses import replace

from extraction.models import Candidate
from ontology.errors import Refusal
from ontology.models import Entry, Verdict
from ontology.storage.chunks import chunked
from ontology.storage.digests import digest_of
from review.decisions import repeats
from review.decisions.marks import Mark
from review.jobs import dispatch
from review.models import Draft, ReviewJob
from review.queue.workspace import Workspace


def marks_of(workspace: Workspace) -> list[Mark]:
    marks = [Mark(pk, Verdict(draft.kind), draft.text, draft.seen) for pk, draft in workspace.marks.items()]
    return as_shown(workspace, marks)


def digest(marks: Sequence[Mark]) -> str:
    """By which a page says which marks it listed."""
    return digest_of(repr([mark.to_json() for mark in marks]))


def as_shown(workspace: Workspace, marks: Sequence[Mark]) -> list[Mark]:
    """With the claims that the reviewer's pages show."""
    if not workspace.drafts:
        return list(marks)
    accepted = [mark.candidate_id for mark in marks if mark.verdict.promotes]
    shown = workspace.shown(Candidate.objects.select_related("run__source").in_bulk(accepted).values())
    result = []
    for mark in marks:
        if own := shown.get(mark.candidate_id):
            mark = replace(mark, claims=tuple(own.claims), basis=own.basis, as_proposed=not own.is_edited)
        result.append(mark)
    return result


def picked(workspace: Workspace, marks: Sequence[Mark]) -> list[Mark]:
    """For a pick on a run's page, which must not overrule a mark in the queue without a word."""
    result = []
    for mark in marks:
        draft = workspace.drafts.get(mark.candidate_id)
        if draft and mark.candidate_id in workspace.marks and draft.kind != mark.verdict:
            raise Refusal(
                f"You marked candidate {draft.candidate.number} “{draft}” in the queue. "
                "Leave it out here, or change the mark there."
            )
        reasons = dict.fromkeys(filter(None, [draft and draft.text, mark.reason]))
        result.append(replace(mark, reason=" — ".join(map(str, reasons))))
    return as_shown(workspace, result)


def with_repeats(workspace: Workspace, marks: Sequence[Mark]) -> list[Mark]:
    """A repeat that the reviewer has marked or edited by itself is left to that."""
    own = [pk for pk, draft in workspace.drafts.items() if draft.is_edited or pk in workspace.marks]
    return repeats.with_repeats(workspace.access, marks, own)


def promote(workspace: Workspace, marks: Sequence[Mark]) -> Entry | ReviewJob | None:
    marks = with_repeats(workspace, marks)
    entry = dispatch.promote(workspace.access, marks)
    # A worker removes the drafts itself, once it has succeeded.
    if not isinstance(entry, ReviewJob):
        done = [workspace.drafts[mark.candidate_id].pk for mark in marks if mark.candidate_id in workspace.drafts]
        for some in chunked(done):
            Draft.objects.filter(pk__in=some).delete()
    return entry
