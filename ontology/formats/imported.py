"""What a format's reader hands to an import."""

from dataclasses import dataclass, field

from ontology.claims import Claim


class Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line

    def within(self, path: str) -> str:
        return f"{path}, line {self.line}: {self}."


@dataclass(frozen=True, slots=True)
class Stated:
    claim: Claim
    # The line of its file, from 1, and how many lines it takes.
    line: int
    length: int = 1
    # The words that the file itself gives as evidence, in place of its own lines.
    quote: str = ""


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
    format: str = ""
    # The name of a source class, if the file gives one.
    source_class: str = ""
    # Files that state no claim, but that an export should give back.
    attachments: list[ImportedFile] = field(default_factory=list)
    # Each names its file and line.
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
