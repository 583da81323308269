"""Long sources: chunks, stored replies and the token cap."""

import random
import threading

import pytest

from extraction import pipeline, runs
from extraction.models import ModelReply, Run
from extraction.sources import erasure
from tests.loopback import Reply, finding

WORDS = [
    "the",
    "plan",
    "for",
    "next",
    "step",
    "needs",
    "more",
    "thought",
    "before",
    "we",
    "ship",
    "and",
    "test",
    "it",
    "again",
]


def long_text(edit=""):
    """13,000 words in 260 paragraphs, with a fact at the very end."""
    chance = random.Random(1)
    paragraphs = [" ".join(chance.choices(WORDS, k=50)) + "." for _ in range(260)]
    return "\n\n".join([*paragraphs[:20], *filter(None, [edit]), *paragraphs[20:], "Legal owns contract review."])


def respond(passage):
    last = passage["segments"][-1]
    return Reply([finding("Contract review", "owner", "Legal", last["text"], last["n"])] * ("Legal" in last["text"]))


@pytest.fixture(autouse=True)
def _claude_is_on(desk, claude):
    desk.configure(extractor="claude")
    claude.respond = respond


def retry(desk, run):
    runs.retry(desk.access(), run)
    pipeline.process(run.pk)
    run.refresh_from_db()


def test_a_long_source_goes_in_a_few_overlapping_chunks_at_once_behind_one_cached_prefix(desk, claude):
    together = threading.Barrier(4, timeout=30)

    def respond_together(passage):
        if len(claude.requests) <= 4:
            together.wait()
        return respond(passage)

    claude.respond = respond_together
    run = desk.extract(long_text())
    assert desk.statements(run) == ["Contract review is owned by Legal."]
    assert 8 <= len(claude.requests) <= 12
    assert sum(each["messages"][0]["content"].count('"n":') for each in claude.requests) > 261
    assert [each["system"] for each in claude.requests] == [claude.requests[0]["system"]] * len(claude.requests)
    assert claude.requests[0]["system"][0]["cache_control"] == {"type": "ephemeral"}


def test_an_edited_copy_pays_only_for_the_chunk_that_changed(desk, claude):
    desk.extract(long_text())
    claude.requests.clear()
    run = desk.extract(long_text("Margaret Thornbury added this line."))
    assert (len(claude.requests), run.input_tokens, run.candidates.count()) == (1, 100, 1)


def test_a_retry_pays_only_for_the_chunk_that_failed(desk, claude):
    claude.respond = lambda passage: Reply(status=400) if respond(passage).findings else Reply()
    run = desk.extract(long_text())
    assert (run.state, run.input_tokens) == ("failed", 100 * (len(claude.requests) - 1))
    claude.requests.clear()
    claude.respond = respond
    retry(desk, run)
    assert (len(claude.requests), run.candidates.count()) == (1, 1)


def test_the_cap_stops_a_run_before_it_is_passed_and_raising_it_lets_the_run_finish(desk, claude):
    desk.configure(monthly_token_cap=100)
    run = desk.extract(long_text())
    assert ("cap of 100 tokens" in run.error, claude.requests) == (True, [])
    desk.configure(monthly_token_cap=None)
    retry(desk, run)
    assert (
        f"{110 * len(claude.requests)} tokens this month" in desk.client(desk.steward).get(desk.url("settings/")).text
    )


def test_a_wait_of_hours_is_not_sat_out(desk, claude):
    claude.answers(status=429, wait_ms=3_600_000)
    assert "rate limit" in desk.extract("Hello there.").error
    assert len(claude.requests) == 1


def test_hiding_a_name_pays_only_for_the_chunk_that_held_it(desk, claude):
    run = desk.extract(long_text("The osprey added this line."))
    claude.requests.clear()
    desk.post(f"sources/{run.source_id}/correct/", words="osprey", hide="words")
    Run.objects.update(holds=False)
    pipeline.process(Run.objects.latest("pk").pk)
    assert (1 <= len(claude.requests) <= 2, "osprey" in str(claude.requests)) == (True, False)
    assert desk.pending() == ["Contract review is owned by Legal."]


def test_erasing_a_source_removes_the_replies_to_it(desk):
    run = desk.extract("Legal owns contract review.")
    assert ModelReply.objects.exists()
    erasure.erase(desk.access(desk.steward), run.source)
    assert not ModelReply.objects.exists()
