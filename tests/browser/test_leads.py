"""Leads, the question who "we" are, and folded rules, on a run's page and in the source."""

from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click, follow

PAGE = """We own the seed budget.

We use Trello.

The [PERSON_9] rota is owned by Facilities.

The source of truth for it is Xero.

The cadence of this is weekly.
"""


def test_a_reviewer_works_through_leads_by_key_and_names_the_team_once(page, site, signed_in):
    assert site.run("module", "create", "leads").returncode == 0
    page.goto(f"{site.address}/m/leads/sources/")
    page.get_by_text("Or paste text").click()
    page.get_by_role("textbox", name="Text").fill(PAGE)
    click(page, "Add and extract")
    expect(page.get_by_role("heading", name="Who are “we”?")).to_be_visible()
    assert_accessible(page)

    # Typing in a field presses no lead's key.
    page.get_by_label("On this page, “we” are").press_sequentially("Box office")
    click(page, "Save and run again")
    expect(page.locator(".candidates").first).to_contain_text("Seed budget is owned by Box office.")
    leads = page.locator(".leads > li")
    count = leads.count()
    assert count >= 2

    page.keyboard.press("x")
    expect(leads).to_have_count(count - 1)
    quote = leads.first.locator("mark").inner_text()
    page.keyboard.press("f")
    expect(page.locator(".quote mark")).to_have_text(quote)
    page.get_by_label("About which card").fill("Weekend rota")
    page.get_by_label("What is said").select_option("owner")
    page.get_by_label("Card or value").fill("Facilities")
    assert_accessible(page)
    click(page, "Propose")
    expect(page.get_by_text("It is proposed")).to_be_visible()
    expect(leads).to_have_count(count - 2)

    click(page, "Bring back 1 dismissed")
    expect(leads).to_have_count(count - 1)
    follow(page, "Source and details")
    expect(page.locator(".lead-here")).to_have_count(count - 1)
    assert_accessible(page)
    page.keyboard.press("x")
    expect(page.locator(".lead-here")).to_have_count(count - 2)
