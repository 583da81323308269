import json

import pytest
from click.testing import CliRunner

from factdesk.cli import factdesk
from tests.installation import PASSWORD


@pytest.fixture
def command(desk, tmp_path, monkeypatch):
    """Runs a command in this process, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTDESK_PASSWORD", PASSWORD)
    for user in (desk.steward, desk.reviewer, desk.contributor, desk.outsider):
        user.set_password(PASSWORD)
        user.save()

    def run(line):
        result = CliRunner().invoke(factdesk, line, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout) if "--json" in line else result.stdout

    return run
