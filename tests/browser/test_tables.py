import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click, follow

pytestmark = pytest.mark.usefixtures("signed_in")
SUPPLIERS = "Supplier ID,Company Name,Contact Name,Lead days\n"
SUPPLIERS += "1,Kiln Works,Perpetua Oyelaran,4\n2,Glaze House,Thomas Holloway,9\n"


def upload(page, site, text):
    page.goto(f"{site.address}/m/stock/sources/")
    page.locator("[name=files]").set_input_files(
        {"name": "export.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    page.locator("form:has([type=file]) .primary").click()


def test_a_table_is_mapped_as_one_types_and_the_next_export_proposes_only_its_change(page, site):
    site.json("module", "create", "stock", "--vocabulary", "open")
    upload(page, site, SUPPLIERS)
    follow(page, "Check the columns")
    expect(page.get_by_label("What Contact Name holds")).to_have_value("personal")
    assert_accessible(page)
    follow(page, "Map the records")
    editor, preview = page.get_by_label("Template"), page.get_by_label("Preview")
    expect(preview).to_contain_text("The lead days of Kiln Works is 4.")
    suggested = editor.input_value()
    editor.fill(f"{suggested}?Supplier_ID HAS contact: ?Contact_Name")
    expect(preview).to_contain_text("Line 4")
    expect(preview).not_to_contain_text("Perpetua")
    assert_accessible(page)
    editor.fill(f"{suggested}?Supplier_ID USES freight")
    expect(preview).to_contain_text("Glaze House uses freight.")
    click(page, "Save and propose")
    click(page, "Accept and promote")
    expect(page.get_by_role("heading", name="Revision 1")).to_be_visible()

    upload(page, site, SUPPLIERS.replace(",9", ",7"))
    expect(page.get_by_role("heading", name="Change 1 fact.")).to_be_visible()
    expect(page.locator(".differences tbody")).to_contain_text(re.compile(r"Glaze House.*Lead days\s*9\s*7", re.DOTALL))
    assert_accessible(page)

    # A week later there is a new column, and a supplier has gone.
    upload(
        page, site, "Supplier ID,Company Name,Contact Name,Lead days,Region\n2,Glaze House,Thomas Holloway,7,North\n"
    )
    expect(page.get_by_text("Its records are not mapped yet")).to_be_visible()
    follow(page, "Map the records")
    click(page, "Add Region")
    expect(preview).to_contain_text("The region of Glaze House is North.")
    click(page, "Save and propose")
    expect(page.locator(".panel", has_text="No longer in the file")).to_contain_text("Kiln Works")
    follow(page, "retract them")
    click(page, "Save and propose")
    expect(page.locator(".differences tbody", has_text="Kiln Works")).to_contain_text("Removed")
    click(page, "Accept and promote")
    expect(page.get_by_role("heading", name="Revision 2")).to_be_visible()
    assert_accessible(page)
