"""A first mapping for a table, for a person to edit. It uses no personal column, and no free text but a title."""

import re
from collections.abc import Sequence

from extraction.extractors import profiles
from extraction.extractors.profiles import Column
from extraction.extractors.tables import layouts
from extraction.privacy import columns
from extraction.privacy.column_choices import PERSONAL
from extraction.tables.spec import Spec
from extraction.tables.table_files import Table, variable_of
from extraction.tables.template import Template
from ontology.formats.cave.verbs import Verbs
from ontology.values.names import words

MOST_ATTRIBUTES = 12
_TITLES = re.compile(r"\b(?:name|title|subject|label)$|^название")
_POINTS_TO = re.compile(r"([a-z]+(?: [a-z]+)?) id")


def suggest(table: Table, found: Sequence[tuple[str, Column]], rows: int, name: str, verbs: Verbs) -> Spec:
    """Takes a sample of the table, each heading with its profile, the number of rows, and what the table is called."""
    vocabulary, record = verbs.vocabulary, layouts.record_of(table.columns)
    thing = _slug(record[0] if record else " ".join(words(name)[:1])) or "record"
    usable = {
        heading: column
        for heading, column in found
        if heading and column.filled and column.kind != PERSONAL and table.columns.count(heading) == 1
    }
    unique = [each for each, column in usable.items() if column.distinct == rows]
    titles = [each for each in usable if _TITLES.search(layouts.words_of(each)) and not _is_about_people(each)]
    # An opportunity is titled by its own name, and not by its account's.
    titles.sort(key=lambda heading: (not _slug(heading).startswith(thing), _is_a_firm(heading), heading not in unique))
    title = next((each for each in titles if usable[each].distinct > 0.8 * rows), "")
    key = next((each for each in unique if usable[each].kind == profiles.IDENTIFIER), title if title in unique else "")
    key = key or next((heading for heading in unique if heading in titles or _slug(heading) == thing), "")
    if not (subject := key or title or next(iter(usable), "")):
        return Spec(thing, "")
    kind = next((each for each in ("artifact", "element") if each in vocabulary.types), next(iter(vocabulary.types)))
    me, prefixes = f"?{variable_of(subject)}", {}
    lines, attributes = [f"{me} IS {kind if vocabulary.is_typed else thing}"], []
    if subject != title:
        prefixes[subject] = f"{thing}/"
        if title:
            lines.append(f"{me} HAS title: ?{variable_of(title)}")
    for heading, column in usable.items():
        other = _POINTS_TO.fullmatch(layouts.words_of(heading))
        if heading in (subject, title) or _is_about_people(heading) or layouts.is_for("system", heading):
            continue
        if column.kind == profiles.IDENTIFIER and other and vocabulary.any_verb:
            prefixes[heading] = f"{_slug(other[1])}/"
            lines.append(f"{me} HAS-{_slug(other[1]).upper()} ?{variable_of(heading)}")
            # Without its name, the other record's card would be titled by its id.
            for named in (named for named in usable if layouts.words_of(named) in (other[1], f"{other[1]} name")):
                lines.append(f"?{variable_of(heading)} HAS title: ?{variable_of(named)}")
        elif heading in titles and not (layouts.is_for("stage", heading) or _is_a_firm(heading)):
            continue
        elif column.kind in (profiles.CATEGORY, profiles.NUMBER, profiles.DATE) or _is_a_place(heading):
            attributes.append(heading)
    names = {_attribute(each, thing, verbs): each for each in reversed(attributes[:MOST_ATTRIBUTES])}
    lines += [f"{me} HAS {name}: ?{variable_of(each)}" for name, each in reversed(names.items())]
    null = next(
        (
            each
            for each in ("NULL", "null", "N/A", "(No value)")
            if any(each in table.texts(column) for column in usable)
        ),
        "",
    )
    return Spec(thing, "\n".join(lines) + "\n", key, prefixes, null)


def line_for(heading: str, template: Template) -> str:
    """One more line for a template: this column, as an attribute of what its first record line is about."""
    subject = next((name for line in template.lines for name in line.variables.values()), "id")
    spelled = subject if subject == variable_of(subject) else f'"{subject}"'
    return f"?{spelled} HAS {_attribute(heading, 'record', template.verbs)}: ?{variable_of(heading)}"


def _attribute(heading: str, thing: str, verbs: Verbs) -> str:
    name = _slug(heading).removeprefix(f"{thing}-")[:60] or "value"
    # A bare `status` or `owner` would mean the card's own.
    return name if verbs.attribute(name) == f"has:{name}" else f"{thing}-{name}"


def _is_about_people(heading: str) -> bool:
    return any(columns.by_heading(word) == columns.PERSON for word in columns.heading_words(heading)[:1])


def _is_a_place(heading: str) -> bool:
    return columns.heading_words(heading)[-1:] in (["city"], ["country"], ["region"])


def _is_a_firm(heading: str) -> bool:
    return columns.by_heading(heading) == columns.ORGANISATIONS


def _slug(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "-", text).strip("-").lower()
