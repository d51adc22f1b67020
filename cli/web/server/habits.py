"""What this computer remembers of its tables, so that a shortcut can open the last."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from ledger.backup.home import kept_copies
from ledger.store.disk import LOG_FILE, data_folder, write_whole

_FILE = "tables.json"


class Habits(msgspec.Struct):
    campaigns: dict[str, str] = {}  # Each name by its folder, the latest last.
    shares: bool = False  # Whether the last table let other devices join.
    was_offered_a_shortcut: bool = False


def habits() -> Habits:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode((data_folder() / _FILE).read_bytes(), type=Habits)
    return Habits()


@contextmanager
def changing_habits() -> Iterator[Habits]:
    """They are a convenience, so play goes on if they cannot be written."""
    yield (changed := habits())
    with suppress(OSError, UnicodeError):
        data_folder().mkdir(parents=True, exist_ok=True)
        write_whole(data_folder() / _FILE, msgspec.json.encode(changed))


def note_campaign(folder: Path, name: str, *, is_served: bool = True) -> None:
    with changing_habits() as it:
        others = {key: each for key, each in it.campaigns.items() if key != str(folder)}
        it.campaigns = others | {str(folder): name} if is_served else {str(folder): name} | others


def known_campaigns() -> dict[Path, str]:
    """Give those that are still there, the last to be served first."""
    served = {Path(folder): name for folder, name in reversed(habits().campaigns.items())}
    played = {Path(it.where): it.campaign for it in kept_copies() if Path(it.where).is_absolute()}
    return {it: name for it, name in (served | played).items() if _has_a_log(it)}


def fresh_folder() -> Path:
    folders = (data_folder() / "campaigns" / str(n) for n in count(1))
    return next(it for it in folders if not it.exists())


def _has_a_log(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / LOG_FILE).is_file()
    return False
