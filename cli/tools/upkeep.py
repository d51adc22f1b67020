"""`rebuild`: make the caches again from the log."""

from cli import terminal
from cli.invocation import Invocation, Tool
from cli.session import Session
from ledger.forms import form
from ledger.store.campaign import Store
from ledger.wording import counted
from projections.database import with_views
from projections.loader import Progress


@form("rebuild", example="rebuild")
class Rebuild(Tool):
    """Make the SQL views again from the log. Queries do this by themselves when need be."""

    def use(self, session: Session, call: Invocation) -> None:
        with terminal.progress("Rebuilding") as progress:
            rebuild(session.store, progress)
        seal = session.store.log.seal()
        terminal.show(
            [f"Rebuilt the views from {counted(seal.entry, 'entry', 'entries')}. Seal: {seal}"]
        )


def rebuild(store: Store, progress: Progress | None = None) -> None:
    with_views(store, lambda _: None, afresh=True, progress=progress)
