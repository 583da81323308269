"""Writes a module as a folder of cards. It writes `unknown` for what is not known, and invents nothing."""

from collections import defaultdict
from typing import Any

from ontology.claims import Claim, Ref, Value
from ontology.formats import appendix, pages
from ontology.formats.cards import contract, source_map
from ontology.formats.cards.contract import UNKNOWN
from ontology.formats.cave.verbs import Verbs
from ontology.formats.exported import Exported, Said, Written
from ontology.vocabulary import IDENTITY, OPEN_ITEM

INCOMPLETE = "00-incomplete.md"
_FOLDERS = {"business": "business", "process": "processes", "capability": "capabilities", "entity": "entities"}


def write(model: Exported) -> Written:
    verbs, neighbours = Verbs(model.vocabulary), _Neighbours(model)
    cards = [_Card(ref, facts, neighbours) for ref, facts in model.by_card()]
    origins = {cite.origin for each in model.facts for cite in each.cites}
    register, trust = source_map.write(model.source_maps, origins, (str(card.fields["source"]) for card in cards))
    roles = {card.ref.id for card in cards if card.ref.type == "role"}
    files, taken, notes = {source_map.NAME: register}, set[str](), []
    for card in cards:
        path = pages.path_for(f"{_FOLDERS.get(card.ref.type, card.ref.type + 's')}/{card.ref.id}", taken)
        extra = appendix.write(card.facts, card.others, card.derived, verbs)
        files[path] = pages.page(card.fields, pages.heading(card.ref.title), card.body, extra)
        # The card format has no open items, so its validator's demands are not theirs.
        if card.ref.type != OPEN_ITEM and (lacking := list(contract.gaps(card.fields, roles, trust))):
            notes.append(f"{path} is incomplete. It needs: {', '.join(lacking)}.")
    if notes:
        files[INCOMPLETE] = "".join(["# Incomplete cards\n\n", *(f"- {note}\n" for note in notes)])
    return Written(files, notes)


class _Neighbours:
    """What the validator checks across two cards."""

    def __init__(self, model: Exported) -> None:
        levels = {each.claim.subject.id: each.level for each in model.facts if each.claim.predicate == "title"}
        claims = [each.claim for each in model.facts if appendix.is_plain(each, levels[each.claim.subject.id])]
        self.parts = {(each.subject.id, each.refs[-1].id) for each in claims if each.predicate == "part-of"}
        # A state card names the one artifact whose lifecycle it is.
        self.entities = {each.refs[-1].id: each.subject.id for each in claims[::-1] if each.predicate == "lifecycle"}
        self.entities |= {each.subject.id: each.object_text for each in claims if each.predicate == "has:entity"}

    def allow(self, claim: Claim) -> bool:
        subject, target = claim.subject.id, claim.refs[-1].id
        if claim.predicate == "lifecycle":
            return self.entities.get(target) == subject
        return claim.predicate != "owns" or (target, subject) not in self.parts


class _Card:
    def __init__(self, ref: Ref, facts: list[Said], neighbours: _Neighbours) -> None:
        self.ref, self.facts, self.neighbours = ref, facts, neighbours
        self.allowed = contract.attributes(ref.type)
        self.body = ""
        self.top: dict[str, Any] = {}
        self.attrs: dict[str, Any] = {}
        self.links: dict[str, list[str]] = defaultdict(list)
        self.polarities: dict[str, str] = {}
        self.derived: dict[str, Any] = {}
        stated = [each for each in facts if each.claim.predicate not in IDENTITY]
        self.others = [
            each for each in stated if not (appendix.is_plain(each, facts[0].level) and self._hold(each.claim))
        ]
        self._derive(stated)
        self.fields = self._fields()

    def _hold(self, claim: Claim) -> bool:
        """Puts a claim in the front matter or the body, if it has a place there."""
        return self._hold_value(claim, claim.object) if isinstance(claim.object, Value) else self._hold_link(claim)

    def _hold_link(self, claim: Claim) -> bool:
        name, target = claim.predicate, claim.refs[-1].id
        if name in contract.PARTICIPANTS and "participants" in self.allowed and not self._has("has:participants"):
            self.attrs.setdefault("participants", {}).setdefault(name, []).append(target)
        elif not (contract.may_link(claim) and self.neighbours.allow(claim)):
            return False
        elif name == "owner":
            return self._put(self.top, name, target)
        else:
            self.links[name].append(target)
            if name == "influences":
                self.polarities[target] = claim.tag("polarity")
        return True

    def _hold_value(self, claim: Claim, value: Value) -> bool:
        prefix, _, name = claim.predicate.rpartition(":")
        name = "refresh-cadence" if claim.predicate == "cadence" else name
        if value.text == UNKNOWN and name != "status":
            return False
        if claim.predicate == "body":
            self.body = value.text
        elif claim.predicate == "alias":
            self.top.setdefault("aliases", []).append(value.text)
        elif claim.predicate == "states" and name in self.allowed and not self._has("has:states"):
            self.attrs.setdefault(name, []).append(value.text)
        elif claim.predicate == "status" or (prefix == "meta" and name in contract.FIELDS):
            return not (name == "owner" and self._has("owner")) and self._put(self.top, name, pages.field_of(value))
        else:
            fits = prefix != "meta" and name in self.allowed and claim.predicate != "states"
            return fits and self._put(self.attrs, name, pages.field_of(value))
        return True

    def _derive(self, stated: list[Said]) -> None:
        """What the audit trail knows, where no fact says otherwise."""
        cites = [cite for each in self.facts for cite in each.cites]
        is_tentative = stated and all(each.claim.is_tentative for each in stated)
        hedged = "proposed" if self.ref.type == "decision" else "hypothesis"
        known: dict[str, Any] = {"status": hedged if is_tentative else "accepted"}
        if (
            cites
            and (contract.strength(self.ref.type, self.top.get("status", "accepted")) or 0)
            > contract.TRUST["candidate"]
        ):
            known["source"] = cites[0].origin.id
        if self.polarities:
            known["evidence"] = sorted({cite.origin.id for cite in cites}) or [UNKNOWN]
        if dates := [cite.date for cite in cites if cite.date]:
            known["last-reviewed"] = max(dates).isoformat()
        self.derived = {name: value for name, value in known.items() if name not in self.top}
        # A source that confirms an imported card renews its review date.
        renewed = max((cite.date.isoformat() for cite in cites if cite.date and cite.origin.kind), default="")
        if renewed > str(self.top.get("last-reviewed", renewed)):
            self.derived["last-reviewed"] = renewed
        self.top |= self.derived
        if self.ref.id in self.neighbours.entities and "entity" in self.allowed and "entity" not in self.attrs:
            self.attrs["entity"] = self.derived["entity"] = self.neighbours.entities[self.ref.id]
        details = self.attrs.get("influences", [])
        if self.polarities and isinstance(details, list):
            listed = [each.get("target") for each in details if isinstance(each, dict)]
            more = [{"target": key, "polarity": sign} for key, sign in self.polarities.items() if key not in listed]
            self.attrs["influences"] = [*details, *more]

    def _fields(self) -> dict[str, Any]:
        required = ("status", "source", "owner", "last-reviewed", "next-audit")
        fields = {"id": self.ref.id, "type": self.ref.type} | {name: self.top.get(name, UNKNOWN) for name in required}
        fields |= {name: self.top[name] for name in ("volatility", "aliases", "evidence") if name in self.top}
        if isinstance(given := self.attrs.get("participants"), dict):
            self.attrs["participants"] = dict.fromkeys(contract.PARTICIPANTS, UNKNOWN) | given
        attrs = {
            name: self.attrs.get(name, UNKNOWN) for name, must in self.allowed.items() if must or name in self.attrs
        }
        links = {name: self.links[name] for name in contract.RELATIONS if name in self.links}
        return fields | {name: part for name, part in (("attrs", attrs), ("links", links)) if part}

    def _has(self, predicate: str) -> bool:
        return any(each.claim.predicate == predicate for each in self.facts)

    @staticmethod
    def _put(fields: dict[str, Any], name: str, value: Any) -> bool:
        return fields.setdefault(name, value) is value
