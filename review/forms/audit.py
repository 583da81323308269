import datetime

from django import forms

from ontology.models import Event, Verdict
from review.forms.editing import name_field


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
            *Event.Kind.choices,
        ],
    )
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))

    def clean(self) -> None:
        if any(
            date and not datetime.date(1970, 1, 1) < date < datetime.date(9000, 1, 1)
            for date in map(self.cleaned_data.get, ("since", "until"))
        ):
            raise forms.ValidationError("That date is out of range.")
