import datetime
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone

from extraction.models import Speaker
from extraction.readers import FORMATS, collection, limits
from extraction.readers.decoding import ENCODINGS
from extraction.readers.tables.delimited import DELIMITERS
from extraction.sources.uploads import Details, is_future
from ontology import sensitivity
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import SourceClass
from ontology.sensitivity import Sensitivity
from ontology.values.names import tidy

_CLASSES = [(member.value, member.plainly) for member in SourceClass]


class _Files(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """Each file is judged on its own, so that one bad file does not hold back the rest."""

    widget = _Files

    def clean(self, value: list[Any] | None) -> list[Any]:
        return value or []


class LevelField(forms.TypedChoiceField):
    """A sensitivity, up to the member's own clearance."""

    def __init__(self, access: Access, **options: Any) -> None:
        choices = [each for each in sensitivity.choices() if each[0] <= access.clearance]
        initial = int(min(Sensitivity.INTERNAL, access.clearance))
        super().__init__(choices=choices, coerce=lambda text: Sensitivity(int(text)), initial=initial, **options)


class _SaidOn(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if value and is_future(value):
            raise forms.ValidationError("That date is in the future.")


def bytes_of(file: Any) -> bytes:
    limits.check_size(file.size or 1)
    return b"".join(file.chunks())


class UploadForm(forms.Form):
    files = FilesField(required=False)  # type: ignore[assignment]
    folder = FilesField(
        required=False,
        widget=_Files(
            {
                "webkitdirectory": True,
                "data-endings": " ".join([*collection.ENDINGS, ".json"]),
                "data-most": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            }
        ),
    )
    # Django keeps only a file's own name. The page's script lists the paths, and counts the files that it left out.
    paths = forms.CharField(required=False, widget=forms.HiddenInput)
    skipped = forms.IntegerField(required=False, min_value=0, max_value=10**9, widget=forms.HiddenInput)
    text = forms.CharField(label="Text", required=False, strip=False, widget=forms.Textarea({"rows": 6}))
    title = forms.CharField(label="A name for it", required=False, max_length=200)
    date = _SaidOn(
        label="Said on",
        help_text="If you leave it, a date in the file or its name is used.",
        initial=timezone.localdate,
        show_hidden_initial=True,
    )
    source_class = forms.TypedChoiceField(
        label="Kind of source",
        choices=[("", "By kind of file"), *_CLASSES],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, access: Access, *args: Any) -> None:
        super().__init__(*args)
        self.fields["sensitivity"] = LevelField(access)

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if not given["files"] and not given["folder"] and not given["text"].strip():
            raise forms.ValidationError("Choose a file, or paste some text.")
        given["folder"] = given["folder"] and self._pages(given["folder"], given["paths"].splitlines())

    def _pages(self, files: list[Any], paths: list[str]) -> collection.Pages:
        if len(paths) != len(files):
            paths = [f"Folder/{number}/{file.name}" for number, file in enumerate(files, 1)]
        try:
            pages = collection.among(map(collection.Page, paths, (partial(bytes_of, file) for file in files)))
        except Refusal as refusal:
            raise forms.ValidationError(f"The folder was not added. {refusal}") from refusal
        pages.left_out += Counter({collection.NO_PAGE: self.cleaned_data["skipped"] or 0})
        return pages

    def details(self) -> Details:
        """A date that was left as offered gives way to the file's own."""
        given = self.cleaned_data
        return Details(
            given["date"] if "date" in self.changed_data else None, given["source_class"], given["sensitivity"]
        )


class DetailsForm(forms.Form):
    date = _SaidOn(label="Said on")
    source_class = forms.TypedChoiceField(label="Kind of source", choices=_CLASSES, coerce=int)


def _guessed(label: str, choices: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Work it out"), *choices], required=False)


class ReadingForm(forms.Form):
    format = _guessed("Format", ((name, each.label) for name, each in FORMATS.items()))
    encoding = _guessed("Encoding", ((name, name) for name in ENCODINGS))
    delimiter = _guessed(
        "Separator", ((sign.replace("\t", "tab"), name.capitalize()) for sign, name in DELIMITERS.items())
    )
    date_order = _guessed("A chat's dates", [("dmy", "Day first"), ("mdy", "Month first")])


class WordsForm(forms.Form):
    words = forms.RegexField(r"[^\W_]{2}", max_length=200, strip=True)


class SpeakerForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Speaker
        fields = ["role", "organisation"]
        widgets = {
            "role": forms.TextInput({"list": "roles", "autocomplete": "off"}),
            "organisation": forms.TextInput({"placeholder": "Ours"}),
        }

    def clean(self) -> None:
        self.cleaned_data.update({name: tidy(text) for name, text in self.cleaned_data.items()})
