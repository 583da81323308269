from typing import NamedTuple


class Hit(NamedTuple):
    """A span to hide. Its kind is its token without the brackets, such as PHONE or PERSON_2."""

    start: int
    end: int
    kind: str
