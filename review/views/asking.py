from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from extraction.matching.catalog import cards_in
from extraction.segments import Segment
from ontology.access import Access
from ontology.access.web import for_members, number_in, text_in
from ontology.errors import Refusal
from ontology.models import Role
from ontology.query import answers, examples
from review.audit import trail

ANSWERS_ON_A_PAGE, MOST_MENTIONED = 50, 10


@require_safe
@for_members(Role.VIEWER)
def ask(request: HttpRequest, access: Access) -> HttpResponse:
    text, when, offset = text_in(request.GET, "q"), text_in(request.GET, "as_of"), number_in(request.GET, "offset") or 0
    context: dict[str, object] = {"text": text, "examples": examples.drawn_from(access.snapshot())}
    try:
        context["snapshot"] = snapshot = access.as_of(when)
        if text:
            found = answers.answer(
                snapshot, text, aliases="aliases" in request.GET, limit=ANSWERS_ON_A_PAGE, offset=offset
            )
            facts = {each.fact.pk: each for match in found.matches for each in match.facts}
            traced = {each.fact.pk: each for each in trail.traced(snapshot, facts.values())}
            rows = [
                (
                    [(match.cards.get(name), match.bindings[name]) for name in found.variables],
                    [traced[each.fact.pk] for each in match.facts],
                )
                for match in found.matches
            ]
            place = {"first": offset + 1, "last": offset + len(rows), "previous": max(0, offset - ANSWERS_ON_A_PAGE)}
            context |= {"answer": found, "rows": rows, **place}
    except Refusal as refusal:
        context["problem"] = str(refusal)
        context["mentioned"] = cards_in([Segment(text, "")], access.snapshot(), least=1)[:MOST_MENTIONED]
    return render(request, "exchange/ask.html", context)
