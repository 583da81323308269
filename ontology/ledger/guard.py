"""Refuses any ORM write to the ledger's tables that does not come from its writer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db.models import Model

MODELS = {"card", "fact", "evidence", "decision", "rejection", "amendment", "strike", "seal", "entry"}
_open = ContextVar("ledger_open", default=False)


class OneWriter:
    """A database router, because every write asks it first, bulk writes included."""

    def db_for_write(self, model: type[Model], **hints: object) -> None:
        if model._meta.app_label == "ontology" and model._meta.model_name in MODELS and not _open.get():
            raise RuntimeError(f"Only the controller writes {model.__name__} rows.")


@contextmanager
def opened() -> Iterator[None]:
    token = _open.set(True)
    try:
        yield
    finally:
        _open.reset(token)
