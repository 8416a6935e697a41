"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from designer.app.manual import pages
from designer.cli.main import main
from engine import api
from engine.formats.native.scenario_file import parse_scenario

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", text_of(name), re.DOTALL)
    assert found
    return found


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert result.failed == 0


def test_every_public_name_is_documented():
    assert [name for name in api.__all__ if f"`{name}" not in text_of("python.md")] == []


def test_the_command_line_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks("command-line.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line


def test_the_example_scenario_reads():
    assert parse_scenario(blocks("files.md", "json")[0].encode(), "example").rules.kinds["stealer"].ap == 5


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_contents_list_every_page():
    assert set(pages()) == {page.name for page in PAGES}
