"""Reads and writes an ontology-atlas vault. docs/formats.md describes it."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ontology.claims import Claim, Ref, Value
from ontology.formats import appendix, front_matter, pages
from ontology.formats.cave.verbs import Verbs
from ontology.formats.exported import Exported, Said, Written
from ontology.formats.front_matter import Node, Page
from ontology.formats.imported import Imported, ImportedFile, Malformed, Stated
from ontology.vocabulary import IDENTITY

LISTS = ("domains", "capabilities", "elements", "contains", "dependencies", "relates", "describes", "broader")
_ALWAYS = {"project": LISTS[:3], "domain": ("capabilities",), "capability": ("elements",)}
_UID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}")
_OWN = ("uid", "slug", "kind", "title", "sensitivity")
# The validator sorts as English dictionaries do: signs in this order, then digits, then letters.
_SIGNS = {ord(sign): place for place, sign in enumerate(" _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$", 1)}


def read(files: Mapping[str, str], verbs: Verbs, standing: Mapping[str, Ref], uids: Mapping[str, str]) -> Imported:
    """Takes each Markdown file's text by its path, and the module's cards and their uids by id."""
    result, reader = Imported(format="vault"), _Reader(verbs, dict(standing), uids)
    nodes = []
    for path, text in sorted(files.items()):
        try:
            page = front_matter.parse(text)
            if page is None or "kind" not in page.fields or page.fields["kind"].value == "vault-readme":
                result.warnings.append(f"{path} was skipped: it is no node, with a kind in its front matter.")
            else:
                nodes.append((reader.register(path, page), page, ImportedFile(path, text, label=page.label)))
        except Malformed as error:
            result.errors.append(error.within(path))
    # A node that could not be read would make every link to it look broken.
    for ref, page, file in [] if result.errors else nodes:
        try:
            file.stated = [*reader.stated(ref, page, file.path), *page.appendix.stated(verbs, reader.refs)]
            result.files.append(file)
            result.warnings += page.warnings(file.path)
        except Malformed as error:
            result.errors.append(error.within(file.path))
    result.warnings += reader.warnings
    return result


@dataclass
class _Reader:
    verbs: Verbs
    refs: dict[str, Ref]
    uids: Mapping[str, str]
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.vocabulary = self.verbs.vocabulary
        self._by_uid = {uid: key for key, uid in self.uids.items()}
        # The file that has each slug and each uid.
        self._seen: dict[str, str] = {}
        self._slugs = {key: key for key in self.refs}
        self._tails: dict[str, set[str]] = defaultdict(set)
        for key in self.refs:
            self._note(key, key)

    def register(self, path: str, page: Page) -> Ref:
        """A node whose slug has changed is known by its uid, and keeps its card's id."""
        given = {name: page.fields.get(name, Node("", 1)) for name in _OWN}
        uid, kind = given["uid"].text("uid"), given["kind"].text("kind")
        slug = given["slug"].text("slug") or path.removesuffix(".md")
        if kind not in self.vocabulary.types:
            raise Malformed(given["kind"].line, f"the {self.vocabulary.name} vocabulary has no type “{kind}”")
        if uid and not _UID.fullmatch(uid):
            raise Malformed(given["uid"].line, "the uid is not a lowercase UUID of version 4")
        key = self._by_uid.get(uid, slug)
        for name, text in (("uid", uid), ("slug", slug), ("slug", key)):
            if text and self._seen.setdefault(text, path) != path:
                raise Malformed(given[name].line, f"{self._seen[text]} has the same {name}")
        self.refs[key] = Ref(
            given["title"].text("title") or (page.title.text("title") if page.title else slug), kind, key
        )
        self._note(slug, key)
        return self.refs[key]

    def stated(self, ref: Ref, page: Page, path: str) -> Iterator[Stated]:
        fields = page.fields
        yield Stated(Claim(ref, "title", Value(ref.title)), fields.get("title", fields["kind"]).line)
        yield Stated(Claim(ref, "type", Value(ref.type)), fields["kind"].line)
        for name, known in (("uid", self.uids.get(ref.id)), ("slug", ref.id)):
            if name in fields and fields[name].text(name) not in ("", known):
                yield Stated(Claim(ref, f"meta:{name}", Value(fields[name].text(name), "atom")), fields[name].line)
        loose: dict[str, list[Node]] = defaultdict(list)
        for name, node in fields.items():
            if name in (*LISTS, "domain", "depends_on"):
                yield from self._links(ref, "dependencies" if name == "depends_on" else name, node, loose)
            elif name == "aliases":
                yield from (
                    Stated(Claim(ref, "alias", Value(each.text(name))), each.line)
                    for each in node.items()
                    if each.value
                )
            elif name not in _OWN:
                is_declared = name in ("description", "status") and name in self.vocabulary.predicates
                yield Stated(Claim(ref, name if is_declared else f"meta:{name}", node.as_value()), node.line)
        for name, nodes in loose.items():
            self.warnings.append(
                f"{path}, line {nodes[0].line}: “{nodes[0].value}” is no node that fits. It is kept as text."
            )
            texts = sorted({each.text(name) for each in nodes})
            yield Stated(
                Claim(ref, f"meta:{name}", Value(json.dumps(texts, ensure_ascii=False), "json")), nodes[0].line
            )
        # A heading that is not the title belongs to the body.
        body = page.body.text("body")
        if page.title and (page.title.value != ref.title or body.startswith("# ")):
            body = page.whole_body
        if body:
            yield Stated(Claim(ref, "body", Value(body)), page.body.line, body.count("\n") + 3)

    def _links(self, ref: Ref, name: str, node: Node, loose: dict[str, list[Node]]) -> Iterator[Stated]:
        for each in (each for each in node.items() if each.text(name)):
            slug = each.text(name)
            tails = self._tails.get(slug, set())
            key = self._slugs.get(slug) or (next(iter(tails)) if len(tails) == 1 else "")
            if key and not self.vocabulary.misfit(claim := Claim(ref, name, self.refs[key])):
                yield Stated(claim, each.line)
            else:
                loose[name].append(each)

    def _note(self, slug: str, key: str) -> None:
        self._slugs[slug] = key
        parts = slug.split("/")
        for at in range(1, len(parts)):
            self._tails["/".join(parts[at:])].add(key)


def write(model: Exported) -> Written:
    verbs, files, taken, notes = Verbs(model.vocabulary), {}, set[str](), []
    slugs = {
        each.claim.subject.id: each.claim.object_text for each in model.facts if each.claim.predicate == "meta:slug"
    }
    for ref, facts in model.by_card():
        slug = slugs.get(ref.id, ref.id)
        fields: dict[str, Any] = {"uid": model.uids[ref.id], "slug": slug, "kind": ref.type, "title": ref.title}
        links: dict[str, list[str]] = defaultdict(list, {name: [] for name in _ALWAYS.get(ref.type, ())})
        others = [each for each in facts if not _hold(each, facts[0], fields, links, slugs)]
        body = str(fields.pop("", ""))
        if len(domain := links.pop("domain", [])) > 0:
            fields["domain"] = domain[0] if len(domain) == 1 else domain
        elif ref.type in ("capability", "element"):
            notes.append(f"{slug} has no domain, which the validator warns of.")
        fields |= {name: sorted(set(links[name]), key=_collated) for name in LISTS if name in links}
        heading = "" if re.search(r"(?m)^# ", body) else pages.heading(ref.title)
        files[pages.path_for(slug, taken)] = pages.page(fields, heading, body, appendix.write(facts, others, {}, verbs))
    return Written(files, notes)


def _hold(
    each: Said, title: Said, fields: dict[str, Any], links: dict[str, list[str]], slugs: Mapping[str, str]
) -> bool:
    """Puts a fact in the front matter, or the body under an empty name, if it has a place there."""
    claim = each.claim
    name = claim.predicate.removeprefix("meta:")
    if claim.predicate in (*IDENTITY, "meta:uid", "meta:slug"):
        return True
    if not appendix.is_plain(each, title.level) or name in (*_OWN, "aliases", "depends_on"):
        return False
    if isinstance(claim.object, Ref):
        if name in (*LISTS, "domain"):
            links[name].append(slugs.get(claim.object.id, claim.object.id))
        return name in (*LISTS, "domain")
    value = pages.field_of(claim.object)
    if name in (*LISTS, "domain") and isinstance(value, list):
        links[name] += map(str, value)
    elif claim.predicate == "alias":
        fields.setdefault("aliases", []).append(claim.object.text)
    elif claim.predicate == "body":
        fields[""] = claim.object.text
    elif name not in (*fields, *LISTS, "domain") and (name != claim.predicate or name in ("description", "status")):
        fields[name] = value
    else:
        return False
    return True


def _collated(slug: str) -> tuple[str, str]:
    bare = "".join(each for each in unicodedata.normalize("NFD", slug) if not unicodedata.combining(each))
    return bare.casefold().translate(_SIGNS), slug.swapcase()
