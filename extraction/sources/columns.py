"""What people have said about the columns of a module's tables."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction

from extraction.extractors.profiles import Profile
from extraction.models import ColumnChoice, Upload
from extraction.privacy import screen
from extraction.privacy.column_choices import PERSONAL, Choice, key_within, layout_of
from ontology.access import Access
from ontology.models import Event, Module, Role, Source
from ontology.storage.chunks import chunked


def choices(module: Module, tables: Iterable[Sequence[str]]) -> dict[str, Choice]:
    """Takes each table's headings."""
    layouts = ((layout_of(headings), headings) for headings in tables)
    return _chosen(module, (key_within(layout, each) for layout, headings in layouts for each in headings))


def profiles_of(source: Source) -> list[Profile]:
    found = [Profile.from_json(each) for each in Upload.objects.get(source=source).tables]
    chosen = _chosen(source.module, (column.key for profile in found for column in profile.columns))
    return [profile.corrected(chosen) for profile in found]


def choose(access: Access, kinds: Mapping[str, str], clearing: Mapping[str, str], source: Source | None = None) -> None:
    """Takes kinds by column key, and the headings of those among them that counted as personal until now."""
    access.require(
        Role.STEWARD if clearing else Role.CONTRIBUTOR,
        "mark a column as not personal" if clearing else "correct a column",
    )
    with transaction.atomic():
        for key, kind in kinds.items():
            cleared = {"cleared": key in clearing} if key in clearing or kind == PERSONAL else {}
            ColumnChoice.objects.update_or_create(module=access.module, key=key, defaults={"kind": kind, **cleared})
        for heading in clearing.values():
            detail = "" if screen.forbidden([heading]) else heading[:100]
            Event.objects.create(
                module=access.module, kind=Event.Kind.COLUMN, user=access.user, source=source, detail=detail
            )


def _chosen(module: Module, keys: Iterable[str]) -> dict[str, Choice]:
    rows = (row for some in chunked(keys) for row in module.column_choices.filter(key__in=some))
    return {row.key: Choice(row.kind, row.cleared) for row in rows}
