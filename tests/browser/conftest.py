import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.installation import PASSWORD, Installation

FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
PATIENCE_MS = 90_000
# The headless shell is the same engine, and loads a page in about half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS.split())


@pytest.fixture
def page(browser):
    """Fails the test if anything is written to the console, as a breach of the content security policy is."""
    complaints = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        context.on("console", lambda message: complaints.append(message.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        yield context.new_page()
    assert complaints == []


@pytest.fixture(scope="package")
def site(tmp_path_factory, prepared_home, browser):
    with Installation(tmp_path_factory.mktemp("site")) as installation, browser.new_context() as context:
        shutil.copytree(prepared_home, installation.home)
        # Each process of a worker takes seconds to load the models.
        installation.env["FACTDESK_WORKERS"] = "1"
        page = context.new_page()
        page.goto(re.search(r"http\S+/setup/\S+", installation.up())[0])
        page.get_by_label("User name").fill("ada")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_role("button", name="Create admin").click(timeout=90_000)
        installation.cookies = context.cookies()
        yield installation
        assert installation.json("verify")["ok"]
        assert installation.log.read_text() == ""


@pytest.fixture
def signed_in(page, site):
    page.context.add_cookies(site.cookies)
