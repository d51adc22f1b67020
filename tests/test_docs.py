"""The manual's examples are run, and its lists are held to the program's own."""

import importlib
import re
import shlex
import subprocess
import sys

import pytest

from cli.app.syntax.menu import TERMINAL_MENU, Tool
from commands.engine.house_rules import RULES
from ledger.base import limits
from tests import reference
from tests.stores import ROOT, environment
from tests.support import brickledger

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(
        r"^```(\w*)(.*)\n((?:.*\n)*?)```$", page.read_text(encoding="utf-8"), re.MULTILINE
    )


def with_blocks_of(language):
    # test_plugins.py follows the tutorial in the architecture, which needs a tree of its own.
    pages = (it for it in PAGES if it.name != "architecture.md")
    found = [page for page in pages if any(block[0] == language for block in blocks(page))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@with_blocks_of("console")
def test_each_command_says_what_the_page_shows(page, tmp_path, monkeypatch):
    """Every line shown must be in the output. Spaces are ignored, and `...` stands for anything."""
    monkeypatch.chdir(tmp_path)
    for language, info, body in blocks(page):
        if named := re.search(r'title="(.+)"', info):
            (tmp_path / named[1]).write_text(body, encoding="utf-8")
        for example in (
            re.split(r"^\$ ", body, flags=re.MULTILINE)[1:] if language == "console" else ()
        ):
            command, *shown = example.splitlines()
            program, *words = shlex.split(command, comments=True)
            result = brickledger(*words)
            fails = bool(shown) and shown[0].startswith(("Not recorded", "Error"))
            assert (program, bool(result.status)) == ("brickledger", fails), (command, result)
            for line in shown:
                pattern = ".*".join(re.escape("".join(part.split())) for part in line.split("..."))
                assert re.search(pattern, "".join((result.out + result.err).split())), (
                    command,
                    line,
                    result,
                )


@with_blocks_of("sql")
def test_each_query_finds_something_in_the_demo(page, demo):
    for language, _, query in blocks(page):
        assert language != "sql" or demo.rows(query), query


@with_blocks_of("python")
def test_the_python_examples_run(page, tmp_path):
    code = "\n".join(body for language, _, body in blocks(page) if language == "python")
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings
            ]


def test_the_readme_lists_every_page_and_gives_the_test_command_that_ci_runs():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []
    shown = [body.strip() for language, _, body in blocks(PAGES[0]) if language == "sh"]
    [command] = [it for it in shown if "pytest" in it]
    assert command in (ROOT / ".ci/run").read_text()


def test_the_reference_and_the_public_types_are_as_declared():
    stale = [file.name for file, text in reference.files() if file.read_text("utf-8") != text]
    assert stale == [], "Run `python -m tests.reference`."


def test_every_command_and_report_has_a_public_name():
    modules = [importlib.import_module(f"brickledger.{it}") for it in reference.MODULES]
    public = [getattr(it, name) for it in modules for name in it.__all__]
    forms = [it for it in TERMINAL_MENU.forms() if not issubclass(it, Tool)]
    assert (len(public), set(public)) == (len(forms), set(forms))


def test_the_house_rules_and_limits_are_as_documented():
    documented = re.findall(r"^\| `(\w+)` \| `([\w.]+)` \|", text_of("rules.md"), re.MULTILINE)
    assert documented and documented == [(key, RULES[key].default) for key, _ in documented]
    for name in filter(str.isupper, vars(limits)):
        value = getattr(limits, name)
        shown = (
            f"{value // 10**6} MB"
            if name.endswith("BYTES")
            else value
            if isinstance(value, str)
            else f"{value:,}"
        )
        assert re.search(rf" {shown}[ ,]", text_of("storage.md") + text_of("live-table.md")), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_source_file_that_a_page_names_is_there(page):
    text = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    named = re.findall(r"`((?:ledger|commands|projections|cli|tests|fixtures)/[\w/.]*)`", text)
    assert [it for it in named if not (ROOT / it).exists()] == []
