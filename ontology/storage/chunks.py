from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunked(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """The default fits in one SQL `IN` list on every database."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
