"""Proposes a folder of cards as one batch. It goes through the same gate as anything extracted."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from extraction import candidates, proposals, sources
from extraction.models import Run, StoredSegment, Upload
from extraction.privacy import screen
from extraction.proposals import Cited
from extraction.readers import limits
from extraction.readers.decoding import decode, split_lines
from extraction.segments import Segment, line_locator
from ontology.access import Access
from ontology.claims import Pointer
from ontology.errors import Refusal
from ontology.formats import cards
from ontology.formats.imported import Imported
from ontology.models import Module, Role, SourceClass
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot

MOST_ERRORS, MOST_WARNINGS = 10, 50
WHY = "Imported as written."


def files_in(path: Path) -> dict[str, bytes]:
    """The Markdown files of a folder, by their path within it, or a single file."""
    if path.is_file():
        found = {path.name: path}
    else:
        inside = {each.relative_to(path): each for each in path.rglob("*") if each.suffix.lower() == ".md"}
        found = {
            name.as_posix(): each
            for name, each in inside.items()
            if each.is_file() and not any(part.startswith(".") for part in name.parts)
        }
    if not found:
        raise Refusal("The folder holds no Markdown cards (.md files).")
    limits.check_size(sum(each.stat().st_size for each in found.values()))
    return {name: each.read_bytes() for name, each in found.items()}


def import_cards(access: Access, name: str, files: Mapping[str, bytes]) -> Run:
    access.require(Role.CONTRIBUTOR, "import")
    standing = {card.id: card.ref for card in access.snapshot().cards()}
    imported = cards.read({path: _text(path, data) for path, data in files.items()}, access.module.vocabulary, standing)
    _refuse_errors(imported)
    digest = hashlib.sha256()
    for path, data in sorted(files.items()):
        digest.update(hashlib.sha256(path.encode(errors="replace") + b"\0" + data).digest())
    level = max(Sensitivity.from_label(file.label) for file in imported.files)
    details = sources.Details(source_class=SourceClass.EXPERT, sensitivity=max(level, Sensitivity.INTERNAL))
    source = sources.new_source(access, digest.hexdigest(), details)
    segments, claims = _lines(imported)
    with transaction.atomic():
        snapshot = Snapshot.of(Module.objects.select_for_update().get(pk=access.module.pk))
        source.save()
        label = "Card folder" if screen.forbidden([name]) else name[:255]
        Upload.objects.create(source=source, name=label, size=sum(map(len, files.values())), format="cards")
        StoredSegment.objects.bulk_create(StoredSegment.of(source, *each) for each in enumerate(segments))
        run = Run.objects.create(
            module=access.module,
            source=source,
            kind=Run.Kind.IMPORT,
            starter=access.user,
            state=Run.State.DONE,
            finished=timezone.now(),
            warnings=[*imported.warnings, *_suspected_names(imported)][:MOST_WARNINGS],
        )
        candidates.store(run, proposals.batch(claims, WHY, snapshot, source.sensitivity), snapshot)
    return run


def _text(path: str, data: bytes) -> str:
    try:
        return "\n".join(split_lines(decode(data, "")[0])) if data.strip() else ""
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def _refuse_errors(imported: Imported) -> None:
    errors = list(imported.errors)
    for file in imported.files:
        # The claims are screened too, since YAML can spell a character as an escape.
        places = [(1, [file.path]), *((at, [line]) for at, line in enumerate(file.text.split("\n"), 1))]
        places += [(each.line, list(each.claim.texts)) for each in file.stated]
        for line, texts in places:
            if found := screen.forbidden(texts) or ("a null character" if "\0" in "".join(texts) else ""):
                errors.append(f"{file.path}, line {line}: it holds {found}, which may not be stored.")
                break
    if errors:
        more = [f"And {len(errors) - MOST_ERRORS} more."] if len(errors) > MOST_ERRORS else []
        raise Refusal("\n".join(["Nothing was imported.", *errors[:MOST_ERRORS], *more]))
    if not imported.files:
        raise Refusal("No card was found. A card is a Markdown file with an id and a type in its front matter.")


def _suspected_names(imported: Imported) -> Iterator[str]:
    for file in imported.files:
        for each in file.stated:
            if screen.suspects_a_name(each.claim.object_text):
                yield f"{file.path}, line {each.line} may hold a person's name. What is accepted is permanent."
                break


def _lines(imported: Imported) -> tuple[list[Segment], list[Cited]]:
    """A segment for each place that states something, and each claim pointing at its place."""
    segments: list[Segment] = []
    claims = []
    for file in imported.files:
        lines = file.text.split("\n")
        in_order = sorted(file.stated, key=lambda each: (each.line, each.length))
        for (first, length), stated in itertools.groupby(in_order, lambda each: (each.line, each.length)):
            span = first, min(first + length - 1, len(lines))
            text = "\n".join(lines[first - 1 : span[1]])
            pointer = Pointer(len(segments), 0, len(segments), len(text))
            segments.append(Segment(text, f"{file.path} {line_locator(span)}", span, kind="code"))
            claims += [Cited(each.claim, (pointer,)) for each in stated]
    return segments, claims
