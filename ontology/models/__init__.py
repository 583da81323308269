from ontology.models.events import Event
from ontology.models.facts import Card, Evidence, Fact, Source, SourceClass
from ontology.models.jobs import BackgroundJob
from ontology.models.ledger import Action, Amendment, Channel, Decision, Entry, Rejection, Seal, Strike, Verdict
from ontology.models.modules import FailedSignIn, Invitation, Membership, Module, Role, Token, User
from ontology.models.secrets import Secret
from ontology.models.syncs import Record, Sync

__all__ = [
    "Action",
    "Amendment",
    "BackgroundJob",
    "Card",
    "Channel",
    "Decision",
    "Entry",
    "Event",
    "Evidence",
    "Fact",
    "FailedSignIn",
    "Invitation",
    "Membership",
    "Module",
    "Record",
    "Rejection",
    "Role",
    "Seal",
    "Secret",
    "Source",
    "SourceClass",
    "Strike",
    "Sync",
    "Token",
    "User",
    "Verdict",
]
