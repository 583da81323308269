from collections.abc import Sequence
from typing import Any

from django import forms

from ontology.models import Verdict
from review.decisions.reasons import LONGEST_REASON
from review.forms.fields import TextField

LONGEST_SCOPE = 100


class DecisionForm(forms.Form):
    # The revision at which the page was drawn.
    seen = forms.IntegerField(min_value=0)
    reason = forms.CharField(required=False, max_length=LONGEST_REASON)


class PickForm(DecisionForm):
    pick = forms.CharField(required=False, max_length=5000)
    verdict = forms.ChoiceField(choices=[(each, each) for each in (Verdict.ACCEPT, Verdict.REJECT)])


class ConflictForm(DecisionForm):
    verdict = forms.ChoiceField(
        choices=[(each, each) for each in (*(one for one in Verdict if one.settles), "ask")],
        error_messages={"required": "Choose how to settle it."},
    )
    ours = TextField(required=False, max_length=LONGEST_SCOPE)
    theirs = TextField(required=False, max_length=LONGEST_SCOPE)
    value = TextField(required=False, max_length=500)

    def __init__(self, data: Any, rivals: Sequence[int]) -> None:
        super().__init__(data)
        self.rivals = rivals
        for pk in rivals:
            self.fields[f"scope{pk}"] = TextField(required=False, max_length=LONGEST_SCOPE)

    def clean(self) -> None:
        """What was typed for another verdict would be dropped without a word."""
        if self.errors:
            return
        verdict = self.cleaned_data["verdict"]
        if self.cleaned_data["value"] and verdict not in (Verdict.NEITHER, "ask"):
            raise forms.ValidationError("You typed a right value. Choose “Neither is right”, or empty that field.")
        if any(self.scopes().values()) and verdict not in (Verdict.BOTH, "ask"):
            raise forms.ValidationError("You typed where a side holds. Choose “Both hold”, or empty those fields.")

    def scopes(self) -> dict[str, str]:
        given = self.cleaned_data
        return {"ours": given["ours"], "theirs": given["theirs"]} | {str(pk): given[f"scope{pk}"] for pk in self.rivals}
