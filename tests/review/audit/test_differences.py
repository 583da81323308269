"""What a week's export changes, before and after it is promoted."""

import pytest

from ontology.sensitivity import Sensitivity
from review.audit import differences

TEMPLATE = "?id HAS stage: ?stage\n?id HAS amount: ?amount"


def table(rows):
    return "\n".join(["id,stage,amount", *(f"d{n},{stage},{n}00" for n, stage in rows.items()), ""])


@pytest.fixture
def week(open_desk):
    """Of 60 deals, the last nine move, one goes and one comes."""
    first = dict.fromkeys(range(1, 61), "open")
    open_desk.sync(table(first), TEMPLATE)
    second = first | dict.fromkeys(range(52, 61), "won") | {61: "open"}
    del second[7]
    return open_desk.connect(table(second), TEMPLATE, prune=True)


def rows(found):
    return {
        each.card.id: (
            "new" if each.is_new else "removed" if each.is_removed else "",
            [
                (line.label, *([one.object_text for one in side] for side in (line.was, line.now)))
                for line in each.lines
            ],
        )
        for each in found.cards
    }


def context(desk, path, user=None):
    return desk.client(user or desk.steward).get(desk.url(path)).context


def test_every_page_shows_the_same_changes_as_old_beside_new(open_desk, week):
    expected = {f"d{n}": ("", [("Stage", ["open"], ["won"])]) for n in range(52, 61)}
    expected["d7"] = "removed", [("Stage", ["open"], []), ("Amount", ["700"], [])]
    expected["d61"] = "new", [("Stage", [], ["open"]), ("Amount", [], ["6100"])]
    assert rows(context(open_desk, f"runs/{week.pk}/")["items"][0].differences) == expected
    assert rows(context(open_desk, "queue/")["item"].differences) == expected
    assert rows(context(open_desk, f"runs/{week.pk}/batches/1/")["differences"]) == expected
    open_desk.decide(week)
    for path in ("audit/2/", "audit/compare/"):
        found = context(open_desk, path)["differences"]
        assert (rows(found), found.cards[-1].card.id) == (expected, "d61")


def test_what_does_not_fit_on_a_page_is_a_link_away(open_desk, week, monkeypatch):
    assert "See every change" in open_desk.page("audit/1/")
    assert "d60" in open_desk.page("audit/compare/?from=0&to=1&page=2")
    monkeypatch.setattr(differences, "MOST_CLAIMS", 3)
    assert "more changes than a page can show" in open_desk.page(f"runs/{week.pk}/")


def test_a_batch_counts_facts_as_its_change_log_will(open_desk):
    run = open_desk.connect(table({1: "open"}), f'{TEMPLATE}\n?id HAS title: "Kiln order"')
    assert open_desk.statements(run) == ["Add 1 card and 2 facts."]
    open_desk.decide(run)
    assert "Facts added2" in open_desk.page("audit/1/")


def test_a_cards_history_holds_its_own_changes_and_no_other_cards(open_desk, week):
    open_desk.decide(week)
    page = open_desk.page("audit/?card=d60").split("Filter")[-1]
    assert "The stage of d60 is won. Retired: The stage of d60 is open." in page
    assert "d59" not in page
    reply = open_desk.client(open_desk.viewer).get(open_desk.url("audit/?card=d60&csv=1"))
    assert b"d59" not in b"".join(reply.streaming_content)


def test_a_removed_card_opens_as_it_last_stood(open_desk, week):
    open_desk.decide(week)
    page = open_desk.page("card/?id=d7", open_desk.viewer)
    assert ("was removed by notes-steward" in page, "700" in page, "Add a fact" in page) == (True, True, False)


def test_a_removed_card_above_ones_clearance_is_still_absent(open_desk):
    for rows_now in ({1: "open", 2: "open"}, {1: "open"}):
        open_desk.sync(table(rows_now), TEMPLATE, prune=True, level=Sensitivity.RESTRICTED)
    assert open_desk.client(open_desk.viewer).get(open_desk.url("card/?id=d2")).status_code == 404
    assert context(open_desk, "audit/compare/?from=0", open_desk.viewer)["differences"].cards == []


def test_records_that_are_absent_and_kept_are_named(open_desk):
    open_desk.sync(table({1: "open", 2: "open"}), TEMPLATE)
    run = open_desk.connect(table({1: "open"}), TEMPLATE)
    assert "No longer in the file d2" in open_desk.page(f"runs/{run.pk}/")


def test_the_list_of_cards_gives_a_records_values(open_desk):
    open_desk.sync(table({1: "open"}), TEMPLATE)
    assert "Amount: 100 · Stage: open" in open_desk.page("cards/")
