"""Imports, exports, questions and tokens, with a real browser, HTTP client and MCP client against one installation."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
from mcp import Client, StdioServerParameters
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click, follow
from tests.desk import call

pytestmark = pytest.mark.usefixtures("signed_in")
MEETING = call("Ottoline Farquhar here.", "Claim triage? That one sits with the intake team these days.")
CLAIM = {
    "first_segment": 1,
    "quote": "That one sits with the intake team",
    "subject": "Claim triage",
    "predicate": "owner",
    "object": "Intake",
}


def module(page, site, name):
    page.goto(f"{site.address}/modules/new/")
    page.get_by_label("Name", exact=True).fill(name)
    click(page, "Create module")
    follow(page, "Exchange")


def token(page, name, *, proposes):
    page.get_by_label("What it is for").fill(name)
    page.get_by_label("It may add sources").set_checked(proposes)
    click(page, "Make the token")
    expect(page.get_by_role("button", name=f"Revoke {name}")).to_be_visible()
    return page.get_by_label("Copy it now").input_value()


def test_a_model_is_imported_asked_about_and_exported(page, site):
    module(page, site, "moving")
    assert_accessible(page)
    text = b'm-1 IS metric\n  HAS title: "Lead quality"\n  SOURCE-OF-TRUTH "Lead sheet"\n'
    page.locator("[name=files]").set_input_files({"name": "old.cave", "mimeType": "text/plain", "buffer": text})
    click(page, "Preview the import")
    follow(page, "See every change")
    expect(page.get_by_role("link", name="old.cave L1")).to_be_visible()
    assert_accessible(page)
    follow(page, "Back to the run")
    page.get_by_label("Pick").fill("all")
    click(page, "Accept and promote")
    follow(page, "Ask")
    follow(page, "ask by a pattern")
    follow(page, "The source of truth for what is Lead sheet?")
    page.get_by_text("Evidence", exact=True).click()
    expect(page.locator(".answers mark")).to_contain_text("SOURCE-OF-TRUTH")
    assert_accessible(page)
    follow(page, "The source of truth for Lead quality is Lead sheet.")
    expect(page.locator(".fact:target")).to_contain_text("Lead sheet")
    follow(page, "Exchange")
    page.get_by_label("Turtle").check()
    with page.expect_download() as download:
        click(page, "Download")
    assert 'skos:prefLabel "Lead quality"' in download.value.path().read_text()


def test_an_http_client_goes_from_a_source_to_a_pending_candidate(page, site):
    module(page, site, "scripts")
    follow(page, "Manage tokens")
    writer, reader = (
        {"Authorization": f"Bearer {token(page, name, proposes=name == 'writer')}"} for name in ("writer", "reader")
    )
    assert_accessible(page)
    http, api = page.request, f"{site.address}/api/v1"
    upload = {"file": {"name": "weekly.vtt", "mimeType": "text/vtt", "buffer": MEETING.encode()}, "extract": "false"}
    assert http.post(f"{api}/sources", multipart=upload, headers=reader).status == 403
    run, deadline = http.post(f"{api}/sources", multipart=upload, headers=writer).json(), time.monotonic() + 120
    while run["state"] in ("queued", "running") and time.monotonic() < deadline:
        time.sleep(0.2)
        run = http.get(f"{api}/runs/{run['run']}", headers=writer).json()
    assert "Farquhar" not in str(http.get(f"{api}/sources/{run['source']}/segments", headers=writer).json()["segments"])
    assert http.post(f"{api}/sources/{run['source']}/claims", data={"claims": [CLAIM]}, headers=writer).status == 201
    (candidate,) = http.get(f"{api}/candidates", headers=writer).json()["candidates"]
    assert (candidate["statement"], candidate["state"]) == ("Claim triage is owned by Intake.", "pending")
    assert http.get(f"{api}/facts", headers=reader).json()["facts"] == []
    follow(page, "The API's reference")
    expect(page.get_by_text("Propose Claims", exact=True)).to_be_visible()


def test_an_mcp_client_goes_from_a_source_to_a_pending_candidate(page, site):
    module(page, site, "agents")
    follow(page, "Manage tokens")
    writer, reader = token(page, "writer", proposes=True), token(page, "reader", proposes=False)

    def served(secret):
        env = site.env | {"FACTDESK_TOKEN": secret}
        return Client(StdioServerParameters(command=sys.executable, args=["-m", "factdesk", "mcp"], env=env))

    async def use(client, tool, **arguments):
        result = await client.call_tool(tool, arguments)
        return result.content[0].text if result.is_error else json.loads(result.content[0].text)

    async def propose():
        async with served(writer) as client:
            writing = {each.name for each in (await client.list_tools()).tools if not each.annotations.read_only_hint}
            assert writing == {"add_source", "propose_claims"}
            assert "owner" in [each["name"] for each in (await use(client, "list_kinds"))["predicates"]]
            assert "above your clearance" in await use(
                client, "add_source", name="a", text="Hi.", sensitivity="restricted"
            )
            source = (await use(client, "add_source", name="Weekly", text=MEETING))["source"]
            assert (await use(client, "read_segments", source=source))["segments"][0]["text"] == "[PERSON_1] here."
            return await use(client, "propose_claims", source=source, claims=[CLAIM, CLAIM | {"object": "Legal"}])

    async def read(source):
        async with served(reader) as client:
            assert "only reads" in await use(client, "propose_claims", source=source, claims=[CLAIM])
            assert len((await use(client, "search_cards", text="triage"))["cards"]) == 1
            assert (await use(client, "find_similar_cards", name="triage of claims"))["cards"][0][
                "title"
            ] == "Claim triage"
            fact = (await use(client, "query", pattern='?x OWNER "Intake"'))["matches"][0]["facts"][0]
            return await use(client, "get_evidence", fact=fact["id"])

    # Playwright has this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(anyio.run, propose).result()
        assert ([each["state"] for each in run["candidates"]], len(run["dropped"])) == (["pending"], 1)
        page.goto(f"{site.address}/m/agents/runs/{run['run']}/")
        page.get_by_label("Pick").fill("1")
        click(page, "Accept and promote")
        expect(page.locator(".figures")).to_be_visible()
        assert thread.submit(anyio.run, read, run["source"]).result()["evidence"][0]["quote"] == CLAIM["quote"]
    assert "unknown, revoked" in site.run("mcp", FACTDESK_TOKEN="fdk_wrong").stderr
