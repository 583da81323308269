import re

from playwright.sync_api import expect

from tests.desk import call
from tests.installation import PASSWORD


def test_a_new_user_goes_from_the_setup_link_to_a_traced_fact(page, installation):
    page.goto(re.search(r"http\S+/setup/\S+", installation.up())[0])
    page.get_by_label("User name").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create admin").click()

    # In the demo, an answer and a conflict are each one click away.
    page.get_by_role("link", name="What is the target for repair turnaround?").click()
    expect(page.locator("[aria-labelledby=answer]")).to_contain_text("is 3 days")
    page.go_back()
    page.get_by_role("link", name="The source of truth for Lead quality is HubSpot.").click()
    expect(page.locator(".sides")).to_contain_text("The source of truth for Lead quality is Lead spreadsheet.")
    expect(page.locator("mark").last).to_contain_text("Lead quality is tracked in HubSpot now")
    page.get_by_role("radio", name="Replace").check()
    page.get_by_label("Reason").fill("It moved in the spring.")
    page.get_by_role("button", name="Settle the conflict").click()
    expect(page.locator("del")).to_contain_text("Lead spreadsheet")

    page.get_by_text("ada", exact=True).click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="New module").click()
    page.get_by_label("Name", exact=True).fill("Claims desk")
    page.get_by_role("button", name="Create module").click()

    meeting = call(
        "The intake team owns claim triage.",
        "Underwriting produces the risk report.",
        "Ring me on +1 202 555 0147. The fraud team uses Tracewell.",
        "The audit review happens every quarter.",
    )
    files = [("weekly.vtt", meeting.encode()), ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))]
    page.locator("[name=files]").set_input_files([{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files])
    page.get_by_role("button", name="Add and extract").click()
    expect(page.locator("#runs")).to_contain_text("Failed")
    expect(page.locator("#runs")).to_contain_text("4 to review")
    page.get_by_role("link", name="weekly.vtt").click()
    expect(page.locator(".candidates")).to_contain_text("[PHONE]")
    assert not re.search("Farquhar|Nwosu|555 0147", page.content())

    page.get_by_label("Pick").fill("1,3")
    expect(page.get_by_role("checkbox", name="Candidate 3")).to_be_checked()
    page.get_by_role("checkbox", name="Candidate 2").check()
    expect(page.get_by_label("Pick")).to_have_value("1-3")
    page.get_by_role("button", name="Accept and promote").click()
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Proposed in its runs\s*4\s*Approved\s*3"))
    page.get_by_role("link", name="Back to run").click()
    page.get_by_role("checkbox", name="Candidate 4").check()
    page.get_by_role("button", name="Reject").click()

    page.get_by_role("navigation").get_by_role("link", name="Cards").click()
    page.get_by_role("link", name="Claim triage").click()
    page.get_by_text("Why").click()
    expect(page.locator(".fact")).to_contain_text("Accepted by ada")
    page.get_by_role("link", name="00:00:00-00:00:09").click()
    expect(page.locator(":target")).to_contain_text("The intake team owns claim triage.")
    page.get_by_role("link", name="Audit trail").click()
    expect(page.locator(".decision")).to_have_count(4)

    page.get_by_role("link", name="Sources").click()
    page.get_by_text("Or paste text").click()
    page.get_by_role("textbox", name="Text").fill("The fraud team owns claim triage.")
    page.get_by_role("button", name="Add and extract").click()
    page.get_by_role("link", name="Open the conflict").click()
    page.get_by_role("radio", name="Keep").check()
    page.get_by_label("Reason").fill("Nothing has moved.")
    page.get_by_role("button", name="Settle the conflict").click()
    expect(page.locator(".decision")).to_contain_text("Kept what stood")

    facts = installation.json("facts", "--module", "claims-desk")["facts"]
    assert [fact["object"]["title"] for fact in facts] == ["Intake", "Risk report", "Tracewell"]
    assert installation.json("verify")["ok"]
    assert installation.stop() == 0
    assert installation.log.read_text() == ""
