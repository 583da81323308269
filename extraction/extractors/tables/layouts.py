"""What a table's headings give away: the tool that exported it, its kind of record, and what each column is for."""

import re
from collections.abc import Sequence
from importlib import resources

import yaml

from extraction.privacy.columns import heading_words

_DATA = yaml.safe_load((resources.files(__package__) / "layouts.yaml").read_text("utf-8"))
_NAMING = re.compile(r"(?P<thing>[a-z]+(?: [a-z]+)?) (?:id|name|number|no|title|code)")
_STAGED = re.compile(r"(?P<thing>[a-z]+(?: [a-z]+)?) (?:stage|status|phase)")


def words_of(heading: str) -> str:
    return " ".join(heading_words(heading))


def is_for(purpose: str, heading: str) -> bool:
    return bool(re.search(_DATA[purpose], words_of(heading)))


def tool_of(headings: Sequence[str]) -> tuple[str, int] | None:
    """Its name, and the column that shows it best."""
    prefixed = [
        at for at, each in enumerate(headings) if each.partition(" - ")[0] in _DATA["prefixed"]["by"] and " - " in each
    ]
    if len(prefixed) > 1:
        return _DATA["prefixed"]["tool"], prefixed[0]
    found = {name: [_among(headings, tool[part]) for part in ("own", "usual")] for name, tool in _DATA["tools"].items()}
    name, (own, usual) = max(found.items(), key=lambda each: 3 * len(each[1][0]) + len(each[1][1]))
    return (name, [*own, *usual][0]) if own or len(usual) >= 3 else None


def record_of(headings: Sequence[str]) -> tuple[str, int] | None:
    """The kind of record, and the column that names it: the thing that has the stage, or else the first id or name."""
    said = [words_of(each) for each in headings]
    named = [(_STAGED.fullmatch(each), at) for at, each in enumerate(said)]
    for name, telling in _DATA["records"].items():
        if columns := _among(headings, telling):
            return name, columns[0]
    # After a bare "id", an `account_id` points to some other record.
    has_own_id = "id" in said[:1]
    named += [
        (_NAMING.fullmatch(each), at)
        for at, each in enumerate(said[: 8 if has_own_id else 3])
        if not (has_own_id and each.endswith(" id"))
    ]
    things = ((match["thing"], at) for match, at in named if match)
    return next(((thing.capitalize(), at) for thing, at in things if thing.split()[-1] not in _DATA["no_record"]), None)


def _among(headings: Sequence[str], listed: Sequence[str]) -> list[int]:
    wanted = set(map(words_of, listed))
    return [at for at, each in enumerate(headings) if words_of(each) in wanted]
