"""Compiles cues.yaml into patterns. A predicate that neither it nor the model knows is cued by its template."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

import yaml

from extraction.extractors.interface import Basis
from extraction.extractors.local import literals
from extraction.extractors.local.learned.heads import GIVES
from extraction.extractors.local.words import either, forms
from ontology.vocabulary import Vocabulary

_FILE = yaml.safe_load((resources.files(__package__) / "cues.yaml").read_text("utf-8"))
_SLOT = re.compile(r"<(\w+)(?::([\w|-]+))?>")
_BETWEEN = rf"(?: {either('adverbs', 'negations')}\b){{0,3}}"
_OPENINGS = {
    "literal": f"{literals.EXACT}|{literals.AMOUNT_OPENS}",
    "fault": rf"{either('faults')}\b",
}


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    # The type that its name must look like.
    kind: str
    # A slot at either end reaches outward from the cue. One in the middle lies between its words.
    place: str


@dataclass(frozen=True)
class Cue:
    predicate: str
    expression: str
    slots: tuple[Slot, ...]
    # For each word that it cannot do without, the spellings' first words. A quick test before the pattern.
    needs: tuple[frozenset[str], ...]
    basis: Basis = "explicit"
    # Its subject is unsaid, and is the speaker's team.
    of_we: bool = False
    undecided: bool = False
    # Its first name stands just before it, and need not be a subject.
    beside: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiling every cue takes a second or more, and a source has the words for few of them."""
        return re.compile(self.expression, re.IGNORECASE)


@cache
def cues_for(vocabulary: Vocabulary) -> list[Cue]:
    extracted = {name: each for name, each in vocabulary.predicates.items() if each.extracted and name not in GIVES}
    listed = {
        name: lines.splitlines()
        for name, lines in _FILE["cues"].items()
        if name in extracted or (vocabulary.any_verb and (name.isupper() or name.startswith("has:")))
    }
    cues = [_cue(name, line) for name, lines in listed.items() for line in lines]
    for name, predicate in extracted.items():
        target = "<o>" if predicate.takes_card else "<clause>"
        wording = re.sub(r"[^\w\s{}]", "", predicate.sentence.lower()).replace("{subject}", "<s>")
        line = re.sub(r"\bis\b", "BE", wording.replace("{object}", target))
        elements = line.split()
        if name not in _FILE["cues"] and elements.count("<s>") == elements.count(target) == 1 and "> <" not in line:
            cues.append(_cue(name, line))
    return cues


def _cue(predicate: str, line: str) -> Cue:
    notation, _, flag = (part.strip() for part in line.partition(" ;"))
    elements = notation.split()
    pieces, slots, needs = [], [], []
    for at, element in enumerate(elements):
        if slot := _SLOT.fullmatch(element):
            place = "first" if at == 0 else "last" if at == len(elements) - 1 else "middle"
            slots.append(Slot(slot[1], slot[2] or "", place))
            pieces.append(_slot(slots[-1]))
        elif element == "^":
            pieces.append("^")
        else:
            spellings = _spellings(element.removesuffix("?"))
            pieces.append(f"(?:{_BETWEEN if any(pieces) else ''}{_any_of(spellings)}){'?' * element.endswith('?')}")
            if not element.endswith("?") and all(each[0].isalpha() for each in spellings):
                needs.append(frozenset(re.split(r"\W", each)[0] for each in spellings))
    flags = set(flag.split())
    basis: Basis = "strong" if "strong" in flags else "explicit"
    marks = {"of_we": "we" in flags, "undecided": "open" in flags, "beside": "beside" in flags}
    return Cue(predicate, "".join(pieces), tuple(slots), tuple(needs), basis, **marks)


def _slot(slot: Slot) -> str:
    """The text that it is matched against begins with a space, as every element does."""
    if slot.place == "first":
        return ""
    opening = f"(?={_OPENINGS[slot.name]})" if slot.name in _OPENINGS else r"(?=\S)"
    if slot.place == "last":
        between = "" if slot.name == "clause" else _BETWEEN
        return rf"{between} {opening}(?P<{slot.name}>)"
    return rf" (?P<{slot.name}>[^\s,]+?(?:,? [^\s,]+?){{0,9}}?)"


def _any_of(spellings: list[str]) -> str:
    ordered = sorted(spellings, key=lambda each: (-len(each), each))
    words = "|".join(re.escape(each) for each in ordered if each[0].isalnum())
    signs = "|".join(re.escape(each) for each in ordered if not each[0].isalnum())
    options = [rf" (?:{words})(?![\w-])"] * bool(words) + [rf" ?(?:{signs})(?= |$)"] * bool(signs)
    return f"(?:{'|'.join(options)})"


def _spellings(element: str) -> list[str]:
    spellings = []
    for option in element.split("|"):
        if macro := _FILE["macros"].get(option):
            spellings += _spellings(macro.replace(" ", ""))
        else:
            inflected = zip(*(_forms(word) for word in option.split("_")), strict=True)
            spellings += [" ".join(words) for words in dict.fromkeys(inflected)]
    return spellings


def _forms(word: str) -> tuple[str, str, str]:
    return forms(word[:-1]) if word.endswith("~") else (word, word, word)
