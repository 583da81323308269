from enum import IntEnum


class Sensitivity(IntEnum):
    """An audience. The numbers are stored, and a higher one is narrower."""

    PUBLIC = 0
    INTERNAL = 1
    CONFIDENTIAL = 2
    RESTRICTED = 3

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def from_label(cls, label: str | None) -> "Sensitivity":
        """No label is internal. A label that is not understood is restricted."""
        if label is None:
            return cls.INTERNAL
        return cls.__members__.get(label.strip().upper(), cls.RESTRICTED)


def choices() -> list[tuple[int, str]]:
    return [(level.value, level.word.capitalize()) for level in Sensitivity]
