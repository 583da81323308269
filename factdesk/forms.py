from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.forms.renderers import TemplatesSetting
from django.utils.text import slugify

from extraction import extractors, runs
from extraction.forms.sources import LevelField
from factdesk import accounts
from ontology import sensitivity, vocabulary
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Module, Role
from ontology.sensitivity import Sensitivity


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def _new_password(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class AccountForm(forms.Form):
    name = forms.CharField(
        label="User name",
        max_length=150,
        help_text="The audit trail shows it beside your decisions, for good. It need not be your real name.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}),
    )
    password = _new_password("Password", "At least 10 characters.")
    again = _new_password("Password again")

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["password"] != self.cleaned_data["again"]:
            self.add_error("again", "The two passwords differ.")


class SetupForm(AccountForm):
    demo = forms.BooleanField(label="Add a demo module with sample cards and files", required=False, initial=True)


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.user_cache = accounts.sign_in(self.cleaned_data["username"], self.cleaned_data["password"])
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data


class StandingForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda text: Role(int(text)), initial=Role.REVIEWER)
    clearance = forms.TypedChoiceField(
        choices=sensitivity.choices, coerce=lambda text: Sensitivity(int(text)), initial=1
    )


class InvitationForm(StandingForm):
    clearance = forms.TypedChoiceField(
        choices=lambda: [("", "As usual for the role"), *sensitivity.choices()],
        coerce=lambda text: Sensitivity(int(text)),
        required=False,
        empty_value=None,
        help_text="A steward is usually cleared for restricted, and others for internal.",
    )
    address = forms.EmailField(label="Send it to", required=False, help_text="An e-mail address, if you like.")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if not settings.HAS_MAIL:
            del self.fields["address"]


class ModuleForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Such as Sales operations.")
    slug = forms.CharField(
        label="Short name",
        max_length=60,
        required=False,
        help_text="For addresses and commands. Leave it empty to have it made from the name.",
    )
    vocabulary = forms.ChoiceField(
        choices=[(name, f"{name.capitalize()}. {vocabulary.built_in(name).about}") for name in vocabulary.BUILT_IN],
        initial="business",
        widget=forms.RadioSelect,
        help_text="The kinds of card and fact that the module allows. It cannot be changed later.",
    )

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:60]
        return slug


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    extractor = forms.ChoiceField(choices=runs.extractor_choices, widget=forms.RadioSelect)

    class Meta:
        model = Module
        fields = [
            "name",
            "decide_own_uploads",
            "retention_days",
            "review_days",
            "extractor",
            "claude_ceiling",
            "claude_model",
            "monthly_token_cap",
            "holds_each_source",
        ]
        labels = {
            "decide_own_uploads": "Reviewers may decide on their own uploads",
            "retention_days": "Days to keep an original file",
            "claude_ceiling": "Send a language model nothing above",
            "claude_model": "Model",
            "review_days": "Days until a fact is asked about again",
            "holds_each_source": "Each source waits until someone has seen what leaves",
        }
        help_texts = {
            "claude_model": "Leave it empty for the one that a site admin has set.",
            "holds_each_source": "Otherwise only the first does.",
            "monthly_token_cap": "Leave it empty for no cap.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["review_days"].required = False
        self.fields["review_days"].widget.attrs["min"] = 1

    def clean_review_days(self) -> int:
        days = self.cleaned_data["review_days"]
        return int(self.instance.review_days if days is None else days)

    def clean(self) -> None:
        # One provider's model means nothing to another.
        is_carried_over = "extractor" in self.changed_data and "claude_model" not in self.changed_data
        if is_carried_over and self.initial["extractor"] in extractors.services():
            self.cleaned_data["claude_model"] = ""


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=60)
    proposes = forms.BooleanField(label="It may add sources, read them, and propose", required=False)
    days = forms.TypedChoiceField(
        label="Lasts",
        choices=[(30, "30 days"), (90, "90 days"), (365, "A year"), (0, "Until revoked")],
        coerce=int,
        initial=90,
    )

    def __init__(self, access: Access, *args: Any) -> None:
        super().__init__(*args)
        self.fields["clearance"] = LevelField(access, label="Sees up to")
        self.fields["proposes"].disabled = not access.contributes
