"""Reads a folder of Markdown cards."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ontology.claims import Claim, Ref, Value
from ontology.formats import front_matter
from ontology.formats.cards import source_map
from ontology.formats.cards.writing import INCOMPLETE
from ontology.formats.cave.verbs import Verbs
from ontology.formats.front_matter import Node, Page
from ontology.formats.imported import Imported, ImportedFile, Malformed, Stated
from ontology.vocabulary import Vocabulary

_ABSENT = ("", "unknown", "null", "~")
_OLD_PREDICATES = {"in-state": "lifecycle", "refresh-cadence": "cadence"}
_CONCEPTS = {
    subtype: card_type
    for card_type, subtypes in {
        "artifact": "product service artifact",
        "metric": "metric",
        "role": "role position",
        "tool": "tool system",
        "decision": "regulation rule authority",
    }.items()
    for subtype in subtypes.split()
}


def read(files: Mapping[str, str], verbs: Verbs, standing: Mapping[str, Ref]) -> Imported:
    """Takes each Markdown file's text by its path, and the module's cards by id."""
    vocabulary = verbs.vocabulary
    result, cards = Imported(format="cards"), dict[str, tuple[Ref, Page, ImportedFile]]()
    for path, text in sorted(files.items()):
        try:
            page = front_matter.parse(text)
            if page is None or not {"id", "type"} & page.fields.keys():
                if path.rpartition("/")[2] == source_map.NAME:
                    result.attachments.append(ImportedFile(path, text))
                elif path != INCOMPLETE:
                    result.warnings.append(f"{path} was skipped: it has no front matter with an id and a type.")
                continue
            ref = _identity(page, vocabulary)
            if ref.id in cards:
                raise Malformed(page.fields["id"].line, f"{cards[ref.id][2].path} has the same id")
            cards[ref.id] = ref, page, ImportedFile(path, text, label=page.label)
        except Malformed as error:
            result.errors.append(error.within(path))
    refs = {**standing, **{key: ref for key, (ref, _, _) in cards.items()}}
    # A card that could not be read would make every link to it look broken.
    for ref, page, file in [] if result.errors else cards.values():
        try:
            file.stated = [*_Card(ref, page, refs, vocabulary).stated(), *page.appendix.stated(verbs, refs)]
            result.files.append(file)
            result.warnings += page.warnings(file.path)
        except Malformed as error:
            result.errors.append(error.within(file.path))
    return result


def _identity(page: Page, vocabulary: Vocabulary) -> Ref:
    title = page.title or page.fields.get("title")
    for name, node in {"id": page.fields.get("id"), "type": page.fields.get("type"), "heading": title}.items():
        if node is None or not node.text(name):
            raise Malformed(node.line if node else 1, f"the card has no {name}")
    card_type = page.fields["type"].text("type").lower()
    if card_type == "concept" and card_type not in vocabulary.types:
        subtype = page.fields.get("attrs", Node("", 1)).fields("attrs").get("subtype")
        card_type = _CONCEPTS.get(subtype.text("subtype") if subtype else "", "term")
    elif card_type == "module" and card_type not in vocabulary.types:
        card_type = "business"
    if card_type not in vocabulary.types:
        raise Malformed(page.fields["type"].line, f"the {vocabulary.name} vocabulary has no type “{card_type}”")
    return Ref(title.text("title") if title else "", card_type, page.fields["id"].text("id"))


@dataclass
class _Card:
    ref: Ref
    page: Page
    refs: Mapping[str, Ref]
    vocabulary: Vocabulary

    @property
    def derived(self) -> Mapping[str, object]:
        """What an export worked out from its audit trail. Left as it was written, that is no fact."""
        return self.page.appendix.derived

    def stated(self) -> Iterator[Stated]:
        fields, body = self.page.fields, self.page.body
        yield self._says("title", Value(self.ref.title), self.page.title or fields["title"])
        yield self._says("type", Value(self.ref.type), fields["type"])
        for name, node in fields.items():
            if name not in ("id", "type", "title", "sensitivity") and (name == "status" or node.value not in _ABSENT):
                yield from self._field(name, node)
        if text := body.text("body"):
            yield replace(self._says("body", Value(text), body), length=text.count("\n") + 3)

    def _field(self, name: str, node: Node) -> Iterator[Stated]:
        if name != "entity" and self.derived.get(name) == node.plain():
            return
        if name == "links":
            for relation, targets in node.fields(name).items():
                yield from self._links(_OLD_PREDICATES.get(relation, relation), targets)
        elif name == "attrs":
            for attribute, value in node.fields(name).items():
                yield from self._attribute(attribute, value)
        elif name in ("aliases", "status"):
            predicate = "alias" if name == "aliases" else name
            yield from (self._says(predicate, Value(each.text(name)), each) for each in node.items() if each.value)
        elif name == "owner" and self._is_link("owner", node):
            yield from self._links("owner", node)
        else:
            yield self._says(f"meta:{name}", node.as_value(), node)

    def _attribute(self, name: str, node: Node) -> Iterator[Stated]:
        if node.value in _ABSENT or not node.value or (name == "entity" and self.derived.get(name) == node.value):
            return
        if name == "influences" and all(map(self._only_repeats_a_link, node.items())):
            return
        known = _OLD_PREDICATES.get(name, name)
        predicate = self.vocabulary.predicates.get(known)
        declared = predicate and predicate.extracted and predicate.takes_value and self.ref.type in predicate.subject
        items = node.items() if predicate and predicate.many else [node]
        roles = node.value if name == "participants" and isinstance(node.value, dict) else {}
        if declared and all(isinstance(each.value, str) for each in items):
            for position, each in enumerate(items, 1):
                yield self._says(known, each.as_value(), each, position=position if items != [node] else 0)
        elif roles and all(self._is_link(role, targets) for role, targets in roles.items()):
            for role, targets in roles.items():
                yield from self._links(role, targets)
        else:
            yield self._says(f"has:{name}", node.as_value(), node)

    def _only_repeats_a_link(self, node: Node) -> bool:
        """An influence with nothing but its polarity, which the link itself carries."""
        linked = self.page.fields.get("links", Node("", 1)).fields("links").get("influences", Node([], 1))
        entry = node.plain() if isinstance(node.value, dict) else {}
        return entry.keys() == {"target", "polarity"} and entry["target"] in [each.value for each in linked.items()]

    def _is_link(self, name: str, node: Node) -> bool:
        """Whether the field names cards that fit. If not, it is kept as text."""
        predicate = self.vocabulary.predicates.get(name)
        targets = [self.refs.get(str(each.value)) for each in node.items() if each.value not in _ABSENT]
        fits = predicate and self.ref.type in predicate.subject and (predicate.many or len(targets) == 1)
        return bool(predicate and fits and all(target and target.type in predicate.object for target in targets))

    def _links(self, predicate: str, targets: Node) -> Iterator[Stated]:
        for node in targets.items():
            key = node.text(predicate)
            if key in _ABSENT:
                continue
            if key not in self.refs:
                raise Malformed(node.line, f"no card in the folder or the module has the id “{key}”")
            polarity = self._polarity(key) if predicate == "influences" else ()
            yield self._says(predicate, self.refs[key], node, tags=polarity)

    def _polarity(self, target: str) -> tuple[str, ...]:
        details = self.page.fields.get("attrs", Node("", 1)).fields("attrs").get("influences", Node([], 1))
        entries = [each.plain() for each in details.items() if isinstance(each.value, dict)]
        signs = [each.get("polarity") for each in entries if each.get("target") == target]
        return tuple(f"polarity:{sign}" for sign in signs[:1] if sign in ("+", "-"))

    def _says(
        self, predicate: str, target: Ref | Value, at: Node, *, position: int = 0, tags: tuple[str, ...] = ()
    ) -> Stated:
        return Stated(Claim(self.ref, predicate, target, position=position, tags=tags), at.line)
