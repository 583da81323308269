"""A reviewer's questions about a candidate, which any contributor can answer."""

from extraction.models import Candidate
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Role
from review.decisions.reasons import require_text
from review.models import Question


def ask(access: Access, candidate: Candidate, text: str) -> None:
    access.require(Role.REVIEWER, "ask for information")
    require_text(text, "Type the question.")
    Question.objects.create(candidate=candidate, asker=access.member, text=text)


def answer(access: Access, question: Question, text: str) -> None:
    access.require(Role.CONTRIBUTOR, "answer a question")
    require_text(text, "Type the answer.")
    if not Question.objects.filter(pk=question.pk, answerer=None).update(answerer=access.member, answer=text):
        raise Refusal("Someone has answered it meanwhile.")
