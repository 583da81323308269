"""Which columns of a table are personal, by their headings and by what they hold."""

import re
from collections.abc import Iterable, Sequence

from extraction.privacy import dictionary, lexicon, screen
from extraction.privacy.detectors import people
from extraction.privacy.lexicon import LETTERS, fold

EMPTY = frozenset({"", "null", "none", "n/a", "na", "-", "nan", "(none)", "(blank)", "(no value)", "unknown"})
# A column of record ids, amounts or dates, in which a long number is not a phone number.
FIGURES = "FIGURES"
ORGANISATIONS = "ORGANISATIONS"
PERSON = "PERSON"
# First or last names, which are hidden whatever else the words mean.
NAMES = "NAMES"
# Free text that names people here and there.
NOTES = "NOTES"
JUDGED = 24

# The first that matches a heading's words decides.
_HEADINGS = {
    "ID": r"ssn|social security|passport|national id|tax id|birth\w*|dob|iban|bank account|card number|salary|"
    r"gender|sex|religio\w+|ethnic\w*|nationality|marital|disabilit\w+|diagnosis|sexual orientation|"
    r"geburts\w+|naissance|nacimiento|рождения",
    "SECRET": r"password|passwd|secret|api key|access token|пароль",
    "": r"(?:status|type|count|title|role|stage|source|reason|category|department|team|domain|opt out|"
    r"method)$|^(?:is|has)",
    "EMAIL": r"e ?mails?|courriel|correo|почта",
    "PHONE": r"\w*phones?|tel|telefon\w*|telefono|mobile|mobil|cell|fax|whatsapp|handy|телефон",
    "IP": r"ip",
    "ADDRESS": r"address\w*|addr|street|zip\w*|postal\w*|postcode|post code|adresse|anschrift|strasse|plz|direccion|"
    r"адрес|(?:lat|lng|lon|latitude|longitude|coordinates|geolocation|gps)$",
    "PROFILE": r"linkedin|linked in|twitter|facebook|instagram|skype|telegram|"
    r"(?:github|slack|discord|user) (?:handle|profile|username)|^(?:handle|github|discord)$",
    FIGURES: r"(?:ids?|uuid|number|no|nr|code|sku|ref|amount|price|value|total|revenue|date|at|time|quantity)$|^id",
    PERSON: r"(?:first|last|middle|given|family|full|maiden|nick|sur|fore|user) ?name|^first$|^last$|contacts?|person|"
    r"owner|assignee|assigned|responsible|manager|rep|salesperson|author|employee|candidate|patient|attendee|"
    r"requester|reporter|approver|recruiter|agent|^(?:ae|sdr|bdr|csm)$|"
    r"\w+ed by|vorname|nachname|ansprechpartner|kontakt|verantwortlich\w*|"
    r"prenom|responsable|apellidos?|contacto|имя|фамилия|отчество|фио|контакт|ответственныи|кем \w+",
    ORGANISATIONS: r"company|organi[sz]ation|account|employer|supplier|vendor|product|brand|city|country|region|state|"
    r"firma|unternehmen|entreprise|societe|empresa|компания",
}
_PATTERNS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in _HEADINGS.items()}
# The town or country of an address names nobody.
_PLACE = re.compile(r"\b(?:city|town|country|region)$")
_NAME = re.compile(
    r"\b(?:(?:first|last|middle|given|family|maiden|sur|fore) ?name|vorname|nachname|prenom|apellidos?|"
    r"фамилия|отчество)$"
)
# Many firms bear a person's name. An account or a supplier may well be a person.
_FIRM = re.compile(
    r"\b(?:compan(?:y|ies)|organi[sz]ation|employer|brand|firma|unternehmen|entreprise|societe|empresa|компания)\b"
)
HIDDEN = frozenset(_HEADINGS) - {"", FIGURES, ORGANISATIONS, PERSON}


def kind_of(heading: str, values: Sequence[str]) -> str:
    """Takes a sample of the column's cells. Empty for a column about which nothing is known."""
    words, filled = " ".join(heading_words(heading)), _filled(values)
    kind = by_heading(heading)
    if kind in HIDDEN and are_flags(filled):
        return ""
    if kind == PERSON:
        return NAMES if _NAME.search(words) else PERSON
    if kind not in ("", ORGANISATIONS) or (kind and (_FIRM.search(words) or _PLACE.search(words))):
        return kind
    judged = filled[:: len(filled) // JUDGED + 1]
    wordy = [value[:400] for value in judged if people.possible_names(value.title(), given_only=False)]
    # Towns and brands are often single given names, so there it takes full names.
    named = [value for value in wordy if (not kind or " " in value) and people.is_name(value)]
    share = 0.7 if kind else 0.35 if "name" in words else 0.5 if any(" " in value for value in named) else 0.6
    if named and len(named) >= len(judged) * share:
        return PERSON
    is_prose = sum(value.count(" ") for value in judged) >= 4 * len(judged) > 0
    return kind or (NOTES if is_prose or any(map(people.believed_in, wordy)) else "")


def is_personal(heading: str, values: Sequence[str]) -> bool:
    """Goes by lists of names alone, so that a mapping needs no language model."""
    kind, filled = by_heading(heading), _filled(values)
    is_of_firms = kind == ORGANISATIONS and _FIRM.search(" ".join(heading_words(heading)))
    if are_flags(filled) or kind == FIGURES or is_of_firms:
        return False
    if kind in HIDDEN:
        return True
    if kind == PERSON:
        return sum(map(_is_a_team, filled)) < 0.8 * len(filled)
    says_name = not kind and heading_words(heading) == ["name"]
    named = sum(len(value) < 60 and _is_a_name(value, alone=says_name) for value in filled)
    return named >= len(filled) * (0.7 if kind else 0.5)


def by_heading(heading: str) -> str:
    words = " ".join(heading_words(heading))
    if _PLACE.search(words):
        return ORGANISATIONS
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(words)), "")


def are_flags(values: Iterable[str]) -> bool:
    return all(value.lower() in ("true", "false", "yes", "no", "y", "n", "0", "1") for value in values)


def _filled(values: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(value for value in values if value.lower() not in EMPTY))


def _is_a_team(value: str) -> bool:
    words = {fold(word) for word in LETTERS.findall(value)}
    return not words or (
        not screen.suspects_a_name(value)
        and any(word in listed for word in words for listed in (lexicon.ROLES, lexicon.ORGANISATION, lexicon.TOOLS))
    )


def _is_a_name(value: str, *, alone: bool) -> bool:
    """With `alone`, a common given name is enough."""
    words = [fold(word) for word in LETTERS.findall(value)]
    if not 1 <= len(words) <= 4 or re.search(r"[\d&@/_]", value) or _is_a_team(value):
        return False
    if " " not in value:
        return alone and words[0] in lexicon.given_names("en") and words[0] not in lexicon.EVERYDAY
    given = any(word in lexicon.given_names() and word not in lexicon.EVERYDAY for word in (words[0], words[-1]))
    capitals = all(word[0].isupper() or word in lexicon.PARTICLES for word in value.split())
    return given and (capitals or (value.islower() and all(map(lexicon.is_listed, words))))


def heading_words(heading: str) -> list[str]:
    return [fold(word) for word in LETTERS.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))]


def names_no_person(cell: str) -> bool:
    """An owner may be "Sales operations", "EMEA queue" or a whole sentence rather than a person."""
    first = re.split(r"[<(;]", cell)[0] or cell
    words = [fold(word) for word in LETTERS.findall(first)]
    inner = (word for word in words[1:-1] if len(word) > 2 and word not in lexicon.PARTICLES)
    if len(words) > 6 or any(map(dictionary.is_function_word, inner)):
        return not people.is_name(first)
    # In a list of contacts, each with an address, one that looks like a team is still among people.
    return ";" not in cell and "@" not in cell and people.is_nobody(first)
