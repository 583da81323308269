from dataclasses import replace
from typing import Any

from django import forms

from extraction.extractors import titles
from extraction.findings.grounding import OUTCOMES
from ontology.claims import Claim, KnownCard, Ref, Value
from ontology.models import Module
from ontology.values.names import LONGEST_NAME
from review.changes import typed
from review.decisions.reasons import LONGEST_REASON


def name_field(label: str, initial: str = "", *, required: bool = True) -> forms.CharField:
    widget = forms.TextInput({"list": "titles", "autocomplete": "off"})
    return forms.CharField(label=label, initial=initial, max_length=LONGEST_NAME, required=required, widget=widget)


def _predicate(module: Module, initial: str = "") -> forms.Field:
    vocabulary = module.vocabulary
    if vocabulary.any_verb:
        return forms.CharField(label="Verb, or has:attribute", initial=initial, max_length=100)
    names = dict.fromkeys(
        [*(name for name, each in vocabulary.predicates.items() if each.extracted), "alias", *filter(None, [initial])]
    )
    return forms.ChoiceField(
        label="What is said", initial=initial, choices=[(name, vocabulary[name].label) for name in names]
    )


class EditForm(forms.Form):
    """A field for each card, so that a new name holds throughout, and a row for each claim."""

    def __init__(self, module: Module, claims: list[Claim], data: Any) -> None:
        super().__init__(data)
        self.module, self.proposed = module, claims
        self.refs = list(dict.fromkeys(ref for claim in claims for ref in claim.refs))
        types = [("", "Whatever fits"), *((name, name.capitalize()) for name in module.vocabulary.types)]
        for n, ref in enumerate(self.refs):
            self.fields[f"name{n}"] = name_field(
                "New card" if ref.new else "Card" if ref.title else "Missing team, role or thing", ref.title
            )
            self.fields[f"type{n}"] = forms.ChoiceField(label="Type", initial=ref.type, choices=types, required=False)
        for n, claim in enumerate(claims):
            self.fields[f"keep{n}"] = forms.BooleanField(initial=True, required=False)
            self.fields[f"predicate{n}"] = _predicate(module, claim.predicate)
            if isinstance(claim.object, Value):
                self.fields[f"value{n}"] = forms.CharField(label="Value", initial=claim.object.text, max_length=2000)

    @property
    def card_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{n}"], self[f"type{n}"]) for n in range(len(self.refs))]

    @property
    def claim_rows(self) -> list[tuple[Claim, forms.BoundField, forms.BoundField, forms.BoundField | None]]:
        return [
            (claim, self[f"keep{n}"], self[f"predicate{n}"], self[f"value{n}"] if f"value{n}" in self.fields else None)
            for n, claim in enumerate(self.proposed)
        ]

    def clean(self) -> None:
        if not self.errors and not self.claims():
            raise forms.ValidationError("Keep at least one claim, or reject the candidate.")

    def names(self) -> dict[Ref, Ref]:
        given = {
            ref: Ref(self.cleaned_data[f"name{n}"], self.cleaned_data[f"type{n}"]) for n, ref in enumerate(self.refs)
        }
        for claim in self.claims():
            card = claim.subject
            # A decision that is titled after its words follows them, unless the person gave it a title too.
            if (
                claim.predicate in OUTCOMES
                and card.new
                and claim not in self.proposed
                and given[card].title == card.title
            ):
                given[card] = replace(given[card], title=titles.of_clause(claim.object_text))
        return {ref: new for ref, new in given.items() if (ref.title, ref.type) != (new.title, new.type) or not ref.id}

    def claims(self) -> list[Claim]:
        kept = []
        for n, claim in enumerate(self.proposed):
            predicate, text = self.cleaned_data[f"predicate{n}"], self.cleaned_data.get(f"value{n}", claim.object_text)
            target = typed.term(self.module, predicate, text)
            unchanged = text == claim.object_text and (
                predicate == claim.predicate or type(target) is type(claim.object)
            )
            if self.cleaned_data[f"keep{n}"]:
                kept.append(replace(claim, predicate=predicate, object=claim.object if unchanged else target))
        return kept


class ChangeForm(forms.Form):
    def __init__(
        self,
        module: Module,
        kind: str,
        data: Any,
        *,
        card: KnownCard | None = None,
        claim: Claim | None = None,
        other: str = "",
        initial: dict[str, str] | None = None,
    ) -> None:
        super().__init__(data, initial=initial)
        self.module, self.subject = module, claim.subject if claim else card.ref if card else None
        if kind == "quote":
            self.fields["subject"] = name_field("About which card", required=False)
            if not module.vocabulary.predicates.keys().isdisjoint(OUTCOMES):
                self.fields[
                    "subject"
                ].help_text = "A decision, task or open question needs none: it is titled after its words."
        if kind in ("quote", "add", "correct"):
            self.fields["predicate"] = _predicate(module, claim.predicate if claim else "")
            self.fields["object"] = forms.CharField(
                label="Card or value",
                initial=claim and claim.object_text,
                max_length=2000,
                widget=name_field("").widget,
            )
            self.fields["negated"] = forms.BooleanField(
                label="This is not so", initial=claim and claim.negated, required=False
            )
            self.fields["contexts"] = forms.CharField(
                label="Only where or when",
                initial=claim and ", ".join(claim.contexts),
                required=False,
                max_length=200,
                help_text="Optional, such as EMEA or 2026-Q1.",
            )
        if kind == "rename" and card:
            self.fields["title"] = forms.CharField(label="New title", initial=card.title, max_length=LONGEST_NAME)
        if kind == "merge":
            self.fields["into"] = name_field("The card that stays", other)
        if kind != "quote":
            self.fields["reason"] = forms.CharField(max_length=LONGEST_REASON, help_text="It is kept as the evidence.")
        next(iter(self.fields.values())).widget.attrs["autofocus"] = True

    def clean_subject(self) -> str:
        if not self.cleaned_data["subject"] and self.data.get("predicate") not in OUTCOMES:
            raise forms.ValidationError("Name the card that this is about.")
        return str(self.cleaned_data["subject"])

    def claim(self) -> Claim:
        given = self.cleaned_data
        contexts = tuple(each.strip() for each in given["contexts"].split(",") if each.strip())
        target = typed.term(self.module, given["predicate"], given["object"])
        subject = self.subject or Ref(given["subject"] or titles.of_clause(given["object"]))
        return Claim(subject, given["predicate"], target, given["negated"], contexts=contexts)
