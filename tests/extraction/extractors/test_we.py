"""Who "we" are, on a page and in a meeting."""

import pytest

from extraction import runs
from extraction.extractors.interface import StandIn
from extraction.models import ProposedClaim
from extraction.pipeline import process
from extraction.sources import speakers
from ontology.models import Evidence
from tests.desk import call, everything_stored

SAID = "We own the seed budget.\n\nWe use Trello.\n\nWe are responsible for tray labelling.\n"


def statements_after(desk, run):
    latest = run.source.runs.latest("pk")
    process(latest.pk)
    return desk.statements(latest)


def of_team(team):
    return [f"Seed budget is owned by {team}.", f"Tray labelling is owned by {team}.", f"{team} uses Trello."]


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("# Propagation team\n\n", "page.md"),
        ("---\ntitle: Welcome\nteam: Propagation\n---\n\n", "page.md"),
        ("", "propagation-team.md"),
    ],
)
def test_a_page_speaks_for_the_team_in_its_title_front_matter_or_name(desk, opening, name):
    run = desk.extract(opening + SAID, name=name)
    assert desk.statements(run) == of_team("Propagation")
    assert "“We” is taken to mean “Propagation”" in desk.page(f"runs/{run.pk}/")


def test_a_page_that_names_no_team_asks_once_and_the_answer_completes_everything(desk):
    run = desk.extract(SAID, name="page.md", user=desk.contributor)
    candidate = run.candidates.get()
    assert (candidate.diff, candidate.claims.count()) == ("needs-info", 3)
    assert "Who are “we”?" in desk.page(f"runs/{run.pk}/", desk.contributor)
    desk.post(f"sources/{run.source_id}/team/", desk.contributor, team=" Propagation ")
    assert statements_after(desk, run) == of_team("Propagation")
    assert run.candidates.get().state == "superseded"


def test_the_answer_outweighs_the_title_and_goes_with_the_source(desk):
    run = desk.extract(f"# Propagation team\n\n{SAID}", name="page.md")
    desk.post(f"sources/{run.source_id}/team/", team="Glasshouse")
    assert statements_after(desk, run) == of_team("Glasshouse")
    desk.post(f"sources/{run.source_id}/erase/")
    assert "Glasshouse" not in everything_stored()


@pytest.mark.parametrize(
    ("team", "refusal"),
    [("ops@example.com", "an e-mail address"), ("[PERSON_1]", "a hidden person"), ("x" * 81, "at most 80")],
)
def test_an_unfit_answer_is_refused(desk, team, refusal):
    run = desk.extract(SAID, name="page.md")
    assert refusal in desk.post(f"sources/{run.source_id}/team/", team=team)
    assert run.source.runs.count() == 1


def test_completing_the_one_candidate_leaves_each_fact_its_own_quote(desk):
    candidate = desk.extract(SAID, name="page.md").candidates.get()
    form = desk.client(desk.steward).get(desk.url(f"queue/{candidate.pk}/edit/")).context["form"]
    data = {name: form[name].value() or ("Propagation" if name.startswith("name") else "") for name in form.fields}
    desk.post(f"queue/{candidate.pk}/edit/", seen=0, **data)
    desk.promote()
    assert sorted(desk.facts()) == sorted(of_team("Propagation"))
    cited = Evidence.objects.filter(fact__predicate__in=["owner", "consumes"])
    assert sorted(cited.values_list("first", flat=True)) == [0, 1, 2]


def test_two_speakers_who_say_we_are_asked_after_apart_and_once_each(desk):
    run = desk.say("We own the stock count.", "No, we own the stock count.", "And we own the seed budget too.")
    assert [(each.diff, each.claims.count()) for each in run.candidates.all()] == [("needs-info", 2), ("needs-info", 1)]


def test_naming_a_speaker_of_a_source_that_was_only_read_extracts_nothing(desk):
    run = desk.extract(call("We own the stock count."), extractor=runs.READ_ONLY)
    again = speakers.assign(desk.access(desk.steward), run.source, {"[PERSON_1]": StandIn("Stores")})
    assert again.extractor == runs.READ_ONLY


def test_a_page_about_an_accepted_tool_does_not_speak_for_it(desk):
    desk.accept_cards([{"id": "t-seedbook", "type": "tool", "title": "Seedbook"}])
    run = desk.extract(f"# Seedbook team\n\n{SAID}", name="page.md")
    assert "Seedbook" not in str(desk.statements(run))


def test_a_heading_alone_is_never_the_evidence_for_a_link(desk):
    page = (
        "# Greenhouse\n\nPurchasing owns the seed order.\n\nLegal owns the land lease.\n\nDispatch owns the van rota.\n"
    )
    run = desk.extract(page, name="page.md")
    assert {pointer.first for claim in ProposedClaim.objects.all() for pointer in claim.pointers} == {1, 2, 3}
    assert not run.candidates.filter(status="conflict")
