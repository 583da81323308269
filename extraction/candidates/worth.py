"""Which candidates are worth a reviewer's time first."""

from collections.abc import Iterable

from extraction.candidates import diff
from extraction.candidates.proposals import Proposal
from ontology.claims import Claim
from ontology.vocabulary import Vocabulary

USUAL = 2
_SECOND = ("supplies-to", "target", "definition", "formula")


def rank(claim: Claim, vocabulary: Vocabulary) -> int:
    """Owners and sources of truth, then handoffs, targets and definitions, then the rest."""
    return 0 if diff.is_weighty(claim, vocabulary) else 1 if claim.predicate in _SECOND else USUAL


def in_order(proposals: Iterable[Proposal], vocabulary: Vocabulary) -> list[Proposal]:
    """Decisions and tasks follow what lasts, and what is folded comes last. Equals keep the source's order."""

    def place(proposal: Proposal) -> tuple[bool, int, bool, bool]:
        claim = proposal.claims[0].claim
        return proposal.folded, rank(claim, vocabulary), claim.predicate == "task", claim.predicate == "decision"

    return sorted(proposals, key=place)
