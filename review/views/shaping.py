"""Pages on which people shape the model: new cards, duplicates, the vocabulary, and who holds a role."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ontology.access import Access
from ontology.access.web import for_members, number_in, text_in
from ontology.errors import Refusal
from ontology.models import Channel, Role
from review import controller
from review.cards import duplicates, holders
from review.changes import direct, lists, merges
from review.forms.shaping import ListForm, RelationForm, TypeForm
from review.views.cards import card_or_404


@for_members(Role.CONTRIBUTOR, "propose a card")
def new_cards(request: HttpRequest, access: Access) -> HttpResponse:
    form = ListForm(access.module.vocabulary, request.POST or None, initial={"type": text_in(request.GET, "type")})
    if form.is_valid():
        given = form.cleaned_data
        try:
            outcome = lists.propose(access, given["names"], given["type"], given["relation"], given["reason"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(
                request, " ".join(["It is proposed, and waits in the queue for a decision.", *outcome.notes])
            )
            return redirect(outcome.candidate)
    return render(request, "cards/new.html", {"form": form})


@require_POST
@for_members(Role.CONTRIBUTOR, "propose a merge")
def settle_duplicates(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.snapshot()
    stays = card_or_404(snapshot, text_in(request.POST, "id"))
    others = [card for card in snapshot.cards(request.POST.getlist("other")[:20]) if card.id != stays.id]
    if not others:
        messages.error(request, "Tick the cards that you mean.")
    elif "differ" in request.POST:
        duplicates.tell_apart(access, stays, others)
        messages.success(request, "They will not be offered as one again.")
    for other in others if "differ" not in request.POST else ():
        try:
            merge = merges.merge(access, other, stays, "They are the same, by two names.")
        except Refusal as refusal:
            hint = "" if other.type == stays.type else f" Try it the other way round, on the {stays.type}'s page."
            messages.error(request, f"{other.title} was not merged. {refusal}{hint}")
            continue
        # What a merge would lose must be seen first.
        if not merge.notes and direct.decide_if_allowed(access, merge):
            messages.success(request, f"{other.title} is merged into {stays.title}. The audit trail can revert that.")
        else:
            messages.success(request, " ".join([f"The merge of {other.title} waits in the queue.", *merge.notes[:1]]))
    return redirect("health", access.module.slug)


@for_members(Role.STEWARD, "add to the vocabulary")
def vocabulary_page(request: HttpRequest, access: Access) -> HttpResponse:
    module, adding = access.module, request.POST.get("add")
    type_form = TypeForm(request.POST if adding == "type" else None)
    relation_form = RelationForm(module.vocabulary, request.POST if adding == "relation" else None)
    for form in (form for form in (type_form, relation_form) if form.is_valid()):
        try:
            entry = controller.extend_vocabulary(
                module=module, addition=form.addition(), user=access.member, channel=Channel.WEB
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, entry.addition)
            return redirect("vocabulary", module.slug)
    relations = [
        (rules, rules.sentence.replace("{subject}", "A").replace("{object}", "B"))
        for rules in module.vocabulary.predicates.values()
        if rules.extracted
    ]
    context = {"type_form": type_form, "relation_form": relation_form, "relations": relations}
    return render(request, "modules/vocabulary.html", context)


@require_POST
@for_members(Role.STEWARD, "say who holds a role")
def change_holders(request: HttpRequest, access: Access) -> HttpResponse:
    card = card_or_404(access.snapshot(), text_in(request.POST, "id"))
    try:
        if pk := number_in(request.POST, "remove"):
            holders.remove(access, card.ref, pk)
        else:
            holders.add(access, card.ref, text_in(request.POST, "name"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(access.module.card_url(card.id))
