"""A reviewer's questions about a candidate, which any contributor can answer."""

from extraction.models import Candidate
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Role
from review.decisions.reasons import require_text
from review.models import Notice, Question
from review.queue import items
from review.team import notices


class Answered(Refusal):
    """Someone else was first."""


def ask(access: Access, candidate: Candidate, text: str) -> None:
    access.require(Role.REVIEWER, "ask for information")
    require_text(text, "Type the question.")
    items.require_pending(access, candidate)
    # Sent twice, it is still one question.
    if not Question.objects.filter(candidate=candidate, asker=access.member, text=text, answerer=None).exists():
        Question.objects.create(candidate=candidate, asker=access.member, text=text)


def answer(access: Access, question: Question, text: str) -> None:
    access.require(Role.CONTRIBUTOR, "answer a question")
    require_text(text, "Type the answer.")
    items.require_pending(access, question.candidate)
    if not Question.objects.filter(pk=question.pk, answerer=None).update(answerer=access.member, answer=text):
        raise Answered("Someone has answered it meanwhile.")
    if question.asker != access.user:
        notices.tell([question.asker], access.module, Notice.Kind.ANSWERED, question.pk, candidate=question.candidate)
