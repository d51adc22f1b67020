"""Both stores for a test, and the program as a real process."""

import os
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "brickledger"]


def postgres_url():
    server = os.environ.get("BRICKLEDGER_TEST_POSTGRES")
    if not server:
        pytest.skip(
            "set BRICKLEDGER_TEST_POSTGRES to the URL of a database that tests may write to"
        )
    return f"{server}?campaign=test-{uuid.uuid4().hex}"


def environment(**extra):
    return {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "cli/public"))),
        **extra,
    }


def start(location, *words, **options):
    command = [*PROGRAM, "-C", str(location), *map(str, words)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, encoding="utf-8", **{"env": environment(), **pipes, **options})


def finish(process):
    """Wait for a process, and give its status with all that it said."""
    out, err = process.communicate(timeout=240)
    assert "Traceback" not in err, err
    return process.returncode, out + err
