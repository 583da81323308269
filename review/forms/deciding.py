from django import forms

from ontology.models import Verdict
from review.decisions.reasons import LONGEST_REASON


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
    ours = forms.CharField(required=False, max_length=60)
    theirs = forms.CharField(required=False, max_length=60)
    value = forms.CharField(required=False, max_length=500)
