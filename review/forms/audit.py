import datetime
from collections import Counter
from collections.abc import Iterable

from django import forms
from django.utils import timezone
from django.utils.formats import date_format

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


class AuditForm(forms.Form):
    card = name_field("Card", required=False)
    person = forms.CharField(required=False, max_length=150)
    source = forms.IntegerField(required=False, min_value=1, max_value=2**62, widget=forms.Select)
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

    def offer_sources(self, uploads: Iterable[Upload]) -> None:
        """The versions of a page share its name, so those also say when they were added."""
        names = {upload: str(upload)[:50] for upload in uploads}
        counts, choices = Counter(names.values()), list[tuple[int, str]]()
        for upload, name in names.items():
            added = date_format(timezone.localtime(upload.source.uploaded), "DATETIME_FORMAT")
            choices.append((upload.pk, f"{name}, added {added}" if counts[name] > 1 else name))
        self.fields["source"].widget.choices = [("", "Any"), *choices]
