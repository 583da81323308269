"""Team pages, the map, open items, a meeting's page and the report."""

import io

from python_calamine import CalamineWorkbook

from extraction.extractors.interface import Extraction, Finding, Quote
from ontology.claims import Claim, Ref, Value
from ontology.models import User
from ontology.sensitivity import Sensitivity
from review.cards import neighbourhood, profiles
from tests.desk import everything_stored
from tests.review.asking.test_questions import POTTERY, ask
from tests.review.removal.test_removal import remove


def profile(desk, title, user=None):
    sections = profiles.of(desk.access(user).snapshot(), desk.card(title).ref)
    return {section.heading: [line.card.title for line in section.lines] for section in sections if section.lines}


def meeting(desk, monkeypatch):
    lines = ["Fridays are for glazing.", "Firing will order clay by 2020-01-31.", "Do we need a second kiln?"]
    findings = [
        Finding(Claim(Ref("Fridays", "decision"), "decision", Value("Fridays are for glazing")), Quote(0, 0, lines[0])),
        Finding(
            Claim(Ref("Order clay"), "task", Value("order clay")),
            Quote(1, 1, lines[1]),
            owner=Ref("Firing"),
            due="2020-01-31",
        ),
        Finding(Claim(Ref("Second kiln"), "question", Value("Do we need a second kiln")), Quote(2, 2, lines[2])),
    ]
    monkeypatch.setattr("extraction.extractors.local.extract", lambda job: Extraction(tuple(findings)))
    return desk.say(*lines)


def sheets(desk, user=None, **data):
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(desk.client(user or desk.steward).post(desk.url("report/"), data or {"team": ""}).content)
    )
    return {name: book.get_sheet_by_name(name).to_python()[1:] for name in book.sheet_names}


def test_a_teams_and_a_tools_page_answer_what_people_come_with(desk, monkeypatch):
    desk.accept(POTTERY)
    desk.decide(meeting(desk, monkeypatch))
    desk.accept('falcon IS process\n  HAS title: "Falcon"\n  OWNER firing', level=Sensitivity.CONFIDENTIAL)
    assert profile(desk, "Firing", desk.viewer) == {
        "Uses": ["KilnLog"],
        "Hands over": ["Glazing"],
        "Is measured by": ["Crack rate"],
        "Open items": ["Order clay"],
        "Part of": ["Workshop Operations"],
    }
    assert profile(desk, "Firing")["Owns"] == ["Falcon"]
    assert profile(desk, "KilnLog") == {
        "Owned by": ["IT"],
        "Used by": ["Firing", "Glazing"],
        "Source of truth for": ["Crack rate"],
    }
    assert "Owned by Nothing recorded." in desk.card_page("Claybook", desk.viewer)


def test_a_holder_is_shown_follows_a_merge_is_in_no_export_and_goes_with_the_person(desk):
    desk.accept(POTTERY)
    revision = desk.access().module.revision
    desk.post("card/holders/", id="glazing", name="Perpetua Oyelaran")
    assert desk.access().module.revision == revision
    assert "Glazing today: Perpetua Oyelaran" in desk.page("ask/?q=who+owns+returns", desk.viewer)
    desk.make("Glazing", "merge", into="Firing")
    assert "Held today by Perpetua Oyelaran" in desk.card_page("Firing", desk.viewer)
    assert "Oyelaran" not in desk.export("csv") + str(sheets(desk))
    remove(desk, User.objects.create(username="root", is_superuser=True), "Perpetua Oyelaran")
    assert "Oyelaran" not in everything_stored()


def test_the_map_of_300_cards_draws_few_and_widens_and_filters(desk):
    lines = [f"p-{n} IS process\n  OWNER r-{n % 6}\n  CONSUMES t-{n % 40}" for n in range(254)]
    desk.accept("\n".join([*lines, "r-0 PART-OF r-1"]))
    snapshot, centre = desk.access().snapshot(), desk.card("t-0").ref
    one, two = (neighbourhood.around(snapshot, centre, steps, []) for steps in (1, 2))
    assert (len(one.diagram.boxes), len(two.diagram.boxes)) == (8, 11)
    widest = neighbourhood.around(snapshot, desk.card("r-0").ref, 3, [])
    assert (widest.diagram.height < 900, widest.undrawn > 0, len(widest.links) > len(widest.diagram.arrows)) == (
        True,
        True,
        True,
    )
    assert len(desk.tree("map/?id=r-0&by=part-of", desk.viewer).xpath("//rect")) == 2
    assert "No card is called" in desk.page("map/?id=nobody")
    assert "No ticked relation touches" in desk.page("map/?id=t-0&by=owner&steps=2")


def test_a_meetings_page_gives_what_was_accepted_for_an_e_mail(desk, monkeypatch):
    run = meeting(desk, monkeypatch)
    path = f"sources/{run.source_id}/outcomes/"
    assert "3 of these are not reviewed" in desk.page(path)
    assert desk.client(desk.viewer).get(desk.url(path)).status_code == 404
    desk.decide(run, f"all except {run.candidates.get(statement__contains='kiln').number}")
    text = desk.tree(path, desk.viewer).xpath("//textarea")[0].text.partition("\n\n")[2]
    assert text == "Decided\n- Fridays are for glazing\n\nTo do\n- Order clay (Firing, due 31 January 2020)"
    assert "second kiln" not in desk.page(path, desk.viewer)


def test_an_open_item_is_closed_through_the_controller(desk, monkeypatch):
    desk.decide(meeting(desk, monkeypatch))
    assert "Firing Order clay Overdue since" in desk.page("open-items/", desk.viewer)
    task, question = desk.card("Order clay").id, desk.card("Second kiln").id
    assert "waits in the queue" in desk.post("open-items/", desk.contributor, id=question)
    assert "Closed: Order clay" in desk.post("open-items/", desk.reviewer, id=task, reason="Delivered.")
    assert "closed already" in desk.post("open-items/", id=task)
    assert ("Order clay" in desk.page("open-items/"), "Order clay" in desk.page("open-items/?closed=1")) == (
        False,
        True,
    )
    assert (ask(desk, "what tasks are open"), "Delivered." in desk.page("audit/")) == ([], True)
    desk.post("open-items/", id=task, reopen="")
    assert ask(desk, "what tasks are open") == ["To do: order clay."]


def test_the_report_and_its_workbook_keep_to_the_team_the_level_and_text(desk):
    desk.accept(POTTERY + 'x IS tool\n  HAS title: "=1+1"')
    desk.accept('falcon IS process\n  HAS title: "Falcon"\n  OWNER firing', level=Sensitivity.CONFIDENTIAL)
    whole = sheets(desk)
    assert ["KilnLog", "IT", "Firing; Glazing", "Crack rate"] in whole["Systems"]
    assert (["=1+1", "tool", "owner"] in whole["Gaps"], whole["Handoffs"]) == (True, [["Firing", "Glazing", ""]])
    assert ("Falcon" in str(whole), "Falcon" in str(sheets(desk, ceiling=2))) == (False, True)
    assert "Falcon" not in desk.page("report/?ceiling=2", desk.viewer)
    own = sheets(desk, team="firing")
    assert ([row[0] for row in own["Systems"]], own["Decisions that bind it"]) == (["KilnLog"], [])
    assert "AddedFiring uses KilnLog." in desk.page("report/?team=firing")
    assert "Added" not in desk.page("report/?since=2999-01-01")
    assert "as a report, up to confidential" in desk.page("audit/")


def test_the_workbook_follows_the_form_as_it_stands_and_stages_keep_their_order(desk):
    desk.accept(POTTERY + "pot IS artifact\n  HAS states: wet\n  HAS states: dry")
    (form,) = desk.tree("report/").xpath("//form[.//button[text()='Download a workbook']]")
    assert [field.name for field in form.xpath(".//select")] == ["team", "ceiling"]
    assert [row[2] for row in sheets(desk)["Other facts"] if row[0] == "pot"] == ["wet", "dry"]
    assert "Report on Sales: Firing" in desk.post("report/", show="", team="firing", since="2020-01-01", ceiling=1)


def test_a_rule_is_found_by_any_of_its_words_and_is_offered_apart_from_the_answer(desk):
    rule = "Shards shall not go into the reclaim bucket without the permission of a glazier"
    desk.accept(f'd-1 IS decision\n  HAS title: "Shards shall not"\n  HAS decision: "{rule}"')
    desk.accept('d-2 IS decision\n  HAS decision: "The reclaim bucket holds vexgold"', level=Sensitivity.RESTRICTED)
    said = desk.page("ask/?q=can+I+use+the+reclaim+bucket", desk.viewer)
    assert ("Not known" in said, rule in said, "vexgold" in said) == (True, True, False)
    assert "Shards shall not" in desk.page("cards/?q=glazier", desk.viewer)
    assert "Did you mean Shards shall not?" in desk.page("map/?id=shards+shal+not", desk.viewer)
