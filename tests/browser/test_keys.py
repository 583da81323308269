"""Stray typing, picks across pages, selections and a narrow screen, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, click, follow, module_with, press, promote

pytestmark = pytest.mark.usefixtures("signed_in")
LINES = [
    "The intake team owns claim triage.",
    "The legal team owns contract review.",
    "The finance team owns invoice approval.",
    "The support team owns vendor onboarding.",
]


def with_many(page, site, name, count):
    page.goto(f"{site.address}/modules/new/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("radio", name="Open").check()
    click(page, "Create module")
    page.goto(f"{site.address}/m/{name}/sources/")
    text = "\n\n".join(f"`service-{number}` uses `store-{number}`." for number in range(count))
    page.locator("[name=files]").set_input_files(
        {"name": "notes.md", "mimeType": "text/plain", "buffer": text.encode()}
    )
    click(page, "Add and extract")
    expect(page.locator(".lead")).to_contain_text(f"{count} candidates")


def test_words_typed_at_the_desk_become_a_reason_and_never_a_command(page, site):
    module_with(page, site, "stray", *LINES)
    last = page.get_by_label("Why you gave the last mark")
    # As the first thing typed, and starting with a verdict's key.
    page.keyboard.type("really not", delay=40)
    reason = page.get_by_label("Reason", exact=True)
    expect(reason).to_have_value("really not")
    page.keyboard.press("Enter")
    page.reload()
    page.keyboard.press("w")
    expect(reason).to_be_focused()
    page.keyboard.type(" ours")
    expect(reason).to_have_value("really not ours")
    reason.fill("")
    page.keyboard.press("Enter")
    press(page, "a", marked=1)
    page.keyboard.type("per ops")
    expect(last).to_have_value("per ops")
    page.keyboard.press("Enter")
    expect(page.locator("#saved")).to_have_text("Saved.")
    # After it has arrived, and starting with the keys of three commands.
    press(page, "r", marked=2)
    page.keyboard.type("are they sure", delay=40)
    expect(last).to_have_value("are they sure")
    page.keyboard.press("Enter")
    expect(page.locator("#saved")).to_have_text("Saved.")
    # Enter ends a reason, and gives no verdict. A look at another item does not lose the words.
    page.keyboard.type("wrong team")
    page.keyboard.press("Enter")
    statement = page.locator("#statement").text_content()
    page.keyboard.press("j")
    expect(page.locator("#statement")).not_to_have_text(statement)
    page.keyboard.press("k")
    expect(page.get_by_label("Reason", exact=True)).to_have_value("rong team")
    expect(page.get_by_role("button", name="Promote 2")).to_be_visible()

    page.keyboard.press("p")
    expect(page.locator(".listed li")).to_contain_text(["Reason: per ops", "Reason: are they sure"])
    page.keyboard.type("per ops\n \n")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Promote 2")).to_be_visible()
    assert site.json("facts", "--module", "stray")["facts"] == []

    promote(page)
    add(page, site, "stray", "The fraud team owns claim triage.", "The fraud team uses Tracewell.")
    page.get_by_role("link", name="Fraud uses Tracewell").click()
    expect(page.locator("#statement")).to_contain_text("Tracewell")
    press(page, "a", marked=1)
    page.goto(f"{site.address}/m/stray/queue/?show=conflicts")
    page.keyboard.type("wper ops")
    expect(page.locator(".toast")).to_contain_text("no field for a reason")
    expect(page.get_by_role("button", name="Promote 1")).to_be_visible()


def test_a_refused_reason_comes_back_and_the_queue_goes_on(page, site):
    module_with(page, site, "refused", *LINES[:2])
    page.get_by_label("Reason", exact=True).fill("Ask ola@example.com")
    click(page, "Reject")
    expect(page.get_by_role("alert")).to_contain_text("e-mail address")
    expect(page.get_by_label("Reason", exact=True)).to_have_value("Ask ola@example.com")
    assert "/mark/" not in page.url
    page.get_by_label("Reason", exact=True).fill("first reason")
    click(page, "Reject")
    page.get_by_label("Why you gave the last mark").fill("Ask ola@example.com")
    expect(page.locator("#saved")).to_contain_text("e-mail address")
    click(page, "Promote 1")
    expect(page.locator(".listed .notice:visible")).to_contain_text("ola@example.com, which is not saved")
    follow(page, "Candidate 1")
    page.get_by_label("Reason", exact=True).fill("second reason")
    expect(page.locator("#own-saved")).to_have_text("Saved.")
    click(page, "Promote 1")
    expect(page.locator(".listed")).to_contain_text("Reason: second reason")
    expect(page.locator(".listed .notice:visible")).to_have_count(0)
    follow(page, "Back to the queue")

    page.set_viewport_size({"width": 390, "height": 600})
    page.locator(".waiting a").last.click()
    expect(page.locator("#statement")).to_contain_text("Contract review")
    expect(page.locator("#statement")).to_be_in_viewport()


def test_a_pick_keeps_what_is_on_other_pages_and_j_goes_on_to_them(page, site):
    with_many(page, site, "many", 110)
    pick = page.get_by_label("Pick")
    pick.fill("95-110")
    page.get_by_role("checkbox", name="Candidate 3", exact=True).check()
    expect(pick).to_have_value("3,95-110")
    click(page, "Next")
    expect(page.locator(".candidate :checked")).to_have_count(10)
    pick.fill("all")
    page.get_by_role("checkbox", name="Candidate 104").uncheck()
    expect(pick).to_have_value("all except 104")
    pick.press("Enter")

    other = page.context.new_page()
    other.goto(f"{site.address}/m/many/queue/")
    other.locator(".waiting a").last.click()
    expect(other.locator(".item")).to_contain_text("Candidate 50 of")
    other.keyboard.press("j")
    expect(other.locator(".waiting [aria-current] .place")).to_have_text("Candidate 51")

    click(page, "Accept and promote")
    expect(page.locator(".figures")).to_contain_text("Approved109")


def test_a_selection_across_passages_is_proposed_whole_and_a_cleared_one_is_not_offered(page, site):
    module_with(page, site, "spans", LINES[0], "Who has the stock count?", "That is stores, as always.")
    select = """([first, start, last, end]) => {
        const text = (index) => document.querySelector(`[data-segment="${index}"]`).firstChild;
        getSelection().setBaseAndExtent(text(first), start, text(last), end);
    }"""
    page.evaluate(select, [1, 0, 1, 7])
    expect(page.locator("[data-selection]")).to_be_visible()
    page.get_by_role("heading", name="Queue").click()
    expect(page.locator("[data-selection]")).to_be_hidden()
    page.evaluate(select, [1, 8, 2, 14])
    follow(page, "Propose a fact")
    expect(page.locator(".quote mark")).to_have_text(["the stock count?", "That is stores"])
