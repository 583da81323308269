"""A viewer says that a fact is wrong, and a page gets a new version."""

from playwright.sync_api import expect

from tests.browser.steps import accept_the_first, assert_accessible, click, follow, module_with
from tests.desk import call


def test_a_fact_is_disputed_and_a_version_withdraws_it(page, site, signed_in):
    module_with(page, site, "current", "Legal owns contract review.", "Good morning to you all.")
    accept_the_first(page)
    page.get_by_label("Ask anything").fill("who owns contract review")
    page.keyboard.press("Enter")
    follow(page, "This is wrong")
    assert_accessible(page)
    page.get_by_label("What is wrong").fill("It has moved.")
    click(page, "Send it to a steward")
    expect(page.get_by_text("Thank you")).to_be_visible()

    follow(page, "Sources")
    follow(page, "weekly.vtt")
    follow(page, "Source and details")
    follow(page, "Add a new one")
    file = {
        "name": "weekly.vtt",
        "mimeType": "text/plain",
        "buffer": call("Hello.", "Good morning to you all.").encode(),
    }
    page.get_by_label("A new version").set_input_files(file)
    click(page, "Add and compare")
    expect(page.locator(".candidates").get_by_text("No longer said")).to_be_visible()
    follow(page, "See what changed")
    assert_accessible(page)
    for path in ("inbox/", "feeds/", "outlets/", "due/", "queue/"):
        page.goto(f"{site.address}/m/current/{path}")
        assert_accessible(page)
