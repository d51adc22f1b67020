"""Read a text file as people really save one."""

import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import MAX_FILE_BYTES

_LINE_END = re.compile(r"\r{0,2}\n|\r")
_BINARY = re.compile("[\0-\x08\x0e-\x19\ud800-\udfff]")
ENCODING_HELP = "The file's encoding, if it is not UTF-8 or UTF-16."


class EncodingError(NotUnderstoodError):
    """A file is in some older encoding. Its bytes cannot say which, so only its owner can."""

    def __init__(self, what: str, raw: bytes, line: int, tried: str) -> None:
        super().__init__(
            f"Line {line} of {what} is not {tried} text: it was saved in another encoding, or is cut short.",
            "Save it as UTF-8 (in Excel, CSV UTF-8). Or give `import`, `run` or `sql` its --encoding: "
            "cp1252 for Western Europe and the Americas, cp1250 for Central Europe, cp1251 for Cyrillic.",
        )
        self.raw = raw


class Files:
    """The files that commands may name, such as uploads. None is on this computer."""

    def __init__(self, given: Mapping[str, bytes]) -> None:
        self._given = given

    def read(self, file: str | Path) -> tuple[bytes, str]:
        """Give a file's bytes, and what to call it."""
        if str(file) not in self._given:
            raise NotUnderstoodError(f"No file called {file} came with this.", "Upload the file.")
        return self._given[str(file)], str(file)


class _Disk(Files):
    """This computer's files, with `-` for standard input."""

    def read(self, file: str | Path) -> tuple[bytes, str]:
        if file == "-":
            return _read_limited(sys.stdin.buffer, "The input"), "The input"
        try:
            with Path(file).expanduser().open("rb") as stream:
                return _read_limited(stream, str(file)), str(file)
        except OSError as error:
            raise NotUnderstoodError(
                f"Cannot read {file}: {error.strerror}.", "Check the path and its permissions."
            ) from error


NO_FILES, DISK = Files({}), _Disk({})


def read_text(files: Files, file: str | Path, encoding: str | None = None) -> str:
    """Give a file's text, with plain line ends and no byte-order mark."""
    return decode(*files.read(file), encoding)


def decode(raw: bytes, what: str, encoding: str | None = None) -> str:
    """Read UTF-8 or UTF-16. Any other encoding must be named."""
    try:
        text = raw.decode(encoding or json.detect_encoding(raw)).rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        if b"\0\0\0" in raw[:100]:
            raise _not_text(what) from None
        line = len((raw[: error.start].replace(b"\0", b"") + b".").splitlines())
        raise EncodingError(what, raw, line, encoding or "UTF-8 or UTF-16") from None
    except (LookupError, ValueError):
        raise NotUnderstoodError(
            f'There is no encoding called "{encoding}".', "Give one such as cp1252 or mac-roman."
        ) from None
    if _BINARY.search(text):
        raise _not_text(what)
    # Files that were joined together have a byte-order mark at each join.
    return _LINE_END.sub("\n", text).replace("\ufeff", "")


def _read_limited(stream: BinaryIO, what: str) -> bytes:
    raw = stream.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise NotUnderstoodError(
            f"{what} is over {MAX_FILE_BYTES // 10**6} MB.", "Split it into smaller files."
        )
    return raw


def _not_text(what: str) -> NotUnderstoodError:
    return NotUnderstoodError(f"{what} is not a text file.", "Save it as plain text, in UTF-8.")
