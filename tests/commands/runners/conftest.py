from pathlib import Path

import pytest


@pytest.fixture
def puzzles(empty, monkeypatch):
    """Mia and Sam, with the levels The Wall and Updraft. The next entry is 6."""
    monkeypatch.chdir(Path(__file__).parent)
    empty.play("""
        player add Mia --age 10
        player add Sam --age 12
        level add wall.toml
        level add updraft.toml
    """)
    return empty


@pytest.fixture
def level_file(tmp_path):
    """Write a level whose rows, and each block's, are given with spaces between them."""

    def write(picture, name="Test", **blocks):
        shapes = "".join(f'"{key}" = {rows.split()}\n' for key, rows in blocks.items())
        file = tmp_path / "level.toml"
        file.write_text(f'name = "{name}"\ngrid = {picture.split()}\n[blocks]\n{shapes}')
        return f'"{file}"'

    return write
