"""What each release stored opens whole. The folders beside this file are never edited."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from tests.installation import Installation
from tests.releases.make import CONNECT, contents, with_files

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/contents.json"))


def holds(now, then):
    """A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
@pytest.mark.parametrize("form", ["database", "backup"])
def test_what_a_release_stored_opens_whole_and_work_goes_on(release, form, tmp_path, prepared_home):
    with Installation(tmp_path, "" if form == "database" else None) as site:
        if form == "database":
            site.home.mkdir()
            (site.home / "factdesk.sqlite3").write_bytes(
                gzip.decompress((release / "factdesk.sqlite3.gz").read_bytes())
            )
        else:
            shutil.copytree(prepared_home, site.home)
            site.json("restore", release / "backup.zip")
        assert holds(contents(site), json.loads((release / "contents.json").read_text()))
        with_files(site)
        assert site.json(*CONNECT)["records"]["unchanged"] == 2
        assert site.json("decide", 1, "--as", "ada", "--accept", "all")["revision"] == 3
