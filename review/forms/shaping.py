"""The forms with which people give the model its cards and its vocabulary."""

import re
from typing import Any

from django import forms
from django.utils.text import capfirst, slugify

from ontology.claims import Json
from ontology.vocabulary import OPEN_ITEM, Vocabulary
from review.changes import lists
from review.decisions.reasons import LONGEST_REASON
from review.forms.fields import TextField


def _types(vocabulary: Vocabulary) -> dict[str, str]:
    names = (name for name in vocabulary.types if name not in (OPEN_ITEM, "interface"))
    return {name: "Role or team" if name == "role" else capfirst(name.replace("-", " ")) for name in names}


class ListForm(forms.Form):
    type = forms.ChoiceField(label="What they are")
    names = forms.CharField(
        max_length=100_000,
        strip=False,
        widget=forms.Textarea({"rows": 9, "autofocus": True}),
        help_text="One name, or one on each line. You can paste one or two columns from a spreadsheet.",
    )
    relation = forms.ChoiceField(label="The second column, if there is one", required=False)
    reason = forms.CharField(
        max_length=LONGEST_REASON, initial="From a list that we keep.", help_text="It is kept as the evidence."
    )

    def __init__(self, vocabulary: Vocabulary, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["type"].choices = _types(vocabulary)  # type: ignore[attr-defined]
        self.fields["relation"].choices = {"": "There is none"} | lists.relations(vocabulary)  # type: ignore[attr-defined]


class _AdditionForm(forms.Form):
    name = TextField(max_length=40)
    about = TextField(label="What it means", max_length=200, help_text="A language model goes by this.")
    words = TextField(
        label="Other words for it", max_length=200, required=False, help_text="With commas. Questions may use them."
    )

    def common(self) -> tuple[str, Json]:
        given = self.cleaned_data
        asked_as = [word.strip().lower() for word in given["words"].split(",") if word.strip()]
        return slugify(given["name"]).replace("_", "-"), {"about": given["about"], "asked_as": asked_as}


class TypeForm(_AdditionForm):
    prefix = "type"

    def addition(self) -> Json:
        name, fields = self.common()
        return {"name": name, "type": fields | {"prefix": f"{name[:30]}-"}}


class RelationForm(_AdditionForm):
    prefix = "relation"
    sentence = TextField(
        label="How it reads",
        max_length=150,
        help_text="With A and B for its ends, such as: A is supplied under B. Or: The renewal date of A is B.",
    )
    subject = forms.ChoiceField(label="A is")
    object = forms.ChoiceField(label="B is")
    many = forms.BooleanField(
        label="One A can have several", required=False, help_text="Otherwise a second is a conflict."
    )
    field_order = ("name", "about", "sentence", "subject", "object", "many", "words")

    def __init__(self, vocabulary: Vocabulary, *args: Any) -> None:
        super().__init__(*args)
        cards = {"any": "Any card"} | _types(vocabulary)
        self.fields["subject"].choices = cards  # type: ignore[attr-defined]
        self.fields["object"].choices = cards | {"value": "A value, such as a date or an amount"}  # type: ignore[attr-defined]

    def clean_sentence(self) -> str:
        said: str = self.cleaned_data["sentence"].rstrip(".")
        if re.search(r"[{}]", said) or sorted(re.findall(r"\b[AB]\b", said)) != ["A", "B"]:
            raise forms.ValidationError("Use a capital A and a capital B, once each, and no braces.")
        return re.sub(r"\bB\b", "{object}", re.sub(r"\bA\b", "{subject}", said)) + "."

    def addition(self) -> Json:
        (name, fields), given = self.common(), self.cleaned_data
        sentence = given["sentence"]
        fields |= {"subject": [given["subject"]], "object": [given["object"]], "many": given["many"]}
        fields |= {"sentence": sentence, "negative": f"It is not so that {sentence[0].lower()}{sentence[1:]}"}
        return {"name": name, "predicate": fields | {"label": capfirst(given["name"])}}
