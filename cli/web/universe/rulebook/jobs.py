"""`rulebook export` and `rulebook print`."""

from cli.app.general.job import HasStore, Job, Progress
from cli.app.syntax.menu import Invocation
from cli.web.html.files import write_page
from commands.universe.rulebook.file import rulebook_text
from ledger.base.answers import Answer
from ledger.base.forms import Role, argument, form, option
from projections.exports.drafts import drafting

_HEADING = "Make it your own"


@form("rulebook export", example="rulebook export our-rules.toml", heading=_HEADING)
class ExportRulebook(Job):
    """Write the house rules, pieces and species as one file to read, change or give away. No player is in it."""

    writes = "rulebook.toml"

    file: str = argument("The file to write, in TOML.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        text = campaign.store.look(rulebook_text)
        with drafting(self.file, campaign.store.folder, force=self.force) as draft:
            draft.write_text(text, encoding="utf-8")
        return Answer([f"Wrote {self.file}. `rulebook import` and `init --rulebook` read it."])


@form("rulebook print", example="rulebook print our-rules.html", heading=_HEADING)
class PrintRulebook(Job):
    """Make this table's own illustrated rules, to print."""

    writes = "rulebook.html"

    file: str = argument("The .html page to write, to print from a browser.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        # Help should not pay for loading jinja2 and DuckDB.
        from cli.web.site.site import Site
        from projections.database.files import with_views

        def page() -> str:
            return with_views(
                campaign.store, lambda views: Site(views).page("paper/own-rules.html")
            )

        return write_page(self.file, campaign.store.folder, page, force=self.force)
