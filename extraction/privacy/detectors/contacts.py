"""E-mail addresses and phone numbers, written or spoken. Dates, amounts and record ids must not match."""

import re
from collections.abc import Iterator

from extraction.privacy.hits import Hit

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}\s?[@＠][\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[^\W\d_]{2,24}\b")
_SPOKEN_EMAIL = re.compile(
    r"\b[\w.-]{1,40}(?: (?:dot|underscore|dash) \w{1,30}){0,3}\s?(?: at |[(\[]at[)\]])\s?[\w-]{1,40}"
    r"(?:\s?(?: dot |[(\[]dot[)\]])\s?\w{1,20}){0,2}?\s?(?: dot |[(\[]dot[)\]])\s?(?:com|org|net|io|edu|gov|[a-z]{2})\b"
    r"(?: dot [a-z]{2}\b)?",
    re.IGNORECASE,
)
_PROFILE = re.compile(r"(?:https?://)?(?:\w{2,3}\.)?(?:linkedin\.com/in|facebook\.com|t\.me|wa\.me)/[\w.%-]+/?")
_DIGITS = re.compile(
    r"(?<![\w.,/#$€£=-])(?:\(?\+\d{1,3}\)?[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?\d{1,15}"
    r"(?:(?:[ .\u00a0\u2011\u2013-]| - |[ ]?\(\d{1,5}\)[ ]?)\d{1,10}){0,6}"
    r"(?:\s?(?:x|ext\.?)\s?\d{1,6})?(?![\w%]|[.,:/-]\d)"
)
_DIGIT_WORD = r"(?:(?:double|triple) )?(?:oh|zero|one|two|three|four|five|six|seven|eight|nine)\b"
_SPOKEN_DIGITS = re.compile(rf"\b{_DIGIT_WORD}(?:[ ,-]{{1,2}}{_DIGIT_WORD}){{6,18}}", re.IGNORECASE)
_CALLS = re.compile(
    r"\b(?:call|ring|dial|text|sms|phone|tel|telephone|mobile|cell|fax|whatsapp|reach|contact|messages?|"
    r"call(?:ed|ing|s)|rang|phoned|texted|answering|(?:desk|office|home|work|direct|mob|ph|[tmp])(?=:)|"
    r"(?:my|his|her|their|your|direct|home|work) (?:\w+ )?(?:number|line))\b[^\d]{0,30}$",
    re.IGNORECASE,
)
_IDENTIFIES = re.compile(
    r"\b(?:id|order|invoice|ticket|case|record|deal|ref|reference|po|sku|part|serial|batch|lot|isbn|tracking|"
    r"opportunity|contract|quote|docket|version|build|block)\b[ .:#]*(?:(?:number|no|id|is|was)\b[ .:#]*){0,2}$",
    re.IGNORECASE,
)
_DATE = re.compile(
    r"(?:19|20)\d\d[-./ ][01]?\d[-./ ][0-3]?\d(?: \d\d)?|[0-3]?\d[-./][0-3]?\d[-./](?:19|20)?\d\d(?: \d\d)?"
)
_LONG_NUMBER = re.compile(r"(?<![\w.,/=_-])(?:\d{12,19}|\d{4}(?:[ -]\d{4}){2,3}(?:[ -]\d{1,3})?)(?![\w/-]|[.,]\d)")
_OTHER_NUMBER = re.compile(
    _DATE.pattern
    + r"|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d?(?:[ \u00a0]\d{3})+|[\d \u00a0]+000|\d+\.\d+|(?:(?:19|20)\d\d[ \u2013-]*)+"
    r"|\d+0 ?[\u2013-] ?\d+0|(?:\d{1,2}[ .-])+\d"
)
_IBAN = re.compile(r"\b[a-z]{2}[0-9]{2}(?:[a-z0-9]{11,30}|(?: [a-z0-9]{4}){2,7}(?: [0-9]{1,3})?)\b", re.I | re.ASCII)
_BIRTH = re.compile(
    r"\b(?:date of birth|dob|birthday|born on)(?: is|:)? (?:the )?"
    r"(\d\d?(?:st|nd|rd|th)?(?: of)? [a-z]{3,9},?(?: \d{4})?|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?(?:,? \d{4})?)\b",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\s?(?:[$€£%]|(?:usd|eur|gbp|dollars|euros|pounds|units|users|rows|items|kg|km)\b)", re.IGNORECASE)


def emails(text: str) -> Iterator[Hit]:
    if "@" in text or "＠" in text:
        yield from (Hit(*match.span(), "EMAIL") for match in _EMAIL.finditer(text))
    if "dot" in text.lower():
        yield from (Hit(*match.span(), "EMAIL") for match in _SPOKEN_EMAIL.finditer(text))


def accounts(text: str) -> Iterator[Hit]:
    """IBANs in any letter case, known by their check digits. Dates of birth are known by the words before them."""
    for match in _IBAN.finditer(text):
        code = match[0].replace(" ", "")
        if int("".join(str(int(sign, 36)) for sign in code[4:] + code[:4])) % 97 == 1:
            yield Hit(*match.span(), "ACCOUNT")
    yield from (Hit(*match.span(1), "ID") for match in _BIRTH.finditer(text))


def profiles(text: str) -> Iterator[Hit]:
    if "/" in text:
        yield from (Hit(*match.span(), "PROFILE") for match in _PROFILE.finditer(text))


def phones(text: str) -> Iterator[Hit]:
    for match in _DIGITS.finditer(text):
        if len(match[0]) > 5 and _is_phone(match, text[max(0, match.start() - 60) : match.start()]):
            yield Hit(*match.span(), "PHONE")
    yield from (Hit(*match.span(), "PHONE") for match in _SPOKEN_DIGITS.finditer(text))


def could_be_a_phone(text: str, start: int, end: int) -> bool:
    """For what the name model takes for one by its context."""
    number = text[start:end]
    is_other = _IDENTIFIES.search(text[max(0, start - 60) : start]) or _UNIT.match(text, end) or _DATE.fullmatch(number)
    return 7 <= sum(map(str.isdigit, number)) <= 18 and not is_other and not re.search(r"[a-wyzA-WYZ,:]|000$", number)


def cards(text: str) -> Iterator[Hit]:
    """Of any issuer and length, by the check digit. One record id in ten passes that, so it is not for cells."""
    for match in _LONG_NUMBER.finditer(text):
        digits = [int(digit) for digit in reversed(match[0]) if digit.isdigit()]
        total = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
        if not total % 10 and not _IDENTIFIES.search(text[max(0, match.start() - 60) : match.start()]):
            yield Hit(*match.span(), "CARD")


def _is_phone(match: re.Match[str], before: str) -> bool:
    number = re.split(r"\s?(?:x|ext)", match[0])[0]
    digits = sum(map(str.isdigit, number))
    if not 6 <= digits <= 15 or _UNIT.match(match.string, match.end()):
        return False
    if "+" in number:
        return digits > 7 and not re.fullmatch(r"\+\d+\.\d{1,2}|\+\d{1,3}(?:[ .]\d{3})*[ .]?000", number)
    if re.search(r"\b(?:phone|tel|telephone|mobile|cell|fax)\.?(?: number)?(?::| is) ?$", before, re.IGNORECASE):
        return not re.search(r"\d\.\d\d?$|^(?:19|20)\d\d-\d\d-", number)
    if _IDENTIFIES.search(before) or _OTHER_NUMBER.fullmatch(number):
        return False
    if _CALLS.search(before):
        return True
    groups = re.findall(r"\d+", number)
    if len(groups) == 1:
        return bool(re.fullmatch(r"0[1-9]\d{8,9}", number))
    marked = number[0] in "(0" or bool(re.fullmatch(r"\d{3}-\d{4}", number))
    return digits > 6 and (marked or (len(groups) > 2 and digits > 7 and not re.match(r"20[0-3]\d\D", number)))
