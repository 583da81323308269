"""What a table says about the model, never about one record. It cites single cells, and uses no language model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from extraction.extractors.interface import Basis, Extraction, Finding, Job, Lifecycle, Observation, Quote
from extraction.extractors.profiles import CATEGORY, Profile
from extraction.extractors.tables import layouts
from extraction.privacy import columns, screen
from extraction.segments import cells_of
from ontology.claims import Claim, Ref, Value
from ontology.values.names import name_key

MOST_STAGES, MOST_VALUES, MOST_LISTS, MOST_PIPELINES = 25, 12, 4, 12
# Each label, and the first segment that holds it.
Labels = dict[str, int]


def extract(job: Job) -> Extraction:
    if not ("states" in job.vocabulary.predicates or job.vocabulary.any_verb):
        return Extraction(warnings=("This module's vocabulary has no stages or lists. You can still map the records.",))
    tables = [_Table(job, profile) for profile in job.tables]
    findings = tuple(finding for table in tables for finding in table.findings())
    note = "No stages, lists or teams were found in the table. You can correct its columns, or map its records."
    observations = tuple(each for table in tables for each in table.observations)
    return Extraction(findings, () if findings else (note,), observations)


class _Table:
    def __init__(self, job: Job, profile: Profile) -> None:
        self.job, self.profile, self.rows = job, profile, range(profile.start + 1, profile.end)
        self.headings = cells_of(job.segments[profile.start])
        self.is_typed = "states" in job.vocabulary.predicates
        self.record = layouts.record_of(self.headings)
        self.observations: list[Observation] = []
        self._categories = [at for at, each in enumerate(profile.columns) if each.kind == CATEGORY]
        self._lifecycles = list(job.lifecycles)

    def findings(self) -> Iterator[Finding]:
        if any(columns.by_heading(each) == "ADDRESS" or layouts.is_for("place", each) for each in self.headings):
            # Beside a city, a "State" is a place.
            self._categories = [
                at for at in self._categories if not layouts.words_of(self.headings[at]).endswith("state")
            ]
        stage = self._take("stage") or self._take("status")
        pipeline, team = self._take("pipeline") if stage else [], self._take("team")
        pipelines = self._pipelines(*pipeline)
        for column in stage:
            for name, rows in pipelines.items():
                yield from self._stages(column, name, rows, team if name else [])
        if self.record and self.is_typed:
            yield from self._about_the_record(*self.record, team if "" in pipelines else [])
        chosen = [at for at in self._categories if self._is_wanted(at) or self._is_a_closed_list(at)]
        wanted = sum(map(self._is_wanted, chosen))
        for column in sorted(chosen, key=lambda at: not self._is_wanted(at))[: wanted + MOST_LISTS]:
            yield from self._list(column)

    def _about_the_record(self, title: str, column: int, team: list[int]) -> Iterator[Finding]:
        thing = Ref(title, "artifact")
        if name_key(title) not in {name_key(name) for card in self.job.cards for name in card.names}:
            yield self._finding(Claim(thing, "type", Value("artifact")), self.profile.start, column)
        if tool := layouts.tool_of(self.headings):
            yield self._finding(
                Claim(thing, "source-of-truth", Ref(tool[0], "tool")), self.profile.start, tool[1], "weak"
            )
        for at in team:
            yield from self._teams(thing, at, self.rows)

    def _stages(self, column: int, pipeline: str, rows: Iterable[int], team: list[int]) -> Iterator[Finding]:
        stages = self._labels(column, rows)
        if not stages or len(stages) > MOST_STAGES:
            return
        if pipeline:
            subject = Ref(pipeline if layouts.is_for("pipeline", pipeline) else f"{pipeline} pipeline", "state")
        else:
            subject = Ref(self.record[0], "artifact") if self.record else Ref(self._title(column), "state")
        accepted = self._lifecycle(subject, stages)
        if not accepted and len(stages) < 2:
            return
        known = {name_key(each) for each in accepted.stages} if accepted else set()
        subject = Ref(accepted.card.title, accepted.card.type) if accepted else subject
        # An export does not give their order, but the ends come last.
        for stage, row in sorted(stages.items(), key=lambda each: layouts.is_for("end", each[0])):
            claim = (
                Claim(subject, "states", Value(stage))
                if self.is_typed
                else Claim(Ref(self._title(column, pipeline)), "CONTAINS", Ref(stage))
            )
            yield self._finding(claim, row, column, group=f"{pipeline} {name_key(stage) in known}")
        for stage in accepted.stages if accepted else ():
            if name_key(stage) not in map(name_key, stages):
                note = f"no record is in “{stage}”, an accepted stage of {subject.title}"
                self.observations.append(Observation("unused-stage", self.profile.start, note))
        for at in team if self.is_typed else ():
            yield from self._teams(subject, at, rows, only_one=True)

    def _lifecycle(self, subject: Ref, stages: Labels) -> Lifecycle | None:
        """The accepted list that these stages belong to: one of that name, or else one that has most of them."""

        def fit(each: Lifecycle) -> float:
            shared = len(set(map(name_key, each.stages)) & set(map(name_key, stages)))
            return 2 * (name_key(subject.title) in map(name_key, each.names)) + (shared > 1) * shared / len(stages)

        best = max(self._lifecycles, key=fit, default=None)
        if best is None or fit(best) <= 0.5:
            return None
        self._lifecycles.remove(best)
        return best

    def _teams(self, thing: Ref, column: int, rows: Iterable[int], *, only_one: bool = False) -> Iterator[Finding]:
        """Only one team can own a thing. Of several, each is only taken to work on it."""
        teams = self._labels(column, rows)
        for name, row in teams.items():
            if len(teams) == 1:
                yield self._finding(Claim(thing, "owner", Ref(name, "role")), row, column, group=thing.title)
            elif len(teams) <= MOST_VALUES and not only_one:
                yield self._finding(Claim(Ref(name, "role"), "produces", thing), row, column, "weak")

    def _list(self, column: int) -> Iterator[Finding]:
        labels, subject = self._labels(column, self.rows), Ref(self._title(column), "term")
        # A cell with several values is none of its own.
        labels = {
            label: row for label, row in labels.items() if labels.keys().isdisjoint(re.split(r"[,;] ?", label)[1:])
        }
        for label, row in labels.items() if 1 < len(labels) <= MOST_STAGES else ():
            claim = Claim(subject, "values", Value(label)) if self.is_typed else Claim(subject, "CONTAINS", Ref(label))
            yield self._finding(claim, row, column)

    def _is_wanted(self, column: int) -> bool:
        return bool(self.profile.columns[column].guess) or layouts.is_for("reason", self.headings[column])

    def _is_a_closed_list(self, column: int) -> bool:
        counts, heading = self.profile.columns[column], self.headings[column]
        about_others = columns.by_heading(heading) in (columns.ORGANISATIONS, columns.PERSON) or layouts.is_for(
            "aside", heading
        )
        is_small = counts.distinct <= min(MOST_VALUES, counts.filled / 2)
        return (
            is_small
            and not about_others
            and len(labels := self._labels(column, self.rows)) > 1
            and not columns.are_flags(labels)
        )

    def _take(self, purpose: str) -> list[int]:
        """The first column for that purpose, if there is one. It is then no longer a plain list."""
        found = [at for at in self._categories if layouts.is_for(purpose, self.headings[at])][:1]
        self._categories = [at for at in self._categories if at not in found]
        return found

    def _pipelines(self, column: int | None = None) -> dict[str, list[int]]:
        """The rows of each. If there is only one, it needs no name."""
        names = {each.casefold(): each for each in self._labels(column, self.rows)} if column is not None else {}
        if column is None or not 1 < len(names) <= MOST_PIPELINES:
            return {"": list(self.rows)}
        rows = defaultdict(list)
        for row in self.rows:
            if name := names.get(self.job.segments[row].cell(column).casefold()):
                rows[name].append(row)
        return rows

    def _labels(self, column: int, rows: Iterable[int]) -> Labels:
        first, spellings = Labels(), Counter[str]()
        for row in rows:
            if (value := self.job.segments[row].cell(column)).lower() not in columns.EMPTY:
                first.setdefault(value, row)
                spellings[value] += 1
        # Of "Closed Won" and "closed won", the commoner stands for both.
        commonest = {value.casefold(): value for value, _ in reversed(spellings.most_common())}
        return {value: row for value, row in first.items() if commonest[value.casefold()] == value and _is_label(value)}

    def _title(self, column: int, pipeline: str = "") -> str:
        said = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", self.headings[column]).strip().lower() or "column"
        is_vague = " " not in said and said.isascii() and self.record
        title = f"{self.record[0]} {said}" if is_vague and self.record else said.capitalize()
        return f"{title} ({pipeline})" if pipeline else title

    def _finding(self, claim: Claim, row: int, column: int, basis: Basis = "strong", group: str = "") -> Finding:
        segment = self.job.segments[row]
        quote = Quote(row, row, segment.cell(column), segment.cell_span(column)[0])
        return Finding(claim, quote, basis, group=f"{self.profile.start} {column} {group}", inferred=True)


def _is_label(value: str) -> bool:
    is_words = (
        any(letter.isalpha() for letter in value) and len(value.split()) <= 6 and not re.search(r"\S{16}=|://", value)
    )
    return is_words and not screen.TOKEN.search(value)
