"""The review desk in a real browser, against a running installation."""

import re

import pytest
from playwright.sync_api import expect

from factdesk.accounts import MOST_FAILURES
from tests.browser.steps import accept_the_first, add, assert_accessible, click, follow, module_with, press, promote
from tests.installation import PASSWORD

pytestmark = pytest.mark.usefixtures("signed_in")
TEAMS = ["intake", "fraud", "legal", "finance", "support"]
WORK = ["claim triage", "contract review", "invoice approval", "vendor onboarding"]
REGIONS = ["marine", "motor", "travel", "cyber", "property"]


def test_twenty_candidates_are_reviewed_with_twenty_four_key_presses(page, site):
    lines = [
        f"The {team} team owns {region} {work}." for team, region in zip(TEAMS, REGIONS, strict=True) for work in WORK
    ]
    module_with(page, site, "keys", *lines)
    expect(page.locator(".waiting li")).to_have_count(20)
    # Typed with no pause, so most keys arrive while a mark is still on its way. The third is undone.
    page.keyboard.type("aaru" + "a" * 15 + "rrr")
    expect(page.get_by_role("button", name="Promote 20")).to_be_visible()
    page.reload()
    promote(page)
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Approved\s*17\s*Rejected\s*3"))
    assert len(site.json("facts", "--module", "keys")["facts"]) == 17


def test_a_reviewer_edits_asks_and_proposes_what_was_missed(page, site):
    module_with(page, site, "edits", "The intake team owns claim triage.", "The fraud team uses Tracewell.", "Fine.")
    expect(page.locator(".passage mark")).to_contain_text("owns claim triage")
    page.keyboard.press("?")
    expect(page.get_by_text("Undo the last mark")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    page.get_by_label("New card").last.fill("First notice")
    page.get_by_role("radio", name="It is another one").check()
    assert_accessible(page)
    click(page, "Mark as accepted, with edits")
    expect(page.locator(".item ins")).to_have_text("Claim triage is owned by First notice.")
    page.keyboard.press("j")
    expect(page.locator("#statement")).to_contain_text("Tracewell")
    page.keyboard.type("iIn every region?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your question is sent")).to_be_visible()
    promote(page)
    expect(page.locator(".decision")).to_contain_text("First notice")
    follow(page, "Back to the queue")
    page.get_by_label("Answer").fill("Only in the north.")
    click(page, "Answer")
    expect(page.locator(".item")).to_contain_text("ada answers: Only in the north.")

    page.locator("[data-segment='2']").select_text()
    follow(page, "Propose a fact")
    expect(page.locator(".quote mark")).to_have_text("Fine.")
    page.get_by_label("About which card").fill("Claim triage")
    page.get_by_label("What is said").select_option("cadence")
    page.get_by_label("Card or value").fill("daily")
    assert_accessible(page)
    click(page, "Propose")
    expect(page.locator("#statement")).to_contain_text("daily")


def test_a_conflict_is_settled_traced_reverted_and_its_reason_struck(page, site):
    module_with(page, site, "sides", "The intake team owns claim triage.")
    accept_the_first(page)
    add(page, site, "sides", "The fraud team owns claim triage.")
    page.keyboard.press("c")
    expect(page.get_by_role("radio")).to_have_count(5)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    page.get_by_role("radio", name="Both hold").check()
    page.get_by_label("“Intake” holds").fill("EMEA")
    page.get_by_label("“Fraud” of candidate 1 holds").fill("Americas")
    page.get_by_label("Reason").fill("Split by region.")
    assert_accessible(page)
    click(page, "Settle the conflict")
    follow(page, "Claim triage")
    expect(page.locator(".former .fact")).to_have_count(1)
    expect(page.locator(".fact")).to_have_count(3)
    page.locator(".fact", has_text="Fraud").get_by_role("link", name="Accepted by ada").click()
    follow(page, "00:00:00-00:00:09")
    expect(page.locator(":target")).to_contain_text("The fraud team owns claim triage.")

    page.go_back()
    follow(page, "Revert…")
    assert_accessible(page)
    page.get_by_label("Reason").fill("Zanzibar was only a plan.")
    click(page, "Revert this promotion")
    expect(page.locator(".decision")).to_contain_text("Zanzibar")
    assert [fact["object"]["title"] for fact in site.json("facts", "--module", "sides")["facts"]] == ["Intake"]
    page.get_by_text("Strike the reason…").click()
    click(page, "Strike the reason")
    follow(page, "Audit trail")
    expect(page.locator("main")).not_to_contain_text("Zanzibar")
    with page.expect_download() as download:
        follow(page, "Export CSV")
    assert "Split by region." in download.value.path().read_text("utf-8")


def test_an_invited_member_renames_a_card_is_locked_out_and_gets_a_reset(page, site):
    module_with(page, site, "people", "The intake team owns claim triage.")
    accept_the_first(page)
    follow(page, "Members")
    page.get_by_label("Role").select_option(label="Steward")
    click(page, "Make a link")
    link = page.locator("#link").input_value()
    page.context.clear_cookies()
    page.goto(link)
    assert_accessible(page)
    page.get_by_label("User name").fill("noor")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    click(page, "Join")
    page.goto(f"{site.address}/m/people/cards/?q=intake")
    follow(page, "Intake")
    follow(page, "Rename")
    page.get_by_label("New title").fill("First notice")
    page.get_by_label("Reason").fill("The team was renamed.")
    click(page, "Propose")
    expect(page.locator("#statement")).to_have_text("Rename Intake to First notice.")
    accept_the_first(page)
    assert site.json("facts", "--module", "people")["facts"][0]["object"]["title"] == "First notice"

    page.context.clear_cookies()
    page.goto(f"{site.address}/sign-in/")
    for _ in range(MOST_FAILURES + 1):
        page.get_by_label("Username").fill("noor")
        page.get_by_label("Password").fill("wrong")
        click(page, "Sign in")
    expect(page.locator("main")).to_contain_text("Too many wrong passwords")
    page.context.add_cookies(site.cookies)
    page.goto(f"{site.address}/users/")
    click(page, "Reset the password of noor")
    link = page.locator("#link").input_value()
    page.context.clear_cookies()
    page.goto(link)
    for field in page.locator("[type=password]").all():
        field.fill("lamp-harbour-fig-71")
    click(page, "Change password")
    expect(page.get_by_role("banner")).to_contain_text("noor")

    page.context.add_cookies(site.cookies)
    page.goto(f"{site.address}/m/people/members/")
    click(page, "Remove…")
    expect(page.get_by_text("noor will lose access")).to_be_visible()
    click(page, "Remove noor")
    expect(page.get_by_role("status")).to_contain_text("noor is no longer a member")


def test_a_mark_that_someone_overtook_is_cleared_and_a_suggested_card_is_taken(page, site):
    module_with(page, site, "race", "The intake team owns claim triage.")
    accept_the_first(page)
    add(page, site, "race", "The intake team owns claim review.", "The fraud team uses Tracewell.")
    expect(page.locator(".same")).to_contain_text("“Claim review” is the same as Claim triage")
    press(page, "s", marked=1)
    press(page, "a", marked=2)
    run = re.search(r"of run (\d+)", page.locator(".item").inner_text())[1]
    site.json("decide", run, "--as", "ada", "--reject", "2")
    page.keyboard.press("p")
    expect(page.get_by_role("status")).to_contain_text("ada has rejected it")
    assert_accessible(page)
    click(page, "Promote 1")
    page.wait_for_url("**/audit/*/")
    page.goto(f"{site.address}/m/race/cards/?q=claim+review")
    expect(page.locator("tbody tr")).to_have_text([re.compile("Claim triage")])


def test_a_card_is_corrected_merged_and_retired_and_its_past_can_be_seen(page, site):
    def owners():
        facts = site.json("facts", "--module", "past")["facts"]
        return [fact["object"]["title"] for fact in facts if fact["predicate"] == "owner"]

    def propose(card, change, fields):
        page.goto(f"{site.address}/m/past/cards/?q={card}")
        follow(page, card)
        page.get_by_text("Why").first.click()
        follow(page, change)
        for label, text in (fields | {"Reason": f"Time to {change}."}).items():
            page.get_by_label(label).fill(text)
        click(page, "Propose")
        expect(page.locator(".passage mark")).to_have_text(f"Time to {change}.")
        accept_the_first(page)

    module_with(page, site, "past", "The intake team owns claim triage.")
    accept_the_first(page)
    add(page, site, "past", "The fraud team owns claim triage.")
    page.keyboard.press("c")
    page.get_by_role("radio", name="Neither").check()
    page.get_by_label("The right value").fill("Legal")
    page.get_by_label("Reason").fill("Both are out of date.")
    click(page, "Settle the conflict")
    propose("Claim triage", "Correct", {"Card or value": "Finance"})
    propose("Finance", "Merge into", {"The card that stays": "Legal"})
    assert owners() == ["Legal"]
    propose("Claim triage", "Retire", {})
    assert owners() == []

    follow(page, "Audit trail")
    page.get_by_label("Action").select_option("neither")
    click(page, "Filter")
    expect(page.locator(".decision")).to_have_text([re.compile("Both are out of date")])
    follow(page, "What changed")
    page.get_by_label("From").fill("1")
    click(page, "Compare")
    expect(page.locator("del")).to_have_text(["Intake"])
    follow(page, "revision 1")
    follow(page, "Claim triage")
    expect(page.locator(".fact")).to_contain_text("Intake")
    follow(page, "Health")
    expect(page.locator(".panel", has_text="Without an owner")).to_contain_text("Claim triage")


def test_no_page_has_a_serious_accessibility_problem(page, site):
    page.goto(f"{site.address}/m/demo/cards/?q=lead+quality")
    follow(page, "Lead quality")
    assert_accessible(page)
    paths = [
        "queue/",
        "sources/",
        "sources/2/",
        "sources/2/speakers/",
        "runs/2/",
        "people/",
        "cards/",
        "map/",
        "health/",
    ]
    paths += ["audit/", "audit/1/", "audit/compare/", "members/", "settings/"]
    for path in ["", "modules/new/", "password/", "users/", "sign-in/", *(f"m/demo/{each}" for each in paths)]:
        assert page.goto(f"{site.address}/{path}").ok, path
        assert_accessible(page)
