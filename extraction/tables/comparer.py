"""What a table changes, against what its records said when they were last promoted. It writes nothing."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from extraction.candidates.proposals import Cited
from extraction.candidates.screening import problem_with
from extraction.candidates.statements import counted
from extraction.matching import exact
from extraction.privacy import screen
from extraction.segments import Segment, cells_of
from extraction.tables import record_batches
from extraction.tables.changes import Changes
from extraction.tables.mapper import LEFT_OUT, PRELUDE, Mapper, Record, as_row
from extraction.tables.template import Said
from ontology import syncs
from ontology.claims import Claim, KnownCard, Pointer, Ref
from ontology.errors import Refusal
from ontology.formats.imported import Malformed
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage.chunks import Progress, drained
from ontology.storage.digests import digest_of
from ontology.vocabulary import Vocabulary

MOST_CLAIMS, MOST_REPORTS, MOST_ABSENT_NAMED = 1_000_000, 1000, 100
WITHHELD = "[withheld]"
Read = list[tuple[Record, list[Said]]]


def cards_in(read: Read, snapshot: Snapshot, level: int) -> exact.Cards:
    return exact.Cards(((subject, claim) for _, said in read for subject, claim, _ in said), snapshot, level)


def linked(read: Read, cards: exact.Cards, vocabulary: Vocabulary) -> Iterator[tuple[Record, list[Claim]]]:
    """Gives each record's claims their cards, and empties `read`. A record that does not fit gets a problem."""
    for record, said in drained(read):
        claims = []
        if moved := cards.merged.into and _merged_ids(said, cards.merged.into):
            # So that the record counts as changed once the merge is reverted.
            record.digest = digest_of(f"{record.digest} {moved}")
        for subject, stated, line in said:
            if not (claim := cards.linked(subject, stated)):
                continue
            if problem := problem_with(claim, vocabulary):
                record.fail(Malformed(line, problem))
                break
            claims.append(claim)
        yield record, [] if record.problem else claims


def _merged_ids(said: list[Said], into: dict[str, Ref]) -> list[str]:
    objects = [claim.object.id for _, claim, _ in said if isinstance(claim.object, Ref)]
    return [into[key].id for key in (*(subject for subject, _, _ in said), *objects) if key in into]


class Comparer:
    """With `is_a_trial`, nothing will be stored, so `level` only says what the asker sees."""

    def __init__(
        self, mapper: Mapper, snapshot: Snapshot, level: int, progress: Progress, *, is_a_trial: bool = False
    ) -> None:
        self.mapper, self.spec, self.snapshot = mapper, mapper.spec, snapshot
        self.level, self.progress, self.is_a_trial = level, progress, is_a_trial
        self.earlier = syncs.promoted(syncs.of_series(snapshot.module, self.spec.name), snapshot)
        self.known = syncs.digests(self.earlier)
        self.result = Changes(earlier=[each.pk for each in self.earlier])
        self._present: set[str] = set()
        self._failed: list[Record] = []
        self._not_retitled: set[str] = set()

    def changes(self) -> Changes:
        """Once only: it empties the table, to make room."""
        result, mapper = self.result, self.mapper
        if self.spec.prune and mapper.columns and len(mapper.unknown) == len(mapper.columns):
            raise Refusal("The file has none of the mapping's columns, so it is not the export. Nothing was mapped.")
        result.warnings += [*mapper.table.warnings, *(each.within("The mapping") for each in mapper.unknown)]
        result.segments.append(as_row(list(mapper.columns), "header", None, "header"))
        coming = self._coming()
        self._report_failures()
        if mapper.masked:
            result.cautions.append(
                f"In {counted(len(mapper.masked), 'record')}, words that the source hides are mapped as “[hidden]”. "
                "If they are not personal, a steward can restore them on the source's page."
            )
        for key in self._vanished():
            result.records[key] = syncs.Held(syncs.GONE, "", []), result.absence
            result.tally["gone"] += key != PRELUDE
        if result.records:
            record_batches.propose(result, coming, self._before, self.spec, self.snapshot, self.level)
            self._warn_of_names()
            self._warn_of_reveals(coming)
        return result

    def _coming(self) -> list[Cited]:
        """What the new and changed records say for the first time."""
        read, coming = self._read(), list[Cited]()
        cards = cards_in(read, self.snapshot, self.level)
        self.result.warnings += cards.merged.warnings(self.level)
        for record, claims in linked(read, cards, self.snapshot.module.vocabulary):
            if record.problem:
                self._failed.append(record)
            elif cards.wider and not self.is_a_trial:
                coming += self._note(record, [self._keeping_its_title(claim, cards.wider) for claim in claims])
            else:
                coming += self._note(record, claims)
        if self._not_retitled:
            self.result.cautions.append(
                f"For {counted(len(self._not_retitled), 'card')}, the new name is added and the title stays. Otherwise "
                "members who are not cleared for this export would lose the card."
            )
        return coming

    def _keeping_its_title(self, claim: Claim, wider: Mapping[str, KnownCard]) -> Claim:
        """A card with no title at a member's level is gone for them, with all its facts."""
        card = wider.get(claim.subject.id)
        if not card or claim.predicate != "title" or claim.negated or claim.object_text == card.title:
            return claim
        if claim.object_text not in card.aliases:
            self._not_retitled.add(card.id)
        return claim.saying("alias")

    def _read(self) -> Read:
        read, total, rows = [], 0, self.mapper.table.rows
        for done, record in enumerate(self.mapper.records(drained(rows))):
            self.progress(done, done + len(rows) + 1)
            is_repeat = record.key in self._present
            self._present.add(record.key)
            if record.problem:
                self._failed.append(record)
            elif is_repeat or (self.known.get(record.key) == (record.digest, True) and not self.spec.force):
                self.result.tally["unchanged"] += record.row is not None
            else:
                read.append((record, self.mapper.claims(record)))
                if record.row is not None:
                    # Its segment is the evidence. The rest would take more room than its claims.
                    record.lines, record.row = (), record.row._replace(fields=())
                if (total := total + len(read[-1][1])) > MOST_CLAIMS:
                    raise Refusal(f"One run maps at most {MOST_CLAIMS:,} new claims. Map a part first, then the whole.")
        return read

    def _note(self, record: Record, claims: list[Claim]) -> list[Cited]:
        result, index = self.result, len(self.result.segments)
        result.segments.append(segment := self._segment(record, claims))
        cards, digests = list({claim.subject.id: None for claim in claims}), [*map(syncs.claim_digest, claims)]
        result.records[record.key] = syncs.Held(record.digest, " ".join(digests), cards), index
        old = self._before.get(record.key) if record.key in self.known else None
        if record.row is not None:
            result.tally["new" if not old else "unchanged" if old.digest == record.digest else "changed"] += 1
        # What a record said before is not said again, so that what a person has since retired stays retired.
        said = set(old.claims.split()) if old and old.settled and not self.spec.force else ()
        evidence = (Pointer(index, 0, index, len(segment.text)),)
        return [Cited(claim, evidence) for claim, digest in zip(claims, digests, strict=True) if digest not in said]

    @cached_property
    def _before(self) -> dict[str, syncs.Held]:
        return syncs.holdings(self.earlier)

    def _segment(self, record: Record, claims: list[Claim]) -> Segment:
        """Only the mapped cells are kept. More people may read them than may see a claim with a tag of its own."""
        above = [claim for claim in claims if claim.tags and claim.tagged_sensitivity > self.level]
        if (segment := record.segment) is None:
            return Segment(WITHHELD if above else "\n".join(text for _, text in record.lines), "mapping", kind="code")
        if not (secret := {text for claim in above for text in claim.texts}):
            return segment
        shown = [WITHHELD if cell and any(cell in text for text in secret) else cell for cell in cells_of(segment)]
        return as_row(shown, segment.locator, segment.lines)

    def _report_failures(self) -> None:
        reports = [*self.mapper.table.skipped, *(each.report for each in self._failed)]
        self.result.tally["failed"] = len(reports)
        self.result.warnings += reports[:MOST_REPORTS]
        if more := reports[MOST_REPORTS:]:
            self.result.warnings.append(f"{counted(len(more), 'more record')} failed.")

    def _vanished(self) -> list[str]:
        absent = [key for key in self.known if key not in self._present]
        records = [key for key in absent if key != PRELUDE]
        if records and not self.spec.prune:
            self._keep(records)
            if self.known.keys().isdisjoint(self._present - {PRELUDE}):
                self.result.warnings.append("No record is one seen before. If the key has changed, prune once.")
        elif records and (self.mapper.table.skipped or (self._failed and not self.spec.key)):
            self.result.warnings.append("Nothing was pruned, since a row that failed may be any of the absent records.")
            self._keep(records)
        else:
            return absent
        return [key for key in absent if key == PRELUDE]

    def _keep(self, absent: list[str]) -> None:
        self.result.tally["absent"] = len(absent)
        # Another record may have the same card, as after a merge.
        now = self._before | {key: held for key, (held, _) in self.result.records.items()}
        still_there = {held.cards[0] for key, held in now.items() if held.cards and key in self._present}
        own = (card for key in absent for card in now[key].cards[:1] if card not in still_there)
        cards = list(islice(own, MOST_ABSENT_NAMED))
        within = Snapshot.of(self.snapshot.module, Sensitivity(self.level))
        self.result.absent = [each.id for each in within.cards(cards)]

    def _warn_of_names(self) -> None:
        """Not in a column that a steward has marked as not personal."""
        rows = [each for each in self.result.segments if each.kind == "row" and screen.suspects_a_name(each.text)]
        for at, name in enumerate(self.mapper.columns):
            suspect = [each.locator for each in rows if screen.suspects_a_name(each.cell(at))]
            if suspect and name not in self.mapper.cleared:
                places = ", ".join(suspect[:5]) + (f" and {len(suspect) - 5:,} more" if suspect[5:] else "")
                self.result.warnings.append(
                    f"?{name} may hold a person's name, in {places}. What is accepted is permanent."
                )

    def _warn_of_reveals(self, coming: list[Cited]) -> None:
        """Hidden words are stored nowhere, so each export must have them hidden again."""
        with_gaps = self.snapshot.facts().filter(value__contains=f"[{LEFT_OUT}]")
        gaps = set(with_gaps.values_list("subject__key", "predicate")) if self.earlier else set()
        claims = (cited.claim for cited in coming) if gaps else ()
        cards = {
            claim.subject.id
            for claim in claims
            if (claim.subject.id, claim.predicate) in gaps and f"[{LEFT_OUT}]" not in claim.object_text
        }
        if cards:
            self.result.is_routine = False
            self.result.cautions.append(
                f"In {counted(len(cards), 'record')}, this export shows words that were hidden in an earlier one, so "
                "“all” leaves it out. To keep them hidden, hide them on this source's page before accepting it."
            )
