"""Whatever is derived from something is at least at its level."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from extraction import candidates
from ontology.models import Fact, Role, Source
from ontology.sensitivity import Sensitivity
from review import exports
from review.audit.verification import verify_all
from tests.desk import call
from tests.factdesk.api.test_api import holder, secret_of

CONFIDENTIAL = Sensitivity.CONFIDENTIAL
pytestmark = pytest.mark.usefixtures("dictated")


def last_run(desk):
    return desk.module.runs.latest("pk")


@pytest.fixture
def falcon(desk):
    desk.decide(desk.say("Falcon acquisition (process) is owned by Legal.", level=CONFIDENTIAL))


def test_a_fact_added_to_a_confidential_card_is_confidential_and_lowers_nothing(desk, falcon):
    desk.change("Falcon acquisition", "add", predicate="cadence", object="weekly")
    assert "Falcon" not in desk.page("queue/", desk.contributor) + desk.page("sources/", desk.contributor)
    desk.decide(last_run(desk))
    assert desk.titles(desk.contributor) == []


def test_the_reason_for_changing_a_confidential_fact_is_confidential(desk, falcon):
    fact = Fact.objects.get(predicate="owner")
    desk.change("Falcon acquisition", "correct", fact, object="Treasury", reason="The bankers moved it.")
    source = last_run(desk).source
    assert source.sensitivity == CONFIDENTIAL
    assert desk.client(desk.contributor).get(desk.url(f"sources/{source.pk}/")).status_code == 404
    assert holder(secret_of(desk)).get(f"/api/v1/sources/{source.pk}/segments").status_code == 404


def test_a_reason_rises_with_the_fact_that_it_was_about(desk):
    run = desk.say("Falcon acquisition (process) is owned by Legal.")
    desk.decide(run)
    desk.make("Falcon acquisition", "retire", Fact.objects.get(predicate="owner"), reason="The bankers left.")
    desk.post(f"sources/{run.source_id}/raise/", level=CONFIDENTIAL.value)
    assert set(Source.objects.values_list("sensitivity", flat=True)) == {CONFIDENTIAL}
    assert "bankers" not in desk.page("audit/", desk.contributor)
    assert verify_all()[1] == []


def test_a_citation_rises_with_the_source_that_gave_it(desk):
    run = desk.bring("billing IS process\nbilling HAS cadence: weekly @src:board/falcon-minutes.md ; per the board")
    desk.decide(run)
    desk.decide(desk.say("billing happens weekly."))
    assert "falcon-minutes" in desk.export("cave", user=desk.viewer)
    desk.post(f"sources/{run.source_id}/raise/", level=Sensitivity.RESTRICTED.value)
    seen = [
        desk.card_page("billing", desk.viewer),
        *(str(desk.export(name, user=desk.viewer)) for name in exports.OF_A_MODULE),
    ]
    assert all("weekly" in text and "falcon" not in text and "per the board" not in text for text in seen)
    assert desk.ask("?x HAS cadence: ?c @src:board/falcon-minutes.md", desk.viewer) == []


def test_a_proposer_sees_the_same_whether_or_not_they_hit_a_hidden_value(desk):
    desk.accept("wait IS metric")
    desk.decide(desk.say("The target for wait is 3 days.", level=CONFIDENTIAL))
    seen = []
    for days in (3, 5):
        said = desk.change(
            "wait", "add", user=desk.contributor, predicate="target", object=f"{days} days", negated="on"
        )
        shown = candidates.visible(desk.access(desk.contributor)).get(run=last_run(desk))
        seen.append((shown.statement.replace(str(days), "N"), shown.status, shown.diff, "waits in the queue" in said))
    assert seen[0] == seen[1]
    cleared = desk.member(Role.STEWARD, CONFIDENTIAL, "cleared")
    assert [
        shown.status for shown in candidates.visible(desk.access(cleared)).filter(state="pending").order_by("pk")
    ] == [
        "conflict",
        "candidate",
    ]


def test_a_file_uploaded_again_at_a_higher_level_is_raised_or_said_not_to_be(desk):
    client = holder(secret_of(desk, clearance=Sensitivity.RESTRICTED))

    def again(*lines):
        file = SimpleUploadedFile("call.vtt", call(*lines).encode())
        return client.post("/api/v1/sources", {"file": file, "sensitivity": "restricted"}).json()["warnings"]

    undecided, decided = desk.say("Hello.", user=desk.steward), desk.say("Billing (process) is owned by Legal.")
    desk.decide(decided)
    assert "It is now restricted." in again("Hello.")[0]
    assert "was not raised to restricted, since" in again("Billing (process) is owned by Legal.")[0]
    assert [Source.objects.get(pk=run.source_id).sensitivity for run in (undecided, decided)] == [3, 1]


def test_a_raised_source_is_compared_with_what_its_new_audience_sees(desk, falcon):
    run = desk.say("Hello.", "Falcon acquisition (process) is owned by Legal.", "Tax (process) is owned by Legal.")
    desk.post(f"sources/{run.source_id}/raise/", level=CONFIDENTIAL.value)
    assert run.candidates.get(statement__startswith="Falcon").diff == "confirms"
    tax = run.candidates.get(statement__startswith="Tax")
    assert [claim.claim.object.new for claim in tax.claims.all() if claim.claim.predicate == "owner"] == [False]


def test_a_typed_title_keeps_no_control_or_direction_character(desk):
    desk.accept("wait IS metric")
    desk.make("wait", "rename", title="Wait\u202e ti\x07me\u200f")
    assert desk.titles() == ["Wait time"]
