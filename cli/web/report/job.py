"""`report`: write the pages."""

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from ledger.answers import Answer, Verbatim
from ledger.forms import Role, argument, form
from ledger.moments import Moment


@form("report", example="report site")
class Report(Job):
    """Write the leaderboard, cards, history and printable sheets as web pages.

    They open from disk, with no network. Writing to the same folder again brings them up to
    date, and leaves any other files there alone.
    """

    doing = "Writing the report"
    shares = (Moment,)

    folder: str = argument("Where to write them. It is made if need be.", role=Role.WRITES)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        from cli.web.report.site import write_report  # Help must not wait for DuckDB and jinja2.

        front_page = write_report(campaign.store, self.folder, call.moment, progress)
        return Answer(
            ["The report is written. Open it in a browser:", Verbatim(f"  {front_page.as_uri()}")]
        )
