from typing import Any

from django import forms

from extraction.privacy.column_choices import PERSONAL
from extraction.tables import spec, template
from extraction.tables.saved import UploadedTable
from extraction.tables.spec import Spec
from extraction.tables.table_files import variable_of


class MappingForm(forms.Form):
    template = forms.CharField(
        strip=False,
        max_length=template.LONGEST,
        widget=forms.Textarea(
            {"rows": 12, "class": "code", "spellcheck": "false", "wrap": "off", "autocapitalize": "off"}
        ),
    )
    key = forms.ChoiceField(label="What identifies a record", required=False)
    null = forms.CharField(label="Text that means empty", required=False, max_length=40)
    name = forms.CharField(
        max_length=spec.LONGEST_NAME, help_text="An export is compared with the last one of this name."
    )
    prune = forms.BooleanField(label="Retract records that are no longer in the file", required=False)
    force = forms.BooleanField(label="This once, propose unchanged records too", required=False)

    def __init__(self, table: UploadedTable, mapping: Spec, data: Any) -> None:
        super().__init__(data, initial=vars(mapping))
        pairs = zip(table.headings, table.profile.columns, strict=True)
        self._usable = list(dict.fromkeys(heading for heading, each in pairs if heading and each.kind != PERSONAL))
        self.fields["key"].choices = [("", "Its content"), *((each, each) for each in self._usable)]  # type: ignore[attr-defined]
        for at, heading in enumerate(self._usable):
            widget = forms.TextInput(
                {"aria-label": f"Prefix for {heading}", "placeholder": "No prefix", "class": "code"}
            )
            self.fields[f"prefix{at}"] = forms.CharField(required=False, max_length=60, widget=widget)
            self.initial[f"prefix{at}"] = mapping.prefixes.get(heading, "")

    @property
    def variables(self) -> list[tuple[str, forms.BoundField]]:
        return [(variable_of(heading), self[f"prefix{at}"]) for at, heading in enumerate(self._usable)]

    @property
    def prefixed(self) -> list[str]:
        return [prefix.value() for _, prefix in self.variables if prefix.value()]

    def spec(self) -> Spec:
        """From the fields that are valid, so that a preview needs no name."""
        self.is_valid()
        given = self.cleaned_data
        prefixes = {heading: text for at, heading in enumerate(self._usable) if (text := given.get(f"prefix{at}"))}
        texts = {name: given.get(name, "") for name in ("name", "template", "key", "null")}
        return Spec(**texts, prefixes=prefixes, prune=given["prune"], force=given["force"])
