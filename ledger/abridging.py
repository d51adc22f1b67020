"""Have a second process read a long log, check its hashes, and pass on only what a replay needs.

That process reports no trouble. It just stops, and the replay reads the rest for itself.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path

from ledger.entries import Seal
from ledger.skimming import abridge, skim, unabridge
from ledger.state import Play
from ledger.store.log import Log
from ledger.store.sqlite import open_log

# This many entries repay the starting of a process.
WORTH_A_PROCESS = 50_000
_PAGE = 250  # Abridged, they about fill a pipe.


@contextmanager
def skimmed(log: Log, after: int, head: Seal) -> Iterator[Iterator[Play]]:
    """Give the own statement of each entry from `after + 1` to the head, checked against its hash."""

    def pages(abridged: Iterator[bytes]) -> Iterator[Iterator[Play]]:
        reached = after
        with suppress(ValueError):  # It was cut short, or holds something unusual.
            for page in map(unabridge, abridged):
                reached += len(page)
                yield iter(page)
        yield map(skim, log.lines(reached, head.entry))

    with ExitStack() as stack:
        abridged: Iterator[bytes] = iter(())
        if log.file and head.entry - after > WORTH_A_PROCESS and _can_share_the_work():
            with suppress(OSError):
                abridged = stack.enter_context(_reader(log.file, after, head))
        yield chain.from_iterable(pages(abridged))


def _can_share_the_work() -> bool:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    # A program that embeds Python gives its own name here.
    return cores > 1 and Path(sys.executable or "").name.lower().startswith("python")


@contextmanager
def _reader(file: Path, after: int, head: Seal) -> Iterator[Iterator[bytes]]:
    # Unlike `multiprocessing`, this does not run the caller's own script again.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, file, str(after), str(head.entry), head.hash],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=1 << 16,
    ) as process:
        assert process.stdout
        try:
            yield iter(process.stdout)
        finally:
            process.kill()


def _read(file: str, after: str, entry: str, hash: str) -> None:
    with closing(open_log(Path(file))) as log:
        if log.holds(head := Seal(int(entry), hash)):
            lines = log.lines(int(after), head.entry)
            while page := list(islice(lines, _PAGE)):
                sys.stdout.buffer.write(abridge(page))


if __name__ == "__main__":
    _read(*sys.argv[1:])
