"""Rows as 0.1.0 stored them, through the migrations that rewrite them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.installation import Installation


def released(site):
    site.home.mkdir()
    path = site.home / "factdesk.sqlite3"
    path.write_bytes(gzip.decompress((Path(__file__).parent / "0.1.0" / "factdesk.sqlite3.gz").read_bytes()))
    return path


def test_name_keys_are_spelled_again_and_a_queued_promotion_is_still_due(tmp_path):
    with Installation(tmp_path, "") as site:
        path = released(site)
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


def test_what_hiding_erasing_and_levels_missed_is_mended_and_marks_are_kept(tmp_path):
    left_behind = """
        INSERT INTO ontology_source (id, module_id, uid, digest, date, source_class, sensitivity, uploaded, erased)
        VALUES (11, 1, hex(randomblob(16)), 'a', '2026-01-01', 1, 1, '2026-01-01', NULL),
               (12, 1, hex(randomblob(16)), 'b', '2026-01-01', 1, 1, '2026-01-01', '2026-01-02');
        CREATE TEMP TABLE copied AS SELECT * FROM extraction_upload WHERE source_id = 1;
        UPDATE copied SET source_id = 11, format = 'reason';
        INSERT INTO extraction_upload SELECT * FROM copied;
        UPDATE extraction_upload SET origin_id = 12 WHERE source_id = 2;
        CREATE TEMP TABLE again AS SELECT * FROM extraction_run WHERE id = 1;
        UPDATE again SET id = 11, source_id = 11, kind = 'manual';
        INSERT INTO extraction_run SELECT * FROM again;
        UPDATE extraction_candidate SET run_id = 11, sensitivity = 2 WHERE id = 8;
        UPDATE extraction_run SET kind = 'import' WHERE id = 3;
        UPDATE extraction_storedsegment SET locator = 'from/maria-lopez.cave L1' WHERE source_id = 3;
        INSERT INTO review_draft (kind, text, seen, edit, basis, candidate_id, user_id)
        VALUES ('ask', 'Since when?', 1, '[]', '', 6, 1), ('accept', '', 1, '[{}]', '', 7, 1);
    """
    with Installation(tmp_path, "") as site:
        path = released(site)
        with closing(sqlite3.connect(path)) as stored, stored:
            stored.executescript(left_behind)

        assert site.json("verify")["ok"]

        with closing(sqlite3.connect(path)) as stored:

            def rows(question):
                return stored.execute(question).fetchall()

            assert rows("SELECT sensitivity FROM ontology_source WHERE id = 11") == [(2,)]
            assert rows("SELECT id FROM ontology_source WHERE erased IS NOT NULL ORDER BY id") == [(2,), (12,)]
            locators = rows("SELECT DISTINCT source_id, locator FROM extraction_storedsegment WHERE source_id > 1")
            assert locators == [(3, "from/[NAME].cave L1")]
            assert rows("SELECT candidate_id, text FROM review_question") == [(6, "Since when?")]
            assert rows("SELECT candidate_id, is_edited FROM review_draft") == [(7, 1)]
