"""All that a person says about how a table is mapped."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath

from extraction.readers import Options
from ontology.claims import Json

LONGEST_NAME = 100


@dataclass(frozen=True)
class Selection:
    """Which records of a file are meant."""

    options: Options = field(default_factory=Options)
    # The dotted path of a list in JSON.
    records: str = ""
    # A sheet or table: by its name, or by its place among those that are not blank.
    table: str = ""
    place: int | None = None
    sql: str = ""


@dataclass(frozen=True)
class Spec:
    # Runs of one name belong together: each is compared with what those before it said.
    name: str
    template: str
    key: str = ""
    # By column.
    prefixes: dict[str, str] = field(default_factory=dict)
    # A cell with exactly this text counts as empty.
    null: str = ""
    prune: bool = False
    force: bool = False
    selection: Selection = field(default_factory=Selection)

    @property
    def variables(self) -> set[str]:
        return {quoted or bare for quoted, bare in re.findall(r'(?<!\S)\?(?:"([^"]+)"|(\S+))', self.template)}

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Json) -> "Spec":
        chosen = data["selection"]
        return cls(**data | {"selection": Selection(**chosen | {"options": Options(**chosen["options"])})})


def name_of(path: str) -> str:
    return re.sub(r"[^\w.-]+", "-", PurePosixPath(path).stem).strip("-")[:LONGEST_NAME] or "source"
