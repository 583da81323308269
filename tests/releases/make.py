"""Stores a well-used installation of this release, for every later one to open: python -m tests.releases.make"""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.installation import Installation

SAMPLES = Path(__file__).parents[2] / "factdesk" / "demo" / "samples"
DEALS = "id,stage,account\nd1,open,Kiln Works\nd2,won,Glaze House\n"
TEMPLATE = "SOLD-TO REVERSE BOUGHT\n?id HAS stage: ?stage @2026-Q1 #crm @ 90%\n?id SOLD-TO ?account"
CONNECT = ("connect", "deals.csv", "--map", "deals.cave", "--key", "id", "--module", "deals")
UNFINISHED = ("extraction_candidate", "review_draft", "review_dispute", "review_holder", "review_notice")


def with_files(site):
    (site.folder / "deals.csv").write_text(DEALS)
    (site.folder / "deals.cave").write_text(TEMPLATE)


def contents(site):
    """What must stay the same."""
    found = {"ledger": site.json("verify")["modules"]}
    for slug in ("ops", "deals"):
        found[slug] = [site.json("facts", "--module", slug, "--as-of", revision)["facts"] for revision in (1, 2)]
    found["candidates"] = [
        [each["number"], each["state"], each["claims"], each["evidence"]] for each in site.json("show", 1)["candidates"]
    ]
    if any(checkpoint["module"] == "kiln" for checkpoint in found["ledger"]):
        found["kiln"] = [site.json("facts", "--module", "kiln", *when)["facts"] for when in ([], ["--as-of", 8])]
        found["unfinished"] = {table: site.rows(f"SELECT count(*) FROM {table}")[0][0] for table in UNFINISHED}
    return found


def main():
    target = Path(__file__).parent / version("factdesk")
    target.mkdir()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder), "", "") as site:
        site.env["FACTDESK_SECRET_KEY"] = "sample"
        site.json("user", "add", "ada", "--admin")
        site.json("module", "create", "ops")
        site.json("module", "create", "deals", "--vocabulary", "open")
        site.json("extract", SAMPLES / "operations-weekly.vtt", "--module", "ops")
        site.json("decide", 1, "--as", "ada", "--accept", "1-2")
        site.json("decide", 1, "--as", "ada", "--reject", "3", "--reason", "Not settled yet.")
        with_files(site)
        for text in (DEALS.replace("won", "open"), DEALS):
            (site.folder / "deals.csv").write_text(text)
            site.json("decide", site.json(*CONNECT)["run"], "--as", "ada", "--accept", "all")
        subprocess.run([sys.executable, "-m", "tests.releases.history"], env=site.env, check=True)
        site.json("backup", "backup.zip")
        shutil.copyfile(site.folder / "backup.zip", target / "backup.zip")
        (target / "factdesk.sqlite3.gz").write_bytes(gzip.compress((site.home / "factdesk.sqlite3").read_bytes()))
        (target / "contents.json").write_text(json.dumps(contents(site)) + "\n")


if __name__ == "__main__":
    main()
