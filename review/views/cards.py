from collections import defaultdict
from collections.abc import Callable

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Left
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from extraction import candidates
from extraction.matching import lineage
from extraction.models import Candidate
from ontology.access import Access
from ontology.access.web import for_members, page_of, text_in
from ontology.claims import KnownCard
from ontology.models import Fact, Role
from ontology.snapshot import Snapshot
from ontology.vocabulary import EVERY_CARD, IDENTITY, OPEN_ITEM
from review.audit import trail
from review.audit.trail import Traced
from review.cards import diagrams, holders, profiles
from review.decisions import repeats
from review.team import assignments

CARDS_ON_A_PAGE, FACTS_ON_A_PAGE, HISTORY_SHOWN, NEIGHBOURS_DRAWN = 60, 150, 30, 8
MOST_FOR_A_GIST = 40


@require_safe
@for_members(Role.VIEWER)
def card_list(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.as_of(text_in(request.GET, "as_of"))
    facts, search, card_type = snapshot.facts(), text_in(request.GET, "q"), text_in(request.GET, "type")
    counts = snapshot.type_counts(search)
    open_items = counts.get(OPEN_ITEM, 0)
    listed = snapshot.titles_like(search, card_type)
    if open_items and not card_type:
        listed = listed.exclude(subject__in=facts.filter(predicate="type", value=OPEN_ITEM).values("subject"))
    total = counts.get(card_type, 0) if card_type else sum(counts.values()) - open_items
    page = page_of(listed.order_by("name", "pk").values_list("subject", flat=True), CARDS_ON_A_PAGE, request, total)
    shown = list(page)
    owners = dict(facts.filter(subject__in=shown, predicate="owner", negated=False).values_list("subject", "object"))
    stated = facts.filter(subject__in=shown).exclude(predicate__in=IDENTITY).values_list("subject")
    sizes = dict(stated.annotate(Count("pk")))
    mentions = dict(facts.filter(object__in=shown).values_list("object").annotate(Count("pk")))
    refs = snapshot.refs({*shown, *filter(None, owners.values())})
    gists = _gists(snapshot, [pk for pk in shown if sizes.get(pk, 0) <= MOST_FOR_A_GIST])
    rows = [
        (refs[pk], gists[pk], refs.get(owners.get(pk) or 0), sizes.get(pk, 0) + mentions.get(pk, 0)) for pk in shown
    ]
    context = {
        "page": page,
        "rows": rows,
        "search": search,
        "has_owners": bool(owners),
        "card_type": card_type,
        "counts": [(name, count) for name, count in counts.items() if name != OPEN_ITEM],
        "open_items": open_items,
        "snapshot": snapshot,
    }
    return render(request, "cards/list.html", context)


@require_safe
@for_members(Role.VIEWER)
def card(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot, key, vocabulary = (
        access.as_of(text_in(request.GET, "as_of")),
        text_in(request.GET, "id"),
        access.module.vocabulary,
    )
    standing_card = snapshot.cards([key])
    removal = None
    if went := None if standing_card else _went(snapshot, key):
        # None if the entry is above this clearance.
        removal = trail.entries(snapshot).filter(revision=went).first()
        snapshot = access.snapshot(went - 1)
    known = standing_card[0] if standing_card else card_or_404(snapshot, key)
    row = snapshot.rows([key]).get()
    about = Q(subject=row) | Q(object=row)
    standing = snapshot.facts().filter(about).exclude(predicate__in=IDENTITY).order_by("predicate", "position", "pk")
    page = Paginator(standing, FACTS_ON_A_PAGE).get_page(request.GET.get("page"))
    former = _former(snapshot, about)
    identity = {each.predicate: each for each in snapshot.facts([row.pk]).filter(predicate__in=IDENTITY)}
    first_title = snapshot.history([row.pk]).filter(predicate="title").earliest("pk")
    born, *traced = trail.traced(snapshot, snapshot.accepted([first_title, *page, *former[:HISTORY_SHOWN]]))
    facts, retired = traced[: len(page)], traced[len(page) :]
    own = [each for each in facts if each.claim.subject.id == key]
    order = list(vocabulary.predicates)
    own.sort(key=lambda each: order.index(each.claim.predicate) if each.claim.predicate in order else len(order))
    pending = candidates.visible(access).filter(state=Candidate.State.PENDING, claims__subject=key)
    links = [
        (each.claim.subject, each.claim.refs[-1], vocabulary[each.claim.predicate].label)
        for each in facts
        if len(each.claim.refs) == 2 and not each.claim.negated
    ]
    inward = [link for link in links if link[1].id == key][:NEIGHBOURS_DRAWN]
    outward = [link for link in links if link[0].id == key][:NEIGHBOURS_DRAWN]
    context = {
        "card": known,
        "went": went,
        "removal": removal,
        "merged_into": removal and lineage.merged_into(access.snapshot(), row.pk, removal.revision),
        "snapshot": snapshot,
        "diagram": diagrams.neighbours(known.ref, inward, outward) if links else None,
        "profile": profiles.of(snapshot, known.ref),
        "is_a_team": known.type in profiles.UNITS,
        "holders": holders.rows(snapshot, known.ref),
        "may_be_held": known.type in holders.TYPES and snapshot.revision == access.module.revision,
        "born": born,
        **(_stewards(access, known) if known.type in profiles.UNITS else {}),
        "titled": identity["title"],
        "typed": identity.get("type"),
        "own": _grouped(own, lambda name: vocabulary[name].label),
        "inward": _grouped([each for each in facts if each not in own], lambda name: vocabulary[name].inverse_label),
        "page": page,
        "retired": retired,
        "conflicts": repeats.without_repeats(pending.filter(status=Candidate.Status.CONFLICT)).distinct()[:10],
    }
    return render(request, "cards/card.html", context)


def card_or_404(snapshot: Snapshot, key: str) -> KnownCard:
    if not (known := snapshot.cards([key])):
        raise Http404
    return known[0]


def _former(snapshot: Snapshot, about: Q) -> QuerySet[Fact]:
    """Without those that stand again, as after a revert."""
    same = {name: OuterRef(name) for name in Fact.CLAIM_FIELDS if not name.endswith("_id")}
    alike = snapshot.facts(OuterRef("subject")).filter(**same)
    is_back = Exists(alike.filter(object=OuterRef("object"))) | (Q(object=None) & Exists(alike))
    return snapshot.history().filter(about, ~is_back, retired__lte=snapshot.revision).order_by("-retired", "pk")


def _stewards(access: Access, team: KnownCard) -> dict[str, object]:
    offered = assignments.members(access, 0, Role.STEWARD) if access.stewards else []
    return {"steward": assignments.steward_of(access.snapshot(), team.ref), "stewards": offered}


def _gists(snapshot: Snapshot, cards: list[int]) -> dict[int, list[tuple[str, str]]]:
    """Each card's first few plain values with their labels, by which a record is known in a list."""
    # Asking for no object would make SQLite read that column's whole index.
    plain = snapshot.facts(cards).filter(negated=False, contexts=[], qualifiers=[]).exclude(value="")
    values = plain.exclude(predicate__in=EVERY_CARD).exclude(predicate__startswith="meta:").order_by("predicate", "pk")
    gists = defaultdict(list)
    for pk, predicate, value in values.values_list("subject", "predicate", Left("value", 100)):
        gists[pk].append((snapshot.module.vocabulary[predicate].label, value))
    return gists


def _went(snapshot: Snapshot, key: str) -> int | None:
    """The revision with which a card went, pruned, merged or reverted."""
    titles = snapshot.history(snapshot.row_ids([key])).filter(predicate="title", retired__lte=snapshot.revision)
    return titles.order_by("retired").values_list("retired", flat=True).last()


def _grouped(facts: list[Traced], label: Callable[[str], str]) -> list[tuple[str, list[Traced]]]:
    groups = defaultdict(list)
    for each in facts:
        groups[label(each.claim.predicate)].append(each)
    return list(groups.items())
