"""The form on which a reviewer edits a candidate."""

from dataclasses import replace
from typing import Any

from django import forms

from extraction.findings.grounding import OUTCOMES
from ontology.claims import Claim, Ref, Value, cards_named
from ontology.models import Module
from ontology.storage.digests import digest_of
from ontology.values.names import is_stand_in, name_key
from review.changes import typed
from review.decisions.reasons import LONGEST_REASON
from review.forms import fields
from review.queue import editing

_ADDED = ("added_subject", "added_predicate", "added_object")


class EditForm(forms.Form):
    """A field for each card, so that a new name holds throughout, a row for each claim, and one for a further claim."""

    reason = forms.CharField(
        required=False, max_length=LONGEST_REASON, help_text="Optional. It goes in the audit trail."
    )
    # The digest of the claims that the fields were numbered after.
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, module: Module, claims: list[Claim], data: Any, reason: str = "") -> None:
        super().__init__(data, initial={"reason": reason})
        self.digest = digest_of(repr([(claim.predicate, [ref.title for ref in claim.refs]) for claim in claims]))
        self.retiring, claims = editing.split(claims)
        self.module, self.claims, self.refs = module, claims, cards_named(claims)
        for n, ref in enumerate(self.refs):
            label = "New card" if ref.new else "Card" if ref.title else "Missing team, role or thing"
            self.fields[f"name{n}"] = fields.name_field(label, ref.title, required=False)
            self.fields[f"type{n}"] = fields.type_field(module, "Type", ref.type if ref.id else "")
            if self._may_be_the_same(ref):
                self.fields[f"meaning{n}"] = _meaning_field(ref)
        for n, claim in enumerate(claims):
            self.fields[f"keep{n}"] = forms.BooleanField(initial=True, required=False)
            self.fields[f"predicate{n}"] = fields.predicate_field(module, claim.predicate)
            self.fields[f"contexts{n}"] = fields.ContextsField(claim.contexts)
            self.fields[f"negated{n}"] = fields.negated_field(initial=claim.negated)
            if isinstance(claim.object, Value):
                longest = max(fields.LONGEST_VALUE, len(claim.object.text))
                self.fields[f"value{n}"] = fields.TextField(
                    label="Value", initial=claim.object.text, max_length=longest
                )
        self.fields["added_subject"] = fields.name_field("About which card", required=False)
        self.fields["added_subject_type"] = fields.type_field(module, "Its type")
        self.fields["added_predicate"] = fields.predicate_field(module, required=False)
        self.fields["added_object"] = fields.name_field("Card or value", required=False, longest=fields.LONGEST_VALUE)
        self.fields["added_object_type"] = fields.type_field(module, "That card's type")

    @property
    def card_rows(self) -> list[dict[str, Any]]:
        return [self._row(n, "name", "type", "meaning") | {"ref": ref} for n, ref in enumerate(self.refs)]

    @property
    def claim_rows(self) -> list[dict[str, Any]]:
        names = ("keep", "predicate", "value", "contexts", "negated")
        return [self._row(n, *names) | {"claim": claim} for n, claim in enumerate(self.claims)]

    @property
    def is_adding(self) -> bool:
        return any(self[name].value() for name in _ADDED)

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["shown"] not in ("", self.digest):
            raise forms.ValidationError("Its cards changed while you edited it. Check the fields, and save again.")
        for name in _ADDED if self.is_adding else ():
            if not given[name]:
                self.add_error(name, "The added claim needs this too.")
        named = cards_named(claim for n, claim in enumerate(self.claims) if given[f"keep{n}"])
        for n, ref in enumerate(self.refs):
            name = given[f"name{n}"]
            if ref in named and not name:
                self.add_error(f"name{n}", "Give a name, or untick the claims that name it.")
            elif ref in named and name_key(name) != name_key(ref.title) and given.get(f"meaning{n}") == "":
                self.add_error(f"meaning{n}", "Choose one of the two.")

    def typed(self) -> editing.Typed:
        given, claims = self.cleaned_data, self._kept()
        names, same, chosen = {}, set(), set()
        for n, ref in enumerate(self.refs):
            name = Ref(" ".join(given[f"name{n}"].split()), given[f"type{n}"] or ref.type)
            if name.title == ref.title:
                name = replace(name, title=editing.title_after_words(ref, self.claims, claims))
            if (name.title, name.type) != (ref.title, ref.type) or not ref.id:
                names[ref] = name
            if given.get(f"meaning{n}") == "same":
                same.add(ref)
            if given[f"type{n}"] not in ("", self.fields[f"type{n}"].initial):
                chosen.add(name)
        if self.is_adding:
            subject = Ref(given["added_subject"], given["added_subject_type"])
            target = typed.term(
                self.module, given["added_predicate"], given["added_object"], given["added_object_type"]
            )
            added = Claim(subject, given["added_predicate"], target, edits=self.claims[0].edits)
            chosen |= {ref for ref in added.refs if ref.type}
            # A name that the candidate has already is that card.
            own = {name_key(names.get(ref, ref).title): ref for ref in self.refs}
            claims.append(
                added.swapping({ref: own.get(name_key(ref.title), ref) for ref in added.refs if not ref.type})
            )
        return editing.Typed(claims, names, same, chosen, self.retiring)

    def _kept(self) -> list[Claim]:
        given, kept = self.cleaned_data, []
        for n, claim in enumerate(self.claims):
            predicate, text = given[f"predicate{n}"], given.get(f"value{n}", claim.object_text)
            target = typed.term(self.module, predicate, text)
            # A browser drops line breaks from a field, which is no edit.
            is_unchanged = "".join(text.split()) == "".join(claim.object_text.split()) and "\n" in claim.object_text
            if (is_unchanged or text == claim.object_text) and (
                predicate == claim.predicate or type(target) is type(claim.object)
            ):
                target = claim.object
            if given[f"keep{n}"]:
                said = {"negated": given[f"negated{n}"], "contexts": given[f"contexts{n}"]}
                kept.append(replace(claim.saying(predicate), object=target, **said))
        return kept

    def _may_be_the_same(self, ref: Ref) -> bool:
        """Whether its name could be another name of a card. A title that was made from a sentence is none."""
        is_made = any(claim.subject == ref and claim.predicate in OUTCOMES for claim in self.claims)
        return ref.new and not (is_made or ref.type == "interface" or is_stand_in(ref.title))

    def _row(self, n: int, *names: str) -> dict[str, Any]:
        return {name: self[f"{name}{n}"] for name in names if f"{name}{n}" in self.fields}


def _meaning_field(ref: Ref) -> forms.Field:
    choices = {
        "other": "It is another one. Change only this candidate.",
        "same": f"It is the same one. Keep “{ref.title}” as its other name, and change every candidate that has it.",
    }
    label = f"If you change the name “{ref.title}”"
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=forms.RadioSelect)
