"""The files of the levels that come with the program."""

from functools import cache
from pathlib import Path

from ledger.installation import FIXTURES


def starter_files() -> list[Path]:
    """Give them from easy to hard."""
    return sorted((FIXTURES / "levels").glob("*.toml"))


@cache
def starter_names() -> list[str]:
    import tomllib  # A step need not pay for loading this.

    return [tomllib.loads(file.read_text(encoding="utf-8"))["name"] for file in starter_files()]
