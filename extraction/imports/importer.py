"""Proposes a model from elsewhere as a batch. It goes through the same gate as anything extracted."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.db import transaction

from extraction import runs
from extraction.candidates import batches, storing
from extraction.candidates.proposals import Cited
from extraction.candidates.screening import problem_with
from extraction.imports import bundles
from extraction.matching import exact, lineage
from extraction.models import Run, StoredSegment, Upload
from extraction.privacy import labels, screen
from extraction.readers import limits
from extraction.segments import Segment, line_locator
from extraction.sources import uploads
from ontology.access import Access
from ontology.claims import Claim, Pointer
from ontology.errors import Refusal
from ontology.formats.cave.reading import as_meant
from ontology.formats.imported import Imported, ImportedFile, Stated
from ontology.models import Module, Role, SourceClass
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.vocabulary import Vocabulary

MOST_ERRORS, MOST_WARNINGS = 10, 50
WHY = "Imported as written."


def propose(access: Access, name: str, files: Mapping[str, bytes], level: int = Sensitivity.INTERNAL) -> Run:
    """Takes a card folder, a vault, CAVE text or claims JSON, or a zip of one of them."""
    access.require(Role.CONTRIBUTOR, "import")
    uploads.require_clearance(access, level)
    limits.check_size(size := sum(map(len, files.values())))
    files = bundles.unpacked(files)
    imported = bundles.read(files, access.snapshot())
    broken = screen.unstorable(text for file in imported.files for each in file.stated for text in each.claim.texts)
    if not (imported.errors or broken):
        _link(imported, access.snapshot(), level)
    _label(imported)
    _refuse_errors(imported, access.module.vocabulary)
    details = uploads.Details(source_class=SourceClass[imported.source_class.upper() or "EXPERT"], sensitivity=level)
    source = uploads.new_source(access, _digest(files), details)
    segments, claims = _lines(imported, level)
    with transaction.atomic():
        snapshot = Snapshot.unrestricted(Module.locked(access.module.pk))
        source.save()
        label = "Import" if screen.forbidden([name]) else labels.without_names(name)[:255]
        Upload.objects.create(source=source, name=label, size=size, format=imported.format)
        StoredSegment.write(source, enumerate(segments))
        warnings = _first(
            [*(labels.without_names(line) for line in imported.warnings), *_suspected_names(imported)],
            MOST_WARNINGS,
        )
        run = runs.record(access, source, Run.Kind.IMPORT, warnings=warnings)
        storing.store(run, batches.gather(claims, WHY, snapshot, level), snapshot)
    return run


def _link(imported: Imported, snapshot: Snapshot, level: int) -> None:
    claims = [stated.claim for file in imported.files for stated in file.stated]
    # The other formats give their cards' titles and types themselves.
    is_by_id = imported.format in ("cave", "claims")
    cards = exact.Cards(((claim.subject.id, claim) for claim in claims), snapshot, level) if is_by_id else None
    merged = cards.merged if cards else lineage.Merged(snapshot, {ref.id for claim in claims for ref in claim.refs})
    titled = {claim.subject: replace(claim.subject, new=True) for claim in claims if claim.predicate == "title"}

    def linked(claim: Claim) -> Claim | None:
        return cards.linked(claim.subject.id, claim) if cards else merged.redirected(claim.swapping(titled))

    for file in imported.files:
        file.stated = [replace(stated, claim=claim) for stated in file.stated if (claim := linked(stated.claim))]
    imported.warnings += merged.warnings(level)


def _label(imported: Imported) -> None:
    """A file's label holds for all that it says, and a card's for all that names it."""
    for file in (each for each in imported.files if each.label is not None):
        level = Sensitivity.from_label(file.label)
        file.stated = [replace(each, claim=each.claim.at_least(level)) for each in file.stated]
    titles = (each.claim for file in imported.files for each in file.stated if each.claim.predicate == "title")
    levels = {claim.subject.id: claim.tagged_sensitivity for claim in titles if claim.tags}

    def raised(claim: Claim) -> Claim:
        return claim.at_least(max(levels.get(ref.id, Sensitivity.PUBLIC) for ref in claim.refs))

    for file in imported.files if levels else ():
        file.stated = [replace(each, claim=raised(each.claim)) for each in file.stated]


def _refuse_errors(imported: Imported, vocabulary: Vocabulary) -> None:
    errors = imported.errors or [
        f"{file.path}, line {line}: {problem}."
        for file in (*imported.files, *imported.attachments)
        for line, problem in sorted(dict(_problems(file, vocabulary)).items())
    ]
    if errors:
        raise Refusal("\n".join(["Nothing was imported.", *_first(errors, MOST_ERRORS)]))
    if not imported.files:
        raise Refusal("No card was found. A card is a Markdown file with an id and a type in its front matter.")


def _problems(file: ImportedFile, vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    places = [(1, [file.path]), *((at, [as_meant(line)]) for at, line in enumerate(file.text.split("\n"), 1))]
    # The claims are screened too, since a format can spell a character as an escape.
    places += [(each.line, [*each.claim.texts, each.quote]) for each in file.stated]
    for line, texts in places:
        if found := screen.forbidden(texts) or screen.unstorable(texts):
            yield line, f"it holds {found}, which may not be stored"
            return
    for stated in file.stated:
        if problem := problem_with(stated.claim, vocabulary):
            yield stated.line, problem


def _suspected_names(imported: Imported) -> Iterator[str]:
    for file in imported.files:
        for each in file.stated:
            if any(map(screen.suspects_a_name, (each.claim.subject.title, each.claim.object_text, each.claim.comment))):
                path = labels.without_names(file.path)
                yield f"{path}, line {each.line} may hold a person's name. What is accepted is permanent."
                break


def _lines(imported: Imported, level: int) -> tuple[list[Segment], list[Cited]]:
    """A segment for each place that states something, and each claim pointing at its place."""
    segments: list[Segment] = []
    claims = []
    for file in imported.files:
        shown_path = labels.without_names(file.path)
        lines = file.text.split("\n")
        above = [each for each in file.stated if each.claim.tags and each.claim.tagged_sensitivity > level]
        withheld = {at for each in above for at in range(each.line, each.line + each.length)}
        for (first, length, quote), stated in itertools.groupby(sorted(file.stated, key=_place), _place):
            span = first, min(first + length - 1, len(lines))
            text, path = quote or "\n".join(lines[first - 1 : span[1]]), shown_path
            if not withheld.isdisjoint(range(first, first + length)):
                # More people may read the source than may see this claim.
                text, path = "[Withheld: it is above this source's sensitivity.]", "…" if file.label else path
            pointer = Pointer(len(segments), 0, len(segments), len(text))
            segments.append(Segment(text, f"{path} {line_locator(span)}", span, kind="code"))
            claims += [Cited(each.claim, (pointer,)) for each in stated]
    segments += [Segment(each.text, labels.without_names(each.path), kind="code") for each in imported.attachments]
    return segments, claims


def _place(each: Stated) -> tuple[int, int, str]:
    return each.line, each.length, each.quote


def _digest(files: Mapping[str, bytes]) -> str:
    if len(files) == 1:
        return hashlib.sha256(*files.values()).hexdigest()
    parts = (
        hashlib.sha256(path.encode(errors="replace") + b"\0" + data).digest() for path, data in sorted(files.items())
    )
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _first(lines: list[str], most: int) -> list[str]:
    return [*lines[:most], f"And {len(lines) - most:,} more."] if len(lines) > most else lines
