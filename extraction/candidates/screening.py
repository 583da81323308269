"""Whether a matched claim may become a fact."""

from extraction.privacy import screen
from ontology.claims import Claim
from ontology.vocabulary import Vocabulary


def problem_with(claim: Claim, vocabulary: Vocabulary) -> str:
    """Why it may not, as a clause that starts in small letters. Empty if it may."""
    if found := screen.forbidden(claim.texts):
        return f"it holds {found}, which may not be stored"
    return vocabulary.misfit(claim) or ""
