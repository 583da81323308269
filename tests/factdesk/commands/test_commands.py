import pytest

from ontology.errors import Refusal
from tests.desk import LEAD_QUALITY, call, card_files


def test_a_candidate_is_printed_in_the_documented_form(command, desk, tmp_path):
    desk.accept_cards(LEAD_QUALITY)
    (tmp_path / "call.vtt").write_text(call("Morning.", "Lead quality is tracked in the CRM."))
    run = command("extract call.vtt --module sales --json")
    (candidate,) = run["candidates"]
    (claim,) = candidate["claims"]
    assert run["revision"] == 1
    assert run == command(f"show {run['run']} --json") == command("extract call.vtt --module sales --json")
    assert (candidate["status"], candidate["diff"], candidate["conflicts_with"]) == (
        "conflict",
        "conflicts",
        ["m-quality"],
    )
    assert (candidate["confidence"], candidate["band"], candidate["why"]) == (
        0.95,
        "high",
        "Stated outright, by one speaker.",
    )
    assert claim["subject"] == {"id": "m-quality", "title": "Lead quality", "type": "metric", "new": False}
    assert (claim["object"]["title"], claim["object"]["new"]) == ("CRM", True)
    assert candidate["evidence"] == [
        {"locator": "00:01:00-00:01:09", "lines": [7, 7], "quote": "Lead quality is tracked in the CRM."}
    ]
    assert command("extract call.vtt --module sales --again --json")["run"] != run["run"]


def test_deciding_prints_a_change_log(command, desk):
    desk.accept_cards([{"id": "r-finance", "type": "role", "title": "Finance"}])
    run = desk.say("Finance produces the cash report.", "Legal owns contract review.", "The audit happens every year.")
    printed = command(f"decide {run.pk} --as sales-reviewer --accept all --reject 3")
    assert printed.splitlines()[:3] == [
        "Revision 2: 3 proposed, 2 approved, 1 rejected.",
        "Cards added (3): Cash report, Contract review, Legal",
        "Cards changed (1): Finance",
    ]
    assert "Unlinked cards: 1 before, 0 now." in printed
    assert command(f"decide {run.pk} --as sales-reviewer --accept all") == "Nothing changed.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--as sales-contributor --accept 1", "It takes a reviewer"),
        ("--as sales-outsider --accept 1", "may not see"),
        ("--as nobody --accept 1", "name or the password"),
        ("--as sales-steward --accept 2", "no candidate 2"),
        ("--as sales-steward --accept one", "is not a choice"),
        ("--as sales-steward --accept 1 --reject 1", "two verdicts"),
    ],
)
def test_a_decision_that_cannot_stand_is_refused_with_its_cause(command, desk, arguments, message):
    run = desk.say("Legal owns contract review.")
    with pytest.raises(Refusal, match=message):
        command(f"decide {run.pk} {arguments}")
    assert desk.facts() == []


def test_facts_are_given_as_of_a_revision_or_a_date(command, desk):
    desk.accept_cards(LEAD_QUALITY)
    desk.replace(desk.say("Lead quality is tracked in the CRM."))

    def tools(when):
        facts = command(f"facts --module sales --as-of {when} --json")["facts"]
        return [fact["object"]["title"] for fact in facts if fact["predicate"] == "source-of-truth"]

    assert [tools(when) for when in ("1", "2", "2001-01-01", "2999-01-01")] == [["Spreadsheet"], ["CRM"], [], ["CRM"]]
    with pytest.raises(Refusal, match="neither a revision nor a date"):
        tools("yesterday")


def test_a_key_or_a_flag_does_not_turn_claude_on(command, claude, tmp_path):
    (tmp_path / "call.vtt").write_text(call("Legal owns contract review."))
    with pytest.raises(Refusal, match="Claude is off"):
        command("extract call.vtt --module sales --extractor claude")
    assert command("extract call.vtt --module sales --json")["candidates"]
    assert claude.requests == []


def test_a_weak_password_is_refused(command, monkeypatch):
    monkeypatch.setenv("FACTDESK_PASSWORD", "password")
    with pytest.raises(Refusal, match="too short"):
        command("user add ada --admin")


def test_a_failure_is_a_message_and_never_a_traceback(installation, tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)) * 4)
    for arguments in (["show", 7], ["facts", "--module", "none"], ["read", tmp_path / "binary"]):
        done = installation.run(*arguments, "--json")
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.startswith("Error: ")
        assert "Traceback" not in done.stderr


def test_importing_and_deciding_load_no_language_model(installation, tmp_path):
    (tmp_path / "cards").mkdir()
    for name, data in card_files(LEAD_QUALITY).items():
        (tmp_path / "cards" / name).write_bytes(data)
    installation.json("user", "add", "ada", "--admin")
    installation.json("module", "create", "sales")
    for arguments in (
        ["import", tmp_path / "cards", "--module", "sales"],
        ["decide", 1, "--accept", "all", "--as", "ada"],
    ):
        done = installation.run(*arguments, PYTHONPROFILEIMPORTTIME="1")
        assert done.returncode == 0
        assert "django.db" in done.stderr
        assert "spacy" not in done.stderr


def test_a_question_is_answered_a_page_at_a_time(command, desk):
    desk.accept_cards(LEAD_QUALITY)
    (match,) = command("query '?m SOURCE-OF-TRUTH ?t' 'WHERE conf >= 0.9' --module sales --json")["matches"]
    assert match["bindings"] == {"m": "m-quality", "t": "t-sheet"}
    assert "Go on with --offset 1." in command("query '?x IS ?type' --module sales --limit 1")
    assert command("query '?x IS ?type' --module sales --as-of 0") == "No matches.\n"


@pytest.mark.parametrize(("name", "out"), [("cards", "model"), ("cards", "model.zip"), ("cave", "model.cave")])
def test_an_export_that_is_imported_again_proposes_nothing(command, desk, name, out):
    desk.accept_cards(LEAD_QUALITY)
    assert command(f"export --module sales --format {name} --out {out} --json")["out"] == out
    assert command(f"import {out} --module sales --json")["candidates"] == []


def test_an_export_leaves_another_file_alone(command, desk, tmp_path):
    run = desk.say("Legal owns contract review.")
    (tmp_path / "notes.yaml").write_text("mine")
    with pytest.raises(Refusal, match="did not write"):
        command(f"export --run {run.pk} --format yaml --out notes.yaml")
    assert (tmp_path / "notes.yaml").read_text() == "mine"
    assert "Contract review" in command(f"export --run {run.pk} --format yaml --out -")


def test_module_set_changes_only_what_is_named_and_drops_another_providers_model(installation):
    installation.json("module", "create", "ops")
    chosen = installation.json(
        "module", "set", "ops", "--extractor", "openai", "--model", "small", "--ceiling", "public"
    )
    assert chosen == {"module": "ops", "extractor": "openai", "model": "small", "ceiling": "public"}
    done = installation.run("module", "set", "ops", "--extractor", "claude")
    assert "claude-sonnet-5-6 at api.anthropic.com, up to public" in done.stdout
    assert "There is no API key" in done.stderr
