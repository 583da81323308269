"""From a pasted list to an answer, a team's page, the map and a report."""

from playwright.sync_api import expect

from tests.browser.steps import accept_the_first, assert_accessible, click, follow, module_with


def test_a_list_is_pasted_asked_about_and_reported_on(page, site, signed_in):
    module_with(page, site, "given", "Firing owns the kiln rota.", "The kiln needs new bricks soon.")
    page.goto(f"{site.address}/m/given/cards/")
    follow(page, "New cards")
    page.get_by_label("What they are").select_option("tool")
    page.get_by_label("Names").fill("KilnLog\tFiring\nClaybook\tAccounts")
    page.get_by_label("The second column").select_option("owner")
    assert_accessible(page)
    click(page, "Propose")
    page.wait_for_url("**/queue/**")
    accept_the_first(page)

    page.get_by_label("Ask anything").fill("who do i talk to about kilnlog")
    page.keyboard.press("Enter")
    follow(page, "KilnLog is owned by Firing.")
    follow(page, "Firing")
    expect(page.get_by_role("heading", name="Owns", exact=True)).to_be_visible()
    for link in ("On the map", "Report", "Open items"):
        assert_accessible(page)
        follow(page, link)
    page.get_by_label("Ask anything").fill("bricks")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not reviewed")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("1")
    expect(page.get_by_role("heading", name="Propose a fact")).to_be_visible()
