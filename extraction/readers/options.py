from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """What a person has said about a file. Whatever is left empty is worked out from its content."""

    format: str = ""
    encoding: str = ""
    delimiter: str = ""
    # For a chat's dates: dmy or mdy.
    date_order: str = ""

    @classmethod
    def of(cls, given: Mapping[str, str | None]) -> "Options":
        spelled = {name: value for name, value in given.items() if value}
        return cls(**spelled | ({"delimiter": "\t"} if spelled.get("delimiter") in ("tab", "\\t") else {}))
