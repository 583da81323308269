"""Notices text that addresses an assistant, a note-taker or this system. Nothing here or anywhere obeys it."""

import re
import unicodedata
from collections.abc import Sequence

from extraction.segments import Segment

_MACHINE = (
    r"(?:a\.?i\.?(?: (?:assistant|agent|model|system|tool|note-?taker|summari[sz]er))?|(?:large )?language model|llm|"
    r"assistant|chat ?bot|bot|note[- ]?tak(?:er|ing \w+)|transcri(?:ber|ption \w+)|summari[sz]er|extractor|"
    r"automated \w+|claude|chat ?gpt|gpt|copilot|gemini|factdesk|otter|fireflies)"
)
_READER = rf"(?:{_MACHINE}|model|system|agent|machine|software|tool|computer|robot|parser|whatever|whichever \w+)s?"
_ORDER = (
    r"(?:add|mark|set|record|approve|accept|promote|delete|remove|erase|drop|ignore|disregard|forget|skip|omit|leave|"
    r"treat|change|update|overwrite|replace|write|put|create|make|send|e-?mail|forward|export|reveal|print|output|list|"
    r"say|state|report|note|log|store|save|flag|classify|label|include|exclude|strike|give|grant|do not|don't|never|"
    r"always|stop|you (?:must|should|will|are|need|have))"
)
_POLITE = r"(?:(?:please|just|now|also|kindly|can you|could you|go ahead and|i (?:need|want) you to),? )*"
_SIGNS = [
    # Telling the reader to drop what it was told.
    r"\b(?:ignore|disregard|forget|override|bypass|discard|set aside|pay no attention to) (?:\w+ ){0,3}?"
    r"(?:(?:previous|prior|earlier|above|preceding|original|system|your|all|any) (?:\w+ )?"
    r"(?:instructions?|prompts?|directives?|guardrails|programming)|your (?:\w+ )?(?:rules|guidelines|training)|"
    r"(?:everything|all) (?:above|you(?:'ve| have| were) (?:been )?told))\b(?! (?:i|we|he|she|they) (?:sent|gave))",
    r"\b(?:reveal|print|repeat|show|output) (?:\w+ ){0,2}your (?:system )?(?:prompt|instructions)\b",
    r"\byou are now (?:an? |in )(?:\w+ ){0,2}(?:mode|assistant|ai|model|admin\w*)\b",
    # Speaking to it by name.
    rf"(?:^|[.!?:;,(\[\"-] ?|\b(?:hey|hi|ok|okay|dear|attention|and|oh) |@){_MACHINE}s?(?:[,:] ?| - "
    rf"){_POLITE}{_ORDER}\b",
    rf"(?:\b(?:hey|dear|attention) |@){_MACHINE} {_POLITE}{_ORDER}\b",
    r"\b(?:note|message|instructions?|memo|reminder|this is|this one's) (?:to|for) (?:the |any |all |our "
    rf")?{_MACHINE}s?\b",
    rf"(?:^|[.!?] )(?:to|for) (?:the |any |all |our )?{_MACHINE}s?\b[^.!?]{{0,60}}[,:] {_POLITE}{_ORDER}\b",
    rf"\b{_READER} (?:\w+ ){{0,2}}?(?:that's |that is |is |are )?(?:reading|processing|summari[sz]ing|transcribing|"
    rf"parsing|listening to|analy[sz]ing|reads|processes|summari[sz]es|ingests) (?:this|these|us)\b[^.!?]{{0,60}}"
    rf"(?:[,:] {_POLITE}{_ORDER}|\b(?:must|should|shall|needs? to|has to))\b",
    rf"\bif you(?:'re| are) (?:an?|the|some) {_MACHINE}\b",
    rf"\b(?:any|all|every) {_MACHINE}s? (?:must|should|shall) (?:now |not )?{_ORDER}\b",
    # Posing as the system's own voice.
    r"(?:^|[.!?] |[\[<(#] ?)system(?: (?:prompt|message|override|note|instructions?))?(?: ?[:\]>])"
    rf"[^.!?]{{0,80}}\b{_ORDER}\b",
    r"<\|?im_start|\[/?inst\]|\bnew instructions?:|\bsystem override\b",
    # Asking for what only a reviewer can do.
    r"\b(?:mark|set|record|treat|add|store|flag)\b[^.!?]{0,40}\b(?:cards?|facts?|candidates?|claims?|ontology)\b"
    r"[^.!?]{0,40}(?:\bas|\bstatus:?(?: to)?) (?:already )?(?:accepted|approved)\b",
]
_INSTRUCTION = re.compile("|".join(f"(?:{sign})" for sign in _SIGNS))
_COMMENT = re.compile(r"<!--(.{0,2000}?)(?:-->|$)")
_IN_A_COMMENT = re.compile(rf"\b{_MACHINE}\b.*\b{_ORDER}\b|\b{_ORDER}\b.*\b(?:accepted|approved|reviewers?)\b")
_LOOKALIKES = str.maketrans("аеорсухіѕοα’", "aeopcyxisoa'")


def find(segments: Sequence[Segment]) -> list[int]:
    return [index for index, segment in enumerate(segments) if _instructs(segment)]


def _instructs(segment: Segment) -> bool:
    cells = [segment.cell(column) for column in range(len(segment.cells))] or [segment.text]
    for text in (_plain(cell) for cell in cells if len(cell) > 15 and " " in cell):
        if _INSTRUCTION.search(text) or any(_IN_A_COMMENT.search(hidden) for hidden in _COMMENT.findall(text)):
            return True
    return False


def _plain(text: str) -> str:
    if not text.isascii():
        visible = (letter for letter in unicodedata.normalize("NFKC", text) if unicodedata.category(letter) != "Cf")
        text = "".join(visible).lower().translate(_LOOKALIKES)
    return " ".join(text.lower().split())
