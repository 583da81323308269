import pytest

from factdesk.installation import variables
from ontology.errors import Refusal


@pytest.mark.parametrize("url", ["nonsense", "mysql://h/db", "postgres://u:hunter2@h:x/db", "postgres://u:hunter2@h"])
def test_a_bad_database_address_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(Refusal, match="DATABASE_URL must") as refusal:
        variables.database()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["facts.example.com", "localhost:8000", "https://", "https://h:port", "ftp://h"])
def test_an_address_needs_its_scheme_and_host(monkeypatch, url):
    monkeypatch.setenv("FACTDESK_URL", url)
    with pytest.raises(Refusal, match="FACTDESK_URL must"):
        variables.address("FACTDESK_URL", "https", "http")


@pytest.mark.parametrize("name", ["Mars/Olympus", "Europe", "../etc"])
def test_an_unknown_time_zone_is_refused(monkeypatch, name):
    monkeypatch.setenv("FACTDESK_TIME_ZONE", name)
    with pytest.raises(Refusal, match="FACTDESK_TIME_ZONE must"):
        variables.time_zone()


def test_a_command_names_the_bad_setting(installation):
    done = installation.run("verify", FACTDESK_TIME_ZONE="Mars/Olympus")
    assert done.stderr == "Error: FACTDESK_TIME_ZONE must name a time zone, such as Europe/Dublin.\n"
