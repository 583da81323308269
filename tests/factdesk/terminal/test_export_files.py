import json

import pytest

from factdesk.terminal.export_files import MANIFEST, save_file, save_folder
from ontology.errors import Refusal


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.md")}


def test_a_folder_is_brought_up_to_date_and_other_files_are_left(tmp_path):
    save_folder(tmp_path, {"a/one.md": "1", "b/two.md": "2", "three.md": "3"}, "sales")
    (tmp_path / "mine.md").write_text("mine")
    (tmp_path / "three.md").write_text("edited")
    save_folder(tmp_path, {"a/one.md": "one"}, "sales")
    assert contents(tmp_path) == {"a/one.md": "one", "mine.md": "mine", "three.md": "edited"}


@pytest.mark.parametrize("name", ["one.md", "two.md"])
def test_a_file_that_was_edited_or_never_ours_stops_the_whole_export(tmp_path, name):
    save_folder(tmp_path, {"one.md": "1"}, "sales")
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(Refusal, match=name):
        save_folder(tmp_path, {"new.md": "0", "one.md": "one", "two.md": "two"}, "sales")
    assert contents(tmp_path) == before


def test_one_folder_holds_one_export(tmp_path):
    save_folder(tmp_path, {"one.md": "1"}, "sales")
    with pytest.raises(Refusal, match="another export"):
        save_folder(tmp_path, {}, "support")


def test_nothing_outside_the_folder_is_written_or_removed(tmp_path):
    folder = tmp_path / "out"
    save_folder(folder, {"one.md": "1"}, "sales")
    (tmp_path / "one.md").write_text("1")
    manifest = json.loads((folder / MANIFEST).read_text())
    manifest["files"]["../one.md"] = manifest["files"]["one.md"]
    (folder / MANIFEST).write_text(json.dumps(manifest))
    save_folder(folder, {}, "sales")
    (folder / "link").symlink_to(tmp_path)
    with pytest.raises(Refusal):
        save_folder(folder, {"link/two.md": "2"}, "sales")
    assert [path.name for path in tmp_path.glob("*.md")] == ["one.md"]


def test_a_lone_file_is_replaced_only_if_factdesk_wrote_it(tmp_path):
    path = tmp_path / "model.cave"
    save_file(path, b"first")
    save_file(path, b"second")
    path.write_text("mine")
    with pytest.raises(Refusal, match="did not write"):
        save_file(path, b"third")
    assert path.read_text() == "mine"
