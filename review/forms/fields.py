"""The fields with which a person types a claim."""

from django import forms

from ontology.models import Module
from ontology.values.names import LONGEST_NAME, visible
from ontology.values.periods import contexts_in

LONGEST_VALUE = 2000


class TextField(forms.CharField):
    """For text that may become part of the model."""

    def to_python(self, value: object) -> str:
        return visible(super().to_python(value) or "").strip()


def name_field(label: str, initial: str = "", *, required: bool = True, longest: int = LONGEST_NAME) -> forms.CharField:
    widget = forms.TextInput({"list": "titles", "autocomplete": "off"})
    return TextField(label=label, initial=initial, max_length=longest, required=required, widget=widget)


def type_field(module: Module, label: str, initial: str = "") -> forms.Field:
    types = [(name, name.capitalize()) for name in module.vocabulary.types]
    choices = [("", "Whatever fits"), *types]
    widget = forms.Select if len(types) > 1 else forms.HiddenInput
    return forms.ChoiceField(label=label, initial=initial, choices=choices, required=False, widget=widget)


def predicate_field(module: Module, initial: str = "", *, about: str = "", required: bool = True) -> forms.Field:
    """`about` is the type of the card that it is said of, if that is known."""
    vocabulary = module.vocabulary
    if vocabulary.any_verb:
        return TextField(label="Verb, or has:attribute", initial=initial, max_length=100, required=required)
    names = [name for name, predicate in vocabulary.predicates.items() if predicate.extracted]
    names = [name for name in names if not about or about in vocabulary[name].subject]
    choices = {name: vocabulary[name].label for name in [*names, "alias", *filter(None, [initial])]}
    return forms.ChoiceField(
        label="What is said",
        initial=initial,
        choices=choices if required else {"": "Choose"} | choices,
        required=required,
    )


def negated_field(*, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label="This is not so", initial=initial, required=False)


class ContextsField(TextField):
    def __init__(self, contexts: tuple[str, ...] = (), help_text: str = "") -> None:
        self.contexts = contexts
        super().__init__(
            label="Only where or when", initial=", ".join(contexts), required=False, max_length=500, help_text=help_text
        )

    def clean(self, value: str) -> tuple[str, ...]:
        text = super().clean(value)
        # Left as they were shown, they stay exactly as they are.
        return self.contexts if text == self.initial else contexts_in(text)
