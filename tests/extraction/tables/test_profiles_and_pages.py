"""What an export says about the model, and the pages for its columns and its mapping."""

import pytest

from extraction import pipeline
from extraction.extractors.tables import layouts
from extraction.models import Run
from extraction.tables.saved import UploadedTable
from ontology.models import Module, User
from tests.desk import everything_stored
from tests.extraction.readers import files

HEADER = "Record ID,Deal Name,Pipeline,Deal Stage,Amount,Close Date,Deal Owner,HubSpot Team,Closed Lost Reason,Notes"
DEALS = f"""{HEADER}
18294710441,Kiln refit,New business,Discovery,"$1,200.50",2026-03-02,Perpetua Oyelaran,Field sales,,Wants it blue
18294710442,Glaze line,New business,Proposal,"USD 2,000",2026-03-09,Casimir Holloway,Field sales,,
18294710443,Drying racks,New business,Closed lost,$300,2026-03-11,Casimir Holloway,Field sales,Price,
18294710444,Kiln care,Renewals,Due,$90,2026-04-01,Perpetua Oyelaran,Customer success,,
18294710445,Wheel care,Renewals,Lapsed,$80,2026-04-02,Perpetua Oyelaran,Customer success,Went quiet,
"""
STAGES = "Deal ID,Deal Stage\n1,Discovery\n2,Proposal\n3,Legal review\n"


def table_of(desk, run, user=None):
    return UploadedTable.all_in(desk.access(user), run.source)[0]


def work_off():
    while run := Run.objects.filter(state="queued").first():
        pipeline.process(run.pk)
    return Run.objects.latest("pk")


def test_an_export_gives_a_few_candidates_about_the_model(desk):
    run = desk.extract(DEALS, name="deals.csv")
    assert sorted(desk.statements(run)) == [
        "Closed lost reason can be Price or Went quiet.",
        "Deal is a kind of artifact.",
        "New business pipeline has the stages Discovery, Proposal and Closed lost.",
        "New business pipeline is owned by Field sales.",
        "Renewals pipeline has the stages Due and Lapsed.",
        "Renewals pipeline is owned by Customer success.",
        "The source of truth for Deal is HubSpot.",
    ]
    assert run.candidates.get(status="hypothesis").statement.endswith("HubSpot.")
    kinds = " ".join(each.kind for each in table_of(desk, run).profile.columns)
    assert kinds == "identifier text category category number date personal category category text"
    desk.decide(run)
    assert len(desk.facts()) == 9


def test_a_stage_that_the_lifecycle_lacks_is_a_patch_and_an_unused_one_an_observation(desk):
    desk.accept(
        'deal IS artifact\n  LIFECYCLE flow\nflow IS state\n  STATES "Discovery"\n  STATES "Proposal"\n  STATES "Pilot"'
    )
    run = desk.extract(STAGES, name="deals.csv")
    assert [(each.diff, each.statement) for each in run.candidates.all()] == [
        ("confirms", "flow has the stages Discovery and Proposal."),
        ("patch", "flow has the stage Legal review."),
    ]
    assert "no record is in “Pilot”" in desk.page(f"runs/{run.pk}/")
    desk.post(f"sources/{desk.module.sources.earliest('pk').pk}/raise/", level=2)
    assert "Pilot" not in desk.page(f"runs/{run.pk}/")


@pytest.mark.parametrize(
    ("headings", "tool", "record"),
    [
        ("Deal - Title;Deal - Stage;Person - Name", "Pipedrive", "Deal"),
        ("Opportunity Owner;Account Name;Opportunity Name;Stage", "Salesforce", "Opportunity"),
        ("ID;Название сделки;Стадия сделки;Ответственный", "Bitrix24", "Сделка"),
        ("ID;Pipeline;Repeat deal;Stage;Responsible;Deal Name", "Bitrix24", "Deal"),
        ("Ticket No;Queue;State", None, "Ticket"),
        ("ticket_id;ticket_status;opened", None, "Ticket"),
    ],
)
def test_a_layout_is_known_by_its_headings(headings, tool, record):
    found = layouts.tool_of(headings.split(";"))
    assert (found and found[0], layouts.record_of(headings.split(";"))[0]) == (tool, record)


def test_each_sheet_is_profiled_and_mapped_on_its_own(desk):
    sheets = {
        "Deals": [each.split(",") for each in STAGES.splitlines()],
        "Tickets": [["Ticket ID", "Status"], [1, "New"], [2, "Done"]],
    }
    run = desk.extract(files.workbook(sheets), name="crm.xlsx")
    assert "Ticket has the stages New and Done." in desk.statements(run)
    assert "?Ticket_ID HAS ticket-status: ?Status" in desk.page(f"sources/{run.source_id}/tables/1/mapping/")


def correct(desk, run, heading, kind, user):
    table = table_of(desk, run)
    key = table.profile.columns[table.headings.index(heading)].key
    return desk.post(f"sources/{run.source_id}/tables/0/", user, **{f"kind-{key}": kind})


def test_a_column_marked_personal_is_hidden_now_and_next_week(desk):
    run = desk.extract(DEALS, name="deals.csv")
    assert "Kiln" in everything_stored()
    correct(desk, run, "Deal Name", "personal", desk.reviewer)
    work_off()
    desk.extract(DEALS.replace("$90", "$95"), name="next.csv")
    assert "Kiln" not in everything_stored()


def test_only_a_steward_clears_a_personal_column_and_that_is_recorded(open_desk):
    desk, form = open_desk, {"template": "?id HAS squad: ?Owner", "name": "squads", "key": "id"}
    run = desk.extract("id,Owner\n1,Thomas Falcon\n2,Martin Heron\n", name="squads.csv")
    path = f"sources/{run.source_id}/tables/0/mapping/"
    refused = desk.post(path, **form)
    assert ("“Owner” is personal" in refused, "Falcon" in refused) == (True, False)
    assert "It takes a steward" in correct(desk, run, "Owner", "category", desk.reviewer)
    correct(desk, run, "Owner", "category", desk.steward)
    work_off()
    assert "Marked a column as not personal: Owner" in desk.page("audit/")
    desk.post(path, run="", **form)
    desk.decide(work_off())
    assert desk.ask("1 HAS squad: ?s") == ['"Thomas Falcon"']


def test_the_suggestion_has_a_prefix_and_nothing_personal_and_next_weeks_export_finds_it(open_desk):
    desk = open_desk
    table = table_of(desk, desk.extract(DEALS, name="week-1.csv"), desk.contributor)
    mapping = table.suggested()
    assert (mapping.key, mapping.prefixes) == ("Record ID", {"Record ID": "deal/"})
    assert not mapping.variables & {"Deal_Owner", "Notes"}
    table.save(mapping)
    table.run(mapping)
    desk.decide(work_off())
    upload = desk.extract(DEALS.replace("$300", "$350"), name="week-2.csv", user=desk.contributor)
    assert (desk.statements(upload), desk.statements(work_off())) == ([], ["Change 1 fact."])
    wider = desk.extract(DEALS.replace("Notes", "Remarks"), name="week-3.csv", user=desk.contributor)
    assert [str(each) for each in table_of(desk, wider).fitting()] == ["deal"]


def test_an_admin_takes_records_to_a_new_open_module(desk):
    run = desk.extract(STAGES, name="deals.csv")
    desk.post(f"sources/{run.source_id}/open-module/", User.objects.create(username="root", is_superuser=True))
    assert work_off().module == Module.objects.get(slug="sales-records", vocabulary_name="open")


def test_raising_a_table_raises_what_was_mapped_from_it(open_desk):
    table = table_of(open_desk, open_desk.extract(STAGES, name="deals.csv"))
    table.run(table.suggested())
    open_desk.decide(work_off())
    open_desk.post(f"sources/{table.source.pk}/raise/", level=2)
    assert (len(open_desk.facts()), open_desk.facts(open_desk.reviewer)) == (6, [])


def test_won_and_lost_come_last_whichever_row_is_first(desk):
    run = desk.extract("Deal ID,Deal Stage\n1,Closed won\n2,Discovery\n3,Closed lost\n4,Proposal\n", name="deals.csv")
    assert "Deal has the stages Discovery, Proposal, Closed won and Closed lost." in desk.statements(run)
