import os
import shutil

import pytest
from django.db import connection

from extraction.sources import seals
from ontology.ledger import triggers
from ontology.models import Module
from tests import dictation
from tests.desk import Desk
from tests.installation import Installation
from tests.loopback import LoopbackModel

os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in the test's thread.
_DATABASES = {"db", "transactional_db", "prepared_home"}
_SLOW = {"test_marked_strings", "test_routes", "test_state_machine"}


@pytest.fixture
def desk(db):
    yield from _with_whole_seals(Desk())


def _with_whole_seals(desk):
    """Whatever a test does through the product, `verify` must not take it for tampering."""
    yield desk
    assert seals.fault_in(Module.latest(desk.module.pk)) is None


@pytest.fixture
def dictated(monkeypatch):
    """Makes every module read its sources with tests/dictation.py."""
    monkeypatch.setattr("extraction.extractors.local.extract", dictation.extract)


@pytest.fixture
def open_desk(db):
    yield from _with_whole_seals(Desk("notes", "open"))


@pytest.fixture
def committing_desk(transactional_db):
    """For tests with threads, or in which a transaction must really end."""
    yield Desk()
    triggers.remove(connection)  # They would refuse the flush, which then puts them back.


@pytest.fixture
def claude(monkeypatch):
    with LoopbackModel() as model:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", model.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield model


@pytest.fixture(params=["claude", "openai"])
def model(request, desk, claude, monkeypatch):
    """The loopback server, as the desk's extractor, through each SDK in turn."""
    monkeypatch.setenv("OPENAI_BASE_URL", f"{claude.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "dummy")
    desk.configure(extractor=request.param, claude_model="small")
    return claude


@pytest.fixture(scope="session")
def prepared_home(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("prepared"), "", "") as site:
        site.json("verify")
    return site.home


@pytest.fixture
def installation(tmp_path, prepared_home):
    """Empty. An embedded database is a copy of one that has been migrated, which saves seconds."""
    with Installation(tmp_path) as site:
        shutil.copytree(prepared_home, site.home)
        yield site


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser tests share one running installation, so they go to one process. Any other file stays together.

    The slowest tests come next, each by itself, so that no process is left with them at the end.
    """
    items.sort(key=lambda item: (item.path.parent.name != "browser", item.path.stem not in _SLOW))
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else f"{item.path.parent.name}-{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(item.name if item.path.stem in _SLOW else group))
        is_installed = hasattr(item.module, "Installation")
        # What a browser adds is the same on either database, so one whole loop does for the second.
        if group == "browser" and item.path.stem != "test_loop":
            continue
        if is_installed or item.get_closest_marker("django_db") or _DATABASES & set(item.fixturenames):
            item.add_marker("stores")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FACTDESK_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped, which CI does not allow: {report.longrepr}"
    return report
