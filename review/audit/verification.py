"""Verifies one module's ledger for a member, and puts the result in the audit trail."""

import datetime
from dataclasses import dataclass

from ontology.access import Access
from ontology.errors import Refusal
from ontology.ledger.verification import Checkpoint, verify_all
from ontology.models import Event, Module, Role


@dataclass(frozen=True)
class Verified:
    # How far the chain is whole. None if there is a fault.
    reached: Checkpoint | None
    faults: list[str]
    saved: Checkpoint | None
    time: datetime.datetime


def on_record(access: Access, saved: Checkpoint | None = None) -> Verified:
    access.require(Role.STEWARD, "verify the ledger")
    module = Module.objects.get(pk=access.module.pk)
    if saved and saved.module != module.slug:
        raise Refusal(f"That checkpoint is of another module. This one is “{module.slug}”.")
    whole, faults = verify_all(saved, only=module)
    reached = None if faults else whole[0]
    detail = f"whole up to revision {reached.revision}" if reached else f"not whole: {faults[0]}"
    if reached and saved:
        detail += f", and true to a checkpoint of revision {saved.revision}"
    event = Event.objects.create(module=module, kind=Event.Kind.VERIFY, user=access.user, detail=detail)
    return Verified(reached, faults, saved, event.time)
