import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.installation import Installation

MANAGE = [sys.executable, Path(__file__).parents[3] / "manage.py"]


@pytest.fixture(scope="module")
def backup(tmp_path_factory, prepared_home):
    folder = tmp_path_factory.mktemp("backup")
    (folder / "model.cave").write_text("van USES diesel")
    with Installation(folder) as site:
        shutil.copytree(prepared_home, site.home)
        site.json("user", "add", "ada", "--admin")
        site.json("module", "create", "m", "--vocabulary", "open")
        site.json("decide", site.json("import", "model.cave", "--module", "m")["run"], "--as", "ada", "--accept", "all")
        erase = (
            "from extraction.sources.erasure import remove_text\nfrom review.controller import redacting\n"
            "with redacting(source=Source.objects.get(), user=User.objects.get(), channel='web'):\n"
            "    remove_text(Source.objects.get(), None)\n"
            "Authenticator.objects.create(user=User.objects.get(), type='totp', data={'secret': 'sealed'})"
        )
        subprocess.run([*MANAGE, "shell", "-c", erase], env=site.env, check=True, capture_output=True)
        site.json("backup", "backup.zip")
        assert "replaces nothing" in site.run("backup", "backup.zip").stderr
        assert "has users or modules" in site.run("restore", "backup.zip").stderr
    return folder / "backup.zip"


def rewritten(backup, path, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return path


def test_a_backup_is_private_and_an_erased_runs_number_is_not_used_again(backup, installation):
    assert backup.stat().st_mode & 0o077 == 0
    assert installation.json("restore", backup)["modules"] == {"m": 2}
    assert installation.json("import", backup.with_name("model.cave"), "--module", "m")["run"] == "2"


def test_a_second_factor_is_still_asked_for_after_a_restore(backup, installation):
    installation.json("restore", backup)
    show = [*MANAGE, "shell", "--verbosity", "0", "-c", "print(Authenticator.objects.get(user__username='ada').data)"]
    assert "sealed" in subprocess.run(show, env=installation.env, capture_output=True, text=True).stdout


def test_a_backup_that_was_edited_cut_or_made_later_is_refused(backup, installation, tmp_path):
    edited = rewritten(backup, tmp_path / "edited.zip", lambda name, data: data.replace(b"USES", b"NEEDS"))
    later = rewritten(backup, tmp_path / "later.zip", lambda name, data: data.replace(b'"format": 1', b'"format": 2'))
    (cut := tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    for path, message in ((edited, "does not verify"), (later, "later release"), (cut, "damaged")):
        assert message in installation.run("restore", path).stderr
    assert installation.json("verify")["modules"] == []


def test_an_embedded_database_is_copied_before_it_is_upgraded_and_a_later_one_is_left_alone(tmp_path):
    with Installation(tmp_path, "", "") as site:
        subprocess.run([*MANAGE, "migrate", "ontology", "0001"], env=site.env, check=True, capture_output=True)
        assert site.json("verify")["ok"]
        (copy,) = (site.home / "backups").iterdir()
        with closing(sqlite3.connect(copy)) as old, closing(sqlite3.connect(site.home / "factdesk.sqlite3")) as new:
            assert old.execute("SELECT name FROM django_migrations WHERE app = 'ontology'").fetchall() == [
                ("0001_initial",)
            ]
            new.execute(
                "INSERT INTO django_migrations (app, name, applied) VALUES ('ontology', '9999_next', '2030-01-01')"
            )
            new.commit()
        assert "later release" in site.run("verify").stderr


def test_behind_a_tls_proxy_the_deployment_check_is_clean(installation):
    env = installation.env | {"FACTDESK_URL": "https://facts.example.com"}
    done = subprocess.run(
        [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"], env=env, capture_output=True, text=True
    )
    assert (done.returncode, "no issues (0 silenced)" in done.stdout) == (0, True), done.stderr


def test_a_restore_leaves_another_installations_secret_key_alone(backup, installation):
    (installation.home / "secret-key").write_text(key := "another")
    installation.run("user", "add", "ben", "--admin", DATABASE_URL="")
    refusal = "belongs to another installation" if "DATABASE_URL" in installation.env else "has users or modules"
    assert refusal in installation.run("restore", backup).stderr
    assert (installation.home / "secret-key").read_text() == key


def test_a_restore_under_another_secret_key_warns_of_second_factors(backup, installation):
    done = installation.run("restore", backup, FACTDESK_SECRET_KEY="another")
    assert (done.returncode, "second factors will not work" in done.stderr) == (0, True)


def test_a_backup_of_nothing_or_to_nowhere_says_so(installation):
    assert "There is no folder" in installation.run("backup", "nowhere/friday.zip").stderr
    assert "has no modules" in installation.run("backup", "friday.zip").stderr
