"""Pages on which a person proposes a change by hand."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction import leads
from extraction.leads import guesses
from extraction.leads.guesses import Guess
from extraction.models import Candidate, Lead
from extraction.sources import quotes
from extraction.views.leads import back_from
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, number_in, text_in
from ontology.claims import KnownCard, Pointer
from ontology.errors import Refusal
from ontology.models import Role, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Accepted, Snapshot
from ontology.values.names import name_key
from ontology.vocabulary import IDENTITY
from review.changes import by_hand, merges, renames
from review.forms.changes import ChangeForm
from review.queue import items
from review.views.cards import card_or_404

# How many passages are shown on either side of the one that is proposed from.
AROUND = 4
MOST_SELECTED = 20
HEADINGS = {
    "add": "Add a fact",
    "correct": "Correct a fact",
    "retire": "Retire a fact",
    "rename": "Rename, or change the type",
    "merge": "Merge a duplicate",
}


@for_members(Role.CONTRIBUTOR, "propose a change")
def change_card(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot, kind, fact = access.snapshot(), text_in(request.GET, "change") or "add", None
    card = card_or_404(snapshot, text_in(request.GET, "id"))
    if kind not in HEADINGS:
        raise Http404
    if kind in ("correct", "retire"):
        row = get_object_or_404(
            snapshot.history().exclude(predicate__in=IDENTITY), pk=number_in(request.GET, "fact") or 0
        )
        # As all who may see the fact see it, since a correction copies what it does not change.
        fact = next(Snapshot.of(access.module, Sensitivity(row.sensitivity)).accepted([row]))
    form = ChangeForm(
        access.module,
        kind,
        request.POST or None,
        card=card,
        claim=fact.claim if fact else None,
        other=text_in(request.GET, "into"),
    )
    if form.is_valid():
        try:
            if fact and fact.fact.retired:
                raise Refusal("Someone has retired or replaced that fact meanwhile. Look at the card again.")
            return _proposed(request, _change(access, kind, card, fact, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "card": card, "fact": fact, "heading": HEADINGS[kind], "titles": items.titles(access)}
    return render(request, "queue/propose.html", context)


@for_members(Role.CONTRIBUTOR, "propose a fact")
def from_source(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    guess = _guess(access, source, lead) if (lead := number_in(request.GET, "lead")) else None
    pointer = guess.lead.pointer if guess else _selected(request, source)
    start = {"subject": guess.subject, "predicate": guess.lead.predicate, "object": guess.object} if guess else {}
    form = ChangeForm(access.module, "quote", request.POST or None, initial=start)
    if form.is_valid():
        try:
            candidate = by_hand.from_source(access, source, pointer, form.claim(), form.chosen())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            to_the_queue = _proposed(request, candidate)
            if not guess:
                return to_the_queue
            Lead.objects.filter(pk=guess.lead.pk).update(state=Lead.State.PROPOSED)
            return back_from(request, guess.lead)
    quote = quotes.draw([(pk, pointer)], access.clearance).get((pk, pointer))
    if quote is None:
        raise Http404
    context = {"form": form, "source": source, "heading": "Propose a fact", "titles": items.titles(access)}
    return render(
        request,
        "queue/propose.html",
        context | {"quote": quote, "passage": quotes.passage([quote], AROUND, access.clearance)},
    )


def _guess(access: Access, source: Source, pk: int) -> Guess:
    found = guesses.drawn(access, source.pk, leads.visible(access).filter(run__source=source, pk=pk))
    if not found:
        raise Refusal("That lead is gone, since the source was run again or changed. Open its latest run.")
    return found[0]


def _selected(request: HttpRequest, source: Source) -> Pointer:
    """From `start` in one passage to `end` in the `last`, which is the same unless it is given."""
    first, start = number_in(request.GET, "segment") or 0, number_in(request.GET, "start") or 0
    last = number_in(request.GET, "last") or first
    opening, closing = (get_object_or_404(source.segments, index=index).segment for index in (first, last))
    end = min(number_in(request.GET, "end") or len(closing.text), len(closing.text))
    if (first, start) >= (last, end) or start >= len(opening.text):
        raise Refusal("Select some words of the source first.")
    if last - first >= MOST_SELECTED:
        raise Refusal(f"Evidence can span at most {MOST_SELECTED} passages. Select the words that state the fact.")
    return Pointer(first, opening.original_offset(start), last, closing.original_offset(end, end=True))


def _change(access: Access, kind: str, card: KnownCard, fact: Accepted | None, form: ChangeForm) -> Candidate:
    reason = form.cleaned_data["reason"]
    if kind == "rename":
        return renames.rename(access, card, form.cleaned_data["title"], reason, form.cleaned_data["type"])
    if kind == "merge":
        snapshot, said = access.snapshot(), form.cleaned_data["into"]
        found = [each for each in snapshot.cards({said} | snapshot.keys_named([name_key(said)])) if each.id != card.id]
        if len(found) != 1:
            raise Refusal(
                "Several cards have that name, so give the id of the one you mean."
                if found
                else "No other card has that name."
            )
        return merges.merge(access, card, found[0], reason)
    if kind == "retire" and fact:
        return by_hand.retire(access, fact, reason)
    if fact:
        return by_hand.correct(access, fact, form.claim(), reason, form.chosen())
    return by_hand.add(access, form.claim(), reason, form.chosen())


def _proposed(request: HttpRequest, candidate: Candidate) -> HttpResponse:
    messages.success(request, "It is proposed, and waits in the queue for a decision.")
    return redirect(candidate)
