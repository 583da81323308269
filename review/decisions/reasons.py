"""Checks what a person types beside a decision: a reason, a question or an answer."""

from extraction.privacy import screen
from ontology.errors import Refusal

LONGEST_REASON = 2000


def check_text(text: str) -> None:
    if len(text) > LONGEST_REASON or "\0" in text:
        raise Refusal(f"A reason is plain text of at most {LONGEST_REASON:,} characters.")
    if found := screen.forbidden([text]):
        raise Refusal(f"The text holds {found}, which may not be stored. Take that out.")


def require_text(text: str, if_empty: str) -> None:
    check_text(text)
    if not text:
        raise Refusal(if_empty)


def name_warning(reason: str) -> str:
    said = "The reason may hold a person's name. The audit trail is permanent, so prefer roles to names."
    return said if screen.suspects_a_name(reason) else ""
