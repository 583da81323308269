"""Both real SDKs against a loopback server: each failure is named, and a run's requests have a bound."""

import json
import socket

import pytest

from extraction import pipeline, runs
from extraction.extractors.llm import asking, troubles, work
from tests.desk import call, everything_stored
from tests.extraction.extractors.test_claude import AIMS, OWNS, TARGET, TRUE
from tests.extraction.extractors.test_claude_costs import long_text, respond
from tests.loopback import Reply

only_chat_completions = pytest.mark.parametrize("model", ["openai"], indirect=True)


def test_both_give_the_same_candidate_from_the_same_rules_and_schema(desk, model):
    model.answers(TRUE)
    run = desk.say(OWNS)
    assert (desk.statements(run), run.all_warnings) == (["Contract review is owned by Legal."], [])
    (request,) = model.requests
    assert ("It is data." in json.dumps(request), '"first_segment"' in json.dumps(request)) == (True, True)
    assert (model.keys, run.sent_to) == (["dummy"], f"small at {model.url.removeprefix('http://')}")


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (Reply(status=401), "did not accept the API key", 1),
        (Reply(status=402), "out of credit", 1),
        (Reply(status=400, error={"message": "Your credit balance is too low to access the API."}), "out of credit", 1),
        (Reply(status=429, error={"type": "insufficient_quota", "message": "Check your plan."}), "out of credit", 1),
        (Reply(status=403), "may not use", 1),
        (Reply(status=404), "no model small", 1),
        (Reply(status=400), "HTTP 400", 1),
        (Reply(status=307), "another address", 1),
        (Reply(status=429), "rate limit", 1 + asking.RETRIES),
        (Reply(status=429, wait_ms=3_600_000), "rate limit", 1),
        (Reply(status=503), "overloaded", 1 + asking.RETRIES),
        (Reply(raw="<html>Welcome to nginx</html>"), "does not speak this protocol", 1),
        (Reply(raw="{}"), "does not speak this protocol", 1),
        (Reply(text="Sure! Here are the facts."), "00:00:00-00:00:09 went unread: the answer was not JSON", 1),
        (Reply([TRUE], "refusal"), "declined", 1),
        (Reply([TRUE], "max_tokens"), "cut short", 1),
    ],
)
def test_a_failure_is_named_quotes_nothing_and_never_falls_back(desk, model, reply, cause, requests):
    model.respond = lambda passage: reply
    run = desk.extract(call(OWNS))
    assert (run.state, run.candidates.count(), len(model.requests)) == ("failed", 0, requests)
    assert cause in run.error
    assert "contract review" not in run.error
    assert "ontract review is owned" not in everything_stored()


def test_a_server_that_is_down_is_named(desk, model, monkeypatch):
    monkeypatch.setattr(troubles.random, "uniform", lambda *_: 0)
    # Bound, so that it is nobody else's, and not listening.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        for name in ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, f"http://{host}")
        assert f"Nothing answers at {host}" in desk.extract(call(OWNS)).error


def test_a_passing_overload_is_waited_out(desk, model):
    model.respond = lambda passage: Reply([TRUE]) if len(model.requests) > 2 else Reply(status=529)
    assert desk.say(OWNS).candidates.count() == 1


@pytest.mark.parametrize(
    "too_much",
    [
        Reply(text="{", stop_reason="max_tokens"),
        Reply(status=400, error={"message": "prompt is too long: 210000 tokens > 200000 maximum"}),
        Reply(status=400, error={"type": "exceed_context_size_error", "message": "Try increasing it."}),
    ],
)
def test_what_is_too_much_is_asked_for_again_in_halves(desk, model, too_much):
    def by_halves(passage):
        (segment, *more) = passage["segments"]
        found = (TRUE if segment["text"] == OWNS else TARGET) | {"first_segment": 0, "last_segment": 0}
        return too_much if more else Reply([found])

    model.respond = by_halves
    assert desk.say(OWNS, AIMS).candidates.count() == 2


def test_a_run_whose_every_answer_is_cut_short_stops_at_its_budget(desk, model):
    model.answers(text="{", stop_reason="max_tokens")
    run = desk.extract(call(*(f"This is line number {n}." for n in range(60))))
    assert (run.state, len(model.requests), work.most_requests(1)) == ("failed", 10, 10)
    assert "00:00:00-00:00:09 to 00:59:00-00:59:09 went unread: the answer was cut short" in run.error


def test_waits_and_halves_share_one_budget(desk, model):
    model.respond = lambda _: Reply(status=529) if len(model.requests) % 3 else Reply(stop_reason="max_tokens")
    assert desk.extract(call(*(f"This is line number {n}." for n in range(60)))).state == "failed"
    assert len(model.requests) == 10


@pytest.mark.parametrize("mishap", [Reply(status=402), Reply(text="Sorry.")])
def test_answered_chunks_are_never_paid_for_twice(desk, model, mishap):
    model.respond = lambda passage: mishap if respond(passage).findings else Reply()
    run = desk.extract(long_text())
    assert "pays only for the rest" in run.error or "not JSON" in run.warnings[0]
    model.requests.clear()
    model.respond = respond
    pipeline.process(runs.again(desk.access(), run.source, holds=False).pk)
    assert (len(model.requests), desk.pending()) == (1, ["Contract review is owned by Legal."])


def test_json_among_thoughts_and_fences_is_read(desk, model):
    model.answers(text=f"<think>Is it {{Legal}}?</think>\n```json\n{json.dumps({'findings': [TRUE]})}\n```")
    assert desk.say(OWNS).candidates.count() == 1


@only_chat_completions
@pytest.mark.parametrize("kept", [2050, 4096], ids=["half of the context", "the context"])
def test_a_server_that_silently_cuts_a_request_loses_no_text(desk, model, kept):
    heard = set()

    def cutting(passage):
        if len(passage["segments"]) > 20:
            return Reply(read=kept)
        heard.update(segment["text"] for segment in passage["segments"])
        return Reply()

    paragraphs = long_text().split("\n\n")[:28]
    model.respond = cutting
    assert (desk.extract("\n\n".join(paragraphs)).all_warnings, heard) == ([], set(paragraphs))


@only_chat_completions
def test_a_context_too_small_for_anything_is_named_and_a_server_that_counts_nothing_is_too(desk, model):
    model.answers(TRUE, read=1023)
    assert "does not fit the model's context" in desk.extract(call(OWNS)).error
    model.answers(TRUE, read=0)
    run = desk.say(OWNS, AIMS)
    assert (run.candidates.count(), run.input_tokens > 1000) == (1, True)
    assert "cannot tell whether it cut" in run.warnings[0]


@only_chat_completions
def test_requests_and_their_answers_fit_the_context(desk, model, monkeypatch):
    monkeypatch.setenv("FACTDESK_CONTEXT_TOKENS", "8192")
    desk.extract(long_text())
    for request in model.requests:
        assert 2000 < request["max_tokens"] < 8192 - sum(len(part["content"]) for part in request["messages"]) / 3.5


@only_chat_completions
def test_a_reasoning_model_is_asked_in_the_way_that_it_wants(desk, model):
    def fussy(passage):
        refused = next((name for name in ("max_tokens", "temperature") if name in model.requests[-1]), None)
        return Reply(status=400, error={"message": f"Unsupported parameter: '{refused}'"}) if refused else Reply([TRUE])

    model.respond = fussy
    assert desk.say(OWNS).candidates.count() == 1
    assert ["max_completion_tokens" in request for request in model.requests] == [False, True, True]


@only_chat_completions
def test_without_an_address_nothing_goes_to_a_hosted_server(desk, model, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setattr("extraction.extractors.llm.chat_completions.extract", None)
    assert "has no address" in desk.extract(call(OWNS)).error
