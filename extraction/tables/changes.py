"""What one run of a mapping would change."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from extraction.candidates.proposals import Proposal
from extraction.segments import Segment
from ontology import syncs

TALLIES = ("new", "changed", "unchanged", "gone", "absent", "failed")


@dataclass
class Changes:
    proposals: list[Proposal] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    # Each record that is new, changed or gone, by key: what it says now, and its segment.
    records: dict[str, tuple[syncs.Held, int]] = field(default_factory=dict)
    tally: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    # Those that a reviewer must not miss.
    cautions: list[str] = field(default_factory=list)
    # Whether `all` may pick it.
    is_routine: bool = True
    # The ids of the cards of the first few records that are absent, and kept.
    absent: list[str] = field(default_factory=list)
    # The syncs that it was compared with.
    earlier: list[int] = field(default_factory=list)

    @cached_property
    def absence(self) -> int:
        """The index of the segment that is the evidence for what has vanished. It is added when first cited."""
        self.segments.append(Segment("The record is no longer in the file.", "absent"))
        return len(self.segments) - 1
