"""`report`: write the pages."""

from cli.app.general.job import HasStore, Job, Progress
from cli.app.syntax.menu import Invocation
from ledger.base.answers import Answer, Verbatim
from ledger.base.forms import Heading, Role, argument, form
from ledger.state.moments import Moment


@form("report", example="report site", heading=Heading.STANDING)
class Report(Job):
    """Write the leaderboard, cards, history and printable sheets as web pages.

    They open from disk, with no network. Writing to the same folder again brings them up to
    date, and leaves any other files there alone.
    """

    doing = "Writing the report"
    shares = (Moment,)

    folder: str = argument("Where to write them. It is made if need be.", role=Role.WRITES)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        from cli.web.site.site import write_report  # Help must not wait for DuckDB and jinja2.

        front_page = write_report(campaign.store, self.folder, call.moment, progress)
        return Answer(
            ["The report is written. Open it in a browser:", Verbatim(f"  {front_page.as_uri()}")]
        )
