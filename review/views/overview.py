"""A module seen whole: its map, its report, and what needs care."""

import datetime
from dataclasses import replace

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from ontology.access import Access
from ontology.access.web import for_members, number_in, saved_as, text_in
from ontology.claims import Ref
from ontology.models import Event, Role
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.values.names import name_key
from review.asking import answers
from review.cards import diagrams, duplicates, handoffs, health, neighbourhood, profiles, report
from review.forms.exchange import ReportForm
from review.queue import items

HANDOFFS_DRAWN, STARTS_OFFERED, DAYS_REPORTED = 20, 24, 30
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
@for_members(Role.VIEWER)
def map_page(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot, vocabulary, asked = access.snapshot(), access.module.vocabulary, text_in(request.GET, "id")
    context: dict[str, object] = {"titles": items.titles(access), "asked": asked}
    if found := snapshot.cards([asked]) or snapshot.cards(snapshot.keys_named([name_key(asked)] * bool(asked))):
        steps, chosen = min(number_in(request.GET, "steps") or 1, neighbourhood.MOST_STEPS), request.GET.getlist("by")
        chosen = [name for name in chosen if vocabulary.predicate(name)]
        around = neighbourhood.around(snapshot, found[0].ref, steps, chosen)
        relations = [(name, vocabulary[name].label, name in chosen) for name in sorted({*around.predicates, *chosen})]
        context |= {"card": found[0], "diagram": around.diagram, "links": around.links, "undrawn": around.undrawn}
        context |= {
            "steps": steps,
            "can_widen": steps < neighbourhood.MOST_STEPS,
            "relations": relations,
            "chosen": chosen,
        }
    else:
        links = handoffs.links(snapshot)
        context |= {"links": links, "starts": snapshot.remembered("starts", lambda: _best_linked(snapshot))}
        context["meant"] = answers.answer(snapshot, asked[:200]).cards if asked.strip() else []
        context["diagram"] = diagrams.flow(links) if 0 < len(links) <= HANDOFFS_DRAWN else None
    return render(request, "cards/map.html", context)


@for_members(Role.VIEWER)
def report_page(request: HttpRequest, access: Access) -> HttpResponse:
    if "show" in request.POST:
        chosen = {name: text_in(request.POST, name) for name in ("team", "since", "ceiling")}
        return redirect(f"{request.path}?{urlencode(chosen)}")
    usual = {"since": timezone.localdate() - datetime.timedelta(DAYS_REPORTED), "team": ""}
    usual |= {"ceiling": int(min(Sensitivity.INTERNAL, access.clearance))}
    teams = _teams(access.snapshot())
    form = ReportForm(access, teams, usual | (request.POST or request.GET).dict())
    if not form.is_valid():
        return render(request, "cards/report.html", {"form": form})
    # It is made to be handed on, so like an export it stops at a chosen level.
    ceiling, since = Sensitivity(form.cleaned_data["ceiling"]), form.cleaned_data["since"]
    snapshot = replace(access.snapshot(), clearance=ceiling)
    team = next((card.ref for card in snapshot.cards([form.cleaned_data["team"]])), None)
    if form.cleaned_data["team"] and not team:
        form.add_error("ceiling", "That team's card is above this level.")
        return render(request, "cards/report.html", {"form": form})
    made, title = report.Report(snapshot, team, since), f"{access.module}: {team.title}" if team else str(access.module)
    tables = made.tables()
    if request.method == "POST":
        detail = f"Revision {snapshot.revision}, as a report, up to {ceiling.word}"
        Event.objects.create(module=access.module, kind=Event.Kind.EXPORT, user=access.user, detail=detail)
        about = [
            ("Report on", title),
            ("Made on", timezone.localdate().isoformat()),
            ("Holds facts up to", ceiling.word),
        ]
        about += [("Cut short", f"{name}: only the first {report.MOST:,}") for name in made.cut_short]
        file = report.workbook(title, [*tables, report.Table("About", ("What", "Says"), list(about))])
        return HttpResponse(
            file, WORKBOOK, headers=saved_as(f"{slugify(f'{title} report {timezone.localdate()}')}.xlsx")
        )
    context = {"form": form, "title": title, "tables": tables, "ceiling": ceiling, "cut_short": made.cut_short}
    return render(request, "cards/report.html", context | {"most": report.MOST})


@require_safe
@for_members(Role.VIEWER)
def health_page(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.snapshot()
    lost = health.lost_evidence(snapshot)
    context = {
        "sections": health.sections(snapshot),
        "duplicates": duplicates.groups(snapshot),
        "lost": list(snapshot.accepted(lost[: health.SHOWN])),
        "lost_count": lost.count(),
    }
    return render(request, "cards/health.html", context)


def _teams(snapshot: Snapshot) -> list[Ref]:
    rows = snapshot.facts().filter(predicate="type", name__in=profiles.UNITS).values_list("subject", flat=True)
    return sorted(snapshot.refs(rows[:1000]).values(), key=lambda card: card.title.casefold())


def _best_linked(snapshot: Snapshot) -> list[Ref]:
    linked = snapshot.facts().filter(object__isnull=False).values("object").annotate(links=Count("pk"))
    refs = snapshot.refs(linked.order_by("-links", "object").values_list("object", flat=True)[:STARTS_OFFERED])
    return sorted(refs.values(), key=lambda card: (card.type not in profiles.UNITS, card.title.casefold()))
