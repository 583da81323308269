"""The manual against the product."""

import re
import sys
from pathlib import Path
from types import ModuleType

import click
import pytest

from extraction import extractors, readers
from factdesk import cli
from review import exports
from tests.desk import LEAD_QUALITY

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def example(heading):
    """The Python under a heading of the architecture page, as a module."""
    text, module = (ROOT / "docs" / "architecture.md").read_text("utf-8"), ModuleType("example")
    exec(re.search(rf"(?s)## {heading}\n.*?```python\n(.*?)```", text)[1], vars(module))
    return module


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for path in re.findall(r"`((?:factdesk|review|extraction|ontology|tests|benchmarks|docs)/[\w./-]*)`", text):
        assert (ROOT / path).exists() or (ROOT / "tests" / path).exists(), path


def test_every_command_and_option_is_on_the_commands_page():
    def names(command):
        yield from (
            max(each.opts, key=len) for each in command.params if isinstance(each, click.Option) and not each.hidden
        )
        for name in command.list_commands(None) if isinstance(command, click.Group) else ():
            yield from (name, *names(command.get_command(None, name)))

    words = set(re.findall(r"[\w-]+", (ROOT / "docs" / "commands.md").read_text("utf-8")))
    assert set(names(cli.factdesk)) - words <= {"--version"}


def test_each_rule_of_the_specifications_has_a_test_that_exists_or_a_stated_difference():
    written = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    rows = re.findall(r"(?m)^\| (?!Rule ).*", (ROOT / "docs" / "specifications.md").read_text("utf-8"))
    assert rows
    for row in rows:
        names = re.findall(r"`([a-z]+(?:_[a-z]+)+)`", row)
        assert names or "**Difference:**" in row, row
        assert [name for name in names if f"def test_{name}(" not in written] == []


def test_the_example_reader_works(desk, monkeypatch):
    irc = example("Adding a reader")
    monkeypatch.setattr(readers, "FORMATS", {"irc": readers.Format("IRC", "lines", irc.is_log, irc.read)})
    run = desk.extract("<ottoline> Legal owns contract review.\n* bastian joins\n", name="ops.log")
    assert desk.statements(run) == ["Contract review is owned by Legal."]


@pytest.mark.parametrize("has_a_line", [True, False])
def test_the_example_extractor_works(desk, monkeypatch, has_a_line):
    monkeypatch.setitem(sys.modules, "extraction.extractors.arrows", example("Adding an extractor"))
    if has_a_line:
        monkeypatch.setitem(extractors.EXTRACTORS, "arrows", extractors.Offered("Arrows in the text.", "arrows"))
    desk.configure(extractor="arrows")
    assert desk.statements(desk.say("OWNER: Claim triage => Intake.")) == ["Claim triage is owned by Intake."]


def test_the_example_format_works(desk, monkeypatch):
    text = exports.Format("Text", "", example("Adding a format").write, "txt", "text/plain")
    monkeypatch.setitem(exports.OF_A_MODULE, "text", text)
    desk.accept_cards(LEAD_QUALITY)
    assert "The source of truth for Lead quality is Spreadsheet.\n" in desk.export("text")
