"""Removing one person from a module, and verifying its ledger, through the pages."""

import io

import pytest
from django.db import DatabaseError, connection, transaction

from extraction.models import Candidate, Run
from extraction.privacy.wanted import Wanted
from extraction.sources import originals
from factdesk import serializers
from ontology.ledger import triggers
from ontology.ledger.verification import Checkpoint, verify
from ontology.models import Card, Event, Fact, User
from review import exports
from review.removal import search
from tests.desk import LEAD_QUALITY, Desk, everything_stored, text_of

OTTOLINE = "Ottoline Farquhar"


@pytest.fixture
def admin(db):
    return User.objects.create(username="root", is_superuser=True)


def searched(desk, admin, spellings=OTTOLINE):
    return desk.client(admin).post(desk.url("people/remove/"), {"spellings": spellings})


def remove(desk, admin, spellings=OTTOLINE, **changed):
    """Sends what the search has ticked."""
    traces = search.find(desk.access(admin), Wanted(spellings.splitlines()))
    ticked = {
        "sources": [each.source.pk for each in traces.sources],
        "cards": list(traces.cards),
        "facts": [each.fact.pk for each in traces.facts],
        "decisions": [each.pk for each in traces.decisions],
    }
    return desk.post("people/remove/", admin, spellings=spellings, remove="", **ticked | changed)


def is_stored(word):
    return word.lower() in everything_stored().lower()


def check(desk, checkpoint=None):
    saved = {"checkpoint": io.BytesIO(checkpoint.encode())} if checkpoint else {}
    return desk.post("audit/verify/", **saved)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ask ZOË ÅBERG.", True),
        ("Aberg, Zoe", True),
        ("people/zoe-aberg", True),
        ("@zoeaberg", True),
        ("zoe.aberg@example.com", True),
        ("Zoe Marsh", False),
        ("Zoe Abergavenny", False),
    ],
)
def test_a_person_is_found_by_a_whole_spelling_in_any_form(text, found):
    assert Wanted(["Zoë Åberg"]).is_in(text) is found


def test_a_speaker_goes_and_what_others_said_stays_and_an_earlier_checkpoint_holds(desk, admin):
    run = desk.say(
        "Legal owns contract review.", "The fraud team uses Tracewell.", "The intake team owns claim triage."
    )
    desk.decide(run, "1,3", reason=f"Confirmed with {OTTOLINE}.")
    saved, facts = Checkpoint.of(desk.access().module).to_json(), desk.facts()
    assert "2 passages of theirs" in text_of(searched(desk, admin))

    page = remove(desk, admin)

    assert "The person is removed" in page
    assert "The ledger verifies" in page
    assert (is_stored("farquhar"), originals.exists(run.source)) == (False, False)
    texts = list(run.source.segments.values_list("text", flat=True))
    assert texts == ["[REMOVED]", "The fraud team uses Tracewell.", "[REMOVED]"]
    assert (desk.facts(), run.candidates.get(number=2).state) == (facts, "superseded")
    assert "The fraud team uses Tracewell." in desk.page("audit/1/")
    assert "true to your checkpoint of revision 1" in check(desk, saved)
    assert "Removed a person" in desk.page("audit/")


def test_a_fact_that_only_they_stated_has_lost_its_evidence(desk, admin):
    desk.decide(desk.say("Legal owns contract review.", "Good.", "The intake team owns claim triage."))
    desk.decide(desk.say("Morning.", "The intake team owns claim triage."))
    assert "lost their evidence 0" in desk.page("health/")

    remove(desk, admin)

    listed = [serializers.of_listed_fact(each) for each in serializers.listed_facts(desk.access().snapshot())]
    lost = {each["subject"]["title"]: each["evidence_lost"] for each in listed}
    assert lost == {"Contract review": True, "Claim triage": False}
    for each in listed:
        assert ("Evidence lost" in desk.page(f"card/?id={each['subject']['id']}")) is each["evidence_lost"]
    health = desk.page("health/").partition("lost their evidence")[2]
    assert (health.startswith(" 1"), "Contract review is owned by Legal." in health) == (True, True)


def test_one_removal_offers_each_part_of_the_name_and_takes_only_what_is_ticked(desk, admin):
    desk.decide(desk.say("Legal owns contract review."), reason=f"Agreed, said {OTTOLINE}'s deputy.")
    desk.decide(desk.say("Finance uses Coupa."), reason="Checked with Ottoline.")
    desk.decide(desk.say("Finance uses Ariba."), reason="It is the Farquhar Street office.")
    offered = {word: (prefix, traces) for prefix, word, traces in searched(desk, admin).context["parts"]}
    assert offered.keys() == {"Ottoline", "Farquhar"}
    prefix, traces = offered["Ottoline"]

    remove(desk, admin, **{f"{prefix}decisions": [decision.pk for decision in traces.decisions]})

    assert (is_stored("Ottoline"), is_stored("Farquhar Street")) == (False, True)


def test_a_reason_that_was_typed_once_is_listed_once_and_goes_from_all_its_decisions(desk, admin):
    desk.decide(desk.say("Legal owns contract review.", "Finance uses Coupa."), reason=f"Asked {OTTOLINE}.")
    traces = searched(desk, admin).context["traces"]
    assert (len(traces.decisions), len(traces.reasons)) == (2, 1)
    remove(desk, admin, decisions=[traces.reasons[0].pk])
    assert not is_stored("Farquhar")


def test_no_text_is_read_for_the_parts_of_a_name_that_has_none(desk, admin, django_assert_num_queries):
    desk.decide(desk.say("Finance uses Coupa."), reason="Checked with Ottoline.")
    access = desk.access(admin)
    assert search.parts(access, Wanted([OTTOLINE])).keys() == {"Ottoline"}
    with django_assert_num_queries(0):
        assert search.parts(access, Wanted(["Ottoline"])) == {}


def test_a_search_changes_nothing_and_stores_no_name(desk, admin):
    desk.say("Legal owns contract review.")
    assert "1 passage of theirs" in text_of(searched(desk, admin))
    assert not is_stored("farquhar")
    assert "Not found in this module" in text_of(searched(desk, admin, "Wilhelmina Strand"))
    assert not Event.objects.filter(kind="remove").exists()


def test_only_the_rows_of_a_table_that_name_them_go(desk, admin):
    table = f"id,contact,email,stage\n1,{OTTOLINE},of@example.com,Won\n2,Bastian Nwosu,bn@example.com,Lost\n"
    run = desk.extract(table, name="deals.csv")
    remove(desk, admin, "of@example.com")
    texts = " ".join(run.source.segments.values_list("text", flat=True))
    assert ("[REMOVED]" in texts, "Won" in texts, "Lost" in texts) == (True, False, True)
    assert not originals.exists(run.source)
    assert verify(desk.access().module) is None


def test_a_card_that_stands_for_them_loses_its_id_and_every_page_and_export_still_works(open_desk, admin):
    desk = open_desk
    desk.accept(
        "ottoline-farquhar IS engineer\nottoline-farquhar USES vim\nbilling NEEDS ottoline-farquhar\n"
        f'billing HAS note: "ask {OTTOLINE} first"\nbilling USES postgres'
    )
    desk.bring("ottoline-farquhar USES emacs")

    assert "The person is removed" in remove(desk, admin)

    assert not is_stored("farquhar")
    assert verify(desk.access().module) is None
    assert desk.ask("billing USES ?x") == ["postgres"]
    struck = Card.objects.get(key__startswith="struck-").key
    paths = ["cards/", f"card/?id={struck}", "card/?id=billing", "audit/", "audit/1/", "audit/2/", "health/", "queue/"]
    paths += ["audit/compare/?from=0", "ask/", *(f"runs/{run.pk}/" for run in Run.objects.all())]
    assert {desk.client(admin).get(desk.url(path)).status_code for path in paths} == {200}
    for name in ("cave", "claims", "turtle", "jsonld", "csv"):
        assert "postgres" in str(desk.export(name)), name


@pytest.mark.parametrize(
    ("vocabulary", "kind", "name"), [("business", "role", "cards"), ("product", "element", "vault")]
)
def test_a_struck_card_exports_in_a_form_that_imports(db, admin, vocabulary, kind, name):
    desk, other = Desk("one", vocabulary), Desk("two", vocabulary)
    desk.accept(f'of-1 IS {kind}\nof-1 HAS title: "{OTTOLINE}"\nkept IS {kind}')
    remove(desk, admin)
    assert not is_stored("farquhar")
    other.accept(exports.of_module(desk.access(), name, None).written.files)
    assert other.titles() == desk.titles()


def test_what_is_not_ticked_stays_and_is_listed_again(desk, admin):
    run = desk.say("Legal owns contract review.")
    desk.decide(run, reason=f"{OTTOLINE} agrees.")
    page = remove(desk, admin, sources=[])
    assert "What is left is listed below" in page
    assert (originals.exists(run.source), is_stored("farquhar")) == (True, False)


def test_a_source_can_be_erased_whole_instead(desk, admin):
    run = desk.say("Legal owns contract review.", "The fraud team uses Tracewell.")
    assert "1 source erased" in remove(desk, admin, erase=[run.source_id])
    assert not is_stored("Tracewell")


def test_ticks_reach_only_what_the_search_found(desk, admin):
    other = Desk("other")
    other.accept_cards(LEAD_QUALITY)
    elsewhere, unrelated = other.say("Hello."), desk.extract("Legal owns contract review.", name="note.txt")
    everything = {
        "erase": [elsewhere.source_id, unrelated.source_id],
        "facts": [each.pk for each in Fact.objects.all()],
    }
    remove(desk, admin, **everything, cards=[each.pk for each in Card.objects.all()])
    assert other.titles() == ["Lead quality", "Spreadsheet"]
    assert (originals.exists(elsewhere.source), originals.exists(unrelated.source)) == (True, True)


def test_their_name_leaves_questions_and_marks(desk, admin):
    run = desk.extract("Legal owns contract review.\n\nThe fraud team uses Tracewell.", name="note.txt")
    first, second = run.candidates.order_by("number")
    desk.mark(first, "ask", question=f"Does {OTTOLINE} agree?")
    desk.mark(second, "reject", reason=f"{OTTOLINE} says no.")
    assert search.find(desk.access(admin), Wanted([OTTOLINE])).copies == 2
    remove(desk, admin)
    assert not is_stored("farquhar")
    assert set(Candidate.objects.values_list("state", flat=True)) == {"pending"}


def test_the_id_of_a_card_with_unstruck_facts_cannot_change(desk):
    desk.accept_cards(LEAD_QUALITY)
    with pytest.raises(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("UPDATE ontology_card SET key = 'other' WHERE key = 't-sheet'")


def test_a_ledger_that_was_changed_does_not_verify_and_the_trail_says_so(committing_desk):
    desk = committing_desk
    desk.accept_cards(LEAD_QUALITY)
    triggers.remove(connection)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE ontology_fact SET value = 'Abacus' WHERE value = 'Spreadsheet'")
    triggers.install(connection)
    assert "The ledger does not verify Sales, entry 1" in check(desk)
    assert "not whole" in desk.page("audit/")


@pytest.mark.parametrize(
    ("saved", "said"),
    [("{", "not a checkpoint"), ('{"module": "other", "revision": 0, "hash": ""}', "of another module")],
)
def test_a_wrong_checkpoint_file_is_refused(desk, saved, said):
    assert said in check(desk, saved)
