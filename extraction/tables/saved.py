"""Mappings that are kept for the next export, and the uploaded tables that they apply to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from extraction.extractors.profiles import Profile
from extraction.models import Run, SavedMapping
from extraction.privacy.column_choices import PERSONAL, Choice, key_within
from extraction.privacy.masking import Phrases
from extraction.readers import Options
from extraction.segments import cells_of
from extraction.sources import columns, corrections, originals, parts, uploads
from extraction.tables import hidden, mapped_runs, spec, suggestion, table_files
from extraction.tables.mapper import Mapper
from extraction.tables.spec import Selection, Spec
from ontology import syncs
from ontology.access import Access, access_of, operator
from ontology.errors import NotAllowed, Refusal
from ontology.models import Role, Source
from ontology.sensitivity import Sensitivity

MOST_TRIED, _NEAR = 10, 0.8


def visible(access: Access) -> QuerySet[SavedMapping]:
    return access.module.mappings.filter(sensitivity__lte=access.clearance).order_by("-saved")


@dataclass
class UploadedTable:
    """One table of an uploaded file, as one member may work with it."""

    access: Access
    source: Source
    place: int
    profile: Profile

    @classmethod
    def all_in(cls, access: Access, source: Source) -> list["UploadedTable"]:
        return [cls(access, source, *each) for each in enumerate(columns.profiles_of(source))]

    @cached_property
    def headings(self) -> list[str]:
        """Redacted."""
        return cells_of(self.source.segments.get(index=self.profile.start).segment)

    @cached_property
    def sheet(self) -> str:
        above = self.source.segments.filter(index__lt=self.profile.start, kind="heading").last()
        return above.text if above else ""

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [str(self.source.upload), self.sheet]))

    @property
    def selection(self) -> Selection:
        upload = self.source.upload
        options = Options(
            **upload.options | {"format": upload.format if upload.format in ("csv", "json", "jsonl") else ""}
        )
        return Selection(options, place=self.place)

    @property
    def sample(self) -> table_files.Table:
        """Unredacted. Only what a sound mapping makes of it may be shown."""
        originals.require(self.source)
        return _sample(self.source, self.source.uid.hex, self.selection)

    def same_layout(self) -> list[SavedMapping]:
        return list(visible(self.access).filter(layout=self.profile.layout))

    def fitting(self) -> list[SavedMapping]:
        """The saved mappings for these headings, and then those whose key and nearly all of whose columns it has."""
        same, spelled = (
            self.same_layout(),
            {name for each in self.headings for name in (each, table_files.variable_of(each))},
        )

        def fits(mapping: SavedMapping) -> bool:
            settings = Spec.from_json(mapping.settings)
            needed = _NEAR if settings.key in spelled else 1
            return len(settings.variables & spelled) >= needed * len(settings.variables) > 0

        return [*same, *(each for each in visible(self.access) if each not in same and fits(each))]

    def suggested(self) -> Spec:
        by_key = {column.key: column for column in self.profile.columns}
        keys = ((each, key_within(self.profile.layout, each)) for each in self.sample.columns)
        found = [(heading, by_key[key]) for heading, key in keys if key in by_key]
        name = self.sheet or spec.name_of(str(self.source.upload))
        first = suggestion.suggest(self.sample, found, self.profile.rows, name, self.access.snapshot().verbs())
        free = (each for each in _numbered(first.name) if not self._is_taken(each))
        return replace(first, name=next(free))

    def mapper(self, mapping: Spec) -> Mapper:
        """For the sample. Whatever the profile calls personal is refused here too."""
        choices = columns.choices(self.access.module, [self.sample.columns])
        personal = {each.key: Choice(each.kind) for each in self.profile.columns if each.kind == PERSONAL}
        return Mapper(self.sample, mapping, self.access.snapshot().verbs(), choices | personal, self._hidden)

    def save(self, mapping: Spec) -> None:
        self.access.require(Role.CONTRIBUTOR, "save a mapping")
        mapped_runs.check_name(self.access, mapping.name)
        self.mapper(mapping).require_sound()
        kept: dict[str, object] = {"settings": replace(mapping, force=False).to_json(), "layout": self.profile.layout}
        with transaction.atomic():
            earlier = self.access.module.mappings.filter(name=mapping.name).first()
            if earlier and earlier.sensitivity > self.access.clearance:
                raise NotAllowed("That name cannot be used. Choose another.")
            kept["sensitivity"] = max(self.source.sensitivity, earlier.sensitivity if earlier else 0)
            self.access.module.mappings.update_or_create(name=mapping.name, defaults=kept)

    def run(self, mapping: Spec) -> Run:
        self.mapper(mapping).require_sound()
        source = self.source
        details = uploads.Details(source.date, source.source_class, source.sensitivity)
        mapping = replace(mapping, selection=self.selection)
        return mapped_runs.start(self.access, mapping, originals.load(source)[1], self.label, details, origin=source)

    @property
    def _hidden(self) -> dict[str, Phrases]:
        state = self.source.events.count(), tuple(column.kind for column in self.profile.columns)
        return _hidden_words(self.source, self.source.uid.hex, self.selection, state)

    def _is_taken(self, name: str) -> bool:
        module = self.access.module
        return module.mappings.filter(name=name).exists() or syncs.of_series(module, name).exists()


class Offer(NamedTuple):
    place: int
    mapping: SavedMapping
    # Those that were saved for exactly these headings.
    same: list[SavedMapping]


def likely_for(access: Access, source: Source) -> Offer | None:
    """For the first table that a saved mapping fits."""
    tables = UploadedTable.all_in(access, source)[:MOST_TRIED] if visible(access).exists() else []
    offers = (Offer(table.place, mapping, table.same_layout()) for table in tables for mapping in table.fitting())
    return next(offers, None)


def run_all(upload: Run) -> tuple[bool, list[str]]:
    """Maps each table of a new upload that has one saved mapping. Says whether any was, and what failed."""
    access = access_of(upload.starter, upload.module) if upload.starter else None
    if upload.by_feed:
        # No mapping that is above the file itself.
        access = replace(operator(upload.module), clearance=Sensitivity(upload.source.sensitivity), by_feed=True)
    mapped, warnings = parts.of(upload.source), []
    is_first = not upload.source.runs.exclude(pk=upload.pk).exists() and not mapped.exists()
    is_due = is_first or parts.is_due_again(upload.source)
    every = UploadedTable.all_in(access, upload.source) if access and is_due else []
    layouts = [table.profile.layout for table in every]
    for table in every:
        # Two sheets under one name would each replace the other.
        if len(found := table.same_layout()) == 1 and layouts.count(table.profile.layout) == 1:
            try:
                table.run(Spec.from_json(found[0].settings))
            except Refusal as refusal:
                warnings.append(f"The saved mapping “{found[0]}” did not run. {refusal}")
    return mapped.exists(), warnings


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in range(2, 10**6))


@lru_cache(maxsize=4)
def _sample(source: Source, uid: str, selection: Selection) -> table_files.Table:
    """Kept, since the preview asks for it at every pause in typing. The uid tells apart sources that reuse a key."""
    return table_files.read(originals.load(source)[1], selection).sample()


@lru_cache(maxsize=4)
def _hidden_words(source: Source, uid: str, selection: Selection, state: object) -> dict[str, Phrases]:
    """Kept like the sample, until `state` says that something was hidden or restored."""
    return hidden.words_in(source, lambda: corrections.original_of(source)[1])
