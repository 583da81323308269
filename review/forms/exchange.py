import datetime
from typing import Any

from django import forms

from extraction.forms.sources import FilesField, LevelField
from extraction.readers import limits
from ontology.access import Access
from ontology.claims import Ref
from review import exports


class ImportForm(forms.Form):
    files = FilesField(required=False)  # type: ignore[assignment]

    def __init__(self, access: Access, *args: Any) -> None:
        super().__init__(*args)
        self.fields["sensitivity"] = LevelField(access, help_text="The least that its facts will have.")

    def clean_files(self) -> dict[str, bytes]:
        files = {file.name: file.read(limits.MAX_BYTES + 1) for file in self.cleaned_data["files"]}
        if not files:
            raise forms.ValidationError("Choose a file. For a folder, make a zip of it.")
        if len(files) < len(self.cleaned_data["files"]):
            raise forms.ValidationError("Two of the files have one name. Upload a zip of their folder.")
        return files


class RunExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, each.label) for name, each in exports.OF_A_RUN.items()])

    def __init__(self, access: Access, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["ceiling"] = LevelField(access, label="Include facts up to")


class ExportForm(RunExportForm):
    format = forms.ChoiceField(choices=[(name, each.label) for name, each in exports.OF_A_MODULE.items()])
    as_of = forms.CharField(
        label="As of",
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": "Today"}),
        help_text="A revision or a date.",
    )


class ReportForm(forms.Form):
    team = forms.ChoiceField(label="On", required=False)
    since = forms.DateField(label="Changes since", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, access: Access, teams: list[Ref], *args: Any) -> None:
        super().__init__(*args)
        self.fields["team"].choices = {"": "The whole module"} | {team.id: team.title for team in teams}  # type: ignore[attr-defined]
        self.fields["ceiling"] = LevelField(access, label="Include facts up to")

    def clean_since(self) -> datetime.date:
        since: datetime.date = self.cleaned_data["since"]
        return max(since, datetime.date(1970, 1, 2))
