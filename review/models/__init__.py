from review.models.desk import Distinction, Draft, Holder, Question, ReviewJob, Tally
from review.models.team import Delivery, Dispute, Notice, Outlet, TeamSteward

__all__ = [
    "Delivery",
    "Dispute",
    "Distinction",
    "Draft",
    "Holder",
    "Notice",
    "Outlet",
    "Question",
    "ReviewJob",
    "Tally",
    "TeamSteward",
]
