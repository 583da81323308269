"""From no key to a run by a language model, without a terminal."""

from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click, follow
from tests.desk import call
from tests.loopback import LoopbackModel, finding

SAID = "The osprey says that the depot looks after stock counts."


def test_an_admin_sets_a_model_up_sees_what_leaves_and_gets_its_candidates(page, site, signed_in):
    with LoopbackModel() as server:
        server.answers(finding("Stock counts", "owner", "Depot", "the depot looks after stock counts"))
        page.goto(f"{site.address}/modules/new/")
        page.get_by_label("Name", exact=True).fill("hosted")
        click(page, "Create module")
        follow(page, "Settings")
        follow(page, "Set up language models")
        panel = page.get_by_role("form", name="Your model server")
        for label, value in (("Address", server.url), ("API key", "dummy"), ("Model", "small")):
            panel.get_by_label(label).fill(value)
        panel.get_by_role("button", name="Save and test").click()
        expect(page.get_by_text("It works.")).to_be_visible()
        assert_accessible(page)

        follow(page, "Settings of hosted")
        page.get_by_label("Your model server.").check()
        click(page, "Save settings")
        page.get_by_role("navigation").get_by_role("link", name="Sources").click()
        file = {"name": "weekly.vtt", "mimeType": "text/plain", "buffer": call(SAID).encode()}
        page.locator("[name=files]").set_input_files(file)
        click(page, "Add and extract")
        follow(page, "See what leaves")
        assert_accessible(page)
        page.get_by_label("The name or the words").fill("osprey")
        click(page, "Hide a name")
        expect(page.get_by_text("Hidden in 1 passage")).to_be_visible()
        assert len(server.requests) == 1
        click(page, "Send and run")
        expect(page.get_by_role("heading", name="Stock counts are owned by Depot.")).to_be_visible()
        assert (server.keys, "osprey" in str(server.requests)) == (["dummy", "dummy"], False)
