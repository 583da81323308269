class Refusal(Exception):
    """Something that a person can mend. The message names the cause and holds no source text."""


class NotAllowed(Refusal):
    """The person lacks the role or the clearance."""
