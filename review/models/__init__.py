from review.models.desk import Distinction, Draft, Holder, Question, ReviewJob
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
    "TeamSteward",
]
