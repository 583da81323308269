"""A page costs the same queries however much the module holds, and none of them reads a whole table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from extraction.models import Candidate
from ontology import snapshot
from ontology.ledger import structure

MOST = {"queue/": 36, "cards/": 14, "cards/?q=hub": 17, "card/?id=hub": 28, "audit/": 26, "sources/": 16}


def grow(desk, first, last):
    for number in range(first, last):
        desk.accept(f"hub HAS colour{number}: red\nspoke{number} USES hub")
        desk.bring(f"hub HAS colour{number}: blue")


def queries_of(desk, path):
    client = desk.client(desk.steward)
    with CaptureQueriesContext(connection) as captured:
        assert client.get(desk.url(path)).status_code == 200
    return [each["sql"] for each in captured]


@pytest.mark.parametrize("path", MOST)
def test_a_page_takes_a_fixed_number_of_queries(open_desk, path):
    grow(open_desk, 0, 6)
    few = len(queries_of(open_desk, path))
    grow(open_desk, 6, 12)
    many = queries_of(open_desk, path)
    assert len(many) <= few <= MOST[path]
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            steps = [
                row[3]
                for sql in many
                if sql.startswith("SELECT")
                for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}".replace("%", "%%"), ()).fetchall()
            ]
        assert not [
            each
            for each in steps
            if each.startswith(("SCAN ontology_fact", "SCAN ontology_evidence"))
            or "_idx (module_id=? AND added<?)" in each
        ]


def test_marking_takes_a_fixed_number_of_queries(open_desk, django_assert_max_num_queries):
    grow(open_desk, 0, 5)
    candidate, client = open_desk.bring("a USES b").candidates.get(), open_desk.client(open_desk.steward)
    with django_assert_max_num_queries(11):
        client.post(open_desk.url(f"queue/{candidate.pk}/mark/"), {"seen": 5})
    assert Candidate.objects.get(drafts__isnull=False) == candidate


def test_a_search_finds_the_same_cards_whether_they_are_few_or_many(open_desk, monkeypatch):
    grow(open_desk, 0, 3)
    few = open_desk.access().snapshot().type_counts("spoke")
    monkeypatch.setattr(snapshot, "MOST_REMEMBERED", 2)
    assert few == open_desk.access().snapshot().type_counts("spoke") == {"entity": 3}


def test_verify_reads_no_batch_once_for_each_card(open_desk):
    grow(open_desk, 0, 2)
    with CaptureQueriesContext(connection) as captured:
        assert not list(structure.faults(open_desk.module))
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            plans = [cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall() for query in captured]
        inner = [step for plan in plans for _, parent, _, step in plan if parent]
        assert inner
        assert not [step for step in inner if "ontology_fa_module" in step or step.startswith("SCAN")]
