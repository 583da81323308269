from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
# Is told how much is done, and of how much.
Progress = Callable[[int, int], None]


def unreported(done: int, total: int) -> None:
    """For work whose progress nobody follows."""


def chunked(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """The default fits in one SQL `IN` list on every database."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def drained(items: list[T]) -> Iterator[T]:
    """Empties the list as it goes, so that what is made of a large batch takes the room of what it was made from."""
    items.reverse()
    while items:
        yield items.pop()
