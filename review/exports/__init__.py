"""Exports a module or a run, up to a ceiling of sensitivity. docs/formats.md describes the formats."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from extraction.models import Run
from ontology.access import Access
from ontology.errors import NotAllowed, Refusal
from ontology.formats import candidate_list, claims_json, packages, spreadsheet, vault
from ontology.formats.cards import writing as cards
from ontology.formats.cave import writing as cave
from ontology.formats.exported import Exported, Written
from ontology.models import Event
from ontology.sensitivity import Sensitivity
from review.exports import contents


@dataclass(frozen=True)
class Format:
    label: str
    about: str
    write: Callable[[Any], str | Written]
    # A folder is downloaded as a zip.
    suffix: str = "zip"
    media_type: str = "application/zip"


def _rdf(model: Exported, name: str) -> str:
    # rdflib is slow to load, and few commands need it.
    from ontology.formats import rdf

    return rdf.turtle(model) if name == "turtle" else rdf.json_ld(model)


OF_A_MODULE = {
    "csv": Format("CSV", "One row for each fact, for a spreadsheet.", spreadsheet.write, "csv", "text/csv"),
    "cards": Format("Cards", "A Markdown file for each card, as business-ontology keeps them.", cards.write),
    "vault": Format("Vault", "A Markdown file for each card, for Obsidian and ontology-atlas.", vault.write),
    "cave": Format("CAVE", "One line for each fact, with all that it says.", cave.write, "cave", "text/plain"),
    "claims": Format("Claims JSON", "Typed claims with their quotes.", claims_json.write, "json", "application/json"),
    "turtle": Format("Turtle", "RDF, in SKOS and PROV-O.", lambda model: _rdf(model, "turtle"), "ttl", "text/turtle"),
    "jsonld": Format(
        "JSON-LD", "The same RDF, as JSON.", lambda model: _rdf(model, "jsonld"), "jsonld", "application/ld+json"
    ),
}
OF_A_RUN = {
    "package": Format("Change package", "", packages.write),
    "yaml": Format("Candidate YAML", "", candidate_list.write, "yaml", "application/yaml"),
    "cave": replace(OF_A_MODULE["cave"], write=lambda run: cave.write(run.as_model())),
    "claims": replace(OF_A_MODULE["claims"], write=lambda run: claims_json.write(run.as_model())),
}


@dataclass(frozen=True)
class Export:
    name: str
    format: Format
    written: Written

    @property
    def is_folder(self) -> bool:
        return self.format.suffix == "zip"

    @property
    def file_name(self) -> str:
        return f"{self.name}.{self.format.suffix}"

    @property
    def media_type(self) -> str:
        return self.format.media_type + ("" if self.is_folder else "; charset=utf-8")

    def as_one_file(self) -> bytes:
        if not self.is_folder:
            return self.written.files[""].encode()
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for path, text in sorted(self.written.files.items()):
                # A `ZipInfo` carries a fixed date, so the same model gives the same bytes.
                member = zipfile.ZipInfo(f"{self.name}/{path}")
                member.external_attr = 0o644 << 16
                archive.writestr(member, text, zipfile.ZIP_DEFLATED)
        return data.getvalue()


def of_module(access: Access, name: str, ceiling: Sensitivity | None = None, revision: int | None = None) -> Export:
    chosen, within = _format(OF_A_MODULE, name, "a module"), _within(access, ceiling)
    snapshot = within.snapshot(revision)
    written = _written(chosen, contents.module(snapshot))
    if left_out := access.snapshot(revision).facts().filter(sensitivity__gt=within.clearance).count():
        written.notes.append(f"Left out, for being above {within.clearance.word}: {left_out:,} of the facts.")
    _record(within, f"Revision {snapshot.revision}", chosen)
    return Export(f"{access.module.slug}-{name}" if chosen.suffix == "zip" else access.module.slug, chosen, written)


def of_run(access: Access, run: Run, name: str, ceiling: Sensitivity | None = None) -> Export:
    chosen, within = _format(OF_A_RUN, name, "a run"), _within(access, ceiling)
    if run.state != Run.State.DONE:
        raise Refusal(f"{run} is {run.state}, so there is nothing to export.")
    if (level := Sensitivity(run.source.sensitivity)) > within.clearance:
        raise Refusal(f"The source is {level.word}. To export its run, raise the export's ceiling to {level.word}.")
    gathered = contents.run(within, run)
    written = _written(chosen, gathered)
    if name in ("cave", "claims"):
        written.notes.extend(
            f"Candidate {each.number} is left out: it needs information." for each in gathered.offers if each.missing
        )
    _record(within, str(run), chosen, run)
    return Export(f"{access.module.slug}-run-{run.pk}", chosen, written)


def _format(formats: dict[str, Format], name: str, what: str) -> Format:
    if name not in formats:
        raise Refusal(f"Choose a format for {what}: {', '.join(formats)}.")
    return formats[name]


def _within(access: Access, ceiling: Sensitivity | None) -> Access:
    if ceiling is not None and ceiling > access.clearance:
        raise NotAllowed(f"An export cannot go above your clearance, which is {access.clearance.word}.")
    return replace(access, clearance=min(Sensitivity.INTERNAL, access.clearance) if ceiling is None else ceiling)


def _written(chosen: Format, gathered: object) -> Written:
    result = chosen.write(gathered)
    return Written({"": result}) if isinstance(result, str) else result


def _record(access: Access, what: str, chosen: Format, run: Run | None = None) -> None:
    detail = f"{what}, as {chosen.label}, up to {access.clearance.word}"
    source = run.source if run else None
    Event.objects.create(module=access.module, kind=Event.Kind.EXPORT, user=access.user, source=source, detail=detail)
