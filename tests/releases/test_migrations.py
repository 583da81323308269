"""Rows as 0.1.0 stored them, through the migrations that rewrite them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.installation import Installation


def test_name_keys_are_spelled_again_and_a_queued_promotion_is_still_due(tmp_path):
    with Installation(tmp_path, "") as site:
        site.home.mkdir()
        path = site.home / "factdesk.sqlite3"
        path.write_bytes(gzip.decompress((Path(__file__).parent / "0.1.0" / "factdesk.sqlite3.gz").read_bytes()))
        with closing(sqlite3.connect(path)) as stored, stored:
            stored.execute("UPDATE ontology_fact SET name = 'spelled otherwise' WHERE predicate = 'title'")
            stored.execute("UPDATE extraction_proposedclaim SET subject = 'name:otherwise' WHERE subject LIKE 'name:%'")
            promotion = "INSERT INTO review_promotion (module_id, user_id, marks, due, attempts, error, revision)"
            stored.execute(f"""{promotion} VALUES (1, 1, '[{{"candidate_id": 6}}]', '2026-01-01', 1, '', NULL)""")
            stored.execute(f"{promotion} VALUES (1, 1, '[]', NULL, 1, '', 2), (1, 1, '[]', NULL, 3, 'No.', NULL)")

        assert site.json("verify")["ok"]

        with closing(sqlite3.connect(path)) as stored:
            names = dict(stored.execute("SELECT value, name FROM ontology_fact WHERE predicate = 'title'"))
            pending = "SELECT id FROM extraction_candidate WHERE state = 'pending'"
            handles = stored.execute(f"SELECT subject FROM extraction_proposedclaim WHERE candidate_id IN ({pending})")
            handles = [handle for (handle,) in handles if handle.startswith("name:")]
            jobs = stored.execute("SELECT state, arguments, outcome FROM review_reviewjob ORDER BY id").fetchall()
    assert names["Lead quality"] == "lead quality"
    assert handles
    assert "name:otherwise" not in handles
    assert [(state, json.loads(arguments), json.loads(outcome)) for state, arguments, outcome in jobs] == [
        ("queued", {"marks": [{"candidate_id": 6}]}, {}),
        ("done", {}, {"revision": 2}),
        ("failed", {}, {}),
    ]
