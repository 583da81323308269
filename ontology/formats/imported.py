"""What a format's reader hands to an import."""

from dataclasses import dataclass, field

from ontology.claims import Claim


@dataclass(frozen=True, slots=True)
class Stated:
    claim: Claim
    # The line of its file, from 1, and how many lines it takes.
    line: int
    length: int = 1


@dataclass
class ImportedFile:
    path: str
    text: str
    stated: list[Stated] = field(default_factory=list)
    # The file's own sensitivity label, if it has one.
    label: str | None = None


@dataclass
class Imported:
    files: list[ImportedFile] = field(default_factory=list)
    # Each names its file and line.
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
