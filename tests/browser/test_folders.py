"""A folder of pages, from choosing it to reviewing what it says."""

from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click

PAGES = {"teams/firing.md": "Firing owns the kiln rota.", "teams/glazing.md": "Glazing owns the dipping plan."}


def test_a_folder_is_followed_on_one_page_and_reviewed_together(page, site, signed_in, tmp_path):
    for path, text in (PAGES | {"logo.png": "x", ".git/notes.txt": "x"}).items():
        (file := tmp_path / "book" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    assert site.run("module", "create", "folders").returncode == 0
    page.goto(f"{site.address}/m/folders/sources/")
    page.get_by_text("Or add a folder of pages").click()
    page.get_by_label("Folder", exact=True).set_input_files(tmp_path / "book")
    expect(page.get_by_text("2 of its 3 files can be read.")).to_be_visible()
    click(page, "Add and extract")
    expect(page.get_by_text("2 to review")).to_be_visible()
    expect(page.get_by_role("link", name="book/teams/glazing.md")).to_be_visible()
    expect(page.get_by_text("that are no page: 1 file")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Review these pages").click()
    expect(page.get_by_text("Dipping plan is owned by Glazing.").first).to_be_visible()
