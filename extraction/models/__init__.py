"""Everything that holds a source's text or is derived from it, and so goes when the source is erased."""

from extraction.models.candidates import Candidate, ProposedClaim
from extraction.models.feeds import Arrival, Feed
from extraction.models.leads import Lead
from extraction.models.runs import ModelReply, ModelServer, Run, TokenUse
from extraction.models.sources import Collection, KnownPerson, Speaker, StoredSegment, Upload
from extraction.models.tables import ColumnChoice, SavedMapping
from extraction.segments import REASON

__all__ = [
    "REASON",
    "Arrival",
    "Candidate",
    "Collection",
    "ColumnChoice",
    "Feed",
    "KnownPerson",
    "Lead",
    "ModelReply",
    "ModelServer",
    "ProposedClaim",
    "Run",
    "SavedMapping",
    "Speaker",
    "StoredSegment",
    "TokenUse",
    "Upload",
]
