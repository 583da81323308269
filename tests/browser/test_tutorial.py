"""Follows docs/tutorial.md. With FACTDESK_TEST_PICTURES set to a folder, it also takes the manual's pictures."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click, follow, promote

pytestmark = pytest.mark.usefixtures("signed_in")
FIRST, SECOND, THIRD = sorted((Path(__file__).parents[2] / "docs" / "tutorial").glob("*.vtt"))


def picture(page, name, height=800):
    if folder := os.environ.get("FACTDESK_TEST_PICTURES"):
        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 1280, "height": height})
        page.mouse.move(0, 0)
        page.screenshot(path=Path(folder, f"{name}.png"))


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).first.click()


def upload(page, path):
    go(page, "Sources")
    page.locator("[name=files]").set_input_files(path)
    click(page, "Add and extract")
    expect(page.locator(".candidates")).to_be_visible()


def pick_all(page):
    page.get_by_label("Pick").fill("all")
    click(page, "Accept and promote")
    expect(page.locator(".figures")).to_be_visible()


def first_meeting(page):
    upload(page, FIRST)
    expect(page.locator(".lead")).to_contain_text(re.compile(r"Said on 8 Sep 2026.*7 candidates", re.DOTALL))
    assert not re.search("Imogen|Okonjo|900418|quillmoor.example", page.content())
    picture(page, "run")
    pick_all(page)
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Approved\s*7"))


def second_meeting(page):
    upload(page, SECOND)
    follow(page, "Review by keyboard")
    picture(page, "queue", 720)
    count, rejected = page.locator(".waiting li").count(), 0
    for marked in range(1, count + 1):
        is_doubtful = re.search("Hypothesis|Needs info|Low confidence", page.locator(".item").inner_text())
        rejected += bool(is_doubtful)
        page.keyboard.press("r" if is_doubtful else "a")
        expect(page.get_by_role("button", name=f"Promote {marked}")).to_be_visible()
        page.wait_for_selector(".htmx-settling, .htmx-request", state="detached")
    promote(page)
    expect(page.locator(".figures")).to_contain_text(
        re.compile(rf"Approved\s*{count - rejected}\s*Rejected\s*{rejected}")
    )
    # The third is a guess of low confidence, which 8-bit arithmetic on another processor may not make.
    assert rejected in (2, 3)
    expect(page.locator(".decision", has_text="target for Refund time")).to_contain_text("Only adds evidence")


def third_meeting(page):
    upload(page, THIRD)
    pick_all(page)
    follow(page, "Back to run")
    follow(page, "Open the conflict")
    page.get_by_role("radio", name="Replace").check()
    page.get_by_label("Reason").fill("The helpdesk moved to Zendesk on 1 October.")
    picture(page, "conflict", 900)
    click(page, "Settle the conflict")
    expect(page.locator("del")).to_contain_text("Returns spreadsheet")


def ask(page):
    for question, answer in (
        ("where do we track refund time", "is Zendesk"),
        ("who owns the water cooler", "Not known"),
    ):
        go(page, "Cards")
        page.get_by_label("Ask anything").fill(question)
        page.keyboard.press("Enter")
        expect(page.locator("[aria-labelledby=answer]")).to_contain_text(answer)


def ask_why(page):
    go(page, "Cards")
    follow(page, "Refund time")
    fact = page.locator(".fact", has=page.get_by_role("link", name="Zendesk"))
    fact.get_by_text("Why").click()
    expect(fact).to_contain_text("Refund time is now tracked in Zendesk.")
    expect(fact).to_contain_text("ada gave this reason: “The helpdesk moved to Zendesk on 1 October.”")
    expect(fact).to_contain_text("It replaced: The source of truth for Refund time is Returns spreadsheet.")
    picture(page, "why", 860)
    page.locator(".former").get_by_text("Why").click()
    expect(page.locator(".former")).to_contain_text("Refund time is tracked in the returns spreadsheet.")
    assert_accessible(page)
    follow(page, "History")
    expect(page.get_by_role("heading", level=1)).to_have_text("Audit trail of Refund time")
    go(page, "Map")
    picture(page, "map", 560)


def remove_a_person(page, checkpoint):
    go(page, "Settings")
    follow(page, "Remove a person")
    page.get_by_label("Their name").fill("Rafael Okonjo\nrafael@quillmoor.example")
    click(page, "Search")
    expect(page.locator("[name=sources]")).to_have_count(3)
    picture(page, "removal", 860)
    assert_accessible(page)
    click(page, "Remove what is ticked")
    expect(page.get_by_role("heading", name="The person is removed")).to_be_visible()
    assert_accessible(page)
    go(page, "Audit trail")
    follow(page, "Verify")
    page.get_by_label("A checkpoint").set_input_files(checkpoint)
    click(page, "Verify")
    expect(page.get_by_role("status")).to_contain_text("It is true to your checkpoint")
    assert_accessible(page)


def test_three_meetings_become_a_model_that_says_why_and_can_forget_a_person(page, site):
    page.goto(site.address)
    follow(page, "New module")
    page.get_by_label("Name", exact=True).fill("Quillmoor")
    click(page, "Create module")
    first_meeting(page)
    second_meeting(page)
    third_meeting(page)
    ask(page)
    ask_why(page)
    go(page, "Audit trail")
    with page.expect_download() as download:
        follow(page, "Download a checkpoint")
    remove_a_person(page, download.value.path())
    assert not any(b"Okonjo" in path.read_bytes() for path in site.home.rglob("*") if path.is_file())
