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

from ledger.base.errors import NotUnderstoodError

WINDOWS = sys.platform == "win32"
LOG_FILE = "brickledger.sqlite"
BACKUP_FILE = "backup.jsonl"
CACHE_FOLDER = "cache"

_SCANNER_PATIENCE = 1.0  # Seconds. On Windows, a virus scanner holds each new file for a moment.
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", re.I)
_NETWORKED = re.compile(
    r"nfs|cifs|smb|afp|webdav|davfs|9p|ceph|vboxsf|fuse\.(sshfs|gvfsd|rclone|gluster)"
)
_FORBIDDEN = re.compile(r'[<>:"|?*\0-\x1f]')


def data_folder() -> Path:
    """Give this user's folder for what Brickledger keeps apart from any campaign's own."""
    if named := os.environ.get("BRICKLEDGER_DATA"):
        return Path(named).absolute()
    from platformdirs import user_data_path  # Most commands have no use for it.

    return user_data_path("brickledger")


def is_on_a_network(place: Path) -> bool:
    """The path must have been resolved. This asks nothing of its disk, which may be slow to answer."""
    if place.drive.startswith("\\\\"):  # On Windows, a mapped drive resolves to its share.
        return True
    holding = (it for it in _mounts() if place.is_relative_to(it[0]))
    _, system = max(reversed([*holding]), key=lambda it: len(it[0]), default=("", ""))
    return _NETWORKED.match(system) is not None


def _mounts() -> list[tuple[str, str]]:
    """Give each mount point with its file system. Linux says so in less time than psutil takes to load."""
    if WINDOWS:
        return []
    with suppress(OSError):
        lines = os.fsdecode(Path("/proc/self/mounts").read_bytes()).splitlines()
        return [(it[1].replace("\\040", " "), it[2]) for it in map(str.split, lines)]
    import psutil

    return [(it.mountpoint, it.fstype) for it in psutil.disk_partitions(all=True)]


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


def write_whole(file: Path, content: bytes) -> None:
    """Replace a small file, so that a power cut leaves either the old or the new."""
    draft = file.with_name(f".{file.name}")
    with draft.open("wb") as out:
        out.write(content)
        make_durable(out)
    move(draft, file)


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
