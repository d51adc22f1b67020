"""Folders for DuckDB to work in, whose paths it does not misread."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.store.disk import WINDOWS, move, scratch_folder


@contextmanager
def temporary_folder() -> Iterator[Path]:
    within = "/tmp" if _is_misread(Path(tempfile.gettempdir())) else None
    with tempfile.TemporaryDirectory(
        prefix="brickledger-", dir=within, ignore_cleanup_errors=True
    ) as folder:
        yield Path(folder)


@contextmanager
def writable_by_duckdb(file: Path) -> Iterator[Path]:
    """Give a database's own path, or if that will not do, that of a copy which then replaces it."""
    if not _is_misread(file):
        yield file
        return
    with temporary_folder() as folder, scratch_folder(file.parent) as beside:
        copy = folder / "copy.duckdb"
        if file.exists():
            shutil.copyfile(file, copy)
        yield copy
        move(shutil.copyfile(copy, beside / copy.name), file)


def _is_misread(path: Path) -> bool:
    return not WINDOWS and "?" in str(path.resolve())
