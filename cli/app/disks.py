"""Places on this computer that would do for a second backup, so that a page need never take a path."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_PLUGGED_IN = ("/media/", "/run/media/", "/mnt/", "/Volumes/")
_SYNCED = (
    "OneDrive*",
    "Dropbox*",
    "Google Drive*",
    "iCloudDrive",
    "Nextcloud",
    "Library/CloudStorage/*",
)


class Disk(NamedTuple):
    folder: Path

    @property
    def id(self) -> str:
        return hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]


def other_disks(campaign: Path) -> list[Disk]:
    """Give the disks that are not the campaign's, and the folders that sync programs keep elsewhere."""
    mounts = (
        it.mountpoint
        for it in psutil.disk_partitions(all=os.name != "nt")
        if "cdrom" not in it.opts
    )
    disks = [Path(it) for it in mounts if os.name == "nt" or it.startswith(_PLUGGED_IN)]
    synced = [it for pattern in _SYNCED for it in sorted(Path.home().glob(pattern))]
    found = []
    for folder in dict.fromkeys((*disks, *synced)):
        with suppress(OSError):
            is_apart = folder in synced or folder.stat().st_dev != campaign.stat().st_dev
            if is_apart and folder.is_dir() and os.access(folder, os.W_OK):
                found.append(Disk(folder))
    return found
