import datetime
import difflib
import html
import re
from collections.abc import Iterable

from django import template
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.timesince import timesince

from extraction.candidates import statements
from ontology.access import Access
from ontology.claims import CITING, Claim, Ref
from ontology.models import Module
from ontology.sensitivity import Sensitivity
from review.models import Notice
from review.team import notices

register = template.Library()


@register.simple_tag(takes_context=True)
def card_url(context: template.Context, module: Module, key: str) -> str:
    """A look at the past stays in the past."""
    snapshot = context.get("snapshot")
    past = {"as_of": snapshot.revision} if snapshot and snapshot.revision < module.revision else {}
    return module.card_url(key, **past)


@register.filter
def sentence(claim: Claim, module: Module) -> str:
    return statements.in_full(claim, module.vocabulary)


@register.filter
def object_phrase(claim: Claim) -> str:
    """What a claim says, where its card and predicate stand beside it."""
    conditions = (f"{each.kind.lower()} {each.text}" for each in claim.qualifiers)
    extras = [*claim.contexts, *conditions, *(f"#{each}" for each in claim.tags if not each.startswith(CITING))]
    extras += [f"± {claim.uncertainty}"] if claim.uncertainty else []
    extras += [f"{claim.confidence:.0%} sure"] if claim.confidence > 0 and claim.is_tentative else []
    return f"{'Not ' * claim.negated}{claim.object_text}" + (f" ({', '.join(extras)})" if extras else "")


@register.filter
def level(number: int) -> str:
    return Sensitivity(number).word


@register.filter
def is_card(term: object) -> bool:
    return isinstance(term, Ref)


@register.filter
def speaker(token: str) -> str:
    return re.sub(r"\[PERSON_(\d+)\]", r"Person \1", token)


@register.filter
def age(day: datetime.date) -> str:
    today = timezone.localdate()
    return f"{timesince(day, today, depth=1)} ago" if day < today else "today"


@register.filter
def around(text: str, terms: list[list[str]]) -> SafeString:
    """The part of a passage in which the words that were sought stand, with those marked."""
    stems = (re.escape(spelling.removesuffix("s")) for term in terms for spelling in term if len(spelling) > 1)
    sought = re.compile(
        rf"\b((?:{'|'.join(sorted(stems, key=len, reverse=True)) or '(?!)'})\w{{0,3}})\b", re.IGNORECASE
    )
    start = max(0, first.start() - 120) if (first := sought.search(text)) and len(text) > 400 else 0
    parts = sought.split(Truncator("… " * bool(start) + text[start:]).chars(400))
    return format_html_join(
        "", "{}", ((format_html("<mark>{}</mark>", part) if at % 2 else part,) for at, part in enumerate(parts))
    )


@register.filter
def against(text: str, other: str) -> SafeString:
    """With the words marked in which it differs from the other, if the two are alike enough for that to help."""
    ours, theirs = (re.findall(r"\w+|\W", Truncator(some).chars(1500)) for some in (text, other))
    matcher, parts = difflib.SequenceMatcher(str.isspace, ours, theirs, autojunk=False), []
    for change, start, end, *_ in matcher.get_opcodes():
        words = "".join(ours[start:end])
        is_marked = change != "equal" and words.strip() and matcher.ratio() >= 0.5
        parts.append((format_html("<mark>{}</mark>", words) if is_marked else words,))
    return format_html_join("", "{}", parts)


@register.simple_tag
def unread_notices(access: Access) -> int:
    # On every page, and there are seldom any, so the costly test of who may see them comes second.
    has_any = Notice.objects.filter(module=access.module, user=access.user, is_read=False).exists()
    return notices.visible(access).filter(is_read=False).count() if has_any else 0


@register.filter
def as_options(texts: Iterable[str]) -> SafeString:
    """A template's loop takes ten times as long, for the thousand titles that a field offers."""
    return SafeString("".join([f'<option value="{html.escape(text)}">' for text in texts]))
