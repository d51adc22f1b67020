"""Start the Chromium that is on the PATH."""

import shutil
from contextlib import contextmanager

import pytest

# The first is the same engine with no window round it, and takes two thirds of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def launched(*options):
    sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (program := next(filter(None, map(shutil.which, PROGRAMS)), None)):
        pytest.skip("there is no chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, *options])
        yield browser
        browser.close()
