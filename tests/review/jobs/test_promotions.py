"""A very large batch is promoted by a worker, for the person who decided."""

import pytest

from ontology.models import Membership, Module
from review.jobs import promotions
from review.models import Promotion


@pytest.fixture
def waiting(open_desk, monkeypatch):
    monkeypatch.setattr(promotions, "LARGE", 1)
    run = open_desk.bring("a USES b\nb USES c")
    for _ in range(2):
        assert "Promoting a large batch" in open_desk.post(f"runs/{run.pk}/", pick="all", verdict="accept", seen=0)
    return Promotion.objects.get()


def test_the_worker_applies_it_once_under_that_persons_name(open_desk, waiting):
    assert open_desk.facts() == []
    for _ in range(2):
        promotions.carry_out(waiting.pk)
    assert (len(open_desk.facts()), open_desk.module.entries.get().user) == (2, open_desk.steward)
    assert "Revision 1" in open_desk.page(f"promotions/{waiting.pk}/")
    assert open_desk.client(open_desk.reviewer).get(waiting.get_absolute_url()).status_code == 404


def test_authority_is_checked_when_it_is_applied(open_desk, waiting):
    Membership.objects.filter(user=open_desk.steward).delete()
    promotions.carry_out(waiting.pk)
    assert (open_desk.facts(), "not a member" in Promotion.objects.get().error) == ([], True)


def test_it_waits_for_another_writer_and_gives_up_after_killing_three_workers(open_desk, waiting):
    Module.objects.update(writer_until="2999-01-01T00:00Z")
    promotions.carry_out(waiting.pk)
    assert promotions.under_way(open_desk.module).get().attempts == 0
    Module.objects.update(writer_until=None)
    Promotion.objects.update(due="2001-01-01T00:00Z", attempts=promotions.MOST_ATTEMPTS)
    promotions.carry_out(waiting.pk)
    assert "Nothing was promoted" in open_desk.page(f"promotions/{waiting.pk}/")
