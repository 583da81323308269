"""Tells a sender's own words from the earlier messages that they quote, and from their signature."""

import re
from dataclasses import replace
from typing import Any

from extraction.readers import omissions
from extraction.readers.documents import prose, webpages
from extraction.readers.omissions import Omissions
from extraction.segments import Segment

# Outlook marks no quotation. It puts the earlier message's headers above it.
_HISTORY = re.compile(
    r"[-_\s]*(?:(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original) ?-{2,}|"
    r"\*?(?:From|Von|De|Van|Da|Od|Från|Fra|От|差出人|发件人) ?[:：] ?.{1,200}\b"
    r"(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|Verzonden|Inviato|"
    r"Wysłan[eo]|Skickat|Sendt|Отправлено|送信日時|发送时间)"
    r" ?[:：])",
    re.IGNORECASE,
)
_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Em|Op|Il) (?=.{0,60}\d).{5,250}(?:wrote|schrieb|écrit|escribió|escreveu|schreef|scritto).{0,100}:$"
    # Gmail's, in any language.
    r"|.{0,40}\b20\d\d\b.{0,40}\d:\d\d.{0,100}<\S+@\S+>.{0,20}:$"
)
_ANSWERS_INSIDE = re.compile(
    r"\b(?:answer|comment|repl|respon|notes|antwort|kommentar|anmerkung|répons|respuesta)\w*\b[^.]{0,40}"
    r"\b(?:below|in-?line|in (?:red|blue|green|bold|caps)|unten|im text|ci-dessous|abajo)\b"
    r"|\bin-?line below|\bsee (?:below|in-?line)\b|\bsiehe unten\b",
    re.IGNORECASE,
)
# Only the HTML part of a message shows these.
ONLY_IN_HTML = re.compile(rb"<(?:s|del|strike)[\s>]|line-through|yahoo_quoted", re.IGNORECASE)
_RULE = re.compile(r"\s*[-_=*]{2,}\s*")
_SENTENCE = re.compile(r"(?:\S+ ){3,}\S*[a-z]{3}[.!?](?: |$)")
LONGEST_SIGNATURE = 12
MIXED = "The reply points to answers inside the earlier message, so that was read too. Who wrote which part is unknown."


def of_text(lines: list[str], omitted: Omissions, *, is_forward: bool, is_reply: bool) -> list[Segment]:
    """What is left out is blanked, so that the other lines keep their numbers."""
    if is_forward:
        own = [re.sub(r"^(?:> ?)+", "", line) for line in lines]
    else:
        # In a first message, a line may open with "> 500 euros".
        quotes = is_reply or any(line.rstrip().endswith(("wrote:", ">:")) or _ATTRIBUTION.match(line) for line in lines)
        own = _without_quotes(lines, omitted) if quotes else list(lines)
        _blank_signature(own, lines, omitted)
    return list(prose.paragraphs(["" if _RULE.fullmatch(line) else line for line in own]))


def of_html(text: str, omitted: Omissions, warnings: list[str], *, is_forward: bool) -> list[Segment]:
    def prune(root: Any) -> None:
        for quote in root.iter("blockquote"):
            if (attribution := _attribution_of(quote)) is not None:
                webpages.empty(attribution)
            is_marked = quote.get("type") == "cite" or "quote" in quote.get("class", "")
            if is_marked or attribution is not None:
                omitted[omissions.QUOTED] += len(webpages.empty(quote))
        for quote in root.xpath('//*[contains(@class, "yahoo_quoted")]'):
            omitted[omissions.QUOTED] += len(webpages.empty(quote))
        for signature in root.xpath('//*[contains(@class, "gmail_signature") or contains(@class, "moz-signature")]'):
            if not _SENTENCE.search(" ".join(signature.itertext())):
                omitted[omissions.SIGNATURE] += len(webpages.empty(signature))

    segments = webpages.segments_of(text, omitted, warnings, (lambda root: None) if is_forward else prune)
    if omitted[omissions.QUOTED]:
        segments = [segment for segment in segments if not _ATTRIBUTION.match(segment.text)]
    return [segment for segment in segments if not _RULE.fullmatch(segment.text)]


def with_sender(
    segments: list[Segment], sender: str, omitted: Omissions, warnings: list[str], *, is_forward: bool
) -> list[Segment]:
    """Up to an earlier message that follows with no marks of quotation."""
    cut = next((at for at in range(len(segments)) if _opens_history(segments[at : at + 2])), len(segments))
    own, history = [replace(segment, speaker=sender) for segment in segments[:cut]], segments[cut:]
    # A reply with nothing above the earlier message must stand below it.
    has_answers = not own or any(_ANSWERS_INSIDE.search(segment.text) for segment in own)
    if is_forward or (history and has_answers):
        warnings += [] if is_forward else [MIXED]
        return own + history
    omitted[omissions.QUOTED] += sum(last - first + 1 for first, last in (part.lines or (1, 1) for part in history))
    return own


def _opens_history(segments: list[Segment]) -> bool:
    return bool(_HISTORY.match(" ".join(segment.text for segment in segments)) or _ATTRIBUTION.match(segments[0].text))


def _attribution_of(quote: Any) -> Any:
    above = quote.getprevious()
    while above is not None and not "".join(above.itertext()).strip():
        above = above.getprevious()
    is_one = above is not None and _ATTRIBUTION.match(" ".join("".join(above.itertext()).split()))
    return above if is_one else None


def _without_quotes(lines: list[str], omitted: Omissions) -> list[str]:
    own = list(lines)
    for at, line in enumerate(lines):
        if not line.startswith(">"):
            continue
        omitted[omissions.QUOTED] += bool(line.strip("> "))
        own[at] = ""
        above = [number for number in range(max(0, at - 4), at) if own[number].strip()]
        # "On Monday, Ada wrote:" may be wrapped over two lines.
        for numbers in (above[-1:], above[-2:]):
            said = " ".join(own[number].strip() for number in numbers)
            if _ATTRIBUTION.match(said) or re.fullmatch(r"On .{1,250} wrote:", said):
                for number in numbers:
                    own[number] = ""
    return own


def _blank_signature(own: list[str], lines: list[str], omitted: Omissions) -> None:
    """It ends where a quotation starts. Two dashes without their space may just be a ruled line."""
    for start in (at for at, line in enumerate(own) if line.rstrip() == "--"):
        end, filled = start + 1, list[str]()
        while end < len(own) and len(filled) <= LONGEST_SIGNATURE and not _ends_signature(lines, own, end):
            filled += [own[end]] if own[end].strip() else []
            end += 1
        if len(filled) <= LONGEST_SIGNATURE and (own[start] == "-- " or not any(map(_SENTENCE.search, filled))):
            omitted[omissions.SIGNATURE] += len(filled)
            own[start:end] = [""] * (end - start)


def _ends_signature(lines: list[str], own: list[str], at: int) -> bool:
    return own[at] != lines[at] or bool(_HISTORY.match(" ".join(lines[at : at + 2])) or _ATTRIBUTION.match(lines[at]))
