"""Games come out, and chapters go in, with no other file touched."""

import ast
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger.base import manifests
from tests.cli.web.serving import serving_apart
from tests.stores import ROOT, environment, finish, start

LAYERS = ("ledger", "commands", "projections", "cli")
GAMES = {
    "legoverse": ("army add Reds --player Mia", "/armies", "Armies"),
    "runners": ('puzzle start Mia "First Steps"', "/puzzles", "Puzzles"),
}


def copied(to, *folders, without=None):
    """Copy some of the tree, and give the environment that runs the copy."""
    for folder in folders:
        shutil.copytree(ROOT / folder, to / folder, ignore=lambda *_: [without])
    return environment(PYTHONPATH=os.pathsep.join(map(str, (to, to / "cli/public"))))


def test_every_name_in_a_manifest_answers_a_hook_and_can_be_found():
    source = "".join(
        it.read_text("utf-8") for layer in LAYERS for it in (ROOT / layer).rglob("*.py")
    )
    hooks = re.findall(
        r'(Hook|HookTable|answers)\b[^=\n]*?\(\s*"((?:cli\.)?\w+)",\s*"([A-Z_]+)"', source
    )
    for kind, layer, name in hooks:
        found = {"Hook": manifests.Hook, "HookTable": manifests.HookTable}.get(
            kind, manifests.answers
        )(layer, name)
        assert [*(found if kind == "Hook" else found.values())], name
    given = {
        name.id
        for layer in LAYERS
        for file in (ROOT / layer).rglob("__init__.py")
        for it in ast.parse(file.read_bytes()).body
        if isinstance(it, ast.Assign)
        and isinstance(name := it.targets[0], ast.Name)
        and name.id.isupper()
    }
    assert given - {name for *_, name in hooks} == set()


@pytest.mark.slow
@pytest.mark.parametrize("gone", GAMES)
def test_all_the_rest_works_without_a_game(gone, game, tmp_path):
    tree, place = tmp_path / "tree", tmp_path / "sample"
    options = {"env": copied(tree, *LAYERS, "fixtures", "docs", without=gone), "cwd": tmp_path}
    (kept,) = GAMES.keys() - {gone}

    def say(location, *words):
        return finish(start(location, *words, **options))

    for words in (
        ["demo", place],
        ["say", "Zed mined a tool", "--anyway", "a test"],
        ["undo"],
        ["status"],
        ["league"],
        ["verify"],
        ["report", tmp_path / "site"],
        ["help", "all"],
    ):
        status, said = say(place, *words)
        assert status == 0, said
    assert GAMES[kept][0].split()[0] in said.split()
    assert f"  {GAMES[gone][0].split()[0]} " not in said

    with (
        serving_apart(place, **options) as (_, gamemaster),
        closing(gamemaster.admit("Mia")) as mia,
    ):
        pages = [
            "/",
            "/forms",
            "/files",
            "/table",
            "/sql",
            "/day",
            "/api/openapi.json",
            GAMES[kept][1],
        ]
        pages += [
            f"/pages/{it.name}" for it in (tmp_path / "site").rglob("*.html") if "-" not in it.name
        ]
        assert [it for it in pages if gamemaster.get(it).status_code != 200] == []
        assert gamemaster.get(GAMES[gone][1]).status_code == 404
        for page in (gamemaster.get("/more").text, mia.get("/play").text):
            assert (GAMES[kept][2] in page, GAMES[gone][2] in page) == (True, False)

    game.play(GAMES[gone][0])
    game.say("log")
    for words in (["pay", "Zed", "Bo", "1"], ["sql", "FROM ownership"], ["standings"]):
        status, said = say(game.location, *words)
        assert (status, "from a game that is not installed" in " ".join(said.split())) == (
            3,
            True,
        ), said
    assert game.entries == 12
    game.campaign.verify()


@pytest.mark.slow
def test_the_tutorial_adds_a_chapter_that_passes_the_suite(tmp_path):
    tree = tmp_path / "tree"
    env = copied(tree, *LAYERS, "fixtures", "docs", "tests", ".ci")
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tree)
    tutorial = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Add a chapter")[2]
    files = re.findall(r'(?m)^```\w+ title="(.+)"\n((?:.*\n)*?)```$', tutorial)
    for name, text in files:
        assert not (tree / name).exists(), "The tutorial may change no file that is there."
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text, "utf-8")
    own = [name for name, _ in files if Path(name).name.startswith("test_")]
    # These are the tests that look at every command, event or view.
    every = [
        "tests/test_formats.py",
        "tests/test_docs.py",
        "tests/test_properties.py",
        "tests/cli/terminal",
    ]
    every += [
        "tests/commands/speech",
        "tests/projections/general",
        "tests/cli/web/server",
        "tests/cli/app/syntax",
    ]
    chosen = "wish or well or every or stored_names or default_never or as_declared"
    for words in (
        *(
            line.split()[1:]
            for line in re.findall(r"(?m)^\.venv/bin/python .*", tutorial.partition("\n## ")[0])
        ),
        ["-m", "pytest", "-q", "-k", chosen, *own, *every],
    ):
        done = subprocess.run(
            [sys.executable, *words], cwd=tree, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert own and "`universe.Wish`" in (tree / "docs/commands.md").read_text("utf-8")


def test_no_two_registers_have_one_name():
    source = "".join(it.read_text("utf-8") for it in (ROOT / "ledger").rglob("*.py"))
    names = re.findall(r'Register\(\s*"([^"]+)"', source)
    assert len(names) == len(set(names)) > 20
