import re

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
from review import queue
from review.asking import answers as plain
from review.asking import passages, suggestions, wordings
from review.audit import trail
from review.cards import holders

ANSWERS_ON_A_PAGE, MOST_MENTIONED = 50, 10
# A variable or a blank makes it CAVE-Q.
_PATTERN = re.compile(r"(?:^|\s)(?:\?\w|_(?:\s|$))")


@require_safe
@for_members(Role.VIEWER)
def ask(request: HttpRequest, access: Access) -> HttpResponse:
    text, snapshot = text_in(request.GET, "q"), access.snapshot()
    if _PATTERN.search(text) or not request.GET.keys().isdisjoint(("as_of", "aliases", "offset")):
        return _query(request, access)
    context: dict[str, object] = {"text": text, "examples": suggestions.drawn_from(snapshot)}
    try:
        if text:
            found = plain.answer(snapshot, text)
            named = [*(ref for fact in found.facts for ref in fact.claim.refs), *found.cards]
            named += holders.named_in(snapshot, text)
            context |= {"answer": found, "facts": trail.traced(snapshot, found.facts)}
            context["disputing"] = queue.disputing(access, found.facts) if found.facts else []
            if not found.facts:
                context["wordings"] = trail.traced(snapshot, wordings.holding(snapshot, text))
                context |= {"valued": wordings.with_a_value_in(snapshot, text), "most_values": wordings.MOST_VALUES}
            context |= {"passages": passages.for_answer(access, found), "holders": holders.of(snapshot, named)}
    except Refusal as refusal:
        context["problem"] = str(refusal)
    return render(request, "asking/ask.html", context)


def _query(request: HttpRequest, access: Access) -> HttpResponse:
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
    return render(request, "asking/query.html", context)
