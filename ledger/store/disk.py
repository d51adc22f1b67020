"""Files and folders, in the ways that Linux, macOS and Windows differ over them."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from ledger.errors import NotUnderstoodError

WINDOWS = sys.platform == "win32"
CACHE_FOLDER = "cache"

_SCANNER_PATIENCE = 1.0  # Seconds. On Windows, a virus scanner holds each new file for a moment.
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", re.I)
_FORBIDDEN = re.compile(r'[<>:"|?*\0-\x1f]')


def is_writable(folder: Path) -> bool:
    """Find out by trying, since on Windows `os.access` says yes of every folder."""
    probe = folder / _scratch_name()
    try:
        probe.touch(exist_ok=False)
    except OSError as error:
        # A full disk is another matter, which whoever writes will report.
        return error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS)
    with suppress(OSError):
        probe.unlink()
    return True


@contextmanager
def scratch_folder(within: Path) -> Iterator[Path]:
    """Give a folder that goes away afterwards, for files that will be moved out of it.

    On Windows, `tempfile` tries for ever where it may not write, and makes a private folder
    whose files stay private when they are moved.
    """
    folder = within / _scratch_name()
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def unused_name(file: Path) -> Path:
    """Give a path that is free: this one, or else the same with a number."""
    names = chain([file], (file.with_stem(f"{file.stem}-{number}") for number in count(1)))
    return next(name for name in names if not name.exists())


def make_durable(file: BinaryIO) -> None:
    """Wait until what has been written to a file would survive a power cut."""
    file.flush()
    _sync(file.fileno())


def make_names_durable(folder: Path) -> None:
    """Do the same for the names in a folder, where the system has a way. Windows has none."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def move(source: Path, destination: Path) -> None:
    """Rename a file or a folder, over any file that has the name."""
    deadline = time.monotonic() + _SCANNER_PATIENCE
    while True:
        try:
            source.replace(destination)
        except PermissionError:
            if not WINDOWS or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return


def must_be_a_possible_name(path: Path) -> None:
    """Refuse a name that Windows would reject, or take for a device or a part of another file."""
    if not WINDOWS:
        return
    whole = PureWindowsPath(path)
    for name in whole.parts[bool(whole.anchor) :]:
        if _DEVICE.fullmatch(name) or _FORBIDDEN.search(name):
            raise NotUnderstoodError(
                f'Windows allows no file or folder to be called "{name}".',
                "Choose a name without < > : \" | ? *, and not a device's, such as CON, AUX or NUL.",
            )


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own memory.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno in (errno.EIO, errno.ENOSPC):
                raise
        else:
            return
    os.fsync(descriptor)  # Also for the disks, such as a network's, that lack the other.


def _scratch_name() -> str:
    return f".brickledger-{os.urandom(6).hex()}"
