"""The one place where the program's parts are put together. Tests hand in their own."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from ledger.base.errors import LimitError
from ledger.base.files import DISK, NO_FILES
from ledger.base.services import Services
from ledger.base.workers import KilledError, Task

_REMEMBERED = 64  # Searches, so that a preview spares its entry the wait.

# For someone at this computer: in a terminal, or from Python.
LOCAL = Services(files=DISK, search=lru_cache(_REMEMBERED)(Task.run))


def for_a_server(local: Services) -> Services:
    """No other device may name a file of this computer's, and no search may slow another's tap."""

    @lru_cache(_REMEMBERED)
    def search(task: Task) -> Any:
        try:
            return local.workers.run(task)
        except KilledError as error:
            raise LimitError(
                "The solver was stopped before it had an answer.",
                "Nothing was recorded. Try again in a moment.",
            ) from error

    return evolve(local, files=NO_FILES, search=search)
