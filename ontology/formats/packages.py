"""A run as a business-ontology change package, with the source event that its excerpts come from."""

import json
import re
from importlib.metadata import version

from ontology.claims import Json, Ref
from ontology.formats.cards import contract
from ontology.formats.cards.contract import UNKNOWN
from ontology.formats.exported import Cite, ExportedRun, Offer, Written

LONGEST_EXCERPT, LONGEST_SUMMARY, MOST_CITED = 280, 1000, 10
_NOTHING = "No lasting fact was found in this source."
_SOURCE_KINDS = {"transcript": "meeting-transcript", "table": "crm-export", "document": "document"}
_NOTHING_IS_TOUCHED = dict.fromkeys(("noPii", "noSecrets", "noRawPayload", "noAcceptedMutation"), True)


def write(run: ExportedRun) -> Written:
    package = _Package(run)
    files = {"model-change-package.json": package.package(), "source-event.json": package.event()}
    return Written({name: json.dumps(each, indent=2, ensure_ascii=False) + "\n" for name, each in files.items()})


class _Package:
    def __init__(self, run: ExportedRun) -> None:
        self.run, self.origin = run, run.origin
        self.event_id = f"srcevt-{run.origin.uid[:8]}"
        self.tool = {"name": "factdesk", "version": version("factdesk")}
        self.risks = ["provider-transcript-unverified" if run.origin.kind == "transcript" else UNKNOWN]
        self.basis = ("observed-fact", "instance") if run.origin.kind == "table" else ("owner-claim", "claim")

    def package(self) -> Json:
        run, module = self.run, self.run.slug.replace("_", "-")
        changes = [self._change(offer) for offer in run.offers] or [self._no_change()]
        missing = [f"Candidate {offer.number}: {line}" for offer in run.offers for line in offer.missing]
        is_idle = all(each["kind"] == "no-op" for each in changes)
        action = "no-review-needed" if is_idle else "needs-owner" if missing else "human-review"
        reason = "The source adds nothing." if is_idle else "Nothing enters the model until a person decides."
        summary = " ".join([f"Run {run.number} on {self.origin.name}.", *(offer.statement for offer in run.offers)])
        return {
            "packageId": f"mcpkg-{module}-{run.number}",
            "moduleId": module,
            "modelPackId": f"mp-{run.vocabulary.name}",
            "modelPackVersion": self.tool["version"],
            "ontologyRevision": str(run.revision),
            "compiler": self.tool | {"mode": "manual-review" if run.by_hand else "automated"},
            "sourceEventIds": [self.event_id],
            "generatedAt": run.time.isoformat(timespec="seconds"),
            "summary": _cut(summary, LONGEST_SUMMARY),
            "changes": changes,
            "review": {"overallAction": action, "owner": UNKNOWN, "reason": " ".join(missing) or reason},
            "safety": _NOTHING_IS_TOUCHED,
        }

    def event(self) -> Json:
        origin = self.origin
        places = {(at["locator"], at["excerpt"]): None for offer in self.run.offers for at in self._evidence(offer)}
        is_telegram = origin.format == "telegram"
        return {
            "eventId": self.event_id,
            "sourceId": origin.id,
            "sourceKind": "telegram-export" if is_telegram else _SOURCE_KINDS.get(origin.kind, "manual-drop"),
            "observedAt": origin.date.isoformat(),
            "connector": self.tool | {"mode": "file-drop", "readOnly": True},
            "authority": {"owner": UNKNOWN, "accessMode": "file-drop", "registered": False},
            "trustFloor": "candidate",
            "claimKind": self.basis[0],
            "evidenceGrade": self.basis[1],
            "sourceRisk": self.risks,
            "provenanceActivity": {
                "activityType": "file-drop",
                "actor": "factdesk",
                "actorType": "system",
                "createdAt": self.run.time.isoformat(timespec="seconds"),
                "sourceLocator": origin.name,
                "method": "Read and redacted. Only the cited words are included.",
            },
            "redaction": {"piiExcluded": True, "rawPayloadIncluded": False},
            "evidence": [
                {"locator": locator, "segmentType": self._segment_type(locator), "excerpt": excerpt}
                for locator, excerpt in places or [(origin.name, _NOTHING)]
            ],
            "contentSummary": _cut(f"{origin.name}, of {origin.date}.", LONGEST_SUMMARY),
            "hash": f"sha256:{origin.digest}",
        }

    def _change(self, offer: Offer) -> Json:
        kind, action = _kind_and_action(offer)
        refs = dict.fromkeys(ref for each in offer.claims for ref in each.claim.refs if ref.id)
        change = self._no_change() | {
            "changeId": f"chg-{self.run.number}-{offer.number}",
            "kind": kind,
            "confidence": offer.band,
            "risk": "high" if offer.high_risk or offer.standing else "low" if kind == "no-op" else "medium",
            "evidenceGrade": "hypothesis" if offer.status == "hypothesis" else self.basis[1],
            "sourceRisk": ["conflicting-source"] if offer.status == "conflict" else self.risks,
            "affectedIds": [ref.id for ref in refs if not (offer.missing and ref.new)],
            "evidence": self._evidence(offer),
            "proposedAction": action,
        }
        if offer.standing:
            change["drift"] = {"was": " ".join(offer.standing), "now": offer.statement, "reason": offer.why}
        if action not in ("needs-info", "record-no-op") and (card := self._card(offer)):
            change["candidateCard"] = card
        return change

    def _no_change(self) -> Json:
        return {
            "changeId": f"chg-{self.run.number}-0",
            "kind": "no-op",
            "confidence": "high",
            "risk": "low",
            "claimKind": self.basis[0],
            "evidenceGrade": self.basis[1],
            "sourceRisk": self.risks,
            "affectedIds": [],
            "evidence": [{"sourceEventId": self.event_id, "locator": self.origin.name, "excerpt": _NOTHING}],
            "proposedAction": "record-no-op",
        }

    def _evidence(self, offer: Offer) -> list[Json]:
        cites: list[Cite] = [cite for cite in offer.cites if cite.quote.strip()][:MOST_CITED]
        places = [(cite.locator, cite.quote[:LONGEST_EXCERPT]) for cite in cites] or [(self.origin.name, _NOTHING)]
        return [{"sourceEventId": self.event_id, "locator": at, "excerpt": words} for at, words in places]

    def _card(self, offer: Offer) -> Json | None:
        """None where the schema would ask for what is not known, such as whether a decision can be reversed."""
        claims = [each.claim for each in offer.claims if not (each.claim.negated or each.claim.is_retraction)]
        card = next((ref for each in claims for ref in each.refs if ref.type == "interface"), None)
        card = card or next(
            (ref for each in claims for ref in each.refs if ref.new), claims[0].subject if claims else None
        )
        if card is None or not contract.is_type(card.type) or card.type == "decision":
            return None
        if not all(contract.ID.fullmatch(ref.id) for each in claims for ref in each.refs):
            return None
        own = [each for each in claims if each.subject.id == card.id]
        ends: dict[str, list[str]] = {}
        for each in own:
            if isinstance(each.object, Ref):
                ends.setdefault(each.predicate, []).append(each.object.id)
        attrs: Json = {
            each.predicate: each.object_text for each in own if each.predicate in contract.attributes(card.type)
        }
        if "states" in attrs:
            attrs["states"] = [each.object_text for each in own if each.predicate == "states"]
        if card.type == "interface":
            if not all(role in ends for role in contract.PARTICIPANTS):
                return None
            roles = {role: ends[role] for role in contract.PARTICIPANTS}
            attrs = {"participants": roles, "quality-criterion": UNKNOWN, "outcome": UNKNOWN}
        fields = {"id": card.id, "type": card.type, "status": offer.status, "source": self.origin.id}
        fields |= {"owner": ends.get("owner", [UNKNOWN])[0], "summary": _cut(offer.statement, LONGEST_SUMMARY)}
        links = {name: keys for name, keys in ends.items() if name in contract.RELATIONS}
        return fields | {name: part for name, part in (("links", links), ("attrs", attrs)) if part}

    def _segment_type(self, locator: str) -> str:
        if self.origin.kind == "table":
            return "cell-range"
        return (
            "time-range" if re.match(r"\d+:\d\d", locator) else "line-range" if re.match(r"L\d", locator) else "section"
        )


def _kind_and_action(offer: Offer) -> tuple[str, str]:
    predicate = offer.claims[0].claim.predicate
    if offer.repeated or offer.diff == "confirms":
        return "no-op", "record-no-op"
    if offer.status == "conflict" and not offer.missing:
        return "conflict", "open-conflict-review"
    if predicate == "source-of-truth" and not offer.missing:
        return "source-of-truth-change", "review-source-of-truth"
    kinds = {"decision": "new-decision", "supplies-to": "new-agreement", "definition": "new-definition"}
    kind = kinds.get("definition" if predicate == "formula" else predicate, "new-object")
    cannot_name = offer.missing or any(ref.id == UNKNOWN for each in offer.claims for ref in each.claim.refs)
    return kind, "needs-info" if cannot_name else "prepare-staged-proposal"


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
