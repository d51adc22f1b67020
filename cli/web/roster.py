"""`army print`: one army's roster, to print."""

from pathlib import Path

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from commands.legoverse.enlisting import ARMY
from ledger.answers import Answer
from ledger.errors import NotUnderstoodError
from ledger.forms import Role, argument, form, option
from ledger.store.store import Store
from projections.exports.drafts import drafting


@form("army print", example="army print Reds reds.html")
class PrintRoster(Job):
    """Make an army's roster to print, with its weapons' figures and points to cross off."""

    army: str = argument("The army.", suggests=ARMY)
    file: str = argument("The .html page to write, to print from a browser.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        if Path(self.file).suffix.lower() not in (".html", ".htm"):
            raise NotUnderstoodError(
                f"{self.file} does not end in .html.",
                "Name an .html file. A browser can print it, or save it as a PDF.",
            )
        page = roster_page(campaign.store, self.army)
        with drafting(self.file, campaign.store.folder, force=self.force) as draft:
            draft.write_text(page, encoding="utf-8")
        return Answer([f"Wrote {self.file}. Open it in a browser, and print it."])


def roster_page(store: Store, army: str, back: str | None = None) -> str:
    """Give a page that stands alone. One that is served has a way `back`, and a button to print."""
    # Help should not pay for loading jinja2 and DuckDB.
    from cli.web.renderer import render
    from cli.web.report.facts import SharedFacts
    from projections.database import with_views
    from projections.views import Views

    def draw(views: Views) -> str:
        name, facts = views.find(army, "army").name, SharedFacts(views)
        row = next(it for it in facts["armies"] if it.army == name)
        return render("paper/roster.html", **facts.lazy, army=row, back=back)

    return with_views(store, draw)
