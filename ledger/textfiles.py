"""Read a text file as people really save one."""

import codecs
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_FILE_BYTES

# UTF-32's marks come first, since one of them begins with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_GIVEN: ContextVar[Mapping[str, bytes] | None] = ContextVar("given files", default=None)
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_BINARY = re.compile("[\0-\x08\x0e-\x19\ud800-\udfff]")
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿŠšŽžŒœŸ"
# What other encodings look like when they are read as Windows-1252.
_GARBLED = re.compile(
    rf"""[^\0-\x7f\xa0]{{4}} | (?<![A-Za-z\x80-\uffff])[À-ÿ]{{3}}(?![A-Za-z])
      | [a-z][À-ÖØ-ÞŠŽŒŸ] | [{_LETTER}][\u2018\u201a„†‡\u02c6‰\u02dc¤¦¨¬¯\u00b8¼-¾¡¿¢£¥§¶±](?!\d)
      | [{_LETTER}][¹³•\u2039\u203a™][a-z] | [ƒ†‡\u02c6‰\u02dc¤¦¨¬¯\u00b8£¥][{_LETTER}]""",
    re.VERBOSE,
)


def read_text(file: str | Path, encoding: str | None = None) -> str:
    """Give a file's text, with plain line ends and no byte-order mark."""
    return decode(read_bytes(file), str(file), encoding)


@contextmanager
def only_files(files: Mapping[str, bytes]) -> Iterator[None]:
    """Let the files that commands name be these, such as uploads, and none on this computer."""
    token = _GIVEN.set(files)
    try:
        yield
    finally:
        _GIVEN.reset(token)


def read_input(file: str | Path) -> tuple[bytes, str]:
    """Give the bytes of a file, or for `-` of standard input, and what to call it."""
    if file == "-" and _GIVEN.get() is None:
        return _read_limited(sys.stdin.buffer, "The input"), "The input"
    return read_bytes(file), str(file)


def read_bytes(file: str | Path) -> bytes:
    if (given := _GIVEN.get()) is not None:
        if str(file) not in given:
            raise NotUnderstoodError(f"No file called {file} came with this.", "Upload the file.")
        return given[str(file)]
    try:
        with Path(file).expanduser().open("rb") as stream:
            return _read_limited(stream, str(file))
    except OSError as error:
        raise NotUnderstoodError(
            f"Cannot read {file}: {error.strerror}.", "Check the path and its permissions."
        ) from error


def decode(raw: bytes, what: str, encoding: str | None = None) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252. Any other encoding must be named."""
    encoding = encoding or _wide_encoding(raw)
    text = _as(encoding, raw, what) if encoding else _utf8_or_windows(raw, what)
    if _BINARY.search(text := text.rstrip("\0\x1a")):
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


def _wide_encoding(raw: bytes) -> str | None:
    """Know UTF-16 by its mark, or else by the zero byte beside each space, digit and comma."""
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    start = raw[:4096].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) * 10 <= len(start):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _as(encoding: str, raw: bytes, what: str) -> str:
    try:
        return raw.decode(encoding)
    except LookupError:
        raise NotUnderstoodError(
            f'There is no encoding called "{encoding}".', "Give one such as cp1251 or mac-roman."
        ) from None
    except ValueError:
        raise NotUnderstoodError(
            f"{what} is not whole text in {encoding}.", "Save it again, as plain text in UTF-8."
        ) from None


def _utf8_or_windows(raw: bytes, what: str) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        if _BINARY.search(raw.decode("latin-1")):
            raise _not_text(what) from None
    # Two programs may have had a hand in one file, so each line is tried by itself.
    lines = []
    for number, line in enumerate(raw.splitlines(keepends=True), 1):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", "replace"))
            if "\ufffd" in lines[-1] or _GARBLED.search(lines[-1]):
                raise _unknown_encoding(raw, what, number) from None
    return "".join(lines)


def _unknown_encoding(raw: bytes, what: str, line: int) -> NotUnderstoodError:
    """Offer a guess and never act on it: on a few names, guesses are often wrong."""
    from charset_normalizer import from_bytes

    guess = from_bytes(raw).best()
    return NotUnderstoodError(
        f"Line {line} of {what} does not look like UTF-8 or Windows-1252 text.",
        "Save the file in UTF-8. For `import` and `run`, you can name its --encoding instead.",
        f"Windows-1252 is cp1252.{f' This may be {guess.encoding}.' if guess else ''}",
    )


def _not_text(what: str) -> NotUnderstoodError:
    return NotUnderstoodError(f"{what} is not a text file.", "Save it as plain text, in UTF-8.")
