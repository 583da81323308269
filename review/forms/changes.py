"""The forms on which a person proposes a change by hand."""

from dataclasses import replace
from typing import Any

from django import forms

from extraction.extractors import titles
from extraction.findings.grounding import OUTCOMES
from ontology.claims import Claim, KnownCard, Ref
from ontology.models import Module
from ontology.values.names import LONGEST_NAME
from review.changes import typed
from review.decisions.reasons import LONGEST_REASON
from review.forms import fields

_DIRECTIONS = {"": "Not said", "+": "Raises it", "-": "Lowers it"}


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
        self.module, self.old = module, claim
        self.subject = claim.subject if claim else card.ref if card else None
        if kind == "quote":
            self.fields["subject"] = subject = fields.name_field("About which card", required=False)
            if not module.vocabulary.predicates.keys().isdisjoint(OUTCOMES):
                subject.help_text = "A decision, task or open question needs none: it is titled after its words."
            self.fields["subject_type"] = fields.type_field(module, "Its type, if it is new")
        if kind in ("quote", "add", "correct"):
            self._add_claim_fields(claim)
        if kind == "rename" and card:
            self.fields["title"] = fields.TextField(label="New title", initial=card.title, max_length=LONGEST_NAME)
            self.fields["type"] = fields.type_field(module, "Type", card.type)
        if kind == "merge":
            self.fields["into"] = fields.name_field("The card that stays", other)
        if kind != "quote":
            self.fields["reason"] = forms.CharField(max_length=LONGEST_REASON, help_text="It is kept as the evidence.")
        next(iter(self.fields.values())).widget.attrs["autofocus"] = True

    def _add_claim_fields(self, old: Claim | None) -> None:
        module, text = self.module, old.object_text if old else ""
        self.fields["predicate"] = fields.predicate_field(
            module, old.predicate if old else "", about=self.subject.type if self.subject else ""
        )
        self.fields["object"] = fields.name_field("Card or value", text, longest=max(fields.LONGEST_VALUE, len(text)))
        if "\n" in text:
            self.fields["object"].widget = forms.Textarea()
        self.fields["object_type"] = fields.type_field(module, "That card's type, if it is new")
        if old and (old.predicate == "influences" or old.tag("polarity")):
            self.fields["polarity"] = forms.ChoiceField(
                label="Direction", choices=_DIRECTIONS, initial=old.tag("polarity"), required=False
            )
        self.fields["negated"] = fields.negated_field(initial=bool(old and old.negated))
        if old and old.is_tentative:
            self.fields["certain"] = forms.BooleanField(label="It is no longer tentative", required=False)
        self.fields["contexts"] = fields.ContextsField(
            old.contexts if old else (), "Optional, such as EMEA or 2026-Q1."
        )

    def clean_subject(self) -> str:
        if not self.cleaned_data["subject"] and self.data.get("predicate") not in OUTCOMES:
            raise forms.ValidationError("Name the card that this is about.")
        return str(self.cleaned_data["subject"])

    def claim(self) -> Claim:
        """A correction keeps all that the form does not change."""
        given, old = self.cleaned_data, self.old
        text = given["object"].replace("\r\n", "\n")
        target = typed.term(self.module, given["predicate"], text, given["object_type"])
        said = {"negated": given["negated"], "contexts": given["contexts"]}
        if old is None:
            subject = self.subject or Ref(given["subject"] or titles.of_clause(text), given["subject_type"])
            return Claim(subject, given["predicate"], target, **said)
        claim = replace(old.saying(given["predicate"]), **said)
        if text != old.object_text.strip() or claim.predicate != old.predicate or given["object_type"]:
            claim = replace(claim, object=target)
        if "polarity" in self.data and given.get("polarity", "") != old.tag("polarity"):
            tags = [tag for tag in claim.tags if not tag.startswith("polarity:")]
            claim = replace(claim, tags=(*tags, *(f"polarity:{sign}" for sign in given.get("polarity", ""))))
        return replace(claim, confidence=1.0) if given.get("certain") else claim

    def chosen(self) -> list[Ref]:
        """The names whose type the person chose."""
        return [ref for ref in self.claim().refs if ref.type and not ref.id]
