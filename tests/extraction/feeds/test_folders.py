import errno
import shutil

import pytest
from django.conf import settings

from extraction.models import Arrival, Feed, Run
from extraction.tables.saved import UploadedTable
from extraction.tables.spec import Spec
from review.models import Notice
from review.team import rounds

BILLING, HIRING = "Billing (process) is owned by Legal.", "Hiring (process) is owned by Talent."


@pytest.fixture
def folder(watch, tmp_path):
    """Two pages, whose facts are accepted."""
    (folder := tmp_path / "handbook" / "teams").mkdir(parents=True)
    (folder / "legal.md").write_text(BILLING)
    (folder / "talent.md").write_text(HIRING)
    assert "It is watched" in watch.add("folder", path=folder.parent)
    watch.look()
    for run in Run.objects.all():
        watch.desk.decide(run)
    return folder


def test_files_become_sources_once_and_a_touched_or_renamed_one_is_not_new(watch, folder):
    (folder / "legal.md").rename(folder.parent / "law.md")
    (folder / "talent.md").write_text(HIRING)
    watch.look(4)
    assert watch.names() == ["handbook/teams/legal.md", "handbook/teams/talent.md"]
    assert set(Arrival.objects.values_list("state", flat=True)) == {"taken"}
    (folder.parent / "law.md").write_text("Billing (process) is owned by Finance.")
    watch.look()
    assert [candidate.diff for candidate in Run.objects.latest("pk").candidates.all()] == ["conflicts"]


def test_a_file_that_is_renamed_and_edited_at_once_is_offered_as_a_version(watch, folder):
    text = "\n\n".join(f"This is paragraph {number} of the page about the rota." for number in range(4))
    (folder / "rota.md").write_text(text)
    watch.look()
    (folder / "rota.md").unlink()
    (folder / "shifts.md").write_text(f"{text}\n\nOne more.")
    watch.look()
    assert "later version of handbook/teams/rota.md" in watch.desk.page(f"runs/{Run.objects.latest('pk').pk}/")


def test_a_half_written_file_waits(watch, folder):
    for text in (
        "Payroll (process) is own",
        "Payroll (process) is owned by Fin",
        "Payroll (process) is owned by Finance.",
    ):
        (folder / "pay.md").write_text(text)
        watch.look(1)
        assert len(watch.names()) == 2
    assert "1 file waits" in watch.desk.page("feeds/")
    watch.look(1)
    assert watch.desk.pending() == ["Payroll is owned by Finance."]


def test_a_vanished_file_is_asked_about_once_and_only_a_person_retires_its_facts(watch, folder):
    desk = watch.desk
    (folder / "talent.md").unlink()
    for _ in range(2):
        watch.look()
        rounds.make()
    assert (desk.pending(), [notice.user for notice in Notice.objects.filter(kind="vanished")]) == ([], [desk.steward])
    assert "talent.md" in desk.page("inbox/")
    desk.post(f"feeds/vanished/{Arrival.objects.get(state='vanished').pk}/", withdraw="")
    assert len(desk.facts()) == 2
    desk.decide(Run.objects.latest("pk"), 1)
    assert desk.facts() == ["Billing is owned by Legal."]
    watch.look()
    assert "No longer in the folder" not in desk.page("feeds/")


@pytest.mark.parametrize("was_retired", [False, True])
def test_a_file_that_comes_back_ends_its_withdrawal_and_offers_what_was_retired(watch, folder, was_retired):
    (folder / "talent.md").unlink()
    watch.look()
    watch.desk.post(f"feeds/vanished/{Arrival.objects.get(state='vanished').pk}/", withdraw="")
    if was_retired:
        watch.desk.decide(Run.objects.latest("pk"), 1)
    (folder / "talent.md").write_text(HIRING)
    watch.look(4)
    assert watch.desk.pending() == ["Hiring is owned by Talent."] * was_retired


def test_a_file_that_comes_back_is_no_longer_asked_about(watch, folder):
    (folder / "talent.md").unlink()
    watch.look()
    (folder / "talent.md").write_text(HIRING)
    watch.look()
    assert ("No longer in the folder" in watch.desk.page("feeds/"), len(watch.names())) == (False, 2)


@pytest.mark.parametrize("part", ["handbook", "handbook/teams"])
def test_an_unmounted_folder_withdraws_nothing_and_says_so(watch, folder, tmp_path, part):
    shutil.move(tmp_path / part, tmp_path / "elsewhere")
    watch.look()
    assert "may not be mounted" in watch.desk.page("feeds/")
    assert set(Arrival.objects.values_list("state", flat=True)) == {"taken"}
    shutil.move(tmp_path / "elsewhere", tmp_path / part)
    assert (watch.look().error, len(watch.names())) == ("", 2)


def test_nothing_outside_the_folder_is_read(watch, folder, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "pay.md").write_text("Payroll (process) is owned by Finance.")
    (folder / "link.md").symlink_to(tmp_path / "private" / "pay.md")
    (folder / "linked").symlink_to(tmp_path / "private")
    (folder / ".hidden.md").write_text("Audit (process) is owned by Finance.")
    watch.look()
    assert len(watch.names()) == 2


def test_a_file_that_is_too_large_is_named_and_the_rest_are_taken(watch, folder, monkeypatch):
    monkeypatch.setattr("extraction.readers.limits.MAX_BYTES", 100)
    (folder / "large.md").write_text("word " * 100)
    (folder / "small.md").write_text("It is small.")
    watch.look()
    assert ("large.md" in watch.desk.page("feeds/"), len(watch.names())) == (True, 3)


def test_an_erased_source_does_not_come_back_while_its_file_is_unchanged(watch, folder):
    watch.desk.erase(Run.objects.order_by("pk")[0].source)
    (folder / "legal.md").touch()
    watch.look()
    assert watch.desk.module.sources.count() == 2


def test_a_table_with_a_saved_mapping_is_mapped(watch, folder):
    desk = watch.desk
    (folder / "tools.csv").write_text("id,Note\nt1,a ledger\n")
    watch.look()
    (table,) = UploadedTable.all_in(desk.access(desk.steward), Run.objects.latest("pk").source)
    table.save(Spec("tools", "?id IS tool\n?id HAS definition: ?Note", "id"))
    (folder / "tools.csv").write_text("id,Note\nt1,a ledger\nt2,a planner\n")
    watch.look(2)
    watch.look(0)
    assert Run.objects.get(kind="connect").candidates.get().is_batch


def test_what_arrives_waits_for_a_first_look_before_it_goes_to_a_language_model(watch, folder, model):
    (folder / "pay.md").write_text("Payroll (process) is owned by Finance.")
    watch.look()
    assert (Run.objects.latest("pk").state, model.requests) == ("held", [])


def test_only_a_site_admin_chooses_a_folder_and_never_factdesks_own(watch, tmp_path):
    given = {"folder-path": tmp_path, "folder-sensitivity": 1}
    assert "It takes a site admin" in watch.desk.post("feeds/", add="folder", **given)
    assert "Factdesk's own files" in watch.add("folder", path=settings.HOME)
    assert "finds none there" in watch.add("folder", path=tmp_path / "absent")
    assert not Feed.objects.exists()


def test_an_edit_after_an_erasure_keeps_the_level(watch, folder):
    source = Run.objects.order_by("pk")[0].source
    watch.desk.post(f"sources/{source.pk}/raise/", level=3)
    watch.desk.erase(source)
    (folder / "legal.md").write_text(f"{BILLING} It is secret.")
    watch.look()
    assert Run.objects.latest("pk").source.sensitivity == 3


def test_a_copy_whose_original_is_deleted_carries_the_page_on(watch, folder):
    shutil.copy(folder / "legal.md", folder / "copy.md")
    watch.look()
    (folder / "legal.md").unlink()
    watch.look()
    (folder / "copy.md").write_text("It is all gone.")
    watch.look()
    assert watch.desk.pending() == ["Retire: Billing is owned by Legal."]


def test_a_file_that_could_not_be_stored_is_taken_at_a_later_look(watch, folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder / "pay.md").write_text("It is new.")
    with monkeypatch.context() as patch:
        patch.setattr("extraction.sources.originals._write", full)
        assert "No space left" in watch.look().error
    assert (watch.look().error, len(watch.names())) == ("", 3)
