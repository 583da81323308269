"""The system prompt, built from the vocabulary. It is the same for every request of a module, so it can be cached."""

import json
from functools import cache
from importlib import resources

import yaml

from ontology.vocabulary import Vocabulary

_IMPLIED = (
    "Also report what the text plainly implies, with the basis strong: that each example belongs to its category, what "
    "came before what, and what causes what. An open question is a VS claim, and a task is a NEEDS claim. Report on "
    "every thing that is mentioned, not only the main topic."
)
_STATED = "Report only what is stated, and each fact once, under the predicate that fits it best."


@cache
def rules(vocabulary: Vocabulary) -> str:
    def ends(types: tuple[str, ...]) -> str:
        cards = "any card" if set(types) >= set(vocabulary.types) else " or ".join(t for t in types if t != "value")
        return " or ".join(filter(None, [cards, "value" * ("value" in types)]))

    extracted = {name: each for name, each in vocabulary.predicates.items() if each.extracted}
    predicates = [
        f"- {name} ({ends(each.subject)} -> {ends(each.object)}{', many' * each.many}): {each.about or each.sentence}"
        for name, each in extracted.items()
    ]
    if vocabulary.any_verb:
        predicates.append("- Any other verb in capitals, such as IMPLEMENTS, where none of these fits.")
        predicates.append("- has:<attribute> (any card -> value): any attribute, such as has:timeout.")
    examples = [
        f"Passage: {json.dumps(each['segments'])}\nFindings, with plain fields left out: {json.dumps(each['findings'])}"
        for each in yaml.safe_load(_text("examples.yaml"))
        if all(
            finding["predicate"] in extracted or (vocabulary.any_verb and finding["predicate"].startswith("has:"))
            for finding in each["findings"]
        )
    ]
    return _text("rules.txt").format(
        about=vocabulary.about,
        types="\n".join(f"- {name}: {each.about}" for name, each in vocabulary.types.items()),
        predicates="\n".join(predicates),
        scope=_IMPLIED if vocabulary.any_verb else _STATED,
        outcomes=_text("outcomes.txt") if {"decision", "task", "question"} <= extracted.keys() else "",
        examples="\n\n".join(examples),
    )


def _text(name: str) -> str:
    return (resources.files(__package__) / name).read_text("utf-8")
