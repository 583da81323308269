"""Lets the database rule out the rows that cannot hold some words, so that few need be read and searched."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Func, IntegerField, Q, TextField
from django.db.models.functions import Cast, Length
from django.db.models.lookups import GreaterThan, IContains


class _Bytes(Func):
    function, output_field = "OCTET_LENGTH", IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **_: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


def may_hold(fields: Iterable[str], words: Collection[str]) -> Q:
    """True of every row with one of the words in a field, in any case and with any accents. Without words, of all."""
    found = Q()
    for text in (Cast(name, TextField()) for name in fields if words):
        # The database folds only plain letters, so it lets through all text with others, which JSON may escape.
        found |= Q(GreaterThan(_Bytes(text), Length(text)))
        for word in (*words, "\\u"):
            found |= Q(IContains(text, word))
    return found
