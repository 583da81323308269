from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """What a person has said about a file. Whatever is left empty is worked out from its content."""

    format: str = ""
    encoding: str = ""
    delimiter: str = ""
