"""Make standard input, output and error behave alike on every system."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from ledger.store.disk import WINDOWS

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_OBEY_ESCAPES = 0x0001 | 0x0004  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare_streams() -> None:
    """Use UTF-8 for pipes and files, and let a terminal that lacks a letter show its code."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _never_failing(sys.stdout, 1)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _never_failing(sys.stderr, 2)
    encoding, _, errors = os.environ.get("PYTHONIOENCODING", "").partition(":")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if not is_terminal(stream):
                stream.reconfigure(encoding=encoding or "utf-8", newline="\n")
            is_chosen = errors and stream is sys.stdout  # As in Python, which spares stderr.
            stream.reconfigure(errors=errors if is_chosen else "backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # It has been read from already.
            if not (encoding or is_terminal(sys.stdin)):
                sys.stdin.reconfigure(encoding="utf-8-sig")  # PowerShell may send a mark first.
            sys.stdin.reconfigure(errors=errors or "surrogateescape")


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        return _console_mode(stream) is not None  # There, `isatty` is also true of NUL.
    return True


def shows_colour(stream: TextIO) -> bool:
    """Say whether colour is wanted and will show. A console on Windows is first told to show it."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not is_terminal(stream):
        return False
    if sys.platform == "win32":
        return _console_mode(stream, adding=_OBEY_ESCAPES) is not None
    return True


def lost_output() -> str | None:
    """Say why some of standard output could not be written, if it could not."""
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return outlet.trouble if isinstance(outlet, _Outlet) else None


class _Outlet(io.FileIO):
    """Notes a failure to write and goes on, so that none is mistaken for a failure to record."""

    is_closed = False
    trouble: str | None = None

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            if self.is_closed:
                raise OSError(errno.EBADF, "Standard output is closed")
            return super().write(data)
        except OSError as error:
            # Windows calls a closed pipe an invalid argument.
            is_unread = error.errno == errno.EPIPE or (WINDOWS and error.errno == errno.EINVAL)
            if is_unread and self.fileno() == 1:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            self.trouble = error.strerror
            return memoryview(data).nbytes


def _never_failing(stream: TextIO | None, number: int) -> TextIO:
    if stream is None:
        outlet = _Outlet(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)
        outlet.is_closed = True
        return io.TextIOWrapper(io.BufferedWriter(outlet), "utf-8")
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    stream.flush()
    buffer = io.BufferedWriter(_Outlet(number, "w", closefd=False))
    is_prompt = stream.write_through or stream.line_buffering
    return io.TextIOWrapper(buffer, stream.encoding, line_buffering=is_prompt)


if sys.platform == "win32":

    def _console_mode(stream: TextIO, adding: int = 0) -> int | None:
        """Give a console's mode, or None if this is no console or it refuses the addition."""
        import ctypes
        import msvcrt

        try:
            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        except OSError:
            return None
        if not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            return None
        wanted = mode.value | adding
        if wanted != mode.value and not ctypes.windll.kernel32.SetConsoleMode(handle, wanted):
            return None
        return wanted
