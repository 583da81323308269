"""Changes to a source that the ledger must record: raising it, hiding and restoring words, and erasing it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from extraction import extractors, runs
from extraction.candidates.statements import counted
from extraction.extractors import profiles
from extraction.forms.sources import WordsForm
from extraction.privacy import screen
from extraction.privacy.column_choices import PERSONAL
from extraction.sources import columns, corrections, erasure, parts, versions
from extraction.tables import personal
from extraction.tables.saved import UploadedTable
from extraction.views import tables
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, text_in
from ontology.errors import Refusal
from ontology.models import Channel, Role
from ontology.sensitivity import Sensitivity
from review import controller
from review.decisions import audience
from review.removal import report

CARDS_NAMED = 10


@require_POST
@for_members(Role.CONTRIBUTOR, "raise a source")
def raise_source(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source, chosen = source_or_404(access, pk), request.POST.get("level")
    level = next((level for level in Sensitivity if str(level.value) == chosen), None)
    if level is None:
        raise Refusal("Choose the level to raise the source to.")
    entry = controller.raise_source(source=source, user=access.member, level=level, channel=Channel.WEB)
    more = ", and so is what rests on it alone. So is any correction by hand of those facts"
    messages.success(request, f"The source is now {level.word}{more if entry else ''}.")
    kept = audience.still_seen(parts.family(source), access.snapshot(), level).filter(sensitivity__lte=access.clearance)
    if titles := list(kept.values_list("value", flat=True)[:CARDS_NAMED]):
        more = f", and {count - len(titles):,} more" if (count := kept.count()) > len(titles) else ""
        messages.warning(
            request,
            "These cards keep their names in view, since something that stays in view names them too: "
            f"{', '.join(titles)}{more}.",
        )
    slug = access.module.slug
    return redirect("source", slug, pk) if level <= access.clearance else redirect("sources", slug)


@require_POST
@for_members(Role.STEWARD, "erase a source")
def erase(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    others = versions.every(source).filter(sensitivity__lte=access.clearance).exclude(pk=source.pk)
    latest = others.last()
    with controller.redacting(source=source, user=access.member, channel=Channel.WEB):
        erasure.erase(access, source)
    if latest:
        messages.warning(
            request,
            f"Only this version is erased. The others stay, and may hold the same words: see “{latest.upload}”. "
            "Run that again, so that it can propose what waited here, and give evidence for what it finds again.",
        )
    # They quote sources.
    report.drop_all(access.module)
    return redirect("source", access.module.slug, pk)


@require_POST
@for_members(Role.STEWARD, "correct what is hidden")
def correct(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source, form, is_hiding = source_or_404(access, pk), WordsForm(request.POST), "restore" not in request.POST
    try:
        if not form.is_valid():
            raise Refusal("Type the name or the words, as the source spells them.")
        words = form.cleaned_data["words"]
        # Where the form does not say, one word or a likely name is a person.
        guess = "person" if " " not in words or screen.suspects_a_name(words.title()) else "words"
        with controller.redacting(source=source, user=access.member, channel=Channel.WEB):
            if is_hiding:
                done = corrections.hide(
                    access,
                    source,
                    words,
                    is_a_person=(text_in(request.POST, "hide") or guess) == "person",
                )
                if done.run and "to" in request.POST:
                    # Whoever is checking what leaves may have more to hide.
                    runs.hold(done.run)
            else:
                done = corrections.restore(access, source, words)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        again = f" The source is being run again, as run {done.run.pk}." if done.run else ""
        again = " Nothing is sent until you press Send." if "to" in request.POST else again
        messages.success(
            request, f"{'Hidden' if is_hiding else 'Restored'} in {counted(done.places, 'passage')}.{again}"
        )
        if done.cards:
            titles = ", ".join(done.cards[:CARDS_NAMED])
            messages.warning(request, f"These cards still show the words, until a site admin strikes them: {titles}.")
    if (receiver := text_in(request.POST, "to")) in extractors.services():
        return redirect(f"{reverse('sending', args=[access.module.slug, pk])}?to={receiver}")
    return redirect("source", access.module.slug, pk)


@for_members(Role.CONTRIBUTOR)
def column_page(request: HttpRequest, access: Access, pk: int, place: int) -> HttpResponse:
    every, table = tables.tables_or_404(access, pk, place)
    return _correct_columns(request, table) if request.method == "POST" else tables.columns_page(request, every, table)


def _correct_columns(request: HttpRequest, table: UploadedTable) -> HttpResponse:
    access, source, kinds, clearing = table.access, table.source, {}, dict[str, str]()
    runs.require_change(access, source)
    for heading, column in zip(table.headings, table.profile.columns, strict=True):
        kind = request.POST.get(f"kind-{column.key}", column.kind)
        if kind not in profiles.KINDS:
            raise Refusal("Choose from the lists that the form offers.")
        if kind != column.kind:
            kinds[column.key] = kind
            clearing |= {column.key: heading} if column.kind == PERSONAL else {}
    if not kinds:
        return redirect("columns", access.module.slug, source.pk, table.place)
    hiding = [key for key, kind in kinds.items() if kind == PERSONAL]
    changing_text = controller.redacting(source=source, user=access.member, channel=Channel.WEB)
    with changing_text if hiding or clearing else transaction.atomic():
        columns.choose(access, kinds, clearing, source)
        if clearing:
            personal.show(table, clearing)
        if hiding:
            personal.hide(table, hiding)
        run = runs.start_afresh(access, source)
    messages.success(request, "Saved, also for later tables with these headings. The table is being profiled again.")
    return redirect(run)
