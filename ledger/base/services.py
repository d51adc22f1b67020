"""What work on a campaign needs from the program around it. `cli/app/wiring.py` hands them in."""

from collections.abc import Callable
from typing import Any

from attrs import Factory, frozen

from ledger.base.files import NO_FILES, Files
from ledger.base.workers import Task, Workers

Searcher = Callable[[Task], Any]


@frozen(kw_only=True)
class Services:
    files: Files = NO_FILES
    workers: Workers = Factory(Workers)  # For queries and workbooks.
    search: Searcher = Task.run  # For long work that a rule needs, such as the solver's.
    # What answers reports in place of the campaign's own DuckDB file, as `with_views` does.
    views: Callable[..., Any] | None = None
