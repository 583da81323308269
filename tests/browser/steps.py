"""What the browser tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.desk import call


def click(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def assert_accessible(page):
    # The dark scheme changes only colours.
    for scheme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"resultTypes": ["violations"], **only}).response["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ]
        assert serious == [], (page.url, scheme)


def module_with(page, site, name, *lines):
    page.goto(f"{site.address}/modules/new/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Create module").click()
    add(page, site, name, *lines)


def add(page, site, module, *lines):
    page.goto(f"{site.address}/m/{module}/sources/")
    file = {"name": "weekly.vtt", "mimeType": "text/plain", "buffer": call(*lines).encode()}
    page.locator("[name=files]").set_input_files(file)
    click(page, "Add and extract")
    expect(page.locator(".candidates")).to_be_visible()
    page.goto(f"{site.address}/m/{module}/queue/")


def press(page, key, *, marked):
    page.keyboard.press(key)
    expect(page.get_by_role("button", name=f"Promote {marked}")).to_be_visible()
    page.wait_for_selector(".htmx-settling, .htmx-request", state="detached")


def promote(page):
    page.keyboard.press("p")
    expect(page.get_by_role("heading", name="Promote")).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".figures")).to_be_visible()


def accept_the_first(page):
    press(page, "a", marked=1)
    promote(page)
