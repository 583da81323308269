from typing import Any

from django import forms

from extraction.privacy.wanted import Wanted
from review.removal.remover import Ticks

MOST_SPELLINGS = 20


class _Keys(forms.TypedMultipleChoiceField):
    """The ticked boxes of one name. The search, not the form, says which of them count."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: Any) -> bool:
        return str(value).isdecimal()


class TicksForm(forms.Form):
    sources, erase, cards, facts, decisions = _Keys(), _Keys(), _Keys(), _Keys(), _Keys()
    copies = forms.BooleanField(required=False)


class RemovalForm(TicksForm):
    spellings = forms.CharField(
        label="Their name, and other ways in which they appear",
        help_text="One on each line: full name, short name, e-mail address, phone number.",
        max_length=2000,
        widget=forms.Textarea({"rows": 3, "autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_spellings(self) -> Wanted:
        lines = [each.strip() for each in self.cleaned_data["spellings"].splitlines() if each.strip()]
        if len(lines) > MOST_SPELLINGS:
            raise forms.ValidationError(f"Give at most {MOST_SPELLINGS} spellings at a time.")
        if short := next((each for each in lines if sum(map(str.isalnum, each)) < (3 if each.isascii() else 2)), None):
            raise forms.ValidationError(f"“{short}” is too short to stand for one person.")
        return Wanted(lines)

    def ticks(self) -> Ticks:
        parts = [TicksForm(self.data, prefix=f"part{at}") for at in range(len(self.cleaned_data["spellings"].parts))]
        own = {name: self.cleaned_data[name] for name in TicksForm.base_fields}
        return Ticks(**own, parts=[part.cleaned_data if part.is_valid() else {} for part in parts])
