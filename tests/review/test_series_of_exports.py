"""A weekly export, together with merges and raised sources."""

import pytest

from extraction import pipeline
from extraction.models import Run
from extraction.tables.saved import UploadedTable
from extraction.tables.spec import Spec
from ontology.models import Channel, Role
from ontology.sensitivity import Sensitivity
from review import controller
from review.asking import answers
from review.changes import merges
from tests.desk import LEAD_QUALITY, card_files

FIRMS = "?id HAS title: ?company\n?id HAS city: ?city"
FIRST = "id,company,city\ns1,Alder Mills,Leeds\ns2,Birch Works,York\ns3,Cedar Yard,Hull\n"


def merge(desk, title, into):
    candidate = merges.merge(desk.access(desk.steward), desk.card(title), desk.card(into), "One firm.")
    return desk.decide(candidate.run, 1)


def raise_source(desk, source):
    controller.raise_source(source=source, user=desk.steward, level=Sensitivity.CONFIDENTIAL, channel=Channel.WEB)


@pytest.fixture
def lower(open_desk):
    return open_desk.member(Role.REVIEWER, Sensitivity.INTERNAL, "lower")


def test_a_changed_record_of_a_merged_card_goes_to_the_card_that_stayed(open_desk):
    open_desk.sync(FIRST, FIRMS)
    merge(open_desk, "Birch Works", "Alder Mills")
    merge(open_desk, "Alder Mills", "Cedar Yard")
    run = open_desk.sync(FIRST.replace("York", "Ripon"), FIRMS)
    assert open_desk.titles() == ["Cedar Yard"]
    assert run.warnings == ["The card s2 was merged into another, so what is said of it goes there."]
    assert run.candidates.get(state="pending", status="conflict").statement == "The city of Cedar Yard is Ripon."


def test_a_link_to_a_merged_card_and_its_new_name_go_to_the_card_that_stayed(open_desk):
    open_desk.sync(FIRST, FIRMS)
    merge(open_desk, "Birch Works", "Alder Mills")
    open_desk.sync("id,firm\np1,s2", "?id MADE-BY ?firm", name="products")
    open_desk.sync(FIRST.replace("Birch Works,York", "Birch Group,Leeds"), FIRMS)
    assert {"p1 made by Alder Mills.", "Alder Mills are also called Birch Group."} <= set(open_desk.facts())
    assert open_desk.titles() == ["Alder Mills", "Cedar Yard", "p1"]


def test_after_a_merge_is_reverted_a_record_has_its_own_card_again(open_desk):
    open_desk.sync(FIRST, FIRMS)
    open_desk.revert(merge(open_desk, "Birch Works", "Alder Mills"))
    assert open_desk.sync(FIRST.replace("York", "Ripon"), FIRMS).warnings == []
    assert "The city of Birch Works is Ripon." in open_desk.facts()


def test_importing_the_cards_again_does_not_undo_a_merge(desk):
    cards = [
        {"id": "r-a", "type": "role", "title": "Sales"},
        {"id": "r-b", "type": "role", "title": "Field", "links": {"supplies-to": ["r-a"], "part-of": ["r-a"]}},
    ]
    desk.accept_cards(cards)
    merge(desk, "Field", "Sales")
    desk.accept({path: text.decode() for path, text in card_files(cards).items()})
    assert (desk.titles(), desk.facts()) == (["Sales"], ["Sales is also called Field."])


def test_raising_an_export_raises_the_later_ones_which_show_its_rows(open_desk, lower):
    earlier = open_desk.sync("id,company,city\ns0,Open Forge,Bath\n", FIRMS)
    raised = open_desk.sync(FIRST, FIRMS)
    later = open_desk.connect(FIRST.replace("York", "Ripon").replace("s3,Cedar Yard,Hull\n", ""), FIRMS, prune=True)
    open_desk.decide(later, 1)
    assert "York" in open_desk.page(f"runs/{later.pk}/", lower)
    raise_source(open_desk, raised.source)
    assert "no such page" in open_desk.page(f"runs/{later.pk}/batches/1/", lower)
    assert open_desk.titles(lower) == []
    assert "Open Forge" in open_desk.page(f"runs/{earlier.pk}/", lower)


def test_what_took_a_raised_facts_words_from_its_card_rises_too(open_desk, lower):
    source = open_desk.sync("id,company,city\ns1,Alder Mills,Leeds\n", FIRMS).source
    open_desk.accept("s1 HAS founded: 1887")
    open_desk.change("Alder Mills", "retire", open_desk.access().snapshot().facts().get(value="Leeds"))
    turned_down = open_desk.module.runs.latest("pk")
    open_desk.decide(turned_down, 1, "reject")
    pages = (f"runs/{turned_down.pk}/", "audit/", "audit/3/", "audit/?csv")
    assert "Leeds" in open_desk.page("audit/3/", lower)
    raise_source(open_desk, source)
    assert [path for path in pages[:3] if "Leeds" in open_desk.page(path, lower)] == []
    assert b"Leeds" not in b"".join(open_desk.client(lower).get(open_desk.url(pages[3])).streaming_content)


def test_a_rename_does_not_keep_a_raised_card_in_view(open_desk, lower):
    source = open_desk.sync("id,company,city\ns1,Alder Mills,Leeds\n", FIRMS).source
    open_desk.make("Alder Mills", "rename", title="Alder Group")
    open_desk.make("Alder Group", "rename", title="Alder Holdings")
    raise_source(open_desk, source)
    assert not open_desk.access(lower).snapshot().history().exists()


@pytest.mark.parametrize("brought_by", ["mapping", "import"])
def test_an_id_alone_does_not_bring_a_hidden_cards_title_down(open_desk, lower, brought_by):
    open_desk.sync(FIRST, FIRMS, level=Sensitivity.CONFIDENTIAL)
    if brought_by == "mapping":
        run = open_desk.connect("id,firm\np1,s2", "?id MADE-BY ?firm", name="products")
    else:
        run = open_desk.bring("p1 MADE-BY s2")
    assert "Birch" not in open_desk.page(f"runs/{run.pk}/", lower)
    open_desk.decide(run)
    assert "Birch Works" not in open_desk.titles(lower)


def test_an_export_that_was_not_mapped_says_the_true_reason(open_desk, lower):
    def uploaded(rows, user):
        run = open_desk.extract(f"{FIRST}{rows}", name="suppliers.csv", user=user)
        return run, UploadedTable.all_in(open_desk.access(open_desk.steward), run.source)[0]

    first, table = uploaded("", open_desk.steward)
    table.save(Spec("suppliers", FIRMS, "id"))
    raise_source(open_desk, first.source)
    run, table = uploaded("s4,Damson Ltd,Bath\n", lower)
    assert "“suppliers”, which is confidential, while this file is internal" in open_desk.page(f"runs/{run.pk}/")
    assert "“suppliers”" not in open_desk.page(f"runs/{run.pk}/", lower)
    table.save(Spec("second", FIRMS, "id"))
    run, _ = uploaded("s5,Elm Ltd,Bath\n", open_desk.steward)
    for waiting in Run.objects.filter(state="queued"):
        pipeline.process(waiting.pk)
    assert "several saved mappings: “second”; “suppliers”. Choose one." in open_desk.page(f"runs/{run.pk}/")


def test_a_cards_link_does_not_bring_a_hidden_cards_title_down(desk):
    files = {path: text.decode() for path, text in card_files(LEAD_QUALITY).items()}
    desk.accept({"t-sheet.md": files["t-sheet.md"]}, level=Sensitivity.CONFIDENTIAL)
    desk.accept({"m-quality.md": files["m-quality.md"]})
    assert desk.titles(desk.viewer) == ["Lead quality"]
    desk.accept(files)
    assert desk.titles(desk.viewer) == ["Lead quality", "Spreadsheet"]


@pytest.mark.parametrize("meanwhile", ["s3 HAS founded: 1887", "s1 BUYS-FROM s3"])
def test_a_waiting_export_leaves_a_card_that_has_come_into_use(open_desk, meanwhile):
    open_desk.sync(FIRST, FIRMS)
    run = open_desk.connect(FIRST.replace("s3,Cedar Yard,Hull\n", ""), FIRMS, prune=True)
    assert "Remove 1 card" in open_desk.page(f"runs/{run.pk}/")
    open_desk.accept(meanwhile)
    assert "Remove 1 card" not in open_desk.page(f"runs/{run.pk}/")
    open_desk.decide(run, 1, seen=open_desk.access().module.revision)
    assert ("Cedar Yard" in open_desk.titles(), "Hull" in " ".join(open_desk.facts())) == (True, False)


def test_a_waiting_export_does_not_list_what_has_been_retired_meanwhile(open_desk):
    open_desk.sync(FIRST, FIRMS)
    run = open_desk.connect(FIRST.replace("Hull", "").replace("York", "Ripon"), FIRMS)
    open_desk.make("Cedar Yard", "retire", open_desk.access().snapshot().facts().get(value="Hull"))
    page = open_desk.page(f"runs/{run.pk}/batches/1/")
    assert ("York" in page, "Hull" in page) == (True, False)
    open_desk.revert(open_desk.module.entries.latest("revision"))
    open_desk.decide(run, 1, seen=open_desk.access().module.revision)
    assert "Hull" not in " ".join(open_desk.facts())


@pytest.mark.parametrize("later", ["s1,Alder,\ns2,Birch,\n", "s1,Alder,\n"])
def test_a_merged_record_still_takes_back_what_it_no_longer_says(open_desk, later):
    open_desk.sync("id,company,city\ns1,Alder,\ns2,Birch,York\n", FIRMS)
    merge(open_desk, "Birch", "Alder")
    open_desk.sync(f"id,company,city\n{later}", FIRMS, prune=True)
    assert open_desk.facts() == ["Alder is also called Birch."]


def test_what_went_to_the_card_that_stayed_comes_back_after_the_merge_is_reverted(open_desk):
    open_desk.sync("id,company,city\ns1,Alder,\ns2,Birch,\n", FIRMS)
    merged, later = merge(open_desk, "Birch", "Alder"), "id,company,city\ns1,Alder,\ns2,Birch,York\n"
    open_desk.sync(later, FIRMS)
    again = open_desk.connect(later, FIRMS)
    assert (again.candidates.count(), again.records["unchanged"]) == (0, 2)
    open_desk.revert(merged)
    open_desk.sync(later, FIRMS)
    assert open_desk.facts() == ["The city of Birch is York."]


def test_a_waiting_export_says_that_the_one_before_it_was_reverted(open_desk):
    open_desk.sync(FIRST, FIRMS)
    second = open_desk.decide(open_desk.connect(f"{FIRST}s4,Damson Ltd,Bath\n", FIRMS))
    third = f"{FIRST}s4,Damson Ltd,Bath\ns5,Elm Ltd,Ely\n"
    run = open_desk.connect(third, FIRMS)
    open_desk.revert(second)
    assert "Map the file again for all of it" in open_desk.page(f"runs/{run.pk}/")
    assert open_desk.decide(run) is None
    open_desk.sync(third, FIRMS)
    assert {"Damson Ltd", "Elm Ltd"} <= set(open_desk.titles())


def test_a_dropped_record_does_not_name_the_card_that_took_it_in_as_absent(open_desk):
    open_desk.sync(FIRST, FIRMS)
    merge(open_desk, "Birch Works", "Alder Mills")
    open_desk.sync(FIRST.replace("Birch Works", "Birch"), FIRMS)
    run = open_desk.connect("id,company,city\ns1,Alder Mills,Leeds\n", FIRMS)
    assert (run.records["absent"], run.records["absent_cards"]) == (2, ["s3"])


def test_a_value_that_a_steward_kept_is_retired_by_no_batch(open_desk):
    open_desk.sync(FIRST, FIRMS)
    merge(open_desk, "Birch Works", "Alder Mills")
    later = FIRST.replace("Leeds", "Selby").replace("York", "Ripon").replace("Hull", "Goole")
    run = open_desk.connect(later, FIRMS)
    open_desk.decide(run, "2,3", "keep", reason="It has not moved.")
    open_desk.decide(run)
    assert not open_desk.connect(later, FIRMS).candidates.exists()
    cities = sorted(fact for fact in open_desk.facts() if "city" in fact)
    assert cities == ["The city of Alder Mills is Leeds.", "The city of Cedar Yard is Goole."]


def test_what_is_taken_back_from_a_merged_card_cites_the_record_that_gave_it(open_desk):
    open_desk.sync(FIRST.replace("York", ""), FIRMS)
    merge(open_desk, "Birch Works", "Alder Mills")
    run = open_desk.connect(FIRST.replace("Leeds", "").replace("Birch Works,York", "Birch,"), FIRMS)
    (row,) = (row for row in run.candidates.get().claims.all() if row.claim.is_retraction)
    assert run.source.segments.get(index=row.pointers[0].first).locator == "row 2"


def test_raising_an_export_hides_the_names_of_cards_that_were_corrected_or_merged(open_desk, lower):
    run = open_desk.sync(FIRST, FIRMS)
    fact = open_desk.access().snapshot().facts().get(value="Hull")
    open_desk.make("Cedar Yard", "correct", fact, object="Goole")
    merge(open_desk, "Birch Works", "Alder Mills")
    raise_source(open_desk, run.source)
    snapshot = open_desk.access(lower).snapshot()
    assert list(snapshot.history().values_list("predicate", "value")) == []


def upload_with_a_saved_mapping(desk):
    first = desk.extract(FIRST, name="firms.csv", user=desk.steward).source
    (table,) = UploadedTable.all_in(desk.access(desk.steward), first)
    table.save(mapping := Spec("firms", FIRMS, "id"))
    desk.decide(pipeline.finished(table.run(mapping)))
    return first


def test_a_file_rises_to_the_level_of_the_mapping_that_reads_it(open_desk, lower):
    raise_source(open_desk, upload_with_a_saved_mapping(open_desk))
    later = open_desk.extract(FIRST.replace("York", "Ripon"), name="week2.csv", user=open_desk.steward)
    assert "week2" not in open_desk.page("sources/", lower)
    assert "Ripon" not in open_desk.page(f"sources/{later.source_id}/", lower)
    assert "Ripon" in open_desk.page(f"sources/{later.source_id}/")


def test_an_export_that_nothing_compared_is_not_listed_as_nothing_new(open_desk, lower):
    first = upload_with_a_saved_mapping(open_desk)
    assert "not mapped" not in open_desk.page("sources/")
    raise_source(open_desk, first)
    open_desk.extract(FIRST.replace("York", "Ripon"), name="week2.csv", user=lower)
    assert "Records not mapped" in (page := open_desk.page("sources/"))
    assert "Nothing new" not in page


def test_an_export_cites_a_record_by_its_file_and_row(open_desk):
    open_desk.sync(FIRST, FIRMS, name="firms")
    assert '"firms @ row 3"' in open_desk.export("csv")


@pytest.mark.parametrize("question", ["which firms are in New York?", "new york firms", "WHO IS IN NEW YORK"])
def test_a_question_that_names_only_a_cell_is_offered_its_records(open_desk, lower, question):
    open_desk.sync(FIRST.replace("Leeds", "New York"), FIRMS)
    open_desk.sync("id,company,city\nx1,Dogwood,New York\n", FIRMS, name="secret", level=Sensitivity.CONFIDENTIAL)
    answer, _, offered = open_desk.page(f"ask/?q={question}", lower).partition("with a value from your question")
    assert "Not known" in answer
    assert "The city of Alder Mills is New York." in offered
    assert ("Cedar Yard" in offered, "Dogwood" in offered, "There are more" in offered) == (False, False, False)


def test_the_records_of_a_common_value_are_cut_short_and_say_so(open_desk):
    open_desk.sync("id,company,city\n" + "".join(f"s{n},Mill {n},Leeds\n" for n in range(21)), FIRMS)
    page = open_desk.page("ask/?q=firms in Leeds")
    assert (page.count("is Leeds."), "There are more" in page) == (20, True)


def test_a_more_sensitive_export_leaves_a_card_its_title_and_its_audience(open_desk, lower):
    open_desk.sync(FIRST, FIRMS)
    run = open_desk.sync(FIRST.replace("Alder Mills", "Osprey"), FIRMS, level=Sensitivity.CONFIDENTIAL)
    assert "the title stays" in run.warnings[0]
    assert open_desk.card("Alder Mills").aliases == ("Osprey",)
    page = open_desk.card_page("Alder Mills", lower)
    assert ("Leeds" in page, "Osprey" in page, "no longer" in page) == (True, False, False)
    open_desk.sync(FIRST.replace("Alder Mills", "Heron"), FIRMS)
    assert open_desk.card("Alder Mills").aliases == ("Heron",)
    open_desk.sync(FIRST, FIRMS)
    assert open_desk.card("Alder Mills").aliases == ()


def test_a_record_that_a_hidden_export_pruned_still_opens_as_it_was(open_desk, lower):
    open_desk.sync(FIRST, FIRMS)
    open_desk.sync(FIRST.replace("Alder Mills", "Osprey"), FIRMS, level=Sensitivity.CONFIDENTIAL)
    open_desk.sync(FIRST.replace("s1,Alder Mills,Leeds\n", ""), FIRMS, prune=True)
    assert open_desk.titles() == ["Birch Works", "Cedar Yard"]
    page = open_desk.page("card/?id=s1", lower)
    assert "no longer in the model that you see" in page
    assert ("Leeds" in page, "Osprey" in page, "removed by" in page) == (True, False, False)


def test_an_import_that_would_hide_a_card_says_so(open_desk):
    open_desk.sync(FIRST, FIRMS)
    run = open_desk.bring('s1 HAS title: "Osprey"', level=Sensitivity.CONFIDENTIAL)
    assert "removed for them, with all its facts" in run.candidates.get().notes[-1]


def test_a_value_with_punctuation_is_offered_and_a_bare_number_is_not(open_desk):
    open_desk.sync(FIRST.replace("Leeds", "St. Ives").replace("York", "12"), FIRMS)
    page = open_desk.page("ask/?q=are 12 firms in st. ives?")
    assert ("is St. Ives." in page, "is 12." in page) == (True, False)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("What is the city of Alder Mills?", "Leeds"),
        ("what's Alder Mills' city", "Leeds"),
        ("Which city is Alder Mills in?", "Leeds"),
        ("What is Alder Mills?", "supplier"),
        ("Is Alder Mills a supplier?", "supplier"),
    ],
)
def test_is_asks_for_a_records_kind_only_where_nothing_else_is_asked(open_desk, question, value):
    open_desk.sync(FIRST, f"?id IS supplier\n{FIRMS}")
    found = answers.answer(open_desk.access().snapshot(), question)
    assert [fact.claim.object_text for fact in found.facts] == [value]


def test_is_lists_the_records_of_a_kind(open_desk):
    open_desk.sync(FIRST, f"?id IS supplier\n{FIRMS}")
    assert len(answers.answer(open_desk.access().snapshot(), "What are the suppliers?").facts) == 3


@pytest.mark.parametrize("verb", ["assigned to", "sold to", "handled by"])
def test_a_declared_verb_in_the_passive_is_asked_the_right_way_round(open_desk, verb):
    name = verb.upper().replace(" ", "-")
    open_desk.accept(f"{name} IS verb\nroofing {name} north\nnorth {name} europe")
    for question, subject in ((f"Who is north {verb}?", "north"), (f"What is {verb} north?", "roofing")):
        found = answers.answer(open_desk.access().snapshot(), question)
        assert [fact.claim.subject.id for fact in found.facts] == [subject], question
