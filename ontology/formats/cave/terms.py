"""CAVE's words and literals, and how they stand for card ids and values."""

import re
from urllib.parse import quote, unquote

from ontology.claims import Value

_TOKEN = re.compile(r'`[^`]*`|"[^"]*"|[^ \t]+')
_BEFORE_COMMENT = re.compile(r'(?:[^;"`]++|"[^"]*+"?|`[^`]*+`?)*+')
_LITERAL = re.compile(r'`[^`]*`|"[^"]*"')
_VERB = re.compile(r"[A-Z][A-Z-]*")
_METADATA = re.compile(r"[@#].*|\+/-.*|!|\([^)]*σ\)")
_WORD = re.compile(r'[^\s;"`:]+')
_UNIT = r"[A-Za-z%$][A-Za-z0-9%$]*(?:/[A-Za-z0-9%$]+)*"
_AMOUNT = rf"-?[0-9]+(?:\.[0-9]+)?(?:[TBMK]? {_UNIT}|[A-Za-z%]*)"
_NUMBER = re.compile(rf"~?{_AMOUNT}(?: -> {_AMOUNT})?")
_DATE = re.compile(r"~?[0-9]{4}-(?:Q[1-4]|H[12]|W[0-9]{1,2}|(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12][0-9]|3[01]))?)")
_UNSAFE = re.compile(r'[\s;"`]|%(?=[0-9A-Fa-f]{2})')
QUALIFIERS = ("WHEN", "UNLESS", "VIA", "BECAUSE")


def split(line: str) -> tuple[list[str], str]:
    """A line's tokens, literals with their quotes, and its comment."""
    head, comment = without_comment(line)
    return _TOKEN.findall(head), comment


def without_comment(line: str) -> tuple[str, str]:
    end = _BEFORE_COMMENT.match(line).end() if ";" in line else len(line)  # type: ignore[union-attr]
    return line[:end], line[end + 1 :].strip()


def is_literal(token: str) -> bool:
    return bool(_LITERAL.fullmatch(token))


def is_verb(token: str) -> bool:
    return bool(_VERB.fullmatch(token))


def is_metadata(token: str) -> bool:
    return bool(_METADATA.fullmatch(token))


def is_word(text: str) -> bool:
    """Whether it can stand without quotes wherever a name can."""
    return bool(_WORD.fullmatch(text)) and not is_metadata(text) and text not in ("NOT", *QUALIFIERS)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_reading(text: str) -> bool:
    """A number, a trajectory or a date, which is a value wherever it stands."""
    return bool(_NUMBER.fullmatch(text) or _DATE.fullmatch(text))


def content(token: str) -> str:
    return token[1:-1] if is_literal(token) else token


def quoted(text: str) -> str:
    return f"`{text}`" if '"' in text else f'"{text}"'


def term_of(key: str) -> str:
    """How CAVE writes a card's id."""
    return key if is_word(key) or (is_literal(key) and key_of(key) == key) else quoted(key)


def key_of(term: str) -> str:
    """The id that a term names. `crm` and `"crm"` are two things in CAVE, so quotes that were not needed stay."""
    if not is_literal(term):
        return term.replace(" ", "-")
    return term[1:-1] if term_of(term[1:-1]) == term else term


def value_from(payload: str) -> Value:
    if is_literal(payload):
        return Value(payload[1:-1], "code" if payload[0] == "`" else "text")
    if is_reading(payload):
        return Value(payload, "number" if is_number(payload) else "date")
    return Value(payload, "boolean" if payload in ("true", "false") else "atom")


def payload_of(value: Value) -> str:
    if value.kind == "code" and "`" not in value.text:
        return f"`{value.text}`"
    is_bare = is_reading(value.text) if value.kind in ("number", "date") else value.kind in ("atom", "boolean")
    return value.text if is_bare else quoted(value.text)


def as_word(text: str) -> str:
    """A context or a tag is one word, so what would end it is percent-escaped."""
    return _UNSAFE.sub(lambda match: quote(match[0], safe=""), text)


def from_word(word: str) -> str:
    try:
        return unquote(word, errors="strict")
    except UnicodeDecodeError:
        return word


def escaped(text: str) -> str:
    """For text that no literal can hold, since CAVE has no escapes of its own."""
    return re.sub(r'[%"`]|[^\S ]|^ | $', lambda match: quote(match[0], safe=""), text)
