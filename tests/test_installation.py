"""The program as a user installs it, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.stores import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
# The dependencies are those installed for the tests, so no package has to be fetched.
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"used the network: {arguments}")
sys.addaudithook(refuse)
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def from_a_wheel(source, scratch):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", scratch, source)
    return next(scratch.glob("*.whl"))


def from_git(source, scratch):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("package", [from_a_wheel, from_git])
def test_the_installed_program_works_with_no_checkout_and_no_network(tmp_path, package):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "*.png")
    )
    run(*PIP, "install", *OFFLINE, "--target", site, package(source, tmp_path))
    source.rename(tmp_path / "gone")  # Windows will not delete git's read-only files.
    assert not (site / "fixtures").exists()
    assert (site / "brickledger_fixtures/sql.md").is_file()  # The SQL page offers its queries.
    (site / "sitecustomize.py").write_text(NO_NETWORK)
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    where = run(
        sys.executable,
        "-c",
        "import brickledger, ledger; print(brickledger.__file__, ledger.__file__)",
        **options,
    )
    assert [path.startswith(str(site)) for path in where.split()] == [True, True]
    script = site / "bin/brickledger"
    program = [script.with_suffix(".exe")] if sys.platform == "win32" else [sys.executable, script]
    assert "Three things to try next" in run(*program, "demo", **options)
    program += ["-C", "brickledger-demo"]
    assert (
        run(*program, "sql", "--format", "csv", "SELECT max(day) AS days FROM days", **options)
        == "days\n8\n"
    )
    if package is from_a_wheel:
        run(*program, "report", "pages", **options)
        run(*program, "level", "print", "First Steps", "level.html", **options)
        assert "Mia" in (tmp_path / "pages/index.html").read_text(encoding="utf-8")
