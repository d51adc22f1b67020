"""Put a report's files in a folder, without harming anything else there.

Each file opens with a mark that holds its own name. Only a file with that mark is ever replaced
or removed, so a page that someone copied or renamed is theirs to keep.
"""

from collections.abc import Mapping
from pathlib import Path

from ledger.base.errors import NotUnderstoodError
from ledger.store.disk import scratch_folder

FRONT_PAGE = "index.html"
PAGES = "pages"
_COMMENTS = {".html": "<!-- {} -->\n", ".js": "/* {} */\n"}


def publish(folder: Path, files: Mapping[str, str]) -> Path:
    """Make these the report's only files, and give the front page's path."""
    targets = {_path(folder, name): text for name, text in files.items()}
    try:
        _must_be_free(folder, list(targets))
        (folder / PAGES).mkdir(parents=True, exist_ok=True)
        _replace(folder / PAGES, targets)
        for file in list((folder / PAGES).iterdir()):
            if file not in targets and _is_ours(file):
                file.unlink()
    except OSError as error:
        raise NotUnderstoodError(
            f"Cannot write the report in {folder}: {error.strerror}.",
            "Choose a folder that you may write in, on a disk with room.",
        ) from error
    return folder / FRONT_PAGE


def _path(folder: Path, name: str) -> Path:
    return folder / name if name == FRONT_PAGE else folder / PAGES / name


def _must_be_free(folder: Path, targets: list[Path]) -> None:
    in_the_way = [
        *(it for it in (folder, folder / PAGES) if it.exists() and not it.is_dir()),
        *(it for it in targets if (it.exists() or it.is_symlink()) and not _is_ours(it)),
    ]
    if in_the_way:
        raise NotUnderstoodError(
            f"{in_the_way[0]} is in the way, and is no part of a report.",
            "Nothing was written. Move it, or choose another folder.",
        )


def _replace(within: Path, targets: Mapping[Path, str]) -> None:
    """Write every file before replacing any, so that a full disk leaves the old report whole."""
    with scratch_folder(within) as drafts:
        for target, text in targets.items():
            (drafts / target.name).write_bytes(_mark(target) + text.encode())
        for target in targets:
            (drafts / target.name).replace(target)


def _mark(file: Path) -> bytes:
    return _COMMENTS[file.suffix].format(f"{file.name}, by brickledger report").encode()


def _is_ours(file: Path) -> bool:
    if file.suffix not in _COMMENTS or not file.name.isascii():
        return False
    if file.is_symlink() or not file.is_file():
        return False
    try:
        with file.open("rb") as opened:
            return opened.read(len(_mark(file))) == _mark(file)
    except PermissionError:
        return False
