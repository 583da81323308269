"""Keys, tokens and passwords."""

import re
from collections.abc import Iterator

from extraction.privacy.hits import Hit

KEY_OPENS = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----")
KEY_CLOSES = re.compile(r"-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----")
# Where a pattern has a group, only the group is hidden.
_SHAPES = re.compile(
    r"""
    \b(?:sk|pk|rk)[-_](?:live|test|ant|proj)[-_][\w-]{8,} | \bsk-[A-Za-z0-9]{20,}
    | \b(?:gh[pousr]|github_pat|hf|npm|whsec|shpat|dop_v1|lin_api|ntn)_\w{16,} | \b(?:glpat|pat-\w{3})-[\w-]{16,}
    | \bxox[a-z]-[\w-]{10,} | \b(?:AKIA|ASIA)[A-Z0-9]{16}\b | \bAIza[\w-]{30,} | \bSG\.[\w-]{16,}\.[\w-]{16,}
    | \beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{4,} | \b\d{8,10}:AA[\w-]{30,}
    | hooks\.slack\.com/services/([\w/]{20,})
    | ://([^\s/:@]{0,100}:[^\s/]{1,200})@
    | (?i:[?&](?:\w{0,20}[_-]?(?:token|key|secret|signature)|pwd|password|sig|auth)=)([^\s&#"'<>)]{6,})
    | \b(?:Bearer|Basic)\s+((?=[\w.~+/-]*\d)[\w.~+/-]{16,}=*)
    """,
    re.VERBOSE,
)
_NAMED = re.compile(
    r"""(?<![a-z])(?P<what>pass(?:word|wd|code|phrase)|pwd?|pin(?:\ code)?|secret(?:[ _-](?:access[ _-])?key)?|token
          |(?:api|access|private|license|licence)[ _-]?key)(?![a-z])
        (?:\ (?:for|to|on|of)(?:\ [\w'.-]+){1,4}?)?["']?
        (?P<joint>\s*[:=]\s*|(?:\ (?:is|was|to|be|will|now|still|just|set|changed))+[:,]?\s+|['’]s\s+|\s+)
        (?P<quote>["'`“]?)(?P<value>[^\s"'`”]{3,200})""",
    re.IGNORECASE | re.VERBOSE,
)


_SPELLED_OUT = re.compile(
    r"\b(?:door|gate|alarm|access|entry|safe|security|verification|one-time|2fa|otp|backup|recovery) "
    r"code\b[^.\d]{0,40}(\d{4,8}#?)"
    r"|\b(?:pass ?phrase|seed phrase|recovery phrase)(?: for (?:\w+ ){1,3}?\w+)?(?: is|:) (?!in |on |"
    r"stored|kept|the |not |\[)(\w+(?: \w+){2,23})",
    re.IGNORECASE,
)
_LOGGING_IN = re.compile(r"\b(?:passwords?|passwd|pw|creds|credentials|log ?in|sign ?in)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;:\"'`()\[\]]{7,64}[^\s,;:.?\"'`()\[\]]")


def secrets(text: str) -> Iterator[Hit]:
    for opening in KEY_OPENS.finditer(text):
        closing = KEY_CLOSES.search(text, opening.end())
        yield Hit(opening.start(), closing.end() if closing else len(text), "SECRET")
        if not closing:
            break
    for match in _SHAPES.finditer(text):
        yield Hit(*match.span(match.lastindex or 0), "SECRET")
    for match in _NAMED.finditer(text):
        value = match["value"].rstrip(".,;)?")
        if _is_secret(match, value):
            yield Hit(match.start("value"), match.start("value") + len(value), "SECRET")
    yield from (Hit(*match.span(match.lastindex or 0), "SECRET") for match in _SPELLED_OUT.finditer(text))
    for about in _LOGGING_IN.finditer(text):
        for word in _WORD.finditer(text, text.rfind(" ", 0, max(0, about.start() - 80)) + 1, about.end() + 120):
            if _is_mixed(word[0]):
                yield Hit(*word.span(), "SECRET")


def _is_mixed(word: str) -> bool:
    """Letters, digits and a sign or a change of case, as in a password but not in an id such as INV-2093."""
    has_both = re.search(r"[a-z]{2}", word) and re.search(r"\d", word)
    return bool(
        has_both and not re.search(r"/|\.\w\w", word) and re.search(r"\w[!#$%^&*@?+]|\d.*[A-Z]|[a-z][_-]?[A-Z]", word)
    )


def _is_secret(match: re.Match[str], value: str) -> bool:
    """Tells "the password is tulip-88" from "the password is stored in the vault"."""
    if value.startswith(("[", "<", "$", "{", "http", "***")) or len(value) < 4:
        return False
    for_people = match["what"].lower().startswith("p") and "key" not in match["what"].lower()
    digits, letters = any(map(str.isdigit, value)), any(map(str.isalpha, value))
    odd = digits or bool(re.search(r"[a-z][A-Z]|\w[!@#$%^&*]|\w-\w+-\w", value))
    if not for_people:
        return odd and letters and len(value) >= (8 if match["joint"].strip() else 16)
    if not match["joint"].strip():
        return digits and (letters or value.isdigit()) and not re.match(r"\d+-[a-z]", value)
    ends_line = match.end() == len(match.string) and match["joint"].strip() in ":="
    return odd or bool(match["quote"]) or "=" in match["joint"] or (ends_line and match["value"] == value)
