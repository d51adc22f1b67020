"""Read a text file as people really save one."""

import codecs
from pathlib import Path
from typing import BinaryIO

from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_FILE_BYTES


def read_text(file: str | Path) -> str:
    """Give a file's text, with plain line ends and no byte-order mark."""
    try:
        with Path(file).expanduser().open("rb") as stream:
            return read_stream(stream, str(file))
    except OSError as error:
        raise NotUnderstoodError(
            f"Cannot read {file}: {error.strerror}.", "Check the path and its permissions."
        ) from error


def read_stream(stream: BinaryIO, what: str) -> str:
    raw = stream.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise NotUnderstoodError(
            f"{what} is over {MAX_FILE_BYTES // 10**6} MB.", "Split it into smaller files."
        )
    return _decoded(raw, what).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(raw: bytes, what: str) -> str:
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise NotUnderstoodError(f"{what} is not a text file.", "Save it as plain text, in UTF-8.")
