"""Verifies ledgers and their sources. For a member, the result goes in the audit trail."""

import datetime
from dataclasses import dataclass

from extraction.sources import seals
from ontology.access import Access
from ontology.errors import Refusal
from ontology.ledger import verification
from ontology.ledger.verification import Checkpoint
from ontology.models import Event, Module, Role


@dataclass(frozen=True)
class Verified:
    # How far the chain is whole. None if there is a fault.
    reached: Checkpoint | None
    faults: list[str]
    saved: Checkpoint | None
    time: datetime.datetime


def verify_all(saved: Checkpoint | None = None, only: Module | None = None) -> tuple[list[Checkpoint], list[str]]:
    """Each module's ledger, and the sources that it has sealed."""
    return verification.verify_all(saved, only, seals.fault_in)


def check(access: Access, saved: Checkpoint | None) -> None:
    access.require(Role.STEWARD, "verify the ledger")
    if saved and saved.module != access.module.slug:
        raise Refusal(f"That checkpoint is of another module. This one is “{access.module.slug}”.")


def on_record(access: Access, saved: Checkpoint | None = None) -> Verified:
    check(access, saved)
    module = Module.objects.get(pk=access.module.pk)
    whole, faults = verify_all(saved, only=module)
    reached = None if faults else whole[0]
    detail = f"whole up to revision {reached.revision}" if reached else f"not whole: {faults[0]}"
    if reached and saved:
        detail += f", and true to a checkpoint of revision {saved.revision}"
    event = Event.objects.create(module=module, kind=Event.Kind.VERIFY, user=access.user, detail=detail)
    return Verified(reached, faults, saved, event.time)
