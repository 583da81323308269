import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from extraction import pipeline, tasks
from extraction.models import Run, Upload
from extraction.readers import Options, collection, limits
from extraction.sources import originals
from ontology.access import tokens
from ontology.errors import Refusal
from ontology.models import Role
from ontology.sensitivity import Sensitivity
from tests.desk import everything_stored, text_of
from tests.extraction.readers import files
from tests.extraction.readers.samples import BINARIES, TEXTS

NOTION_ID = "0123456789abcdef" * 2
WIKI = {
    f"Teams {NOTION_ID}/Firing {NOTION_ID}.md": "# Firing\n\nThe kiln rota is owned by Firing.",
    "Teams/Glazing.html": "<p>The dipping plan is owned by Glazing.</p>",
    "Teams/kiln.png": b"\x89PNG",
    "Teams/scan.pdf": files.pdf([]),
    "empty.md": "",
    ".git/HEAD.txt": "ref",
}


def paths(members, name="wiki.zip"):
    pages = collection.in_zip(name, files.zipped(members), Options())
    return pages and [page.path for page in pages.found]


def add(desk, members, user=None, level=1, name="wiki.zip", **more):
    sent = {"files": SimpleUploadedFile(name, files.zipped(members))} if members else more
    today = timezone.localdate()
    given = {"date": today, "initial-date": today, "sensitivity": level, **sent}
    return text_of(desk.client(user or desk.contributor).post(desk.url("sources/"), given, follow=True))


def work():
    for run in Run.objects.filter(state="queued"):
        pipeline.process(run.pk)


def page_of(desk, user=None):
    return desk.page(f"collections/{desk.module.collections.latest('pk').pk}/", user)


def test_the_pages_of_an_export_are_found_under_their_paths():
    assert paths(WIKI) == ["wiki/Teams/Firing.md", "wiki/Teams/Glazing.html", "wiki/Teams/scan.pdf", "wiki/empty.md"]
    assert paths({"Part-1.zip": files.zipped({"a.md": "a", "b.csv": "b", "b_all.csv": "b"})}) == [
        "wiki/a.md",
        "wiki/b_all.csv",
    ]
    talks = {"wiki/package.json": '{"name": "x"}', "wiki/chat.json": TEXTS["google chat"][0]}
    assert paths(talks) == ["wiki/chat.json"]


def test_a_zip_that_is_one_source_stays_one():
    assert paths({"_chat.txt": "a", "plan.pdf": "b"}) is None
    assert paths({"only.md": "a"}) is None
    for data, *_ in BINARIES.values():
        assert collection.in_zip("file", data, Options()) is None


def test_too_many_pages_or_none_are_refused(monkeypatch):
    with pytest.raises(Refusal, match="holds no page"):
        paths({"a.png": "a", "b.py": "b"})
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(Refusal, match="more than 2 pages"):
        paths(WIKI)


def test_nothing_outside_a_folder_is_read(tmp_path):
    (folder := tmp_path / "book").mkdir()
    (tmp_path / "secret.md").write_text("Outside")
    (folder / "link.md").symlink_to(tmp_path / "secret.md")
    (folder / "up").symlink_to(tmp_path)
    (page,) = collection.in_folder(folder).found
    with pytest.raises(Refusal, match="is a link"):
        page.read()


def test_each_page_is_a_source_and_all_are_followed_in_one_place(desk, dictated):
    said = add(desk, WIKI)
    assert "3 pages, each a source" in said
    assert "0 of 3 done" in said
    assert "no page: 1 file" in said
    assert "as empty: 1 file" in said
    work()
    said = page_of(desk)
    assert "1 failed 2 to review" in said
    assert said.index("wiki/Teams/scan.pdf") < said.index("wiki/Teams/Firing.md")
    assert "The PDF has no text" in said
    listed = desk.page("sources/")
    assert "wiki 3 pages" in listed
    assert "Glazing.html" not in listed
    desk.say("The price list is owned by Sales.")
    queue = desk.page(f"queue/?collection={desk.module.collections.get().pk}")
    assert ("kiln rota" in queue, "price list" in queue) == (True, False)


def test_the_same_export_again_adds_only_what_changed(desk):
    add(desk, WIKI)
    assert "holds no new page" in add(desk, WIKI)
    said = add(desk, WIKI | {"new.md": "# New"})
    assert "1 page, each" in said
    assert "as added before: 3 files" in said
    assert (desk.module.collections.count(), desk.module.sources.count()) == (2, 4)


def test_a_folder_from_the_browser_keeps_its_paths(desk, dictated):
    sent = [SimpleUploadedFile("index.md", text.encode()) for text in ("# Firing", "# Glazing")]
    said = add(desk, None, folder=sent, paths="book/firing/index.md\r\nbook/glazing/index.md", skipped=4)
    assert "no page: 4 files" in said
    work()
    assert sorted(Upload.objects.values_list("name", flat=True)) == ["book/firing/index.md", "book/glazing/index.md"]


def test_many_files_chosen_at_once_are_followed_together_and_wait_in_line(desk, dictated):
    sent = [SimpleUploadedFile(f"page {number}.md", f"# Step {number}".encode()) for number in range(250)]
    said = add(desk, None, files=[*sent, SimpleUploadedFile("wiki.zip", files.zipped(WIKI))])
    assert ("Files added together" in said, "0 of 250 done" in said, "0 of 3 done" in said) == (True, True, True)
    assert Run.objects.filter(due__isnull=False).count() <= 2


def test_a_person_in_a_path_is_stored_nowhere(desk, dictated):
    add(desk, {"Margaret Thornbury/goals.md": "# Goals", "plan.md": "# Plan"}, name="Ottoline Farquhar.zip")
    work()
    assert "[PERSON_" in page_of(desk)
    assert not any(name in everything_stored() for name in ("Thornbury", "Farquhar"))


def test_a_page_above_a_members_clearance_is_neither_listed_nor_counted(desk, dictated):
    add(desk, {"deal.md": "CONFIDENTIAL\n\nThe merger plan is owned by Legal.", "plan.md": "# Plan"}, desk.steward)
    work()
    uncleared = desk.member(Role.REVIEWER, Sensitivity.INTERNAL, "uncleared")
    assert "2 pages" in page_of(desk)
    for said in (page_of(desk, uncleared), desk.page("sources/", uncleared)):
        assert "1 page," in said
        assert "deal.md" not in said
        assert "1 to review" not in said


def test_all_can_be_stopped_retried_and_discarded_but_for_what_is_decided(desk, dictated):
    add(desk, WIKI)
    path = f"collections/{desk.module.collections.get().pk}/"
    other = desk.member(Role.CONTRIBUTOR, name="other")
    assert "Only its uploader" in desk.post(path, other, action="discard")
    assert "Stopped 3 pages" in desk.post(path, desk.contributor, action="cancel")
    assert "Started 3 pages again" in desk.post(path, desk.contributor, action="retry")
    work()
    desk.decide(desk.module.runs.earliest("pk"))
    assert "Discarded 2 pages. Decisions rest on 1 page" in desk.post(path, desk.contributor, action="discard")
    (kept,) = desk.module.sources.all()
    desk.erase(kept)
    assert "No sources yet" in desk.page("sources/")
    assert not originals.exists(kept)


def test_a_token_adds_a_zip_of_pages(desk):
    secret = tokens.create(desk.access(desk.contributor), name="sync", proposes=True, clearance=Sensitivity.INTERNAL)
    sent = {"file": SimpleUploadedFile("wiki.zip", files.zipped(WIKI))}
    reply = Client(headers={"Authorization": f"Bearer {secret}"}).post("/api/v1/sources", sent)
    answer = json.loads(reply.content)
    assert (reply.status_code, len(answer["runs"]), answer["runs"][0]) == (202, 3, answer["run"])


def test_the_commands_take_a_folder(installation):
    (book := installation.folder / "book" / "teams").mkdir(parents=True)
    (book / "firing.md").write_text("# Firing\n\nFiring owns the kiln rota.")
    (book / "scan.pdf").write_bytes(files.pdf([]))
    read = installation.json("read", "book")
    assert read["segments"][1]["locator"] == "book/teams/firing.md, L3"
    installation.json("module", "create", "m")
    extracted = installation.json("extract", "book", "--module", "m")
    assert [(run["path"], len(run["candidates"])) for run in extracted["runs"]] == [("book/teams/firing.md", 1)]
    assert read["warnings"] == extracted["warnings"]
    assert "scan.pdf: The PDF has no text" in read["warnings"][0]


def test_a_single_upload_passes_the_pages_of_a_zip_and_every_page_still_arrives(desk, dictated, monkeypatch):
    broker, done = [], []
    monkeypatch.setattr("ontology.jobs.broker.send", lambda task, pk: broker.append(pk))
    pages = files.zipped({f"page{number}.md": f"This is page {number}." for number in range(12)})
    desk.post("sources/", files=SimpleUploadedFile("wiki.zip", pages), sensitivity=1, date="2026-01-05")
    desk.post("sources/", desk.contributor, text="It is urgent.", sensitivity=1, date="2026-01-05")
    # A page that is discarded holds nobody up.
    desk.post(f"sources/{Run.objects.get(pk=broker[0]).source_id}/discard/")
    while broker:
        done.append(broker.pop(0))
        tasks.process_run(done[-1])
    assert done.index(Run.objects.get(starter=desk.contributor).pk) == 2
    assert list(Run.objects.values_list("state", flat=True)) == ["done"] * 12
