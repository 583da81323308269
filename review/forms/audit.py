import datetime
from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.forms.utils import flatatt
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from extraction.models import Upload
from ontology.errors import Refusal
from ontology.models import Event, Verdict
from ontology.revisions import span_named
from review.forms.fields import name_field


class DayField(forms.DateField):
    """It also takes a date as the pages print it."""

    widget = forms.DateInput({"type": "date"})

    def to_python(self, value: object) -> datetime.date | None:
        try:
            return timezone.localdate(span_named(str(value), or_revision=False)[0]) if value else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class LongSelect(forms.Select):
    """Django renders a template for each option, which for hundreds takes a third of the page's time."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        options = ((key, " selected" * (str(key) in chosen), label) for key, label in self.choices)
        listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
        return format_html("<select{}>{}</select>", flatatt({"name": name, **(attrs or {})}), listed)


class AuditForm(forms.Form):
    card = name_field("Card", required=False)
    person = forms.CharField(required=False, max_length=150)
    source = forms.IntegerField(required=False, min_value=1, max_value=2**62, widget=LongSelect)
    action = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Any"),
            *Verdict.choices,
            ("revert", "Reverted"),
            ("strike", "Struck text"),
            ("raise", "Raised a source"),
            ("extend", "Added to the vocabulary"),
            *Event.Kind.choices,
        ],
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)

    def offer_sources(self, uploads: QuerySet[Upload]) -> None:
        """The versions of a page share its name, so those also say when they were added."""
        rows = list(uploads.values_list("pk", Left("name", 50), "source__uploaded"))
        counts, zone = Counter(name for _, name, _ in rows), timezone.get_current_timezone()
        choices: list[tuple[int | str, str]] = [("", "Any")]
        for pk, name, added in rows:
            choices.append((pk, f"{name}, added {added.astimezone(zone):%d %b %Y %H:%M}" if counts[name] > 1 else name))
        self.fields["source"].widget.choices = choices
