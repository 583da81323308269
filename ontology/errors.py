class Refusal(Exception):
    """Something that a person can mend. The message names the cause and holds no source text."""


class NotFound(Refusal):
    """It does not exist, or is above the person's clearance. They are not told which."""


class NotAllowed(Refusal):
    """The person lacks the role or the clearance."""


class Busy(Refusal):
    """Someone else is writing. It will pass."""
