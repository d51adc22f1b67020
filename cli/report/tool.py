"""`report`: write the pages."""

from cli import terminal
from cli.invocation import Invocation, Tool
from cli.session import Session
from ledger.forms import argument, form
from ledger.moments import Moment


@form("report", example="report site")
class Report(Tool):
    """Write the leaderboard, cards, history and printable sheets as web pages.

    They open from disk, with no network. Writing to the same folder again brings them up to
    date, and leaves any other files there alone.
    """

    shares = (Moment,)

    folder: str = argument("Where to write them. It is made if need be.")

    def use(self, session: Session, call: Invocation) -> None:
        from cli.report.site import write_report  # Help must not wait for DuckDB and jinja2.

        with terminal.progress("Writing the report") as progress:
            front_page = write_report(session.store, self.folder, call.moment, progress)
        terminal.show(["The report is written. Open it in a browser:"])
        print(f"  {front_page.as_uri()}")
